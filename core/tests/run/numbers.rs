//! Rounding, against the host's own floats, and the ways to fill a buffer.

use wavebits::launch::Typed;
use wavebits::number::{Format, Rounding, fused};

#[test]
fn a_fused_multiply_add_rounds_as_the_host_does() {
    let mut rng = fastrand::Rng::with_seed(24);
    for _ in 0..50_000 {
        let [a, b] =
            [(); 2].map(|()| f64::from_bits(rng.u64(..) >> (rng.u32(..8) / 7 * rng.u32(..40))));
        let c = if rng.bool() { f64::from_bits(rng.u64(..)) } else { -a * b };
        let (got, wanted) =
            (fused([a, b, c], 0, Format::F64, Rounding::NearestEven), a.mul_add(b, c));
        assert!(
            got.to_bits() == wanted.to_bits() || (got.is_nan() && wanted.is_nan()),
            "{a:e} {b:e} {c:e}"
        );
        let near = f64::from_bits(rng.u64(0x3600 << 48..0x4800 << 48));
        assert_eq!(
            Format::F32.narrow(near, Rounding::NearestEven),
            u64::from((near as f32).to_bits())
        );
    }
}

#[test]
fn small_floats_have_their_published_ranges_and_round_trip() {
    for (format, largest) in [
        (Format::F16, 65504.0),
        (Format::FP8, 448.0),
        (Format::BF8, 57344.0),
        (Format::FP8_FNUZ, 240.0),
        (Format::BF8_FNUZ, 57344.0),
    ] {
        assert_eq!(format.largest(), largest);
        for bits in (0..1 << format.bits()).filter(|&bits| !format.widen(bits).is_nan()) {
            assert_eq!(format.narrow(format.widen(bits), Rounding::Up), bits);
        }
        assert!(format.widen(format.narrow(f64::NAN, Rounding::NearestEven)).is_nan());
        assert_eq!(format.widen(format.narrow(1e9, Rounding::TowardZero)), largest);
    }
}

fn shown(typed: &str) -> String {
    let contents = Typed::contents(typed).unwrap();
    contents
        .of
        .elements(&contents.bytes())
        .map(|bits| contents.of.show(bits))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_buffer_is_filled_as_its_text_says() {
    for (typed, wanted) in [
        ("u8x3", "0 0 0"),
        (" F32x2 : Zeros ", "0.0 0.0"),
        ("i16x4:ramp:1:-2", "1 -1 -3 -5"),
        ("f16x3:ramp:0.5", "0.5 1.5 2.5"),
        ("u32x5:1, 0x10", "1 16 1 16 1"),
        ("bf16x2:-inf,0x3f80", "-inf 1.0"),
        ("u64x2:random:0", "16294208416658607535 7960286522194355700"),
        ("u32x2:random:0:1000", "535 700"),
    ] {
        assert_eq!(shown(typed), wanted, "{typed}");
    }
    assert!(
        shown("f16x999:random")
            .split(' ')
            .all(|it| (0.0..1.0).contains(&it.parse::<f32>().unwrap()))
    );
}

#[test]
fn a_bad_fill_is_refused_with_its_cause() {
    for (typed, words) in [
        ("f32:ramp", "needs its length"),
        ("f32xmany", "how many elements"),
        ("u64x999999999999", "up to 134217728"),
        ("u8x2:256", "`256` is no u8"),
        ("u8x2:1,2,3", "3 numbers, for 2"),
        ("u8x2:rand", "zeros, ramp"),
        ("u8x2:random:1:0", "above 0"),
    ] {
        let help = Typed::parse(typed).unwrap().unwrap_err();
        assert!(help.contains(words), "{typed}: {help}");
    }
    assert_eq!(Typed::parse("0x10"), None);
}
