//! Random actions, good and bad, that suit the state they meet.

use std::rc::Rc;

use fastrand::Rng;
use wavebits::Limiter;
use wavebits::document::Access;
use wavebits::kernel::lint;
use wavebits::kinds::config::Stage;
use wavebits::launch::Part;
use wavebits::link::Link;
use wavebits::r600::explain::PRESETS;
use wavebits::target::{GPUS, Target};

use crate::course;
use crate::store::*;

const TWO_KERNELS: &str = "; two\n\
    .amdhsa_kernel a\n.amdhsa_next_free_vgpr 8\n.amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n\
    .amdhsa_kernel b\n.amdhsa_next_free_vgpr 40\n.amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel";

const LINKS: &[&str] = &[
    "",
    "#v=1&gpu=gfx900&cfg=b848:00af0089,b84c:00000084",
    "#v=1&gpu=gfx900&cfg=b848:9&note=Flip+it.&goal=RSRC1+%3D+8&panes=fields&embed=1",
    "#v=1&gpu=gfx1100&kd=0010&pin=gpu%3Dgfx900%26cfg%3Db848:1",
    "#v=1&gpu=gfx1100&kind=buffer&words=0,0,1000,31004000",
    "#v=1&gpu=gfx900&r600=ENDIF&present=r600-cf",
    "#v=1&gpu=cayman&view=r600",
    "#v=1&gpu=cedar",
    "#v=1&gpu=gfx900&kind=pm4&words=c0017600,213,84,c0037600,207,40,1,1,c0031502,4,1,1,5",
    "#v=1&gpu=gfx1201&kd=00&view=launch&blocks=x&group=99&wave=7&value=1",
    "#v=1&gpu=gfx9999",
    "#v=1&lesson=granules&at=9",
    "#v=1&lesson=nothing",
    "#v=1&view=files&step=&step=gpu%3Dcedar%26r600%3DLOOP",
    "#v=2&cut",
    "#v=1&gpu=gfx1100&code=0000b0bf&pc=9",
    "#v=1&gpu=gfx900&kd=00&asm=top:+s_nop+1+;+mine%0As_branch+top&threads=4&ran=2",
];

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// `text` after one key, or something else altogether.
fn retyped(rng: &mut Rng, text: &str) -> Rc<str> {
    let mut letters: Vec<char> = text.chars().collect();
    let at = rng.usize(..=letters.len());
    match rng.u8(..8) {
        0 => return pick(rng, &["", "é", TWO_KERNELS, "b848 1 ; mine"]).into(),
        1 => letters.extend(" ; a remark".chars()),
        2 | 3 if at < letters.len() => _ = letters.remove(at),
        _ => letters.insert(at, pick(rng, &['0', '1', '4', ' ', '\n', 'x'])),
    }
    String::from_iter(letters).into()
}

fn target(rng: &mut Rng) -> Target {
    Target::new(&GPUS[rng.usize(..GPUS.len())])
}

fn amount(rng: &mut Rng) -> u32 {
    pick(rng, &[0, 1, 2, 3, 37, 104, 256, 4096, u32::MAX])
}

fn edit(rng: &mut Rng, editing: &Editing) -> Edit {
    let document = &editing.document;
    let Some(word) = rng.choice(document.words().collect::<Vec<_>>()) else {
        return Edit::ToggleBit { word: 0, bit: 0 };
    };
    let field = rng.choice(word.register.fields(document.gpu()).collect::<Vec<_>>());
    let finding = rng.choice(lint::check(document));
    if let Some(value) = rng.choice(document.kind.values).filter(|_| rng.bool()) {
        let text = pick(rng, &["0", "16", "0x1000", "-0.5", "XYZ1", "3D", "32_FLOAT", ""]).into();
        return Edit::Value { name: value.name, text };
    }
    match (rng.u8(..9), field, finding) {
        (7, ..) => Edit::Words(vec![amount(rng); pick(rng, &[1, 4])]),
        (8, ..) => {
            let index = rng.bool().then(|| amount(rng));
            Edit::Access(Access {
                index,
                offset: amount(rng),
                soffset: amount(rng),
                lane: rng.u32(..64),
            })
        }
        (0..3, Some(&field), _) => Edit::Quantity { word: word.index, field, amount: amount(rng) },
        (3, _, Some(finding)) => Edit::Fix(finding.diagnostic.code),
        (4, ..) => Edit::Demand(pick(rng, &Limiter::ALL), amount(rng)),
        (5, ..) if document.wave_size_choices().is_some() => Edit::WaveSize(pick(rng, &[32, 64])),
        _ => Edit::ToggleBit { word: word.index, bit: rng.u8(..word.register.width) },
    }
}

