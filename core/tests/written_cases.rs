//! The model-labelled cases of `vectors/cases.jsonl`, through the command line.

mod common;

use serde_json::Value;

/// Whether `got` has all of `wanted`. A wanted list of objects may match in any order.
fn contains(got: &Value, wanted: &Value) -> bool {
    match (got, wanted) {
        (_, Value::Object(keys)) => keys.iter().all(|(key, value)| contains(&got[key], value)),
        (Value::Array(got), Value::Array(wanted)) if wanted.iter().all(Value::is_object) => {
            wanted.iter().all(|wanted| got.iter().any(|got| contains(got, wanted)))
        }
        _ => got == wanted,
    }
}

#[test]
fn every_written_case_holds() {
    for line in include_str!("vectors/cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let args: Vec<&str> =
            case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()).collect();
        let (status, report) = common::wavebits_json(&args, case["input"].as_str().unwrap());
        assert_eq!(i64::from(status), case["status"].as_i64().unwrap_or(0), "{}", case["about"]);
        assert!(contains(&report, &case["has"]), "{}: {report}", case["about"]);
        let warns = report["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .any(|found| found["severity"] == "warning");
        assert!(case["warns"].as_bool().is_none_or(|wanted| wanted == warns), "{}", case["about"]);
    }
}
