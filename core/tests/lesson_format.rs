//! Teaching links, goals, notes, search and diagrams.

use wavebits::compare::eras;
use wavebits::kinds::descriptor::directive;
use wavebits::lesson::diagram::{self, Row};
use wavebits::lesson::goal::Goal;
use wavebits::lesson::note::{self, Piece};
use wavebits::lesson::search::{self, Place};
use wavebits::lesson::{self, Lesson, Scene, Step, glossary};
use wavebits::link::Link;
use wavebits::register::{self, compute};
use wavebits::target::cap;
use wavebits::text;

const STREAM: &str = "gpu=gfx900&cfg=b848:00af0089,b84c:00040084";

fn link(text: &str) -> Link {
    Link::parse(text).unwrap()
}

fn met(goal: &str, now: &str) -> Result<bool, String> {
    let goal = Goal::parse(goal, Scene::of(&link(STREAM)).as_ref());
    Ok(goal.map_err(|error| error.to_string())?.is_met(Scene::of(&link(now)).as_ref()))
}

#[test]
fn a_published_lesson_keeps_its_meaning() {
    let published = "#v=1&title=Two+steps&step=gpu%3Dgfx900%26cfg%3Db848:00000009%26note%3Da%2B%2526%2Bb\
        &step=gpu%3Dgfx90a%26cfg%3Db84c:00000084%26spot%3DRSRC2.USER_SGPR,RSRC2%26panes%3Dfields,pairs%26goal%3DRSRC2%2B%253D%2B4%26hint%3Dh&at=2";
    let lesson = Lesson::read(&link(published)).unwrap();
    assert_eq!((&*lesson.title, &*lesson.steps[0].note), ("Two steps", "a & b"));
    let second = &lesson.steps[1];
    assert_eq!(second.spots, ["RSRC2.USER_SGPR", "RSRC2"]);
    assert_eq!(second.panes, ["fields", "pairs"]);
    assert_eq!((&*second.goal, &*second.hint), ("RSRC2 = 4", "h"));
    let mut written = lesson.link(1);
    assert_eq!(written.take(&["steps", "end"]), link("steps=2&end=1"));
    assert_eq!(written.to_string(), published);
    assert_eq!(Lesson::cut_short(&link(published)), None);
    assert_eq!(lesson::completed(link(published)).get("gpu"), Some("gfx90a"));
}

#[test]
fn a_flat_link_gains_a_start_once() {
    let completed = lesson::completed(link(&format!("v=1&{STREAM}&note=hi&goal=waves%3E6")));
    assert_eq!(lesson::completed(completed.clone()), completed);
    let played = completed.to_string().replacen("00af0089", "00af0080", 1);
    let step = &Lesson::read(&link(&played)).unwrap().steps[0];
    assert_eq!((&step.start, &*step.note), (&link(&format!("v=1&{STREAM}")), "hi"));
    assert_eq!(lesson::completed(link(STREAM)), link(STREAM));
}

#[test]
fn sizes_and_positions_are_bounded() {
    for (at, index) in [("0", 0), ("2", 1), ("99", 2), ("-1", 0), ("x", 0)] {
        assert_eq!(lesson::position(&link(&format!("at={at}")), 3), index);
    }
    assert_eq!(Lesson::read(&link(&"step=&".repeat(101))).unwrap_err().code, "limit-exceeded");
    let steps = vec![Step { note: "é".repeat(200_000), ..Step::default() }];
    assert_eq!(
        note::shown(&steps[0].note).chars().count(),
        wavebits::limits::lesson::NOTE_CHARACTERS
    );
    assert!(Lesson { steps, ..Lesson::default() }.checked_link().is_err());
    assert!(
        Lesson::from_file("x", "<html>").is_err() && Lesson::from_file("x", "title=a").is_err()
    );
}

#[test]
fn goals_compare_what_they_name() {
    let holding = "waves = 6 and vgprs>=40 AND lds == start and RSRC2 = 0x40084 and rsrc1.vgprs < 10 \
        and next_free_vgpr != 9 and workgroup_id_x in s2 and user_data in s0 and user_data in s[0:1] \
        and pairs <= 2 and gpu = gfx900";
    assert_eq!(met(holding, STREAM), Ok(true));
    for failing in [
        "waves > 6",
        "lds < start",
        "workgroup_id_x in s6",
        "workgroup_id_y in s3",
        "agprs = 0",
        "scratch = 0",
        "count(IF) = 0",
        "gpu = mi300x",
    ] {
        assert_eq!(met(&format!("waves = 6 and {failing}"), STREAM), Ok(false), "{failing}");
    }
    let elsewhere = STREAM.replace("gfx900", "gfx1030");
    assert_eq!(met("waves > 6", &elsewhere), Ok(false), "another GPU is no solution");
    assert_eq!(met("waves > 6 and gpu = gfx1030", &elsewhere), Ok(true));
    assert_eq!(met("gprs >= 0", "gpu=cedar&r600=nonsense"), Ok(false));
}

#[test]
fn a_damaged_goal_says_why() {
    for (goal, said) in [
        ("wavs >= 8", "did you mean `waves`"),
        ("waves", "is not a condition"),
        ("waves > 1 and", "is not a condition"),
        ("waves >= many", "neither a number nor `start`"),
        ("RSRC1.VGPR = 1", "did you mean `VGPRS`"),
        ("workgroup_idx in s6", "did you mean `workgroup_id_x`"),
        ("workgroup_id_x in x6", "names no register"),
        ("count(LOPP) = 1", "no R600 instruction"),
        ("agprs > start", "starts without"),
        ("gpu > gfx900", "only be compared"),
        (&"waves > 1 and ".repeat(100), "the limit is 1000"),
    ] {
        let error = met(goal, STREAM).unwrap_err();
        assert!(error.contains(said), "{goal}: {error}");
    }
}

