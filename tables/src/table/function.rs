//! The function that a table approximates, on the inputs of its range.
//!
//! An input is named by its offset from the first one, in steps. Values and errors are "fine": in
//! units of 2^-32 of a step.

use fixgen_definitions::Format;

use crate::error::{Error, Result, quote, refuse};
use crate::expr::{self, Expr, Interval, PRECISION, Undefined};
use crate::format::FormatExt;
use crate::real::Real;

pub(super) const FINE_BITS: u32 = 32;
pub(super) const STEP: i128 = 1 << FINE_BITS;
/// How close to the truth a quick estimate must be, unless the caller allows more.
pub(super) const TOLERANCE: i128 = STEP >> 14;
/// The longest range whose inputs are all checked.
const MAX_EXHAUSTIVE_SPAN: u64 = 1 << 24;

pub(super) struct Function {
    pub(super) format: Format,
    /// The raw value of the first input.
    pub(super) start: i128,
    /// The offset of the last input.
    pub(super) span: u64,
    expr: Expr,
    quoted: String,
    /// The value at every input, once a survey has seen them all.
    values: Vec<i128>,
}

/// The offset `numerator / denominator`, which may lie between two inputs.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) numerator: i128,
    pub(super) denominator: u64,
}

impl Point {
    pub(super) fn input(offset: u64) -> Self {
        Self { numerator: offset.into(), denominator: 1 }
    }
}

impl Function {
    pub(super) fn new(expr: &str, range: &str, format: Format) -> Result<Self> {
        let (start, end) = inputs(range, format)?;
        let span = (end - start) as u64;
        Ok(Self {
            format,
            start,
            span,
            expr: expr.parse()?,
            quoted: quote(expr),
            values: Vec::new(),
        })
    }

    pub(super) fn is_exhaustive(&self) -> bool {
        self.span <= MAX_EXHAUSTIVE_SPAN
    }

    /// The input `index / parts` of the way through the range.
    pub(super) fn offset(&self, index: u64, parts: u64) -> u64 {
        (u128::from(self.span) * u128::from(index) / u128::from(parts)) as u64
    }

    pub(super) fn x(&self, point: Point) -> f64 {
        let Point { numerator, denominator } = point;
        (self.start * i128::from(denominator) + numerator) as f64 / denominator as f64
            * self.format.step()
    }

    /// `x = …`, for a message.
    pub(super) fn locate(&self, point: Point) -> String {
        format!("x = {}", self.format.decimal(self.x(point)))
    }

    pub(super) fn to_fine(&self, value: f64) -> i128 {
        (value * STEP as f64 / self.format.step()).clamp(-1e36, 1e36) as i128
    }

    pub(super) fn to_f64(&self, fine: i128) -> f64 {
        fine as f64 / STEP as f64 * self.format.step()
    }

    /// Encloses the values from one point to another, or says what may go wrong between them.
    pub(super) fn over(&self, from: Point, to: Point) -> Result<Interval, Undefined> {
        self.expr.over(Interval::around(self.x(from), self.x(to)))
    }

    pub(super) fn at(&self, point: Point) -> Result<Real> {
        let raw = Real::ratio(
            self.start * i128::from(point.denominator) + point.numerator,
            point.denominator,
            PRECISION,
        );
        let x = raw.scaled(-i64::from(self.format.frac_bits));
        self.expr.at(&x).map_err(|cause| self.undefined(point, cause))
    }

    pub(super) fn undefined(&self, point: Point, cause: Undefined) -> Error {
        Error::new(format_args!(
            "at {}, {} {cause}; choose a range without it",
            self.locate(point),
            self.quoted
        ))
    }

    /// The value at `point`, correctly rounded to `extra_bits` more fraction bits than the format's.
    pub(super) fn rounded(&self, point: Point, extra_bits: u32) -> Result<i128> {
        let round = |fine: i128| (fine + (STEP >> (extra_bits + 1))) >> (FINE_BITS - extra_bits);
        match self.bounds(point) {
            Some((low, high)) if round(low) == round(high) => Ok(round(low)),
            _ => self.exactly_rounded(point, extra_bits),
        }
    }