fn on_document(rng: &mut Rng, editing: &Editing) -> Action {
    let form = pick(rng, Form::of(&editing.document));
    let printed = || form.print(&editing.document).into();
    let text = editing.draft(form).map_or_else(printed, |draft| draft.typed.text.clone());
    match rng.u8(..12) {
        0..4 => DocumentAction::Type(form, retyped(rng, &text)).into(),
        4 => DocumentAction::Discard(form).into(),
        5 => DocumentAction::ChooseKernel(rng.usize(..3)).into(),
        6 => DocumentAction::Preset(rng.usize(..7)).into(),
        7 => DocumentAction::Stage(pick(rng, &Stage::ALL)).into(),
        8 => Action::Retype {
            place: "box".into(),
            change: rng.bool().then(|| edit(rng, editing).into()),
        },
        _ => edit(rng, editing).into(),
    }
}

fn in_launch(rng: &mut Rng, store: &Store) -> Action {
    let workspace = &store.workspace;
    let sizes =
        [Part::Blocks, Part::Threads, Part::DynamicLds, Part::Group, Part::Packet("grid_size")];
    let part =
        pick(rng, &[&sizes[..], &[Part::Signature, Part::Value(0), Part::Value(2)]].concat());
    let launched = workspace.editing().map(Editing::launched);
    let text = launched
        .and_then(|it| Some(it.launch.as_ref()?.typing(&it.document, part).text))
        .unwrap_or_default();
    let typing = LaunchAction::Type(part, retyped(rng, &text));
    let choices = [
        typing.clone(),
        typing.clone(),
        typing,
        LaunchAction::Discard(part),
        LaunchAction::Hidden(rng.bool()),
        LaunchAction::Group([amount(rng), amount(rng), 0]),
        LaunchAction::Wave(amount(rng)),
        LaunchAction::Example(rng.usize(..5)),
        LaunchAction::ShownPacket,
        LaunchAction::ShownDispatch(rng.usize(..2)),
        LaunchAction::UseDescriptor,
    ];
    pick(rng, &choices).into()
}

fn on_code(rng: &mut Rng, editing: &Editing) -> Action {
    let listed = editing.code.as_ref().map(|code| code.listed(&editing.document));
    let text = listed.map(|listed| listed.text).unwrap_or_default();
    match rng.u8(..12) {
        0 => CodeAction::Preset(rng.usize(..9)),
        1 => CodeAction::Complete,
        2 => CodeAction::Launch,
        3 => CodeAction::WaveSize(pick(rng, &[32, 64])),
        4 => CodeAction::TypeBytes(retyped(rng, "00 00 81 bf")),
        5 => CodeAction::DiscardBytes,
        6..9 => CodeAction::ToggleBit { offset: 4 * rng.u32(..4), bit: rng.u8(..64) },
        _ => CodeAction::Type(retyped(rng, &text), rng.usize(..4)),
    }
    .into()
}

fn on_program(rng: &mut Rng, program: &Program) -> Action {
    let assembled = wavebits::r600::assemble(program.gpu, &program.source);
    let code = assembled.map(|assembly| assembly.hex()).unwrap_or_default();
    match rng.u8(..6) {
        0 => ProgramAction::Preset(&PRESETS[rng.usize(..PRESETS.len())]),
        1 => ProgramAction::DiscardCode,
        2 => ProgramAction::TypeCode(code.replacen('0', "1", rng.usize(..2)).into()),
        3 => ProgramAction::TypeCode(retyped(rng, &code)),
        _ => ProgramAction::Type(retyped(rng, &program.source)),
    }
    .into()
}

