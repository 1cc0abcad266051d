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
        let input = match case["input_hex"].as_str() {
            Some(digits) => hex::decode(digits).unwrap(),
            None => case["input"].as_str().unwrap_or_default().into(),
        };
        let (status, report) = common::wavebits_json(&args, input);
        assert_eq!(i64::from(status), case["status"].as_i64().unwrap_or(0), "{}", case["about"]);
        assert!(
            case["has"].is_null() || contains(&report, &case["has"]),
            "{}: {report}",
            case["about"]
        );
        if let Some(count) = case["count"].as_u64() {
            assert_eq!(report["programs"].as_array().unwrap().len() as u64, count, "{report}");
        }
        let mut diagnostics = report["diagnostics"].as_array().into_iter().flatten();
        let warns = diagnostics.any(|found| found["severity"] == "warning");
        assert!(case["warns"].as_bool().is_none_or(|wanted| wanted == warns), "{}", case["about"]);
    }
}
