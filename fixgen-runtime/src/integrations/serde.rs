//! The stored forms, which every later release must read: see `docs/integrations.md`.

use core::any::type_name;
use core::fmt::{self, Formatter, Write};
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::special::is_special;
use crate::Fixed;
use crate::kernel::Message;
use crate::word::{Kind, Word, format_of};

impl<I: Word + Serialize, const FRAC: u32, K: Kind> Serialize for Fixed<I, FRAC, K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            // Under `tag` and `flatten`, serde's buffer claims to be text whatever the format, so
            // a bare raw 100 would be read as 100.0.
            return match Self::IS_LONG {
                false => (self.to_raw(),).serialize(serializer),
                // That buffer has no 128-bit integer, and nor have many formats.
                true => ((self.long() >> 64) as i64, self.long() as u64).serialize(serializer),
            };
        }
        let decimal = text(format_args!("{self}"));
        // JSON has no number for an infinity or NaN, so those are always strings.
        if Self::NARROW && !is_special(*self) {
            // It has at most 11 digits, so the nearest `f64` is printed as the same decimal.
            serializer.serialize_f64(decimal.as_str().parse().map_err(ser::Error::custom)?)
        } else {
            serializer.serialize_str(decimal.as_str())
        }
    }
}

impl<'de, I: Word, const FRAC: u32, K: Kind> Deserialize<'de> for Fixed<I, FRAC, K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = Number { is_text: deserializer.is_human_readable(), format: PhantomData };
        if !number.is_text {
            deserializer.deserialize_tuple(1 + usize::from(Self::IS_LONG), number)
        } else if !Self::NARROW && is_csv::<D::Error>() && is_csv_record::<D>() {
            deserializer.deserialize_str(number)
        } else {
            deserializer.deserialize_any(number)
        }
    }
}

/// Whether `E` is the error of the `csv` crate. CSV has no strings, so asked for any value, that
/// crate makes an `f64` of a 64-bit number's digits. Most other readers refuse to give a number as a
/// string, and serde has no way to ask which kind a reader is. So this goes by the name.
fn is_csv<E>() -> bool {
    type_name::<E>().starts_with("csv::")
}

/// Whether `D` reads a field's own text, and not the value that serde buffered for `flatten` or
/// `untagged`.
fn is_csv_record<D>() -> bool {
    type_name::<D>().contains("DeRecordWrap")
}

/// Formats one number without allocating.
fn text(number: fmt::Arguments<'_>) -> Message {
    let mut text = Message::new();
    text.write_fmt(number).expect("a message takes any text");
    text
}

fn parse<I: Word, const FRAC: u32, K: Kind, E: de::Error>(
    text: &str,
) -> Result<Fixed<I, FRAC, K>, E> {
    text.parse().map_err(|error| E::custom(format_args!("cannot read `{text:.40}`: {error}")))
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}

/// Reads a number in any of its forms.
struct Number<I, const FRAC: u32, K> {
    is_text: bool,
    format: PhantomData<(I, K)>,
}

impl<I: Word, const FRAC: u32, K: Kind> Number<I, FRAC, K> {
    /// Whether every decimal that a parser turns into `float` rounds to the same number.
    fn is_determined_by(float: f64) -> bool {
        let [below, above] = [float.next_down(), float.next_up()].map(|end| {
            text(format_args!("{end:?}")).as_str().parse().map(Fixed::<I, FRAC, K>::to_raw).ok()
        });
        below == above || !float.is_finite()
    }
}

/// Reads integers through their decimal, so that every form is rounded and refused alike.
macro_rules! visit_as_text {
    ($($visit:ident($primitive:ty))*) => {$(
        fn $visit<E: de::Error>(self, number: $primitive) -> Result<Self::Value, E> {
            self.visit_str(text(format_args!("{number:?}")).as_str())
        }
    )*};
}

