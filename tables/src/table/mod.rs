//! A table of any function, with the `const fn` that looks it up.

mod function;
mod layout;
mod lookup;
mod poles;
mod search;
mod survey;
mod verify;

use serde::Deserialize;

use self::function::Function;
use self::lookup::Interpolation;
use self::search::Goal;
use crate::config;
use crate::error::{Error, Result, quote, refuse};
use crate::format::{self, DEFAULT_FORMAT, FormatExt};
use crate::setting::{MAX_BITS, choose, identifier, within};
use crate::source::Source;

/// The settings of `fixgen table` and of a `[[table]]` entry.
///
/// It generates `pub const fn name(x) -> y`, on the format's raw integers, and the array `NAME_TABLE`.
/// Set either [`max_error`](Self::max_error) or [`bits`](Self::bits).
///
/// ```
/// let sigmoid = fixgen_tables::Table::new("sigmoid", "1/(1+exp(-x))", "-8..8").max_error(1e-4);
/// assert!(sigmoid.generate()?.to_string().contains("pub const fn sigmoid(x: i32) -> i32"));
/// # Ok::<(), fixgen_tables::Error>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[must_use]
pub struct Table {
    name: String,
    expr: String,
    #[serde(deserialize_with = "config::range")]
    range: String,
    #[serde(alias = "max_error")]
    max_error: Option<f64>,
    bits: Option<u32>,
    interpolation: Option<String>,
    format: Option<String>,
}

impl Table {
    /// A table of `expr`, a function of `x`, on a `range` such as `"0..2*pi"`, which includes both ends.
    pub fn new(name: impl Into<String>, expr: impl Into<String>, range: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            expr: expr.into(),
            range: range.into(),
            max_error: None,
            bits: None,
            interpolation: None,
            format: None,
        }
    }

    /// Asks for the smallest table whose absolute error is at most `max_error`.
    pub fn max_error(self, max_error: f64) -> Self {
        Self { max_error: Some(max_error), ..self }
    }

    /// Asks for `2^bits + 1` entries, or one for each input if that is fewer; from 1 to 24.
    pub fn bits(self, bits: u32) -> Self {
        Self { bits: Some(bits), ..self }
    }

    /// `"nearest"`, `"linear"` (the default) or `"quadratic"`.
    pub fn interpolation(self, interpolation: impl Into<String>) -> Self {
        Self { interpolation: Some(interpolation.into()), ..self }
    }

    /// The format of the input and of the result.
    pub fn format(self, format: impl Into<String>) -> Self {
        Self { format: Some(format.into()), ..self }
    }

    /// Finds and verifies the table, as a file of its own. The default format is `Q16_16`.
    pub fn generate(&self) -> Result<Source, Error> {
        Source::build(|source| self.add_to(source, DEFAULT_FORMAT))
    }

    pub(crate) fn add_to(&self, source: &mut Source, default_format: &str) -> Result<()> {
        let name = identifier(&self.name)?;
        self.try_add_to(source, default_format)
            .or_else(|cause| refuse!("table {}: {cause}", quote(name)))
    }

    fn try_add_to(&self, source: &mut Source, default_format: &str) -> Result<()> {
        let format = format::parse(self.format.as_deref().unwrap_or(default_format))?;
        let interpolation = self.interpolation.as_deref().unwrap_or("linear");
        let interpolation =
            choose("interpolation", interpolation, &Interpolation::ALL, Interpolation::name)?;
        let (goal, goal_flag) = self.goal()?;
        let mut function = Function::new(&self.expr, &self.range, format)?;
        let (lookup, verdict) = search::find(&mut function, interpolation, goal)?;

        // These go into comments. Both have parsed, so they hold no quote or backtick, and only
        // their line breaks need removing.
        let [expr, range] = [&self.expr, &self.range]
            .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        let (name, element) = (&self.name, lookup.layout.element);
        source.commands.push(format!(
            "table --expr '{expr}' --range '{range}' {goal_flag} --interpolation {} --format {format} --name {name}",
            interpolation.name()
        ));
        let (size, method) = (
            format!("{} entries, {} bytes", lookup.intervals + 1, lookup.bytes()),
            lookup.method(),
        );
        source.report.push(format!("{name}: {size}, {method}, worst error {}", verdict.summary));
        source
            .traces
            .push((format!("{name}(x) = {expr:.60} in {format}: {size}, {method}"), verdict.trace));

        let array = format!("{}_TABLE", name.to_uppercase());
        let frac_bits = format.frac_bits + lookup.layout.guard_bits;
        let docs = format!(
            "The evenly spaced samples behind `{name}`, with {frac_bits} fraction bits. {size}."
        );
        source.array(docs, &array, element, lookup.entries(&function)?)?;
        let docs = format!(
            "`{expr}` on raw {format} values, with `x` clamped to `{range}`.\n\nWorst error {}.",
            verdict.summary
        );
        source.function(docs, name, format.raw(), &lookup.code(&function, &array))
    }

    /// What is asked for, and the flag that asks for it.
    fn goal(&self) -> Result<(Goal, String)> {
        match (self.max_error, self.bits) {
            (Some(bound), None) if bound >= 0.0 && bound.is_finite() => {
                Ok((Goal::MaxError(bound), format!("--max-error {bound:e}")))
            }
            (Some(bound), None) => refuse!("`max-error` must be a positive number, not {bound}"),
            (None, Some(bits)) => {
                Ok((Goal::Bits(within("bits", bits, 1..=MAX_BITS)?), format!("--bits {bits}")))
            }
            _ => refuse!("give either `max-error` or `bits`"),
        }
    }
}
