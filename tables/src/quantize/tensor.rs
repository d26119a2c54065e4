//! A tensor as either kind of file stores it, and as numbers.

use std::borrow::Cow;

use half::{bf16, f16};

use crate::error::{Result, refuse};

/// NumPy's limit.
const MAX_AXES: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Float {
    F16,
    Bf16,
    F32,
    F64,
}

impl Float {
    fn bytes(self) -> usize {
        match self {
            Self::F16 | Self::Bf16 => 2,
            Self::F32 => 4,
            Self::F64 => 8,
        }
    }

    fn value(self, bits: u64) -> f64 {
        match self {
            Self::F16 => f16::from_bits(bits as u16).into(),
            Self::Bf16 => bf16::from_bits(bits as u16).into(),
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits),
        }
    }
}

pub(super) struct Stored<'a> {
    pub(super) name: String,
    pub(super) shape: Vec<usize>,
    /// The type of the elements, or the name of an unsupported one. That is an error only if the
    /// tensor is not skipped.
    pub(super) float: Result<Float, String>,
    pub(super) big_endian: bool,
    /// Whether the first index changes fastest.
    pub(super) fortran_order: bool,
    pub(super) data: &'a [u8],
}

/// Finite values, of which the last index changes fastest. They stay in the file's type, which takes least room.
pub(super) struct Tensor<'a> {
    pub(super) name: &'a str,
    pub(super) shape: Vec<usize>,
    float: Float,
    big_endian: bool,
    data: Cow<'a, [u8]>,
}

/// Refuses a header whose `shape`, of elements `bits` wide, disagrees with the bytes `found`.
pub(super) fn check_size(shape: &[usize], bits: usize, found: usize) -> Result<()> {
    if shape.len() > MAX_AXES {
        refuse!("it has {} axes, and the limit is {MAX_AXES}", shape.len());
    }
    let product = shape.iter().try_fold(bits, |product, &axis| product.checked_mul(axis));
    match product.map(|bits| bits.div_ceil(8)) {
        Some(needed) if needed == found => Ok(()),
        Some(needed) => refuse!(
            "its shape {shape:?} needs {needed} bytes, but the file holds {found} for it; \
             the file is truncated or damaged, so save or copy it again"
        ),
        None => refuse!("its shape {shape:?} claims more data than a file can hold"),
    }
}

impl Stored<'_> {
    /// The size of `data` must have passed [`check_size`].
    pub(super) fn decode(&self, transpose: bool) -> Result<Tensor<'_>> {
        let float = match &self.float {
            Ok(float) => *float,
            Err(dtype) => {
                refuse!("its dtype is {dtype}; convert it to f16, bf16, f32 or f64, or `skip` it")
            }
        };
        let mut shape = self.shape.clone();
        if transpose {
            shape.reverse();
        }
        let (width, count) = (float.bytes(), self.data.len() / float.bytes());
        let element = |index: usize| {
            let place = indices(&shape, index).fold(0, |place, (axis, at)| place * axis + at);
            &self.data[place * width..][..width]
        };
        // Fortran order is the order of the transposed tensor.
        let data = match self.fortran_order == transpose {
            true => Cow::Borrowed(self.data),
            false => (0..count).flat_map(element).copied().collect(),
        };
        let tensor = Tensor { name: &self.name, shape, float, big_endian: self.big_endian, data };
        let infinite = tensor.values().position(|value| !value.is_finite());
        match infinite {
            Some(index) => refuse!("{}; every weight must be finite", tensor.describe(index)),
            None => Ok(tensor),
        }
    }
}

impl Tensor<'_> {
    pub(super) fn len(&self) -> usize {
        self.data.len() / self.float.bytes()
    }

    pub(super) fn values(&self) -> impl Iterator<Item = f64> {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        self.data.chunks(self.float.bytes()).map(move |bytes| {
            self.float.value(if self.big_endian {
                bytes.iter().fold(0, append)
            } else {
                bytes.iter().rfold(0, append)
            })
        })
    }

    /// One value and its place, for a message.
    pub(super) fn describe(&self, index: usize) -> String {
        let mut place: Vec<usize> = indices(&self.shape, index).map(|(_, at)| at).collect();
        place.reverse();
        format!("the value at {place:?} is {:?}", self.values().nth(index).unwrap_or_default())
    }

    /// The length of a row, if the tensor has rows. All axes after the first make one row.
    pub(super) fn row_length(&self) -> Option<usize> {
        (self.shape.len() > 1 && self.len() > 0).then(|| self.len() / self.shape[0])
    }
}

/// The length of each axis and the element's index along it, from the last axis to the first.
fn indices(shape: &[usize], mut index: usize) -> impl Iterator<Item = (usize, usize)> {
    shape.iter().rev().map(move |&axis| {
        let at = index % axis;
        index /= axis;
        (axis, at)
    })
}