impl<'de, I: Word, const FRAC: u32, K: Kind> Visitor<'de> for Number<I, FRAC, K> {
    type Value = Fixed<I, FRAC, K>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let raw = if Self::Value::IS_LONG { "[high, low]" } else { "[raw]" };
        write!(f, "{} as a number, a decimal string or {raw}", format_of::<Self::Value>())
    }

    visit_as_text!(visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128));

    /// RON hands over an `f32` for any decimal that is exactly one, such as 3988.59375, whose
    /// shortest decimal as an `f32` is another number, 3988.5938. A stored `f32`, such as 0.1, shows
    /// itself by having no short decimal as an `f64`.
    fn visit_f32<E: de::Error>(self, float: f32) -> Result<Self::Value, E> {
        let widened = text(format_args!("{:e}", f64::from(float)));
        let mantissa = widened.as_str().bytes().take_while(|&byte| byte != b'e');
        if self.is_text && mantissa.filter(u8::is_ascii_digit).count() <= f64::DIGITS as usize {
            self.visit_f64(float.into())
        } else {
            self.visit_str(text(format_args!("{float:?}")).as_str())
        }
    }

    /// Up to 15 digits, a float's shortest decimal is the text in the file. So `0.1` is rounded
    /// once, and not by way of the nearest `f64`.
    fn visit_f64<E: de::Error>(self, float: f64) -> Result<Self::Value, E> {
        if !Self::Value::NARROW && is_csv::<E>() && !Self::is_determined_by(float) {
            return Err(E::custom(format_args!(
                "cannot read {float:?} as {}: under `flatten` or `untagged`, CSV keeps too \
                 few of its digits; read it into a plain field",
                format_of::<Self::Value>()
            )));
        }
        self.visit_str(text(format_args!("{float:?}")).as_str())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        parse(text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut tuple: A) -> Result<Self::Value, A::Error> {
        let number = if Self::Value::IS_LONG {
            let (high, low) = (tuple.next_element::<i64>()?, tuple.next_element::<u64>()?);
            high.zip(low)
                .map(|(high, low)| Fixed::wrap_long(i128::from(high) << 64 | i128::from(low)))
        } else {
            tuple.next_element_seed(Steps(PhantomData))?
        };
        match (number, tuple.next_element()?) {
            (Some(number), None::<IgnoredAny>) => Ok(number),
            _ => Err(de::Error::invalid_value(Unexpected::Seq, &self)),
        }
    }

    /// Some readers wrap a number's text in a map: see [`Key`].
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let not_a_number = || de::Error::invalid_type(Unexpected::Map, &self);
        let mut number = None;
        while let Some(key) = map.next_key().map_err(|_| not_a_number())? {
            match key {
                Key::Text if number.is_none() => {
                    number = Some(map.next_value_seed(Wrapped(PhantomData))?);
                }
                Key::Attribute => drop(map.next_value::<IgnoredAny>()?),
                Key::Text | Key::Other => return Err(not_a_number()),
            }
        }
        number.ok_or_else(not_a_number)
    }
}

/// A key in a map that stands for a number.
enum Key {
    /// The number's text. An XML element is a map that holds it, and so is a JSON number once any
    /// crate in the build turns on serde_json's `arbitrary_precision`.
    Text,
    /// An attribute of an XML element. It is passed over, as it is for a float.
    Attribute,
    Other,
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(KeyName)
    }
}

struct KeyName;

impl Visitor<'_> for KeyName {
    type Value = Key;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Key, E> {
        Ok(match name {
            "$text" | "$value" | "#text" | "$serde_json::private::Number" => Key::Text,
            _ if name.starts_with('@') => Key::Attribute,
            _ => Key::Other,
        })
    }
}

/// Reads the text under a [`Key::Text`], without the white space that may indent it.
struct Wrapped<I, const FRAC: u32, K>(PhantomData<(I, K)>);

impl<'de, I: Word, const FRAC: u32, K: Kind> DeserializeSeed<'de> for Wrapped<I, FRAC, K> {
    type Value = Fixed<I, FRAC, K>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<I: Word, const FRAC: u32, K: Kind> Visitor<'_> for Wrapped<I, FRAC, K> {
    type Value = Fixed<I, FRAC, K>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "the text of a number in {}", format_of::<Self::Value>())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        parse(text.trim_ascii())
    }
}

/// Reads a raw value of up to 64 bits. Unlike the reader of `I`, it names the format when that does not fit.
struct Steps<I, const FRAC: u32, K>(PhantomData<(I, K)>);

impl<I: Word, const FRAC: u32, K: Kind> Steps<I, FRAC, K> {
    fn fit<E: de::Error>(self, raw: i128, found: Unexpected<'_>) -> Result<Fixed<I, FRAC, K>, E> {
        let number = Fixed::wrap_long(raw);
        if number.long() == raw { Ok(number) } else { Err(E::invalid_value(found, &self)) }
    }
}

impl<'de, I: Word, const FRAC: u32, K: Kind> DeserializeSeed<'de> for Steps<I, FRAC, K> {
    type Value = Fixed<I, FRAC, K>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        match Fixed::<I, FRAC, K>::BITS {
            8 => deserializer.deserialize_i8(self),
            16 => deserializer.deserialize_i16(self),
            32 => deserializer.deserialize_i32(self),
            _ => deserializer.deserialize_i64(self),
        }
    }
}

impl<I: Word, const FRAC: u32, K: Kind> Visitor<'_> for Steps<I, FRAC, K> {
    type Value = Fixed<I, FRAC, K>;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a raw value of {}", format_of::<Self::Value>())
    }

    fn visit_i64<E: de::Error>(self, raw: i64) -> Result<Self::Value, E> {
        self.fit(raw.into(), Unexpected::Signed(raw))
    }

    fn visit_u64<E: de::Error>(self, raw: u64) -> Result<Self::Value, E> {
        self.fit(raw.into(), Unexpected::Unsigned(raw))
    }
}