    /// The value at an input, to within `tolerance`.
    pub(super) fn estimate(&self, offset: u64, tolerance: i128) -> Result<i128> {
        if !self.values.is_empty() {
            return Ok(self.values[offset as usize]);
        }
        match self.bounds(Point::input(offset)) {
            // Rounded, so that an exact table reports no error at all.
            Some((low, high)) if high - low <= tolerance => {
                Ok((low.midpoint(high) + TOLERANCE / 2) & -TOLERANCE)
            }
            _ => self.exactly_rounded(Point::input(offset), FINE_BITS),
        }
    }

    /// Whether `output`, which an estimate puts off by `error`, is off by more than `bound`.
    pub(super) fn exceeds(
        &self,
        offset: u64,
        output: i128,
        error: i128,
        bound: i128,
    ) -> Result<bool> {
        if (error.abs() - bound).abs() > TOLERANCE {
            return Ok(error.abs() > bound);
        }
        Ok((output - self.exactly_rounded(Point::input(offset), FINE_BITS)?).abs() > bound)
    }

    /// Keeps the value at every input, so that checking a table needs no evaluation.
    pub(super) fn remember(&mut self, values: Vec<i128>) {
        self.values = values;
    }

    /// Quick bounds on the value, if it is surely defined and within the format.
    fn bounds(&self, point: Point) -> Option<(i128, i128)> {
        let x = self.x(point);
        let Interval { low, high } = self.expr.over(Interval::around(x, x)).ok()?;
        let (low, high) = (self.to_fine(low) - 1, self.to_fine(high) + 1);
        (self.holds(low) && self.holds(high)).then_some((low, high))
    }

    fn exactly_rounded(&self, point: Point, extra_bits: u32) -> Result<i128> {
        let value = self.at(point)?;
        if value.order() <= 64
            && let Ok(raw) = i128::try_from(value.round(self.format.frac_bits + extra_bits))
            && raw.checked_mul(STEP >> extra_bits).is_some_and(|fine| self.holds(fine))
        {
            return Ok(raw);
        }
        let (place, value) = (self.locate(point), value.to_f64() as f32);
        refuse!("at {place}, {} is {value:?}, but {}", self.quoted, self.format.too_narrow())
    }

    /// A value just past the format's greatest, such as 1 in `Q1_15`, counts: it saturates.
    fn holds(&self, fine: i128) -> bool {
        fine.unsigned_abs() <= 1 << (self.format.width() - 1 + FINE_BITS)
    }
}

/// The first and last raw value within `range`.
fn inputs(range: &str, format: Format) -> Result<(i128, i128)> {
    let Some((start, end)) = range.split_once("..").filter(|(_, end)| !end.starts_with('.')) else {
        refuse!("{} is not a range; write START..END, such as -8..8 or 0.5..2*pi", quote(range));
    };
    let inward = |text: &str, direction: i64| -> Result<i128> {
        let value = expr::constant(text).or_else(|cause| refuse!("in the range, {cause}"))?;
        let raw = value.scaled(format.frac_bits.into());
        if raw.abs() > Real::int(1_u64 << (format.width() - 1), PRECISION) {
            refuse!("the range reaches x = {}, but {}", quote(text), format.too_narrow());
        }
        let nearest = raw.round(0);
        let is_outside = ((Real::int(nearest.clone(), PRECISION) - raw) * direction).is_negative();
        let inside = nearest + direction * i64::from(is_outside);
        Ok(format.saturate(inside.try_into().expect("it has 64 bits")))
    };
    let (start, end) = (inward(start, 1)?, inward(end.strip_prefix('=').unwrap_or(end), -1)?);
    if start >= end {
        refuse!("the range {} must rise, through at least two values of {format}", quote(range));
    }
    Ok((start, end))
}
