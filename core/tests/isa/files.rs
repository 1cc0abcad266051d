//! Whole files: labels, symbols, macros, data, and the code that each kernel gets.

use wavebits::read::{Reading, asm};

use crate::common;

const FILE: &str = r#"
.set base, 4
.macro clear register
  v_mov_b32 v[base+\register], 0
.endm
.text
.globl k
.p2align 8
.type k,@function
k:
  clear 1
again:
  s_getpc_b64 s[0:1]
  s_add_u32 s0, s0, table@rel32@lo+4
  s_addc_u32 s1, s1, table@rel32@hi+12
  s_mov_b32 s2, done-again
  s_cbranch_scc1 done
  s_branch again
  .p2align 4
done:
  .long 0xbf800001
  s_endpgm
.Lfunc_end0:
.size k, .Lfunc_end0-k
.p2alignl 6, 0xbf9f0000
.section .rodata,"a",@progbits
.p2align 6
.amdhsa_kernel k
  .amdhsa_next_free_vgpr .amdgcn.next_free_vgpr
  .amdhsa_next_free_sgpr .amdgcn.next_free_sgpr
  .amdhsa_wavefront_size32 1
  .amdhsa_inst_pref_size instprefsize(.Lfunc_end0-k)
.end_amdhsa_kernel
table: .ascii "a\n\101"
  .byte 7
"#;

fn options() -> asm::Options {
    asm::Options { target: "gfx1100".parse().unwrap(), with_code: true, ..Default::default() }
}

fn codes(reading: &Reading) -> Vec<(&str, Option<u32>)> {
    reading.remarks.iter().map(|remark| (remark.code, remark.line)).collect()
}

#[test]
fn a_kernel_gets_its_code_lines_and_data() {
    let reading = asm::assemble(FILE, &options());
    assert_eq!(codes(&reading), []);
    let (code, _) = reading.contents[0].code().unwrap();
    assert_eq!(code.bytes().len(), 56);
    assert_eq!([0, 4, 52].map(|offset| code.line_of(offset)), [Some(11), Some(13), Some(22)]);
    let text = code.image.patched(&code.image.sections[0]);
    let distance = u32::from_le_bytes(text[12..16].try_into().unwrap());
    let table = code.range.start + 8 + u64::from(distance);
    assert_eq!(code.image.bytes(table..table + 4), b"a\nA\x07");
}

#[test]
fn its_bytes_are_llvms() {
    use object::{Object, ObjectSection};
    if !common::have(&["llvm-mc-22"]) {
        return;
    }
    let source = FILE.replace("instprefsize(.Lfunc_end0-k)", "1");
    let flags = ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-filetype=obj", "-o", "-"];
    let built = common::run("llvm-mc-22", &flags, &source).stdout;
    let object = object::read::elf::ElfFile64::<object::Endianness>::parse(&built[..]).unwrap();
    let reading = asm::code(&source, &options());
    let ours = &reading.contents[0].code().unwrap().0.image.sections[0].bytes;
    assert_eq!(ours, object.section_by_name(".text").unwrap().data().unwrap());
}

#[test]
fn the_prefetch_size_follows_from_the_code() {
    let source = FILE.replace("  s_endpgm", "  .fill 64, 4, 0xbf800000\n  s_endpgm");
    let bytes = |source: &str| common::kernel("gfx1100", source).bytes().to_vec();
    assert_eq!(bytes(&source), bytes(&source.replace("instprefsize(.Lfunc_end0-k)", "3")));
}

#[test]
fn the_descriptor_gives_the_wave_size() {
    let source =
        FILE.replace("size32 1", "size32 0").replace("  clear 1", "  v_cmp_eq_u32 vcc, v0, v1");
    let reading = asm::code(&source, &options());
    assert_eq!((codes(&reading), reading.contents[0].code().unwrap().1), (vec![], 64));
}

#[test]
fn faulty_code_costs_no_descriptor_and_gives_no_bytes() {
    let source = FILE.replace("s_branch again", "s_branch agian").replace("s_getpc_b64", "s_getpc");
    let reading = asm::assemble(&source.replace("instprefsize(.Lfunc_end0-k)", "1"), &options());
    assert_eq!(
        codes(&reading),
        [("unknown-instruction", Some(13)), ("undefined-symbol", Some(18))]
    );
    assert!(reading.contents[0].kernel().unwrap().code.is_none());
    assert_eq!(asm::code(&source, &options()).contents, []);
    for (line, code) in
        [(".lnog 1", "unknown-directive"), ("k:", "repeated-label"), ("nop", "unknown-instruction")]
    {
        assert_eq!(
            asm::code(&FILE.replace("  clear 1", line), &options()).error().unwrap().code,
            code
        );
    }
}

#[test]
fn code_that_may_be_partial_is_not_checked() {
    let reading = asm::assemble(&format!(".include \"macros.inc\"\n{FILE}"), &options());
    assert!(
        reading.error().is_none()
            && codes(&reading).iter().any(|said| said.0 == "code-not-checked")
    );
}
