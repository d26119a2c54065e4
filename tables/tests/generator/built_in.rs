//! `SIN`, `ATAN` and the CORDIC tables, against `dashu-float`.

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use fixgen_tables::Tables;

use crate::{array, compile_and_run, figure, value_of};

type Float = FBig<HalfEven>;

fn float(value: u64, precision: usize) -> Float {
    Float::from(value).with_precision(precision).value()
}

fn sin(i: u64, bits: u32) -> Float {
    ((Float::pi(128) * float(2 * i, 128)) >> bits as isize).sin()
}

fn atan(i: u64, bits: u32) -> Float {
    (float(i, 128) >> bits as isize).atan()
}

fn rounded(values: &[Float], width: u32, frac_bits: u32) -> Vec<i128> {
    let round = |value: &Float| {
        i128::try_from((value.clone() << frac_bits as isize).to_int().value()).unwrap()
    };
    values.iter().map(|value| round(value).min((1 << (width - 1)) - 1)).collect()
}

/// Each format's name, width and fraction bits.
fn formats() -> impl Iterator<Item = (String, u32, u32)> {
    let of_width =
        |width| (0..width).map(move |frac| (format!("Q{}_{frac}", width - frac), width, frac));
    [8, 16, 32, 64].into_iter().flat_map(of_width)
}

fn generate(tables: Tables) -> String {
    tables.generate().unwrap().to_string()
}

#[test]
fn every_entry_of_every_format_is_correctly_rounded() {
    let sines: Vec<_> = (0..4096).map(|i| sin(i, 12)).collect();
    let angles: Vec<_> = (0..=4096).map(|i| atan(i, 12)).collect();
    for (format, width, frac) in formats() {
        let source = generate(Tables::new().format(&format).only(["sin", "atan"]));
        assert_eq!(value_of(&source, "FRAC_BITS"), frac.to_string());
        assert!(source.contains(&format!("SIN: [i{width}; 4096]")));
        assert!(array(&source, "SIN") == rounded(&sines, width, frac), "SIN in {format}");
        assert!(array(&source, "ATAN") == rounded(&angles, width, frac), "ATAN in {format}");
    }
}

#[test]
fn short_tables_are_whole_and_long_ones_do_not_drift() {
    let mut random = fastrand::Rng::with_seed(5);
    for bits in [1, 2, 3, 4, 18] {
        let source = generate(Tables::new().bits(bits).format("Q1_63"));
        let (sines, angles, count) = (array(&source, "SIN"), array(&source, "ATAN"), 1 << bits);
        assert_eq!((sines.len(), angles.len()), (count, count + 1));
        for i in (0..64).map(|_| random.usize(..count)) {
            let expected = rounded(&[sin(i as u64, bits), atan(i as u64 + 1, bits)], 64, 63);
            assert_eq!([sines[i], angles[i + 1]], expected[..], "entry {i} of 2^{bits}");
        }
    }
}

#[test]
fn cordic_tables_are_correctly_rounded() {
    let one = float(1, 256);
    let angles: Vec<_> = (0..64).map(|i| (one.clone() >> i).atan()).collect();
    let gain = |count: u32| {
        (0..count as isize)
            .fold(one.clone(), |gain, i| gain / (&one + (one.clone() >> (2 * i))).sqrt())
    };
    let (short_gain, long_gain) = (gain(3), gain(64));
    for (format, width, frac) in formats() {
        let tables = Tables::new().format(&format).only(["cordic"]);
        for (source, count, gain) in [
            (generate(tables.clone()), frac, gain(frac)),
            (generate(tables.clone().iterations(3)), 3, short_gain.clone()),
            (generate(tables.iterations(64)), 64, long_gain.clone()),
        ] {
            assert_eq!(
                array(&source, "CORDIC_ANGLES"),
                rounded(&angles[..count as usize], width, frac),
                "{format}"
            );
            assert_eq!(array(&source, "CORDIC_GAIN"), rounded(&[gain], width, frac), "{format}");
        }
    }
}

#[test]
fn a_quarter_wave_replaces_the_whole_one() {
    let whole = generate(Tables::new().bits(8));
    let quarter = generate(Tables::new().bits(8).quarter_wave(true));
    assert_eq!(array(&quarter, "SIN_QUARTER"), array(&whole, "SIN")[..=64]);
    assert!(!quarter.contains("const SIN:"));
}

#[test]
fn only_chooses_tables_but_keeps_frac_bits() {
    let constants = |only: &[&str]| {
        let source = generate(Tables::new().bits(2).only(only.iter().copied()));
        let names =
            source.lines().filter_map(|line| line.strip_prefix("pub const ")?.split(':').next());
        names.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(constants(&["cordic", "SIN"]), "FRAC_BITS SIN CORDIC_ANGLES CORDIC_GAIN");
    assert_eq!(constants(&["rsqrt"]), "FRAC_BITS RSQRT_MAGIC_F32 RSQRT_MAGIC_F64");
    assert_eq!(constants(&["none"]), "FRAC_BITS");
    assert_eq!(constants(&[]), "FRAC_BITS");
}

#[test]
fn the_report_counts_bytes_and_saturation() {
    let source = Tables::new().format("Q1_15").only(["sin"]).generate().unwrap();
    let report = source.report().collect::<String>();
    assert!(report.starts_with("SIN: 4096 entries, 8192 bytes"), "{report}");
    assert_eq!(figure(&report, "an entry "), 3.052e-5);
}

#[test]
fn the_default_file_compiles_alone() {
    let main = r#"fn main() {
        print!("{FRAC_BITS} {} {} {} {CORDIC_GAIN} ", SIN[1024], ATAN.len(), CORDIC_ANGLES.len());
        print!("{RSQRT_MAGIC_F32:#X} {RSQRT_MAGIC_F64}");
    }"#;
    let printed = compile_and_run(generate(Tables::new()), main);
    assert_eq!(printed, "16 65536 4097 16 39797 0x5F3759DF 6910482905085795328");
}

#[test]
fn an_extended_format_gets_the_tables_of_its_finite_one() {
    let text = |format| Tables::new().bits(3).format(format).generate().unwrap().to_string();
    assert_eq!(text("X8_24"), text("Q8_24"));
}
