//! Cache policies: the `aux` argument of the buffer builtins, and the modifiers that it becomes.

mod intent;
mod words;

use self::words::{BYPASS, HINTS, SCOPE, SCOPES, SYSTEM, TH, hint_name, is_bypass, word};
use crate::bits::Field;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Hit, Kind, Layout, Operand, Preset, Rule, Size, Text};
use crate::operands::operand;
use crate::target::cap::{self, AMDGCN};
use crate::target::{self, Target};
use crate::text::Cursor;

pub static LOAD: Kind = Kind {
    title: "load policy operand",
    about: "How a load uses the caches: glc, slc, sc0, nt, th and scope.",
    retarget: intent::retarget,
    operand: Some(Operand {
        print,
        parse: |target, source| {
            operand::parse(target, source, |target, cursor| read(&LOAD, target, cursor))
        },
    }),
    in_words: intent::in_words,
    rules: RULES,
    texts: &[
        operand::OPERAND,
        Text {
            title: "Builtin",
            write: |policy| {
                let aux = operand::number(policy);
                format!("__builtin_amdgcn_raw_buffer_load_b32(rsrc, offset, 0, {aux:#x})")
            },
        },
    ],
    presets: &[
        Preset { title: "Streaming load", gpu: "gfx942", build: |on| intent::streaming(&LOAD, on) },
        Preset { title: "Coherent load", gpu: "gfx942", build: |on| intent::coherent(&LOAD, on) },
    ],
    ..Kind::plain("load_policy", AMDGCN, Size::Bytes(4), Layout::Fixed(&[(&words::LOAD, 0)]))
};

pub static STORE: Kind = Kind {
    title: "store policy operand",
    about: "How a store uses the caches, and who is sure to see it.",
    retarget: intent::retarget,
    operand: Some(Operand {
        print,
        parse: |target, source| {
            operand::parse(target, source, |target, cursor| read(&STORE, target, cursor))
        },
    }),
    in_words: intent::in_words,
    rules: RULES,
    texts: &[
        operand::OPERAND,
        Text {
            title: "Builtin",
            write: |policy| {
                let aux = operand::number(policy);
                format!("__builtin_amdgcn_raw_buffer_store_b32(value, rsrc, offset, 0, {aux:#x});")
            },
        },
    ],
    presets: &[
        Preset {
            title: "Streaming store",
            gpu: "gfx942",
            build: |on| intent::streaming(&STORE, on),
        },
        Preset { title: "Coherent store", gpu: "gfx942", build: |on| intent::coherent(&STORE, on) },
    ],
    ..Kind::plain("store_policy", AMDGCN, Size::Bytes(4), Layout::Fixed(&[(&words::STORE, 0)]))
};

const RULES: &[Rule] = &[Rule::warning("reserved-hint", reserved_hint), operand::INEXPRESSIBLE];

fn hint_prefix(document: &Document) -> &'static str {
    if document.kind == &LOAD { "TH_LOAD_" } else { "TH_STORE_" }
}

/// The one-bit modifiers that are on, in LLVM's order.
fn switches(document: &Document) -> Vec<Field> {
    let mut fields = word(document).layout(document.gpu());
    fields.retain(|field| !field.alias.is_empty() && field.get(operand::number(document)) == 1);
    fields
}

fn print(document: &Document) -> String {
    let mut parts = Vec::new();
    if let Some(hint) = document.bits(TH).filter(|&hint| hint != 0) {
        parts.push(match hint_name(document) {
            Some(name) => format!("th:{}{name}", hint_prefix(document)),
            None => format!("th:{hint:#x}"),
        });
    }
    if let Some(scope) = document.bits(SCOPE).filter(|&scope| scope != 0) {
        parts.push(format!("scope:{}", SCOPES[scope as usize]));
    }
    parts.extend(switches(document).iter().map(|field| field.alias.to_owned()));
    parts.join(" ")
}

/// Whether an instruction's modifier of this name is part of a policy, on some GPU.
pub fn is_modifier(name: &str) -> bool {
    let switch = name.strip_prefix("no").unwrap_or(name);
    matches!(name, "th" | "scope")
        || words::LOAD.rows().any(|field| !switch.is_empty() && field.alias == switch)
}

