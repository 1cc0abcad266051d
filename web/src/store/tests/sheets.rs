//! Cases in which one piece of work could be mistaken for another.

use std::rc::Rc;

use wavebits::kinds::config::Stage;
use wavebits::launch::Part;
use wavebits::link::Link;

use crate::store::paste::Settings;
use crate::store::*;

const PIXEL: &str = "#v=1&gpu=gfx1030&cfg=b028:00000005,286cc:00000302,286d0:00000302";
const KERNEL: &str =
    ".amdhsa_kernel mine\n.amdhsa_next_free_vgpr 8\n.amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n";

fn after(actions: impl IntoIterator<Item = Action>) -> Store {
    let mut store = Store::new(Workspace::new(0));
    for action in actions {
        store.apply(action);
    }
    store
}

fn open(link: &str) -> Action {
    Action::Open(link.to_owned())
}

fn pasted(text: &str) -> Action {
    Action::Paste(Rc::new(Input::of_text(
        text.into(),
        Settings::assuming("gfx900".parse().unwrap()),
    )))
}

fn key(store: &Store, name: &str) -> Option<String> {
    store.workspace.state_link().get(name).map(str::to_owned)
}

#[test]
fn a_stream_from_elsewhere_leaves_the_other_stages_alone() {
    let compute = Link::parse("gpu=gfx1030&cfg=b848:1").unwrap();
    let mut store = after([open(PIXEL), Change::Load(compute).into()]);
    assert_eq!(store.replaced.as_deref(), Some("This replaced your config stream."));
    store.apply(DocumentAction::Preset(0).into());
    store.apply(DocumentAction::Stage(Stage::Pixel).into());
    assert_eq!(store.workspace.address(), PIXEL);
}

#[test]
fn a_launch_belongs_to_its_kernel() {
    let stream =
        "#v=1&gpu=gfx900&kind=pm4&words=c0017600,213,84,c0037600,207,40,1,1,c0031502,4,1,1,5";
    let launch = || Action::from(Look::View(View::Launch));
    let mut store = after([launch(), LaunchAction::Type(Part::Value(2), "7".into()).into()]);
    assert!(store.workspace.address().contains("value=7"));
    for action in [open(stream), LaunchAction::ShownDispatch(0).into(), pasted(KERNEL), launch()] {
        store.apply(action);
    }
    assert_eq!((key(&store, "name").as_deref(), key(&store, "value")), (Some("mine"), None));
}

#[test]
fn a_launch_control_changes_only_what_it_names() {
    let mut store = after([open("#v=1&gpu=gfx1100&view=launch"), LaunchAction::Example(1).into()]);
    assert_eq!(store.workspace.target().gpu.name, "gfx1100");
    store.apply(LaunchAction::Type(Part::Packet("kernarg_address"), "0x7000".into()).into());
    store.apply(LaunchAction::Type(Part::DynamicLds, "512".into()).into());
    let launched = store.workspace.editing().unwrap();
    let text = |name| {
        launched.launch.as_ref().unwrap().typing(&launched.document, Part::Packet(name)).text
    };
    assert_eq!(
        ["grid_size", "kernarg_address", "group_segment_size"].map(text).join(" "),
        "1000, 1, 1 0x7000 512"
    );
}

#[test]
fn the_picker_moves_a_paste_and_its_banner_names_its_gpu() {
    let gfx1100 = "gfx1100".parse().unwrap();
    let mut store = after([pasted("s_waitcnt 0xc07f")]);
    let Paste { input, .. } = store.workspace.paste_on_show().unwrap();
    store.apply(Change::Retarget(gfx1100).into());
    assert_eq!(key(&store, "words").as_deref(), Some("fc07"));
    let named = Input::of_text(input.text().unwrap().clone(), input.settings.naming(gfx1100));
    store.apply(PasteAction::Reread(named.into()).into());
    assert_eq!(key(&store, "words").as_deref(), Some("c07f"));
}

#[test]
fn each_kernel_of_a_paste_keeps_its_edits() {
    let choose = |program| Action::from(PasteAction::Choose { reading: 0, program });
    let both = KERNEL.to_owned() + &KERNEL.replace("mine", "other");
    let mut store = after([pasted(&both), Edit::ToggleBit { word: 0, bit: 3 }.into()]);
    let (link, place) = (store.workspace.address(), store.workspace.place());
    store.apply(choose(1));
    assert_eq!(store.replaced, None);
    store.apply(choose(0));
    assert_eq!(store.workspace.address(), link);
    store.apply(pasted(KERNEL));
    store.apply(Look::Return { link, place }.into());
    assert_eq!(store.workspace.paste_on_show().unwrap().input.readings[0].count, 2);
}