#[test]
fn no_text_makes_a_goal_or_a_note_panic() {
    let parts: Vec<&str> =
        "waves| and | in |>=|!|=|.|count(|)|é|`|s[|:|]|4294967296|start|gpu|RSRC1|İ|\n|SGPR|s|0x"
            .split('|')
            .collect();
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..3000 {
        let text: String =
            (0..random.usize(..8)).map(|_| parts[random.usize(..parts.len())]).collect();
        drop((met(&text, STREAM), note::pieces(&text, &mut Vec::new())));
    }
}

#[test]
fn a_note_links_each_term_once_and_keeps_its_text() {
    let term = |written, name| Piece::Term(written, glossary::find(name).unwrap());
    let pieces = note::pieces("<b>User SGPRs, user SGPR, microwave", &mut Vec::new());
    let expected = [
        Piece::Text("<b>"),
        term("User SGPRs", "user SGPR"),
        Piece::Text(", user SGPR, microwave"),
    ];
    assert_eq!(pieces, expected);
    assert_eq!(note::register_named("COMPUTE_PGM_RSRC1"), Some(&compute::RSRC1));
}

#[test]
fn search_finds_every_name() {
    let index = search::index(Some(&wavebits::kinds::descriptor::KIND.presets[0].document()));
    let best = |query: &str| search::find(&index, query).first().map(|entry| entry.name.clone());
    for register in register::all() {
        for field in register.rows().filter(|field| field.on.and(register.on) != cap::NONE) {
            let is_it = |entry: &&search::Entry| matches!(entry.place, Place::Bits(spot) if spot.register == register && spot.field == Some(field.name));
            assert!(search::find(&index, field.name).iter().any(is_it), "{}", field.name);
        }
    }
    for name in directive::all().map(|spec| [directive::PREFIX, spec.directive.name].concat()) {
        assert_eq!(best(&name), Some(name));
    }
    assert_eq!(best("0x2e12").as_deref(), Some("COMPUTE_PGM_RSRC1"));
    assert_eq!(best("granulated_workitem").as_deref(), Some("VGPRS"));
    for address in ["0000b84c", "0xB84C", "47180", "R_00B84C_COMPUTE_PGM_RSRC2"] {
        assert_eq!(best(address).as_deref(), Some("COMPUTE_PGM_RSRC2"), "{address}");
    }
    assert!(search::find(&index, "COMPUTE_PGM_RSRC2")[0].context.starts_with("0xb84c"));
    for (question, name) in [
        ("What is occupancy?", "occupancy"),
        ("how do I turn off ieee mode please", "IEEE_MODE"),
        ("what is a warp", "wave"),
        ("muladd_ieee", "MULADD_IEEE"),
        ("s_waitcnt", "waitcnt"),
    ] {
        assert_eq!(best(question).as_deref(), Some(name), "{question}");
    }
    assert_eq!(best("no such thing anywhere"), None);
}

#[test]
fn a_diagram_names_every_field() {
    for register in register::all() {
        for era in eras(register) {
            let row = Row { caption: "a < b".into(), layout: &era.layout, value: None };
            let svg = diagram::svg(register, &row);
            assert!(svg.contains("a &lt; b"));
            for field in era.layout.iter().filter(|field| !field.is_reserved()) {
                assert!(svg.contains(&format!(">{}<", field.name)), "{}", text::quote(field.name));
            }
        }
    }
    let eras = eras(&compute::RSRC1);
    let story: String = eras.windows(2).map(|two| diagram::changes(&two[0], &two[1])).collect();
    assert!(
        story.contains("Adds FP16_OVFL.") && story.contains("Drops DX10_CLAMP and IEEE_MODE"),
        "{story}"
    );
}

#[test]
fn a_lesson_is_refused_only_when_no_reader_could_finish_it() {
    let descriptor = format!("gpu=gfx900&kd={}", "00".repeat(64));
    let stream = "gpu=gfx900&cfg=b848:1";
    let cases = [
        (&*descriptor, "goal", "waves >= 11", Some("goes from 0 to 10")),
        (&descriptor, "goal", "vgprs > 64 and vgprs < 32", Some("rule each other out")),
        (&descriptor, "goal", "RSRC1.VGPRS = 64", Some("goes from 0 to 63")),
        (&descriptor, "goal", "stack_size = 2", Some("nothing to read")),
        (&descriptor, "goal", "active_lanes = 2", Some("nothing to read")),
        (&descriptor, "goal", "SPI_PS_INPUT_ENA = 2", Some("nothing to read")),
        (&descriptor, "spot", "SPI_PS_INPUT_ENA", Some("shines on nothing")),
        (&descriptor, "goal", "waves >= 11 and gpu = gfx1100", None),
        (&descriptor, "goal", "lds >= 8k and lds != 8192 and lds < 8194", None),
        (stream, "goal", "SPI_PS_INPUT_ADDR = 2", None),
        (stream, "goal", "lds = 512", None),
    ];
    for (state, key, value, cause) in cases {
        let lesson = Lesson::read(&Link::parse(state).unwrap().with(key, value)).unwrap();
        let said = lesson.refusal().map(|it| format!("{}: {:?}", it.message, it.help));
        assert_eq!(said.is_some(), cause.is_some(), "{value}: {said:?}");
        assert!(said.zip(cause).is_none_or(|(said, cause)| said.contains(cause)), "{value}");
    }
}
