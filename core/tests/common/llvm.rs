//! Asking llvm-mc 22 for a descriptor's bytes.

use wavebits::target::Target;

/// The contents of the one section that has data, or llvm-mc's complaint.
pub fn assemble(target: Target, cov: u64, source: &str) -> Result<Vec<u8>, String> {
    let features: Vec<String> = target
        .features()
        .filter_map(|(name, setting)| Some(format!("{}{name}", if setting? { '+' } else { '-' })))
        .collect();
    let (cpu, attributes) =
        (format!("-mcpu={}", target.gpu.name), format!("-mattr={}", features.join(",")));
    let version = format!("--amdhsa-code-object-version={cov}");
    let args =
        ["-triple=amdgcn-amd-amdhsa", &cpu, &attributes, &version, "-filetype=obj", "-o", "-"];
    let output = super::run("llvm-mc-22", &args, format!(".rodata\n{source}"));
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into_owned());
    }
    use object::{Object, ObjectSection};
    let file =
        object::read::elf::ElfFile64::<object::Endianness>::parse(&output.stdout[..]).unwrap();
    Ok(file.section_by_name(".rodata").unwrap().data().unwrap().to_vec())
}
