//! The stored forms, which every later release must read: see `docs/integrations.md`.

use core::fmt::{self, Formatter, Write};
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use crate::kernel::Message;
use crate::kernel::Outcome;
use crate::{Fixed, Raw};

impl<I: Raw + Serialize, const FRAC: u32> Serialize for Fixed<I, FRAC> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            // Under `tag` and `flatten`, serde's buffer claims to be text whatever the format, so
            // a bare raw 100 would be read as 100.0.
            return (self.to_raw(),).serialize(serializer);
        }
        let decimal = text(format_args!("{self}"));
        if Self::NARROW {
            // It has at most 11 digits, so the nearest `f64` is printed as the same decimal.
            serializer.serialize_f64(decimal.as_str().parse().map_err(ser::Error::custom)?)
        } else {
            serializer.serialize_str(decimal.as_str())
        }
    }
}

impl<'de, I: Raw, const FRAC: u32> Deserialize<'de> for Fixed<I, FRAC> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Number(PhantomData))
        } else {
            deserializer.deserialize_tuple(1, Number(PhantomData))
        }
    }
}

/// Formats one number without allocating.
fn text(number: fmt::Arguments<'_>) -> Message {
    let mut text = Message::new();
    text.write_fmt(number).expect("a message takes any text");
    text
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}

/// Reads a number in any of its forms.
struct Number<I, const FRAC: u32>(PhantomData<I>);

/// Reads primitives through their shortest decimal. That of a float is the text in the file, up to
/// 15 digits, so `0.1` is rounded once, and not by way of the nearest `f64`.
macro_rules! visit_as_text {
    ($($visit:ident($primitive:ty))*) => {$(
        fn $visit<E: de::Error>(self, number: $primitive) -> Result<Self::Value, E> {
            self.visit_str(text(format_args!("{number:?}")).as_str())
        }
    )*};
}

impl<'de, I: Raw, const FRAC: u32> Visitor<'de> for Number<I, FRAC> {
    type Value = Fixed<I, FRAC>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a Q{}_{FRAC} as a number, a decimal string or [raw]", Self::Value::INT_BITS)
    }

    visit_as_text! {
        visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128) visit_f32(f32) visit_f64(f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        text.parse().map_err(|error| E::custom(format_args!("cannot read `{text:.40}`: {error}")))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut tuple: A) -> Result<Self::Value, A::Error> {
        match (tuple.next_element_seed(Steps(PhantomData))?, tuple.next_element()?) {
            (Some(number), None::<IgnoredAny>) => Ok(number),
            _ => Err(de::Error::invalid_value(Unexpected::Seq, &self)),
        }
    }

    /// serde_json hands over the text of a number like this once any crate in the build turns on
    /// its feature `arbitrary_precision`.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        match map.next_key() {
            Ok(Some("$serde_json::private::Number")) => map.next_value(),
            _ => Err(de::Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}

/// Reads the raw value. Unlike the reader of `I`, it names the format when that does not fit.
struct Steps<I, const FRAC: u32>(PhantomData<I>);

impl<I: Raw, const FRAC: u32> Steps<I, FRAC> {
    fn fit<E: de::Error>(self, raw: i128, found: Unexpected<'_>) -> Result<Fixed<I, FRAC>, E> {
        Outcome::fit_wide("deserialize", raw).option().ok_or_else(|| E::invalid_value(found, &self))
    }
}

impl<'de, I: Raw, const FRAC: u32> DeserializeSeed<'de> for Steps<I, FRAC> {
    type Value = Fixed<I, FRAC>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        match Fixed::<I, FRAC>::BITS {
            8 => deserializer.deserialize_i8(self),
            16 => deserializer.deserialize_i16(self),
            32 => deserializer.deserialize_i32(self),
            _ => deserializer.deserialize_i64(self),
        }
    }
}

impl<I: Raw, const FRAC: u32> Visitor<'_> for Steps<I, FRAC> {
    type Value = Fixed<I, FRAC>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "the raw value of a Q{}_{FRAC}", Self::Value::INT_BITS)
    }

    fn visit_i64<E: de::Error>(self, raw: i64) -> Result<Self::Value, E> {
        self.fit(raw.into(), Unexpected::Signed(raw))
    }

    fn visit_u64<E: de::Error>(self, raw: u64) -> Result<Self::Value, E> {
        self.fit(raw.into(), Unexpected::Unsigned(raw))
    }
}