#[test]
fn a_pairs_pin_is_not_shown_against_another_kernel() {
    let load = |link| Action::from(Change::Load(Link::parse(link).unwrap()));
    let mut store = after([load("gpu=gfx900&cfg=b848:2&pin=gpu%3Dgfx900%26cfg%3Db848:1")]);
    assert!(store.workspace.pinned().is_some());
    store.apply(load("gpu=gfx900&cfg=b848:2"));
    assert!(store.workspace.pinned().is_none());
}

#[test]
fn a_draft_outlives_a_look_a_trial_and_another_lesson() {
    let mut store = after([LessonAction::Write.into(), Authoring::TogglePane("bytes").into()]);
    let first = store.workspace.teaching().unwrap().clone();
    let (link, place) = (store.workspace.address(), store.workspace.place());
    store.apply(Look::View(View::R600).into());
    store.apply(Authoring::Type(Words::Title, "Mine".to_owned()).into());
    assert_eq!(store.workspace.teaching().unwrap().step(), first.step());
    store.apply(Authoring::AddStep.into());
    assert_eq!(store.workspace.teaching().unwrap().step().panes, [""; 0]);

    store.apply(LessonAction::Try(1).into());
    store.apply(Look::Return { link, place }.into());
    store.apply(open("#v=1&lesson=granules"));
    store.apply(LessonAction::Write.into());
    assert!(store.replaced.is_some());
    let drafts = store.workspace.written().map(|it| (&*it.lesson.title, it.lesson.steps.len()));
    assert_eq!(Vec::from_iter(drafts), [("Granules", 3), ("Mine", 2)]);
}

#[test]
fn a_choice_of_panes_is_for_one_step() {
    let mut store = after([open("#v=1&lesson=granules"), Look::PresentPanes(vec!["bytes"]).into()]);
    assert_eq!(store.workspace.chosen_panes(&["fields"]), ["bytes"]);
    store.apply(LessonAction::Go(1).into());
    assert_eq!(store.workspace.chosen_panes(&["fields"]), ["fields"]);
}

#[test]
fn edited_sheets_outlast_those_that_were_only_seen() {
    let mut store = after([Edit::ToggleBit { word: 0, bit: 3 }.into()]);
    let edited = store.workspace.sheet().cloned().unwrap();
    for index in 0..40 {
        store.apply(DocumentAction::Preset(index % 2).into());
    }
    assert!(store.workspace.sheets.contains(&edited) && store.workspace.sheets.len() < 24);
}

#[test]
fn a_step_keeps_only_the_panes_that_its_start_draws() {
    let panes = ["operand", "words"].map(|name| Authoring::TogglePane(name).into());
    let start = [open("#v=1&gpu=gfx900&kind=waitcnt&words=c07f"), LessonAction::Write.into()];
    let mut store = after(start.into_iter().chain(panes));
    store.apply(Change::Load(Link::parse("gpu=gfx900&kind=buffer&words=0,0,0,0").unwrap()).into());
    assert_eq!(store.workspace.teaching().unwrap().step().panes, ["words"]);
}

#[test]
fn agprs_never_go_without_a_word() {
    let source = KERNEL.replace("vgpr 8", "vgpr 256\n.amdhsa_accum_offset 128");
    let gemm = || pasted(&format!(".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\n{source}"));
    let store = after([gemm(), Edit::Demand(wavebits::Limiter::Vgprs, 64).into()]);
    assert!(store.notices[0].message.contains("room for 0 of them, down from 128"));
    let store = after([gemm(), Change::Retarget("gfx1100".parse().unwrap()).into()]);
    assert!(store.notices.iter().any(|said| said.message.contains("lost 128 AGPRs")));
    assert_eq!(key(&store, "next_free_vgpr").as_deref(), Some("128"));
}

#[test]
fn compare_shows_what_the_bits_do_not_hold() {
    let stream = "gpu=gfx1100&cfg=b848:1";
    let document =
        |more| Link::parse(&format!("{stream}&{more}")).unwrap().document(&mut Vec::new()).unwrap();
    let old = document("wave_size=32&used_by=metadata&spilled_vgprs=1");
    let new = document("wave_size=64&used_by=metadata&spilled_vgprs=9&launch_lds_bytes=512");
    let changes =
        Vec::from_iter(wavebits::compare::compare(&old, &new).iter().map(ToString::to_string));
    for wanted in ["wave_size: 32 -> 64", "launch_lds_bytes: 0 -> 512", "spilled_vgprs: 1 -> 9"] {
        assert!(changes.contains(&format!("resources.{wanted}")), "{changes:?}");
    }
}

#[test]
fn a_short_dump_is_told_what_it_lacks() {
    let store = after([pasted(&"00 10 af 07 ".repeat(12))]);
    let help = store.paste_box.remarks(0, 0).remove(0).help.unwrap();
    assert!(help.ends_with("may lack its last 16"), "{help}");
}
