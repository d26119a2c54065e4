//! Fuzzing: any raw value is a number.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::Fixed;
use crate::word::{Kind, Word};

impl<'a, I: Word + Arbitrary<'a>, const FRAC: u32, K: Kind> Arbitrary<'a> for Fixed<I, FRAC, K> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        I::arbitrary(bytes).map(Self::from_raw)
    }

    fn size_hint(depth: usize) -> (usize, Option<usize>) {
        I::size_hint(depth)
    }
}