fn in_lesson(rng: &mut Rng, workspace: &Workspace) -> Change {
    let step = rng.usize(..4);
    let words = pick(rng, &[Words::Title, Words::Note, Words::Goal, Words::Hint]);
    let text = pick(rng, &["", " ", "waves >= 8", "a & b, %20\n"]).to_owned();
    let names: Vec<&str> = course::names().collect();
    let choices = [
        LessonAction::Start(pick(rng, &names)),
        LessonAction::Go(step),
        LessonAction::Reset,
        LessonAction::Leave,
        LessonAction::Write,
        LessonAction::Write,
        LessonAction::Resume(workspace.written().last().map_or(0, |it| it.serial)),
        LessonAction::Try(step),
    ];
    let authoring = [
        Authoring::Type(words, text),
        Authoring::ToggleSpot("RSRC1.VGPRS".to_owned()),
        Authoring::TogglePane("fields"),
        Authoring::StartHere,
        Authoring::AddStep,
        Authoring::RemoveStep,
        Authoring::MoveEarlier,
    ];
    if workspace.is_writing() && rng.bool() {
        pick(rng, &authoring).into()
    } else {
        pick(rng, &choices).into()
    }
}

fn paste(rng: &mut Rng, assumed: Target) -> Action {
    let link = pick(rng, LINKS);
    let text = pick(rng, &[TWO_KERNELS, "gfx900 RSRC1=0xac0089", "some words", link]);
    Action::Paste(Rc::new(Input::of_text(
        text.into(),
        crate::store::paste::Settings::assuming(assumed),
    )))
}

pub fn look(rng: &mut Rng) -> Look {
    let views: Vec<View> = View::all().collect();
    let kinds: Vec<_> = View::Numbers.kinds().collect();
    match rng.u8(..8) {
        0 => Look::Kind(pick(rng, &kinds)),
        1 => pick(rng, &[Look::Present, Look::HideDefaults, Look::AllPanes])(rng.bool()),
        2 => Look::Cursor(Cursor { pc: Some(amount(rng)), ran: Some(3), ..Cursor::default() }),
        _ => Look::View(pick(rng, &views)),
    }
}

/// A key in one of the boxes on show.
pub fn key(rng: &mut Rng, workspace: &Workspace) -> Option<Action> {
    if let Some(teaching) = workspace.teaching().filter(|it| it.is_writing) {
        return Some(Authoring::Type(Words::Note, format!("{}k", teaching.step().note)).into());
    }
    if let Some(program) = workspace.program() {
        return Some(ProgramAction::Type(format!("{};", program.source).into()).into());
    }
    let editing = workspace.editing()?;
    let form = Form::of(&editing.document)[0];
    let text = editing
        .draft(form)
        .map_or_else(|| form.print(&editing.document).into(), |it| it.typed.text.clone());
    Some(DocumentAction::Type(form, format!("{text}{}", pick(rng, &[" ", ";", "x"])).into()).into())
}

/// Anything that may change the work, but Undo and Redo.
pub fn change(rng: &mut Rng, store: &Store) -> Action {
    let workspace = &store.workspace;
    let link = pick(rng, LINKS).to_owned();
    let is_near_launch = matches!(workspace.view, View::Launch | View::Numbers);
    if is_near_launch && rng.u8(..3) == 0 {
        return in_launch(rng, store);
    }
    if let Some(editing) =
        workspace.editing().filter(|_| workspace.view == View::Code && rng.bool())
    {
        return on_code(rng, editing);
    }
    match (rng.u8(..22), workspace.editing(), workspace.program()) {
        (0 | 1, ..) => Change::Retarget(target(rng)).into(),
        (2, ..) => pick(rng, &[Change::Pin, Change::Pin, Change::KeepBits])(rng.bool()).into(),
        (3 | 4, ..) => Action::Open(link),
        (5, ..) => Change::Load(Link::parse(&link).unwrap()).into(),
        (6, ..) => paste(rng, workspace.target()),
        (7, ..) => PasteAction::Choose { reading: rng.usize(..2), program: rng.usize(..3) }.into(),
        (8, ..) => PasteAction::CloseBanner.into(),
        (13.., Some(editing), _) => on_document(rng, editing),
        (13.., _, Some(program)) => on_program(rng, program),
        _ => in_lesson(rng, workspace).into(),
    }
}
