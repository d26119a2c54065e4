//! Has the name of serde's crate, and the shape of a format that may read a number as a float.

pub trait Deserializer {
    fn number(&self, visit: impl Fn(i64) -> i64) -> i64;
}

pub struct Text(pub i64);

impl Deserializer for Text {
    fn number(&self, visit: impl Fn(i64) -> i64) -> i64 {
        visit((self.0 as f64 / 10.0) as i64)
    }
}
