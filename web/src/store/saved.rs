//! The workspace as text, for session storage.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wavebits::link::Link;

use super::{Input, Launching, Workspace};

/// Raise it only when a field changes its meaning, and migrate. One that is added has a default.
const VERSION: u64 = 2;

/// Browsers give a tab about five million characters.
const ROOM_BYTES: usize = 4_000_000;

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u64,
    workspace: Workspace,
    paste_box: Option<Rc<Input>>,
}

pub fn write(workspace: &Workspace, paste_box: &Rc<Input>) -> String {
    let paste_box = Some(paste_box.clone()).filter(|input| !input.is_too_large_to_save());
    let mut workspace = workspace.clone();
    workspace.sheets.retain(|sheet| sheet.work.can_be_saved());
    workspace.pin.take_if(|pin| !Link::can_hold(pin));
    workspace.pastes.retain(|pasted| !pasted.input.is_too_large_to_save());
    let mut saved = Saved { version: VERSION, workspace, paste_box };
    let whole = serde_json::to_string(&saved).unwrap_or_default();
    if whole.len() <= ROOM_BYTES {
        return whole;
    }
    // What was put aside must not crowd out what is in use.
    let mut slots = Vec::new();
    saved.workspace.sheets.reverse();
    saved.workspace.sheets.retain(|sheet| {
        let is_hidden = slots.contains(&sheet.work.slot());
        slots.push(sheet.work.slot());
        !is_hidden
    });
    saved.workspace.sheets.reverse();
    serde_json::to_string(&saved).unwrap_or_default()
}

pub fn read(text: &str) -> Option<(Workspace, Rc<Input>)> {
    let mut saved: Value = serde_json::from_str(text).ok()?;
    match saved.get("version")?.as_u64()? {
        1 => {
            saved["workspace"] = from_version_1(saved.get("workspace")?, saved["visit"].as_u64()?)?
        }
        VERSION => {}
        _ => return None,
    }
    let Saved { mut workspace, paste_box, .. } = serde_json::from_value(saved).ok()?;
    workspace.fill_empty_views();
    let have_steps = workspace.lessons.iter().all(|it| it.at < it.lesson.steps.len());
    have_steps.then(|| (workspace, paste_box.unwrap_or_default()))
}

/// Version 1 had a field for each view's work, one launch, one paste and two lessons.
fn from_version_1(old: &Value, mut serial: u64) -> Option<Value> {
    let mut new = old.as_object()?.clone();
    let mut next_serial = || {
        serial += 1;
        serial
    };
    let list = |key: &str| old[key].as_array().into_iter().flatten();
    let with = |object: &Value, more: Value| {
        let mut object = object.as_object()?.clone();
        object.extend(more.as_object()?.clone());
        Some(Value::Object(object))
    };

    let launch = &old["launch"];
    let dispatch = with(&launch["own_program"], json!({"launch": launch, "is_dispatch": true}));
    // A preset that was never launched still takes its example's arguments.
    let was_launched = Launching::deserialize(launch).is_ok_and(|it| it != Launching::default());
    let descriptor = with(&old["descriptor"], json!({"launch": was_launched.then_some(launch)}));
    let aside = list("other_stages").chain(list("other_kinds"));
    let mut works: Vec<(&str, Value)> = aside.map(|it| ("", json!({"bits": it}))).collect();
    works.push(("config", json!({"bits": old["config"]})));
    works.push(("numbers", json!({"bits": old["numbers"]})));
    works.push(("r600", json!({"r600": old["r600"]})));
    works.push(("descriptor", json!({"bits": descriptor})));
    works.push(("launch", json!({"bits": dispatch})));
    works.retain(|(_, work)| !work["bits"].is_null() || !work["r600"].is_null());

    let paste = &old["paste"];
    let (mut sheets, mut pastes) = (Vec::new(), Vec::new());
    for (view, mut work) in works {
        let sheet = next_serial();
        // A lesson sees only the pin of its own sheet.
        if old["teaching"].is_object() && old["view"] == view && work["bits"].is_object() {
            work["bits"]["pin"] = old.get("pin").cloned().unwrap_or(json!([]));
        }
        sheets.push(json!({"serial": sheet, "worth": "edited", "work": work}));
        let is_launched = paste["shown_in"] == "launch" && view == "descriptor";
        if paste["shown_in"] == view || is_launched {
            let opened = with(paste, json!({"sheet": sheet, "view": paste["shown_in"]}));
            pastes.push(json!({"input": paste["input"], "opened": [opened]}));
        }
    }

    let (teaching, written) = (&old["teaching"], &old["written"]);
    let mut lessons = Vec::new();
    if written.get(0).is_some() && *written != teaching["lesson"] {
        lessons.push(json!({
            "serial": next_serial(), "lesson": written, "is_own": true, "at": 0,
            "is_writing": true, "shows_all_panes": false, "attempts": {},
        }));
    }
    let attempts = teaching["attempts"].as_object().into_iter().flatten();
    let attempts: Value =
        attempts.map(|(step, link)| (step, json!([next_serial(), link]))).collect();
    let is_own = *written == teaching["lesson"];
    lessons.extend(with(
        teaching,
        json!({"serial": next_serial(), "is_own": is_own, "attempts": attempts}),
    ));

    if teaching.is_object() {
        // The presenter's choice of panes is now kept for each step.
        let view = old["view"].as_str()?;
        let slide = format!("{view} {} {}", lessons.last()?["serial"], teaching["at"]);
        if let Some(panes) = old["presentation"]["chosen"].get(view) {
            new["presentation"]["chosen"][slide] = panes.clone();
        }
    }
    new.insert("is_in_lesson".to_owned(), teaching.is_object().into());
    new.insert("sheets".to_owned(), sheets.into());
    new.insert("lessons".to_owned(), lessons.into());
    new.insert("pastes".to_owned(), pastes.into());
    new.insert("next_serial".to_owned(), next_serial().into());
    Some(new.into())
}
