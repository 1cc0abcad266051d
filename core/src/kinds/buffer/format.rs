//! A buffer's formats, by name.

use super::words::{FORMAT, WORD3};
use crate::document::Document;
use crate::kinds::resource;
use crate::target::{Gpu, PerGpu};

pub fn formats(gpu: &Gpu) -> &'static [(String, u64)] {
    static NAMES: PerGpu<Vec<(String, u64)>> = PerGpu::empty();
    NAMES.get(gpu, || resource::format_names(gpu, &WORD3))
}

pub fn set_plain_format(document: &mut Document) {
    let formats = formats(document.gpu());
    if let Some(&(_, bits)) = formats.iter().find(|(name, _)| name == "32_FLOAT") {
        document.put_joined(FORMAT, bits);
    }
}
