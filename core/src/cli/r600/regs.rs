//! `wavebits r600 regs`.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::{Value, json};

use crate::cli::output::Output;
use crate::r600::registers::{CLASSES, Class, Register};
use crate::{Diagnostic, target, text};

pub fn run(name: Option<&str>, output: &Output) -> Result<io::Result<ExitCode>, Diagnostic> {
    let (json, text) = match name {
        None => (
            json!({ "classes": CLASSES.iter().map(class_json).collect::<Vec<_>>() }),
            class_table(),
        ),
        Some(name) => match (Class::find(name), Register::find(name)) {
            (Some(class), _) => (json!({ "classes": [class_json(class)] }), class_text(class)),
            (_, Some(register)) => {
                (json!({ "register": register_json(register) }), register_text(register))
            }
            _ => {
                let help = text::did_you_mean(
                    name,
                    CLASSES.iter().flat_map(|class| [class.name, class.short_name()]),
                );
                let message = format!("no register or class is called {}", text::quote(name));
                return Err(Diagnostic::error("unknown-register", message)
                    .help(help.unwrap_or("`wavebits r600 regs` lists the classes".into())));
            }
        },
    };
    let mut report = json;
    report["programs"] = json!([]);
    report["diagnostics"] = json!([]);
    let text = if output.json { format!("{report}\n") } else { text };
    Ok(crate::cli::pipe::stdout().write_all(text.as_bytes()).map(|()| ExitCode::SUCCESS))
}

fn member_json(register: Register) -> Value {
    json!({
        "name": register.to_string(),
        "record": register.record(),
        "select": register.select(),
        "channel": register.channel().letter(),
        "encoding": register.encoding(),
    })
}

fn class_json(class: &Class) -> Value {
    let members: Vec<Value> = class.members().map(member_json).collect();
    json!({ "name": class.name, "bits": class.bits, "allocatable": class.allocatable, "members": members })
}

fn register_json(register: Register) -> Value {
    let mut json = member_json(register);
    json["bits"] = register.bits().into();
    json["classes"] = register.classes().map(|class| class.name).collect();
    json["overlaps"] = register.overlaps().iter().map(Register::to_string).collect();
    json
}

fn class_table() -> String {
    let row = |class: &Class| {
        let allocatable = if class.allocatable { "yes" } else { "no" };
        let members = class.members().count();
        format!("{:20} {members:7} {:4} {allocatable:11} {}\n", class.name, class.bits, class.about)
    };
    format!(
        "{:20} Members Bits Allocatable\n{}",
        "Class",
        CLASSES.iter().map(row).collect::<String>()
    )
}

fn class_text(class: &Class) -> String {
    let row = |member: Register| {
        let (name, channel) = (member.to_string(), member.channel().letter());
        format!("{name:20} {:6} {channel:7} {:#06x}\n", member.select(), member.encoding())
    };
    format!(
        "{}: {} of {} bits, {}allocatable\n{}\n\n{:20} Select Channel Encoding\n{}",
        class.name,
        text::count(class.members().count() as u32, "register"),
        class.bits,
        if class.allocatable { "" } else { "not " },
        class.about,
        "Register",
        class.members().map(row).collect::<String>(),
    )
}

fn register_text(register: Register) -> String {
    let or_none =
        |names: Vec<String>| if names.is_empty() { "none".into() } else { names.join(", ") };
    let mut text = format!("{register}: {}\n", register.about());
    for (label, value) in [
        ("LLVM name", register.record()),
        ("Bits", register.bits().to_string()),
        ("Select", register.select().to_string()),
        ("Channel", register.channel().letter().to_string()),
        ("Encoding", format!("{:#06x}", register.encoding())),
        ("Exists on", target::describe(register.on())),
        ("Classes", or_none(register.classes().map(|class| class.name.to_owned()).collect())),
        ("Overlaps", or_none(register.overlaps().iter().map(Register::to_string).collect())),
    ] {
        text += &format!("  {label:10} {value}\n");
    }
    text
}
