//! Version 1 of the serde forms of `Xm_n` and of 128 bits. The files in `golden` were written from the
//! formats' specifications, and every release must read them: never change one.

use fixgen::{Q64_64, X8_8, X16_16, X32_32, X64_64};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::stored::assert_round_trips;
use crate::text_formats::assert_comes_back_everywhere;

/// A number that equals another if it prints the same, so that NaN equals itself. `Debug` prints
/// enough digits to tell any two numbers apart.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(transparent)]
struct Same<T>(T);

impl<T: std::fmt::Debug> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        format!("{self:?}") == format!("{other:?}")
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct Save {
    x16_16: [X16_16; 5],
    x32_32: [X32_32; 5],
    x64_64: [X64_64; 5],
    q64_64: [Q64_64; 3],
}

#[test]
fn golden_files_are_written_and_read() {
    // 0.1, -3, +∞, −∞ and NaN.
    let tenth = 1_844_674_407_370_955_162;
    let save = Same(Save {
        x16_16: [6554, -3 << 16, i32::MAX, -i32::MAX, i32::MIN].map(X16_16::from_raw),
        x32_32: [429_496_730, -3 << 32, i64::MAX, -i64::MAX, i64::MIN].map(X32_32::from_raw),
        x64_64: [tenth, -3 << 64, i128::MAX, -i128::MAX, i128::MIN].map(X64_64::from_raw),
        q64_64: [-tenth, i128::MIN, i128::MAX].map(Q64_64::from_raw),
    });
    let json = include_str!("golden/extended-1.json").trim_end();
    assert_eq!(serde_json::to_string(&save).unwrap(), json);
    assert_eq!(save, serde_json::from_str(json).unwrap());
    let toml = include_str!("golden/extended-1.toml");
    assert!(toml::to_string(&save).unwrap().lines().eq(toml.lines()));
    assert_eq!(save, toml::from_str(toml).unwrap());
    let postcard = include_bytes!("golden/extended-1.postcard");
    assert_eq!(postcard::to_allocvec(&save).unwrap(), postcard);
    assert_eq!(save, postcard::from_bytes(postcard).unwrap());
    let msgpack = include_bytes!("golden/extended-1.msgpack");
    assert_eq!(rmp_serde::to_vec(&save).unwrap(), msgpack);
    assert_eq!(save, rmp_serde::from_slice(msgpack).unwrap());
}

#[test]
fn every_reader_gives_back_the_same_bits() {
    let mut rng = crate::seeded();
    macro_rules! check {
        ($($format:ident: $raw:ident),*) => {$(
            let ends = [$raw::MIN, $raw::MIN + 1, $raw::MIN + 2, $raw::MAX - 1, $raw::MAX];
            let raws = (0..200).map(|shift| rng.random::<$raw>().wrapping_shr(shift)).chain(ends);
            let numbers: Vec<_> = raws.map(|raw| Same($format::from_raw(raw))).collect();
            assert_round_trips(numbers.iter().copied());
            numbers.into_iter().for_each(assert_comes_back_everywhere);
        )*};
    }
    check!(X16_16: i32, X32_32: i64, X64_64: i128, Q64_64: i128);
}

#[test]
fn a_config_for_floats_loads() {
    #[derive(Deserialize)]
    struct Config {
        limits: [X8_8; 6],
        gain: X64_64,
    }
    let config: Config =
        toml::from_str("limits = [inf, -inf, nan, 3.4e38, -128, 1.5]\ngain = 0.1").unwrap();
    let (infinity, nan) = (i16::MAX, i16::MIN);
    assert_eq!(
        config.limits.map(X8_8::to_raw),
        [infinity, -infinity, nan, infinity, -infinity, 384]
    );
    assert_eq!(config.gain.to_raw(), (1 << 64) / 10 + 1);
    let from_floats = rmp_serde::to_vec(&(f32::NAN, f64::NEG_INFINITY)).unwrap();
    let read: [X8_8; 2] = rmp_serde::from_slice(&from_floats).unwrap();
    assert_eq!(read.map(X8_8::to_raw), [nan, -infinity]);
}

#[test]
fn errors_name_the_format() {
    for json in [r#""1,5""#, "null", "{}", "[]", "[32768]", "[1, 2]"] {
        let error = serde_json::from_str::<X8_8>(json).unwrap_err().to_string();
        assert!(error.contains("X8_8"), "{json}: {error}");
    }
    for json in ["1e19", r#""NaN""#, "[1]", "[1, 2, 3]"] {
        let error = serde_json::from_str::<Q64_64>(json).unwrap_err().to_string();
        assert!(error.contains("Q64_64"), "{json}: {error}");
    }
}
