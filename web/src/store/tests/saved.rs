//! The files in `version-1` are session storage as the release with that version wrote it. They
//! must open whole for good, and are never edited.

use wavebits::document::Document;
use wavebits::kinds::config::Stage;
use wavebits::kinds::{buffer, pm4};
use wavebits::launch::Part;

use crate::store::sheet::{Work, Worth};
use crate::store::*;

fn typed(store: &Store, form: Form) -> &str {
    &store.workspace.editing().unwrap().draft(form).unwrap().typed.text
}

/// It is saved and restored once more, as the next reload would.
fn restored(text: &str) -> Store {
    Store::restore(&Store::restore(text).unwrap().save()).unwrap()
}

#[test]
fn every_part_of_a_version_1_workspace_opens() {
    let mut store = restored(include_str!("version-1/everything.json"));
    let workspace = &store.workspace;
    assert!(workspace.keeps_bits && workspace.hides_defaults);
    assert_eq!(workspace.link().get("present"), Some("text,occupancy"));
    assert_eq!(&*workspace.pinned().unwrap().name, "b");
    assert_eq!(workspace.paste_on_show().unwrap().program, 1);
    assert_eq!(&**store.paste_box.text().unwrap(), "some words");
    assert!(typed(&store, Form::Amdhsa).starts_with(".amdhsa_kernel b ; my kernel\n"));

    store.apply(Look::View(View::Launch).into());
    let launched = store.workspace.editing().unwrap();
    let text = |part| launched.launch.as_ref().unwrap().typing(&launched.document, part).text;
    let parts = [Part::Signature, Part::Value(1), Part::Blocks, Part::Threads];
    assert_eq!(parts.map(text).join("|"), "float* a, int n|77|12|6x");

    store.apply(Look::View(View::R600).into());
    let program = store.workspace.program().unwrap();
    assert!(program.source.contains("MOV * T1.X, T0.X ; a copy"));
    assert_eq!(&*program.code.as_ref().unwrap().typed.text, "0000 unfinished");

    store.apply(Look::View(View::Config).into());
    assert!(store.workspace.address().contains("cfg=b128:00000006"));
    store.apply(DocumentAction::Stage(Stage::Pixel).into());
    assert!(typed(&store, Form::Pairs).starts_with("b028 6 ; my pixels"));

    store.apply(Look::View(View::Numbers).into());
    assert!(store.workspace.address().contains("kind=pm4&words=c0017600"));
    store.apply(Look::Kind(&buffer::KIND).into());
    assert!(typed(&store, Form::Words).ends_with("; my buffer"));

    assert_eq!(store.workspace.teaching().unwrap().at, 1);
    store.apply(LessonAction::Go(0).into());
    assert!(store.workspace.address().contains("89002f00"), "the attempt at step 1");

    let draft = store.workspace.written().next().unwrap().serial;
    store.apply(LessonAction::Resume(draft).into());
    assert_is_the_draft(&store);
}

fn assert_is_the_draft(store: &Store) {
    let teaching = store.workspace.teaching().unwrap();
    let steps = &teaching.lesson.steps;
    assert!(teaching.is_writing && teaching.is_own);
    let words = [&teaching.lesson.title, &steps[0].note, &steps[1].goal, &steps[1].hint];
    assert_eq!(words, ["My draft", "First & foremost", "waves >= 8", "Fewer"]);
    assert_eq!(store.workspace.state_link(), teaching.step().start);
}

#[test]
fn version_1_opens_in_the_editor_and_at_a_dispatch() {
    let store = restored(include_str!("version-1/writing.json"));
    assert_is_the_draft(&store);
    assert_eq!((store.workspace.written().count(), store.workspace.teaching().unwrap().at), (1, 1));

    let mut store = restored(include_str!("version-1/dispatch.json"));
    assert!(store.workspace.editing().unwrap().is_dispatch);
    store.apply(LaunchAction::UseDescriptor.into());
    assert_eq!(store.workspace.state_link().get("signature"), Some("float* a, int n"));
}

#[test]
fn saved_text_from_another_version_is_read_or_left_alone() {
    let saved = Store::new(Workspace::new(7)).save();
    assert!(Store::restore(&saved.replace("\"version\":2", "\"version\":3")).is_none());
    assert!(Store::restore(&saved[..saved.len() / 2]).is_none());

    let fewer_and_more = r#"{"version":1,"visit":7,"workspace":{"view":"r600","later":0}}"#;
    let restored = Store::restore(fewer_and_more).unwrap();
    assert_eq!(restored.workspace.program(), Some(&Program::default()));
}

#[test]
fn work_too_large_to_save_leaves_room_for_the_rest() {
    let mut store = Store::new(Workspace::new(0));
    store.apply(Edit::ToggleBit { word: 0, bit: 0 }.into());
    let edited = store.workspace.sheet().cloned();
    for letter in "abcdefgh".chars() {
        let source = format!("; {}", letter.to_string().repeat(900_000));
        store
            .workspace
            .open(Work::R600(Program::new(Program::default().gpu, &source)), Worth::Edited);
    }
    let stream =
        Document::from_dwords(&pm4::KIND, "gfx900".parse().unwrap(), &[0xffff_1000; 1 << 18]);
    store.workspace.open(Work::Bits(Editing::new(stream.unwrap())), Worth::Edited);
    assert_eq!(store.workspace.address(), "#v=1&view=numbers");
    let saved = store.save();
    assert!(saved.len() < 1_000_000 && saved.contains("hhhh"));
    assert_eq!(
        Store::restore(&saved).unwrap().workspace.sheet_in(View::Descriptor),
        edited.as_ref()
    );
}
