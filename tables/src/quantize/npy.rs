//! NumPy's file of one array.

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::refusal::{blame, truncated_header};
use super::tensor::{Float, Stored, check_size};
use crate::error::{Error, Result, refuse};

/// NumPy's own limit.
const MAX_HEADER: usize = 10_000;

pub(super) fn read<'a>(name: &str, bytes: &'a [u8]) -> Result<Stored<'a>> {
    screen(header_text(bytes).ok_or_else(truncated_header)?).map_err(|cause| blame(name, cause))?;
    let mut data = bytes;
    let header = NpyHeader::from_reader(&mut data)
        .map_err(|cause| Error::new(format_args!("the header is damaged: {cause}")))?;
    let DType::Plain(dtype) = header.dtype() else { return Err(blame(name, NOT_PLAIN)) };
    let float = match (dtype.type_char(), dtype.size_field()) {
        (TypeChar::Float, 2) => Ok(Float::F16),
        (TypeChar::Float, 4) => Ok(Float::F32),
        (TypeChar::Float, 8) => Ok(Float::F64),
        _ => {
            return Err(blame(
                name,
                format_args!("its dtype is {dtype}; convert it to f16, f32 or f64"),
            ));
        }
    };
    let shape: Vec<usize> =
        header.shape().iter().map(|&axis| axis.try_into().unwrap_or(usize::MAX)).collect();
    check_size(&shape, 8 * dtype.size_field() as usize, data.len())
        .map_err(|cause| blame(name, cause))?;
    let big_endian = dtype.endianness() == Endianness::Big;
    let fortran_order = header.order() == Order::Fortran;
    Ok(Stored { name: name.to_owned(), shape, float, big_endian, fortran_order, data })
}

const NOT_PLAIN: &str = "its dtype is a record; save a plain array of f16, f32 or f64";

/// After six magic bytes come two of version, then the header's length: two bytes in version 1, and
/// four in later ones.
fn header_text(bytes: &[u8]) -> Option<&[u8]> {
    match *bytes.get(6..)? {
        [1, _, a, b, ref rest @ ..] => rest.get(..u16::from_le_bytes([a, b]).into()),
        [_, _, a, b, c, d, ref rest @ ..] => rest.get(..u32::from_le_bytes([a, b, c, d]) as usize),
        _ => None,
    }
}

/// Stops what `npyz` cannot take: it parses nested brackets in exponential time, and multiplies the
/// shape with no check for overflow.
fn screen(header: &[u8]) -> Result<()> {
    if header.len() > MAX_HEADER {
        refuse!("its header is longer than {MAX_HEADER} bytes; save a plain array");
    }
    if header.iter().filter(|byte| b"{([".contains(byte)).count() > 2 {
        refuse!("{NOT_PLAIN}");
    }
    let text = String::from_utf8_lossy(header);
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut numbers = words.filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    if numbers
        .try_fold(1u64, |product, number| product.checked_mul(number.parse::<u64>().ok()?.max(1)))
        .is_none()
    {
        refuse!("its shape is damaged, or claims more data than a file can hold");
    }
    Ok(())
}
