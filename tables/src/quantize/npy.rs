//! NumPy's file of one array.

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::refusal::{blame, truncated_header};
use super::tensor::{Float, Stored, check_size};
use crate::error::{Error, Result, refuse};

/// NumPy's own limit.
const MAX_HEADER: usize = 10_000;

pub(super) fn read<'a>(name: &str, bytes: &'a [u8]) -> Result<Stored<'a>> {
    let (text, data) = split(bytes).ok_or_else(truncated_header)?;
    let text = screened(text).map_err(|cause| blame(name, cause))?;
    let header =
        [&b"\x93NUMPY\x03\x00"[..], &(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
    let header = NpyHeader::from_reader(&header[..])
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

/// The header and the data. After six magic bytes come two of version, then the header's length: two bytes in version 1, and
/// four in later ones.
fn split(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    match *bytes.get(6..)? {
        [1, _, a, b, ref rest @ ..] => rest.split_at_checked(u16::from_le_bytes([a, b]).into()),
        [_, _, a, b, c, d, ref rest @ ..] => {
            rest.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)
        }
        _ => None,
    }
}

/// Stops what `npyz` cannot take: it parses nested brackets in exponential time, and multiplies the
/// shape with no check for overflow.
fn screened(header: &[u8]) -> Result<String> {
    if header.len() > MAX_HEADER {
        refuse!("its header is longer than {MAX_HEADER} bytes; save a plain array");
    }
    if header.iter().filter(|byte| b"{([".contains(byte)).count() > 2 {
        refuse!("{NOT_PLAIN}");
    }
    let text = modernised(&String::from_utf8_lossy(header));
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut numbers = words.filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    if numbers
        .try_fold(1u64, |product, number| product.checked_mul(number.parse::<u64>().ok()?.max(1)))
        .is_none()
    {
        refuse!("its shape is damaged, or claims more data than a file can hold");
    }
    Ok(text)
}

/// The header as NumPy writes it today. It also loads Python 2's `2L` and `u'text'`, and every name of a dtype.
fn modernised(header: &str) -> String {
    let modern = |(index, part): (usize, &str)| {
        if index % 2 == 0 {
            return part.trim_end_matches('u').replace('L', "");
        }
        // Without a byte order it is the machine's, which is little-endian wherever NumPy runs today.
        let order = if part.starts_with('>') { '>' } else { '<' };
        match part.strip_prefix(['<', '>', '=', '|']).unwrap_or(part) {
            "f2" | "e" | "float16" | "half" => format!("'{order}f2'"),
            "f4" | "f" | "float32" | "single" => format!("'{order}f4'"),
            "f8" | "d" | "float64" | "double" | "float" => format!("'{order}f8'"),
            _ => format!("'{part}'"),
        }
    };
    header.split(['\'', '"']).enumerate().map(modern).collect()
}
