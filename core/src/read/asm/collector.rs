//! The runs of data in a text, while it is read.

use std::ops::Range;

use super::symbols::Value;
use crate::diagnostic::Diagnostic;

/// Data, of which some may wait for a later symbol.
#[derive(Default)]
pub struct Bytes {
    pub bytes: Vec<u8>,
    /// Each late value's offset and width.
    pub late: Vec<(usize, usize, Value, Range<usize>)>,
}

pub struct Setting<V> {
    pub key: String,
    pub value: V,
    pub span: Range<usize>,
}

#[derive(Default)]
pub struct OpenRun {
    pub is_config: bool,
    pub function: Option<String>,
    pub data: Bytes,
    pub fault: Option<Diagnostic>,
}

/// Gathers data while the assembler runs.
#[derive(Default)]
pub struct Collector {
    pub runs: Vec<OpenRun>,
    pub current: OpenRun,
    pub size: usize,
    pub last_label: String,
    pub headers: Vec<(String, Vec<Setting<Value>>)>,
}

impl Collector {
    pub fn label(&mut self, name: &str) {
        name.clone_into(&mut self.last_label);
        if let Some(run) = self.runs.last_mut().filter(|_| !name.starts_with(".L")) {
            run.function.get_or_insert_with(|| name.to_owned());
        }
    }

    pub fn change_section(&mut self, is_config: bool) {
        let ended =
            std::mem::replace(&mut self.current, OpenRun { is_config, ..OpenRun::default() });
        if !ended.data.bytes.is_empty() || ended.fault.is_some() {
            self.runs.push(ended);
        }
    }
}
