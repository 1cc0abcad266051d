//! Faults and hangs: status words, packets, logs and wave dumps.

#[path = "../common/mod.rs"]
mod common;
mod dumps;
mod logs;
mod packets;
mod statuses;

use serde_json::Value;

fn explain(options: &[&str], text: &str) -> Value {
    let (status, report) = common::wavebits_json(&[&["explain"], options].concat(), text);
    assert_eq!(status, 0, "{report}");
    report
}

fn sentences(report: &Value, program: usize) -> String {
    let all = report["programs"][program]["in_words"].as_array().into_iter().flatten();
    all.filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
}

fn said<'a>(report: &'a Value, code: &str) -> &'a str {
    let found = report["diagnostics"].as_array().unwrap().iter().find(|it| it["code"] == code);
    found.and_then(|it| it["message"].as_str()).unwrap_or_else(|| panic!("no {code}: {report}"))
}
