//! Links open as they were written, for good.

mod common;

use serde_json::Value;
use wavebits::link::Link;

/// `old-links.jsonl` is only ever added to.
#[test]
fn old_links_open_whole() {
    for line in include_str!("old-links.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let link = case["link"].as_str().unwrap();
        let report = wavebits::explain(None, link);
        assert!(report.diagnostics.iter().all(|found| found.code != "damaged-link"), "{link}");
        assert_eq!(report.target.as_deref(), case["target"].as_str());
        let json = serde_json::to_string(&report).unwrap();
        for part in case["shows"].as_array().unwrap() {
            assert!(json.contains(part.as_str().unwrap()), "{link} lacks {part}");
        }
    }
}

#[test]
fn a_document_comes_back_from_its_link() {
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..300 {
        let all: Vec<_> = wavebits::kinds::descriptor::KIND
            .presets
            .iter()
            .chain(wavebits::kinds::config::KIND.presets)
            .collect();
        let mut document = all[round % all.len()].document();
        document.toggle_bit(random.usize(..2), random.u8(..32));
        document.context.workgroup_size = random.bool().then(|| random.u32(1..=1024));
        document.context.usage = random.bool().then(|| wavebits::document::Usage {
            vgprs: random.u32(..),
            vcc: random.bool(),
            ..Default::default()
        });
        let name: String = (0..8)
            .map(|_| random.choice("a&=#+% :,é<\n".chars().collect::<Vec<_>>()).unwrap())
            .collect();
        document.context.arguments = std::sync::Arc::new([wavebits::document::Argument {
            offset: 8,
            size: 4,
            kind: "by_value".into(),
            name,
        }]);
        let mut problems = Vec::new();
        assert_eq!(
            Link::parse(&Link::of(&document).to_string()).unwrap().document(&mut problems),
            Some(document)
        );
        assert_eq!(problems, []);
    }
}

#[test]
fn a_damaged_link_says_what_is_wrong_and_keeps_the_rest() {
    let open = |fragment: &str| {
        let mut problems = Vec::new();
        let document = Link::parse(fragment).unwrap().document(&mut problems).unwrap();
        (document, problems.iter().map(ToString::to_string).collect::<String>())
    };
    let (document, said) = open("#v=1&gpu=gfx900&kd=001000000&next_free_vgpr=many");
    assert_eq!((document.lds_bytes(), document.gpu().name), (Some(4096), "gfx900"));
    assert!(said.contains("after 4 of 64 bytes") && said.contains("`many`"), "{said}");
    let (document, said) = open("#v=1&gpu=gfx9000&cfg=b848:1,b84c,4:2");
    assert_eq!(document.pairs(), [(0xb848, 1), (4, 2)]);
    assert!(said.contains("did you mean `gfx900`") && said.contains("`b84c`"), "{said}");
}
