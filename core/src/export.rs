//! The forms in which a document can be copied or saved. Each reads back through `paste`.

use crate::document::Document;

#[doc(hidden)]
impl Document {
    /// A name for files and C identifiers.
    pub fn identifier(&self) -> String {
        let name = self.descriptor().map_or("config", |descriptor| &descriptor.name);
        let safe = name.chars().take(64).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' });
        let start = if name.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        start.chars().chain(safe).collect()
    }

    pub fn hex(&self) -> String {
        if self.descriptor().is_some() { hex::encode(self.bytes()) } else { self.hex_pairs() }
    }

    /// Assembly that names its target.
    pub fn assembly(&self) -> String {
        match self.amdhsa() {
            Some(block) => format!(
                ".amdgcn_target \"amdgcn-amd-amdhsa--{}\"\n.rodata\n.p2align 6\n{block}",
                self.target
            ),
            None => format!("; {}\n.section .AMDGPU.config\n{}", self.target, self.long_lines()),
        }
    }

    pub fn c_array(&self) -> String {
        let (kind, suffix, rows): (_, _, Vec<String>) = match self.descriptor() {
            Some(descriptor) => {
                let row =
                    |bytes: &[u8]| bytes.iter().map(|byte| format!(" {byte:#04x},")).collect();
                ("uint8_t", "_kd[64]", descriptor.bytes.chunks(8).map(row).collect())
            }
            None => (
                "uint32_t",
                "[]",
                self.pairs()
                    .iter()
                    .map(|(address, value)| format!(" {address:#010x}, {value:#010x},"))
                    .collect(),
            ),
        };
        format!(
            "/* {} */\nstatic const {kind} {}{suffix} = {{\n   {}\n}};\n",
            self.target,
            self.identifier(),
            rows.join("\n   ")
        )
    }
}
