//! The readers that reshape a number on its way to us: RON narrows it to `f32`, XML wraps it in a
//! map, and CSV and YAML guess its type.

use std::fmt::Debug;

use fixgen::{Q1_7, Q1_31, Q1_63, Q2_62, Q8_8, Q16_16, Q32_32, Q64_0};
use rand::RngExt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub trait Stored: Debug + PartialEq + Serialize + DeserializeOwned {}
impl<T: Debug + PartialEq + Serialize + DeserializeOwned> Stored for T {}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Field<T> {
    gain: T,
}

/// Every place that XML has for a number.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Places<T> {
    #[serde(rename = "@attribute")]
    attribute: T,
    #[serde(rename = "@list")]
    list: Vec<T>,
    element: T,
    optional: Option<T>,
    repeated: Vec<T>,
    nested: Content<T>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Content<T> {
    #[serde(rename = "$text")]
    text: T,
}

/// This and the next send the number through serde's buffer.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened<T> {
    #[serde(flatten)]
    inner: Field<T>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Flag(bool),
    Number(T),
}

fn from_csv<T: Stored>(text: &str) -> csv::Result<T> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().next().unwrap()
}

fn to_csv(row: impl Serialize) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.serialize(row).unwrap();
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn assert_comes_back<T: Stored>(saved: T) {
    let ron = ron::to_string(&saved).unwrap();
    assert_eq!(ron::from_str::<T>(&ron).expect(&ron), saved, "{ron}");
    let yaml = serde_norway::to_string(&saved).unwrap();
    assert_eq!(serde_norway::from_str::<T>(&yaml).expect(&yaml), saved, "{yaml}");
    assert_comes_back_from_xml(saved);
}

fn assert_comes_back_from_xml<T: Stored>(saved: T) {
    let xml = quick_xml::se::to_string_with_root("root", &saved).unwrap();
    assert_eq!(quick_xml::de::from_str::<T>(&xml).expect(&xml), saved, "{xml}");
}

pub fn assert_comes_back_everywhere<T: Stored + Copy>(gain: T) {
    assert_comes_back(gain);
    assert_comes_back(Flattened { inner: Field { gain } });
    assert_comes_back(Field { gain: Untagged::Number(gain) });
    assert_comes_back_from_xml(Places {
        attribute: gain,
        list: vec![gain; 2],
        element: gain,
        optional: Some(gain),
        repeated: vec![gain; 2],
        nested: Content { text: gain },
    });
    let row = to_csv(Field { gain });
    assert_eq!(from_csv::<Field<T>>(&row).unwrap().gain, gain, "{row}");
    match from_csv::<Flattened<T>>(&row) {
        Ok(read) => assert_eq!(read.inner.gain, gain, "{row}"),
        Err(error) => assert!(size_of::<T>() >= 8 && error.to_string().contains("plain field")),
    }
}

#[test]
fn every_format_gives_back_the_same_bits() {
    let mut rng = crate::seeded();
    macro_rules! check {
        ($($format:ident)*) => {$(
            [$format::MIN, $format::MAX].into_iter().for_each(assert_comes_back_everywhere);
            for _ in 0..300 {
                // Zeros at the end make numbers that are exactly an `f32`.
                let [size, zeros] = [(); 2].map(|()| rng.random_range(0..$format::BITS));
                assert_comes_back_everywhere($format::from_raw((rng.random::<i64>() >> size << zeros) as _));
            }
        )*};
    }
    check!(Q1_7 Q8_8 Q1_31 Q16_16 Q1_63 Q32_32 Q64_0);
}

#[test]
fn ron_reads_the_decimal_in_the_file() {
    // This is exactly an `f32`, but the shortest decimal of that `f32` is 5000.0312 or 5000.0313.
    assert_eq!(ron::from_str::<Q16_16>("5000.03125").unwrap().to_raw(), (5000 << 16) + 2048);
    assert_eq!(ron::from_str::<Q32_32>("5000.03125").unwrap().to_raw(), (5000 << 32) + (1 << 27));
    assert_eq!(ron::from_str::<Q16_16>("-inf").unwrap(), Q16_16::MIN);
    assert!(ron::from_str::<Q16_16>("NaN").is_err());
}

#[test]
fn a_stored_f32_reads_as_its_shortest_decimal() {
    let tenth = Q32_32::from_raw(429_496_730);
    assert_eq!(ron::from_str::<Q32_32>("0.1f32").unwrap(), tenth);
    let binary = rmp_serde::to_vec_named(&Field { gain: 0.1_f32 }).unwrap();
    assert_eq!(rmp_serde::from_slice::<Flattened<Q32_32>>(&binary).unwrap().inner.gain, tenth);
    // Exactly 5000.015625, which is 2 steps less.
    let binary = rmp_serde::to_vec(&5000.0156_f32).unwrap();
    assert_eq!(rmp_serde::from_slice::<Q16_16>(&binary).unwrap().to_raw(), (5000 << 16) + 1022);
}

#[test]
fn xml_that_a_person_wrote() {
    let read = |gain: &str| quick_xml::de::from_str::<Field<Q8_8>>(&format!("<a>{gain}</a>"));
    for gain in [
        "<gain>\n  1.5\n</gain>",
        r#"<gain unit="dB">15e-1</gain>"#,
        "<gain><![CDATA[1.5]]></gain>",
        "<gain><!-- tuned -->&#49;.5</gain>",
    ] {
        assert_eq!(read(gain).expect(gain).gain.to_raw(), 384);
    }
    for gain in ["<gain/>", "<gain>200</gain>", "<gain>1<b/>2</gain>", "<gain><b>1</b></gain>"] {
        assert!(read(gain).unwrap_err().to_string().contains("Q8_8"), "{gain}");
    }
}

#[test]
fn csv_keeps_every_digit_or_says_that_it_cannot() {
    // 2^-62 is 2.17e-19.
    let row = "gain\n1.0000000000000000002\n";
    assert_eq!(from_csv::<Field<Q2_62>>(row).unwrap().gain.to_raw(), (1 << 62) + 1);
    assert!(from_csv::<Flattened<Q2_62>>(row).unwrap_err().to_string().contains("Q2_62"));
    for row in ["gain\n2.5\n", "gain\n+25E-1\n", "gain\n\"2.5\"\n"] {
        assert_eq!(from_csv::<Field<Q32_32>>(row).unwrap().gain.to_raw(), 5 << 31);
        assert_eq!(from_csv::<Flattened<Q32_32>>(row).unwrap().inner.gain.to_raw(), 5 << 31);
    }
}
