//! What a mnemonic says: a row, some types, and a shape.

use super::computation::Relative;
use super::row::{Only, Quirk, Row};
use super::{float, integer};
use crate::number::Type;
use crate::run::binder::lists;
use crate::run::comparison;
use crate::target::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Plain,
    /// Two results, from the halves that `op_sel` and `op_sel_hi` choose.
    Packed,
    /// Each source is a 32-bit float or either 16-bit one. A 16-bit result goes to this half.
    Mixed(Option<u8>),
    /// The two bytes of a half become two results.
    Unpacked,
    Swap,
    Relative(Relative),
    /// With the set of outcomes for which it holds, unless it tests a class.
    Compare {
        set: Option<u32>,
        writes_exec: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Meaning {
    pub(super) row: &'static Row,
    pub(super) shape: Shape,
    pub(super) result: Type,
    pub(super) sources: [Type; 3],
    /// The mnemonic's own types, or for a dot product those of its elements.
    pub(super) packed: [Type; 2],
    /// Which element of its first source it reads.
    pub(super) element: u32,
    /// It runs once, on scalar registers.
    pub(super) is_scalar: bool,
}

impl Meaning {
    /// Scalar instructions are known here if they work on floats.
    pub fn of(mnemonic: &str, gpu: &Gpu) -> Option<Meaning> {
        let strip = |prefixes: &[&str]| prefixes.iter().find_map(|it| mnemonic.strip_prefix(it));
        let scalar = strip(&["v_s_", "s_"]);
        let name = scalar.or_else(|| strip(&["v_dual_", "v_pk_", "v_"]))?;
        let mut meaning =
            compare(name, gpu).or_else(|| dot(name, gpu)).or_else(|| plain(name, gpu))?;
        if mnemonic.starts_with("v_pk_") {
            meaning.shape = Shape::Packed;
        }
        meaning.is_scalar = scalar.is_some();
        let has_floats = meaning.result.is_float() || meaning.sources[0].is_float();
        (has_floats || !meaning.is_scalar).then_some(meaning)
    }

    fn new(row: &'static Row, first: Type, last: Type) -> Meaning {
        let defaults = [last, last, first];
        Meaning {
            row,
            shape: Shape::Plain,
            result: row.result.unwrap_or(first),
            sources: [0, 1, 2].map(|index| row.sources[index].unwrap_or(defaults[index])),
            packed: [first, last],
            element: 0,
            is_scalar: false,
        }
    }
}

fn compare(name: &str, gpu: &Gpu) -> Option<Meaning> {
    let (stem, _, of) = Type::split(name, gpu)?;
    let (family, test) = stem.split_once('_').filter(|(family, _)| lists("cmp cmpx", family))?;
    let set = comparison::named(test);
    let row = match of {
        Type::Float(_) if test == "class" => &float::CLASS,
        _ if set.is_none() => return None,
        Type::Float(_) => &float::COMPARE,
        Type::Signed(_) => &integer::COMPARE[0],
        Type::Unsigned(_) => &integer::COMPARE[1],
    };
    let shape = Shape::Compare { set, writes_exec: family == "cmpx" };
    Some(Meaning { shape, ..Meaning::new(row, Type::U32, of) })
}

/// Such as `dot4_i32_iu8` or `dot4_f32_fp8_bf8`. Whether `iu8` is signed is up to a modifier.
fn dot(name: &str, gpu: &Gpu) -> Option<Meaning> {
    let mut words = name.split('_');
    let stem = words.next().filter(|stem| stem.starts_with("dot"))?;
    let mut types = words.map(|word| match word {
        "i4" => Some(Type::Signed(4)),
        "u4" | "iu4" => Some(Type::Unsigned(4)),
        "iu8" => Some(Type::Unsigned(8)),
        _ => Type::in_mnemonic(word, gpu),
    });
    let (result, of_a) = (types.next()??, types.next()??);
    let of_b = types.next().unwrap_or(Some(of_a))?;
    let row = find(if result.is_float() { float::ROWS } else { integer::ROWS }, stem, result)?;
    let sources = [Type::U32, Type::U32, result];
    Some(Meaning { sources, packed: [of_a, of_b], ..Meaning::new(row, result, result) })
}

fn plain(name: &str, gpu: &Gpu) -> Option<Meaning> {
    let (stem, first, last) = Type::split(name, gpu).unwrap_or((name, Type::U32, Type::U32));
    let rows = if last.is_float() { float::ROWS } else { integer::ROWS };
    let named = |name| find(float::CONVERSIONS, name, last).or_else(|| find(rows, name, last));
    let mut meaning = Meaning::new(named(name).or_else(|| named(stem))?, first, last);
    let relative =
        |source, destination, is_split| Shape::Relative(Relative { source, destination, is_split });
    meaning.shape = match stem {
        "fma_mix" | "mad_mix" => Shape::Mixed(None),
        "fma_mixlo" | "mad_mixlo" => Shape::Mixed(Some(0)),
        "fma_mixhi" | "mad_mixhi" => Shape::Mixed(Some(1)),
        "swap" => Shape::Swap,
        "movrels" => relative(true, false, false),
        "movreld" => relative(false, true, false),
        "movrelsd" => relative(true, true, false),
        "movrelsd_2" => relative(true, true, true),
        _ if meaning.row.quirk == Quirk::Pair && last.bits() == 8 => Shape::Unpacked,
        _ => Shape::Plain,
    };
    meaning.element = match name.strip_prefix("cvt_f32_ubyte") {
        Some(digit) => digit.parse().ok()?,
        None => u32::from(stem == "cvt_hi"),
    };
    Some(meaning)
}

fn find(rows: &'static [Row], name: &str, of: Type) -> Option<&'static Row> {
    let fits = |row: &Row| match row.only {
        Only::Any => true,
        Only::Signed => of.is_signed(),
        Only::Bits(bits) => of.bits() == bits,
    };
    rows.iter().find(|row| fits(row) && lists(row.names, name))
}
