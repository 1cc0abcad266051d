//! The sizes of C, HIP and OpenCL types on the GPU.

/// How a number typed for an argument becomes its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Integer,
    Float,
    Pointer,
    /// OpenCL's `__local` pointer: an offset into LDS, which the runtime fills in.
    LocalPointer,
    /// A vector, a 16-bit float or a structure.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub size: u32,
    pub alignment: u32,
    pub class: Class,
}

pub const POINTER: Type = plain(8, Class::Pointer);
pub const LOCAL_POINTER: Type = plain(4, Class::LocalPointer);

const fn plain(size: u32, class: Class) -> Type {
    Type { size, alignment: size, class }
}

/// The types that have vectors, such as `uchar4`.
const ELEMENTS: &[(&str, Type)] = &[
    ("char uchar", plain(1, Class::Integer)),
    ("short ushort", plain(2, Class::Integer)),
    ("int uint", plain(4, Class::Integer)),
    ("long ulong longlong ulonglong", plain(8, Class::Integer)),
    ("half", plain(2, Class::Other)),
    ("float", plain(4, Class::Float)),
    ("double", plain(8, Class::Float)),
];

const OTHERS: &[(&str, Type)] = &[
    ("bool _Bool int8_t uint8_t", plain(1, Class::Integer)),
    ("int16_t uint16_t char16_t", plain(2, Class::Integer)),
    ("int32_t uint32_t char32_t", plain(4, Class::Integer)),
    ("int64_t uint64_t size_t ssize_t ptrdiff_t intptr_t uintptr_t", plain(8, Class::Integer)),
    ("__half _Float16 __fp16 __bf16 hip_bfloat16 __hip_bfloat16", plain(2, Class::Other)),
    ("__half2", plain(4, Class::Other)),
    ("dim3", Type { size: 12, alignment: 4, class: Class::Other }),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    ELEMENTS.iter().chain(OTHERS).flat_map(|(names, _)| names.split(' '))
}

fn listed(table: &[(&str, Type)], name: &str) -> Option<Type> {
    let has_name = |(names, _): &&(&str, Type)| names.split(' ').any(|known| known == name);
    table.iter().find(has_name).map(|&(_, found)| found)
}

/// The type that these words spell, with no qualifier among them.
pub fn named(words: &[&str], is_opencl: bool) -> Option<Type> {
    if let [word] = words {
        let name = word.trim_start_matches("std::");
        let found = listed(ELEMENTS, name).or(listed(OTHERS, name));
        if let Some(found) = found.or_else(|| vector(name, is_opencl)) {
            return Some(found);
        }
    }
    integer(words)
}

/// C's integers, whose words come in any order.
fn integer(words: &[&str]) -> Option<Type> {
    let mut sizes: Vec<&str> = words.to_vec();
    sizes.retain(|word| !["signed", "unsigned", "int"].contains(word));
    let size = match sizes[..] {
        _ if words.is_empty() => return None,
        ["char"] => 1,
        ["short"] => 2,
        [] => 4,
        ["long"] | ["long", "long"] => 8,
        _ => return None,
    };
    Some(plain(size, Class::Integer))
}

/// HIP packs three elements and aligns them as one. OpenCL gives them the room of four.
fn vector(name: &str, is_opencl: bool) -> Option<Type> {
    let element_name = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let element = listed(ELEMENTS, element_name)?.size;
    let (size, alignment) = match name[element_name.len()..].parse().ok()? {
        3 if is_opencl => (4 * element, 4 * element),
        3 => (3 * element, element),
        count @ (1 | 2 | 4 | 8 | 16) => (count * element, count * element),
        _ => return None,
    };
    Some(Type { size, alignment, class: Class::Other })
}
