//! The operations that integer arithmetic gives exactly, with no estimate on the way.

mod arithmetic;
mod convert;
mod division;
mod prepared;
mod sign;
mod whole;

pub(crate) use arithmetic::*;
pub(crate) use convert::*;
pub(crate) use division::*;
pub(crate) use prepared::*;
pub(crate) use sign::*;
pub(crate) use whole::*;
