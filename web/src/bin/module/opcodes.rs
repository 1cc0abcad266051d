//! The page fetches the rows of instructions, but this module has to stand alone.

macro_rules! rows {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../core/src/isa/rows/", $name)))),*]
    };
}

#[rustfmt::skip]
static FILES: [(&str, &str); wavebits::isa::FILES.len()] = rows![
    "gfx6.txt", "gfx8.txt", "gfx9.txt", "cdna.txt", "gfx10.txt", "gfx11.txt", "gfx12.txt",
    "gfx1250.txt", "names.txt", "meanings.txt"
];

pub fn file(name: &str) -> Option<String> {
    let (_, text) = FILES.iter().find(|(own, _)| *own == name)?;
    Some((*text).to_owned())
}
