//! Expressions in `x`, evaluated quickly as an [`Interval`] or precisely as a `Real`.

mod arithmetic;
mod evaluate;
mod exact;
mod interval;
mod parse;
mod scaled;
#[cfg(test)]
mod tests;

pub(crate) use arithmetic::Undefined;
pub(crate) use evaluate::Expr;
pub(crate) use exact::PRECISION;
pub(crate) use interval::Interval;
pub(crate) use parse::constant;