pub fn read(
    kind: &'static Kind,
    target: Target,
    cursor: &mut Cursor,
) -> Result<Document, Diagnostic> {
    let mut document = Document::blank(kind, target)?;
    if !cursor.is_done() && cursor.is_at_value() {
        document.set_word(0, cursor.number("a cache policy", 0..=u32::MAX)?);
        return Ok(document);
    }
    let mut seen = 0;
    let mut says_bypass = false;
    while !cursor.is_done() {
        let name = cursor.expect_name("a modifier")?;
        let field = modifier_named(&document, cursor, name)?;
        if seen & field.mask() != 0 {
            return Err(cursor.refuse("syntax", format!("{name} is given twice")));
        }
        seen |= field.mask();
        let bits = match name {
            "th" => {
                let hint = parse_hint(cursor, &document, field)?;
                says_bypass = hint.is_none();
                hint.unwrap_or(BYPASS)
            }
            "scope" => parse_scope(cursor)?,
            _ => u32::from(name == field.alias),
        };
        document.set_bits(0, field, bits);
    }
    if says_bypass != is_bypass(&document) {
        let error = Diagnostic::error("syntax", "this hint does not go with this scope");
        return Err(error.help("hint 3 is BYPASS with scope:SCOPE_SYS, and LU or WB without"));
    }
    Ok(document)
}

fn modifier_named(
    document: &Document,
    cursor: &Cursor,
    name: &str,
) -> Result<&'static Field, Diagnostic> {
    let gpu = document.gpu();
    let is_meant = |field: &&Field| match name {
        "th" => field.name == TH.name,
        "scope" => field.name == SCOPE.name,
        _ => !field.alias.is_empty() && field.alias == name.strip_prefix("no").unwrap_or(name),
    };
    if let Some(field) = word(document).fields(gpu).find(is_meant) {
        return Ok(field);
    }
    let on = word(document).rows().filter(is_meant).fold(cap::NONE, |on, field| on.or(field.on));
    if on != cap::NONE {
        let error = cursor.refuse("unknown-field", format!("{} has no {name}", gpu.name));
        return Err(error.help(format!("it exists on {}", target::describe(on))));
    }
    let mut known = if gpu.has(HINTS) { vec!["th:", "scope:"] } else { Vec::new() };
    known.extend(word(document).fields(gpu).map(|field| field.alias).filter(|it| !it.is_empty()));
    Err(cursor.unknown("a cache modifier", &known))
}

/// `None` for BYPASS, which has another hint's number.
fn parse_hint(
    cursor: &mut Cursor,
    document: &Document,
    field: &Field,
) -> Result<Option<u32>, Diagnostic> {
    cursor.expect(":")?;
    let name = cursor.expect_name("a hint")?;
    // LLVM checks a hint against its instruction only when it is not 0.
    if matches!(name, "TH_DEFAULT" | "TH_LOAD_RT" | "TH_STORE_RT") {
        return Ok(Some(0));
    }
    let names = field.values.iter().chain(&["BYPASS"]);
    let known: Vec<String> = names.map(|name| format!("{}{name}", hint_prefix(document))).collect();
    match known.iter().position(|known| known == name) {
        Some(hint) => Ok((hint < field.values.len()).then_some(hint as u32)),
        None => Err(cursor.unknown("a hint for this access", &known)),
    }
}

fn parse_scope(cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    cursor.expect(":")?;
    if cursor.is_at_value() {
        return cursor.number("the scope", 0..=SYSTEM);
    }
    let name = cursor.expect_name("a scope")?;
    let scope = SCOPES.iter().position(|&known| known == name);
    scope.map(|scope| scope as u32).ok_or_else(|| cursor.unknown("a scope", SCOPES))
}

fn reserved_hint(document: &Document) -> Option<Hit> {
    let hint = document.bits(TH).filter(|_| hint_name(document).is_none())?;
    Some(Hit::at(document, TH, format!("a load has no hint {hint}, and llvm-mc refuses it")))
}
