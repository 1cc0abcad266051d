//! Packets, streams, signatures and waves, against hsa.h, RADV, clang and the wave model.

mod common;

use serde_json::{Value, json};
use wavebits::document::Document;
use wavebits::kinds::{aql, descriptor};
use wavebits::launch::arguments::Signature;
use wavebits::launch::{Request, Setup};
use wavebits::target::Target;

fn text<'a>(case: &'a Value, key: &str) -> &'a str {
    case[key].as_str().unwrap()
}

fn explained(target: &str, input: &str) -> Value {
    let report = wavebits::explain(Some(target), input);
    assert!(!report.has_errors() && !report.has_warnings(), "{:?} for {input}", report.diagnostics);
    serde_json::to_value(&report.programs[0]).unwrap()
}

#[test]
fn packets_are_told_from_descriptors_and_hold_what_hsa_h_put_there() {
    for case in common::vectors("packets") {
        let program = explained("gfx942", text(&case, "bytes"));
        assert_eq!((&program["kind"], &program["bytes"]), (&json!("aql"), &case["bytes"]));
        assert_eq!(program["values"], case["values"]);

        let settings = case["values"].as_object().unwrap().iter();
        let mut settings: Vec<String> =
            settings.map(|(name, value)| format!("{name}={value}")).collect();
        settings.sort_by_key(|setting| !setting.starts_with("type"));
        let mut packet = Document::new(&aql::KIND, Target::default(), vec![0; 64]).unwrap();
        for setting in settings {
            let (name, value) = setting.split_once('=').unwrap();
            packet.assign(name, value.trim_matches('"')).unwrap();
        }
        assert_eq!(hex::encode(packet.bytes()), text(&case, "bytes"));
    }
}

#[test]
fn no_descriptor_is_taken_for_a_packet() {
    for case in common::vectors("kd-encode") {
        let Some(digits) = case["bytes"].as_str() else { continue };
        assert!(
            !aql::has_packet_shape(&hex::decode(digits).unwrap().try_into().unwrap()),
            "{digits}"
        );
    }
}

#[test]
fn streams_have_radvs_packets_writes_and_dispatches_and_get_no_warning() {
    for case in common::vectors("pm4") {
        let words = case["words"].as_array().unwrap().iter();
        let dump: Vec<String> =
            words.map(|word| format!("{:#010x}", word.as_u64().unwrap())).collect();
        let program = explained(text(&case, "target"), &dump.join(", "));
        let each = |key: &str, part: fn(&Value) -> Value| -> Value {
            program[key].as_array().unwrap().iter().map(part).collect()
        };
        assert_eq!((&program["kind"], &program["words"]), (&json!("pm4"), &case["words"]));
        assert_eq!(each("packets", |packet| packet["name"].clone()), case["packets"]);
        assert_eq!(program["pairs"], case["pairs"]);
        let sizes =
            |it: &Value| json!({"groups": it["groups"], "workgroup_size": it["workgroup_size"]});
        assert_eq!(each("dispatches", sizes), case["dispatches"]);
    }
}

#[test]
fn arguments_lie_where_clang_puts_them() {
    for case in common::vectors("signatures") {
        let target: Target = text(&case, "target").parse().unwrap();
        let signature = Signature::parse(text(&case, "signature")).unwrap();
        let layout = signature.layout(target.gpu, case["hidden"] == true);
        let listed = layout.arguments.iter();
        let listed: Value = listed
            .map(|it| json!({"offset": it.offset, "size": it.size, "kind": it.kind}))
            .collect();
        assert_eq!(
            (&listed, &json!(layout.size)),
            (&case["arguments"], &case["kernarg_size"]),
            "{case}"
        );
    }
}

#[test]
fn waves_start_as_the_model_says() {
    for case in common::vectors("waves") {
        let target = text(&case, "target").parse().unwrap();
        let bytes = |key: &str| hex::decode(text(&case, key)).unwrap().try_into().unwrap();
        let setup = Setup {
            request: Request::Packet(bytes("packet")),
            group: serde_json::from_value(case["group"].clone()).unwrap(),
            wave: case["wave"].as_u64().unwrap() as u32,
            ..Setup::default()
        };
        let launch = setup.launch(&descriptor::document(target, bytes("descriptor"))).unwrap();
        let wave = serde_json::to_value(launch.wave).unwrap();
        for key in ["groups", "waves_in_group", "exec", "lanes"] {
            assert_eq!(wave[key], case[key], "{key} of {case}");
        }
        for (register, value) in case["registers"].as_object().unwrap() {
            assert_eq!(&wave["registers"][register], value, "{register} of {case}");
        }
    }
}
