//! Hugging Face's file of named tensors.

use std::collections::BTreeMap;
use std::fmt::Display;

use safetensors::tensor::{Dtype, SafeTensors, TensorInfo};
use serde_json::value::RawValue;

use super::refusal::{blame, truncated_header};
use super::tensor::{Float, Stored, check_size};
use crate::error::{Error, Result};

/// The errors of the `safetensors` crate seldom name the tensor, so each entry is first checked alone.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Stored<'_>>> {
    let damaged = |cause: &dyn Display| Error::new(format_args!("the header is damaged: {cause}"));
    let (header, data) = split(bytes).ok_or_else(truncated_header)?;
    let mut entries: BTreeMap<String, &RawValue> =
        serde_json::from_slice(header).map_err(|cause| damaged(&cause))?;
    entries.remove("__metadata__");
    let tensors = entries
        .iter()
        .map(|(name, entry)| locate(name, entry, data).map_err(|cause| blame(name, cause)))
        .collect::<Result<_>>()?;
    SafeTensors::read_metadata(bytes).map_err(|cause| damaged(&cause))?;
    Ok(tensors)
}

/// The header, and the data after it.
fn split(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (&length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u64::from_le_bytes(length).try_into().ok()?)
}

fn locate<'a>(name: &str, entry: &RawValue, data: &'a [u8]) -> Result<Stored<'a>> {
    let TensorInfo { dtype, shape, data_offsets: (start, end) } =
        serde_json::from_str(entry.get()).map_err(Error::new)?;
    let data = data.get(start..end.min(data.len())).unwrap_or_default();
    check_size(&shape, dtype.bitsize(), data.len())?;
    let float = match dtype {
        Dtype::F16 => Ok(Float::F16),
        Dtype::BF16 => Ok(Float::Bf16),
        Dtype::F32 => Ok(Float::F32),
        Dtype::F64 => Ok(Float::F64),
        other => Err(other.to_string()),
    };
    Ok(Stored {
        name: name.to_owned(),
        shape,
        float,
        big_endian: false,
        fortran_order: false,
        data,
    })
}
