//! The presets' GFX9 assembly, as other GPUs spell it. It knows only what the presets use.

use crate::target::Gpu;
use crate::target::cap::{Cap, GFX8, GFX10, GFX11, GFX12};

const COMMENT_COLUMN: usize = 42;

/// A line break in the new text makes two instructions of one.
#[rustfmt::skip]
static SPELLINGS: &[(Cap, &str, &str)] = &[
    (GFX8, "vmcnt(0)", "vmcnt(0) lgkmcnt(0)"),
    (GFX10.onward(), "v_add_u32", "v_add_nc_u32"),
    (GFX11.onward(), "_dwordx4", "_b128"),
    (GFX11.onward(), "_dwordx2", "_b64"),
    (GFX11.onward(), "_dword", "_b32"),
    (GFX11.onward(), "ds_read", "ds_load"),
    (GFX11.onward(), "ds_write", "ds_store"),
    (GFX12, "s_waitcnt vmcnt(0)", "s_wait_loadcnt 0"),
    (GFX12, "s_barrier", "s_barrier_signal -1\ns_barrier_wait -1"),
];

/// The presets keep a mask in `s[12:13]`, and use no other 64-bit scalar operation.
const WAVE32: [(&str, &str); 4] =
    [("_b64 ", "_b32 "), ("s[12:13]", "s12"), (" exec", " exec_lo"), (" vcc", " vcc_lo")];

pub fn respelled(text: &str, gpu: &Gpu, wave_size: u32) -> String {
    let mut out = String::new();
    let mut has_used_lds = false;
    for line in text.lines() {
        let (code, comment) = line.split_once(" ; ").unwrap_or((line, ""));
        let Some(code) = code.strip_prefix("  ") else {
            push_line(&mut out, code, comment);
            continue;
        };
        if code.starts_with("ds_") && !std::mem::replace(&mut has_used_lds, true) && gpu.has(GFX8) {
            push_line(&mut out, "  s_mov_b32 m0, -1", "GFX8 takes the limit of LDS from m0");
        }
        let mut code = instructions(code, gpu, wave_size);
        if gpu.has(GFX12) {
            // The presets load all their arguments before they touch LDS.
            let wait = if has_used_lds { "s_wait_dscnt 0" } else { "s_wait_kmcnt 0" };
            code = code.replace("s_waitcnt lgkmcnt(0)", wait);
        }
        let (earlier, last) = code.rsplit_once('\n').unwrap_or(("", &code));
        earlier.lines().for_each(|instruction| out += &format!("  {instruction}\n"));
        push_line(&mut out, &format!("  {last}"), comment);
    }
    out
}

fn push_line(out: &mut String, code: &str, comment: &str) {
    *out += &match comment {
        "" => format!("{code}\n"),
        _ => format!("{code:COMMENT_COLUMN$} ; {comment}\n"),
    };
}

fn instructions(code: &str, gpu: &Gpu, wave_size: u32) -> String {
    let mut code = if gpu.has(GFX8) { for_gfx8(code) } else { code.to_owned() };
    for (old, new) in WAVE32.into_iter().filter(|_| wave_size == 32) {
        code = code.replace(old, new);
    }
    for (_, old, new) in SPELLINGS.iter().filter(|(on, ..)| gpu.has(*on)) {
        code = code.replace(old, new);
    }
    code
}

/// Its additions write a carry, and its only global accesses take a whole address in each lane.
fn for_gfx8(code: &str) -> String {
    let words: Vec<&str> = code.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let address = |offset: &str, base: &str| {
        let (low, high) = base.trim_matches(['s', '[', ']']).split_once(':').unwrap_or_default();
        format!(
            "v_mov_b32 v15, s{high}\nv_add_u32 v14, vcc, s{low}, {offset}\nv_addc_u32 v15, vcc, 0, v15, vcc"
        )
    };
    match words[..] {
        ["v_add_u32", to, a, b] => format!("v_add_u32 {to}, vcc, {a}, {b}"),
        ["global_load_dword", to, offset, base] => {
            format!("{}\nflat_load_dword {to}, v[14:15]", address(offset, base))
        }
        ["global_store_dword", offset, data, base] => {
            format!("{}\nflat_store_dword v[14:15], {data}", address(offset, base))
        }
        _ => code.to_owned(),
    }
}
