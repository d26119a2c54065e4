//! The serde forms. The files in `golden` were written from the formats' specifications, and every
//! release must read them: never change one.

use std::collections::BTreeMap;
use std::fmt::Debug;

use fixgen::{Q1_7, Q1_15, Q1_31, Q1_63, Q2_62, Q8_8, Q16_16, Q32_0, Q32_32, Q64_0, fixed};
use rand::RngExt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Save {
    q1_7: Q1_7,
    q8_8: Q8_8,
    q16_16: [Q16_16; 4],
    q32_32: [Q32_32; 4],
}

#[test]
fn golden_files_are_written_and_read() {
    let save = Save {
        q1_7: Q1_7::from_raw(-64),
        q8_8: Q8_8::from_raw(100),
        q16_16: [6554, -3 << 16, i32::MIN, i32::MAX].map(Q16_16::from_raw),
        q32_32: [429_496_730, -3 << 32, i64::MIN, i64::MAX].map(Q32_32::from_raw),
    };
    let json = include_str!("golden/save.json").trim_end();
    assert_eq!(serde_json::to_string(&save).unwrap(), json);
    assert_eq!(serde_json::from_str::<Save>(json).unwrap(), save);
    let toml = include_str!("golden/save.toml");
    assert!(toml::to_string(&save).unwrap().lines().eq(toml.lines()));
    assert_eq!(toml::from_str::<Save>(toml).unwrap(), save);
    let postcard = include_bytes!("golden/save.postcard");
    assert_eq!(postcard::to_allocvec(&save).unwrap(), postcard);
    assert_eq!(postcard::from_bytes::<Save>(postcard).unwrap(), save);
    let msgpack = include_bytes!("golden/save.msgpack");
    assert_eq!(rmp_serde::to_vec(&save).unwrap(), msgpack);
    assert_eq!(rmp_serde::from_slice::<Save>(msgpack).unwrap(), save);
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Values<T> {
    values: Vec<T>,
}

/// Both attributes send the values through serde's buffer.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Buffered<T> {
    Tagged {
        #[serde(flatten)]
        flattened: Values<T>,
    },
}

pub fn assert_round_trips<T: Debug + PartialEq + Serialize + DeserializeOwned>(
    values: impl Iterator<Item = T>,
) {
    fn self_describing<T: Debug + PartialEq + Serialize + DeserializeOwned>(value: &T) {
        assert_eq!(
            &serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(),
            value
        );
        assert_eq!(&toml::from_str::<T>(&toml::to_string(value).unwrap()).unwrap(), value);
        assert_eq!(
            &rmp_serde::from_slice::<T>(&rmp_serde::to_vec_named(value).unwrap()).unwrap(),
            value
        );
    }
    let plain = Values { values: values.collect() };
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&plain).unwrap()).as_ref(), Ok(&plain));
    self_describing(&plain);
    self_describing(&Buffered::Tagged { flattened: plain });
}

#[test]
fn every_format_gives_back_the_same_bits() {
    let mut rng = crate::seeded();
    macro_rules! check {
        ($($format:ident)*) => {$(
            let mut draw = |shift: u32| $format::from_raw(rng.random::<i64>().wrapping_shr(shift) as _);
            assert_round_trips((0..2000).map(&mut draw).chain([$format::MIN, $format::MAX]));
        )*};
    }
    check!(Q1_7 Q1_15 Q1_31 Q16_16 Q32_0 Q1_63 Q32_32 Q64_0);
}

#[test]
fn a_config_for_floats_loads() {
    #[fixed(Q16_16)]
    #[derive(Debug, PartialEq, Deserialize)]
    struct Config {
        gains: [f32; 6],
    }
    let config: Config =
        toml::from_str(r#"gains = [0.1, -3, 2.5e2, "0.25", 1e-300, -inf]"#).unwrap();
    assert_eq!(config.gains.map(Q16_16::to_raw), [6554, -3 << 16, 250 << 16, 1 << 14, 0, i32::MIN]);
    let from_floats = rmp_serde::to_vec(&(0.1f32, 0.1f64)).unwrap();
    assert_eq!(
        rmp_serde::from_slice::<[Q16_16; 2]>(&from_floats).unwrap().map(Q16_16::to_raw),
        [6554; 2]
    );
}

#[test]
fn a_number_is_rounded_once_from_its_text() {
    // 2^62 / 10 ends in .4; the f64 nearest to 0.1 is 26 steps higher.
    let tenth = Q2_62::from_raw((1 << 62) / 10);
    assert_eq!(serde_json::from_str::<Q2_62>("0.1").unwrap(), tenth);
    assert_eq!(toml::from_str::<Values<Q2_62>>("values = [0.1]").unwrap().values, [tenth]);
    assert_eq!(serde_json::from_str::<Q64_0>("9007199254740993").unwrap().to_raw(), (1 << 53) + 1);
    // Just above a tie, in the form that serde_json's `arbitrary_precision` gives a number.
    let precise = r#"{"$serde_json::private::Number": "2.50000000000000000001"}"#;
    assert_eq!(serde_json::from_str::<Q64_0>(precise).unwrap().to_raw(), 3);
}

#[test]
fn numbers_are_map_keys() {
    let map = BTreeMap::from([(Q16_16::lit("0.1"), 1)]);
    assert_eq!(serde_json::to_string(&map).unwrap(), r#"{"0.1":1}"#);
    assert_eq!(serde_json::from_str::<BTreeMap<_, _>>(r#"{"0.1":1}"#).unwrap(), map);
}

#[test]
fn errors_name_the_format() {
    let too_large = ["128", "-128.01", "1e300", "18446744073709551615", r#""200""#, "[32768]"];
    for json in too_large.into_iter().chain([r#""1,5""#, "null", "{}", "[]", "[1, 2]", "[0.5]"]) {
        let error = serde_json::from_str::<Q8_8>(json).unwrap_err().to_string();
        assert!(error.contains("Q8_8"), "{json}: {error}");
    }
    let wider = rmp_serde::to_vec(&Q16_16::ONE).unwrap();
    assert!(rmp_serde::from_slice::<Q8_8>(&wider).unwrap_err().to_string().contains("Q8_8"));
    assert!(
        toml::from_str::<Values<Q8_8>>("values = [nan]").unwrap_err().message().contains("Q8_8")
    );
}
