//! Integer division by a constant, as a multiplication and a shift.

use num_bigint::BigUint;
use serde::Deserialize;

use crate::error::{Error, Result, refuse};
use crate::format::Integer;
use crate::setting::{identifier, within};
use crate::source::Source;

/// The settings of `fixgen magic recip` and of a `[[recip]]` entry.
///
/// It generates `NAME_MULTIPLIER` and `NAME_SHIFT`, such that `(x * MULTIPLIER) >> SHIFT` is
/// `x / divisor` for every unsigned `x` of the width, and a `const fn name` that computes it.
///
/// ```
/// let source = fixgen_tables::Recip::new(10).generate()?.to_string();
/// assert!(source.contains("DIV_10_MULTIPLIER: u32 = 0xCCCCCCCD;"));
/// assert!(source.contains("DIV_10_SHIFT: u32 = 35;"));
/// # Ok::<(), fixgen_tables::Error>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Recip {
    divisor: u64,
    width: Option<u32>,
    name: Option<String>,
}

impl Recip {
    /// Division of a `u32` by `divisor`, in a function named like `div_10`.
    pub fn new(divisor: u64) -> Self {
        Self { divisor, width: None, name: None }
    }

    /// The bits of the dividend, from 1 to 64.
    pub fn width(self, width: u32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// The function's name. In upper case, it starts the names of the constants.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The constants and the function, as a file of their own.
    pub fn generate(&self) -> Result<Source, Error> {
        Source::build(|source| self.add_to(source))
    }

    pub(crate) fn add_to(&self, source: &mut Source) -> Result<()> {
        let (divisor, width) = (self.divisor, within("width", self.width.unwrap_or(32), 1..=64)?);
        let greatest = u64::MAX >> (64 - width);
        if !(1..=greatest).contains(&divisor) {
            refuse!(
                "`divisor` must be from 1 to {greatest} for a width of {width} bits, not {divisor}"
            );
        }
        let default_name = format!("div_{divisor}");
        let name = identifier(self.name.as_deref().unwrap_or(&default_name))?;
        let (multiplier, shift) = multiplier_and_shift(divisor, greatest);
        let multiplier_bits = multiplier.bits() as u32;
        let exactness = format!("exact for every unsigned input of {width} bits");
        source
            .commands
            .push(format!("magic recip --divisor {divisor} --width {width} --name {name}"));
        source.report.push(format!(
            "{name}: x / {divisor} = (x * {multiplier}) >> {shift}, {exactness}; the product takes up to {} bits",
            width + multiplier_bits
        ));

        let [multiplier_name, shift_name] =
            ["MULTIPLIER", "SHIFT"].map(|part| format!("{}_{part}", name.to_uppercase()));
        let (input, stored) =
            (Integer::holding(false, width), Integer::holding(false, multiplier_bits));
        source.constant(
            format!("`2^{shift} / {divisor}`, rounded up."),
            &multiplier_name,
            stored,
            format_args!("{multiplier:#X}"),
        )?;
        source.constant(
            format!("The shift that follows `{multiplier_name}`."),
            &shift_name,
            "u32",
            shift,
        )?;

        let wide = Integer::holding(false, 2 * input.bits);
        let factor = stored.cast(&multiplier_name, wide);
        let lines = if multiplier_bits <= input.bits {
            vec![format!("((x as {wide} * {factor}) >> {shift_name}) as {input}")]
        } else {
            vec![
                format!(
                    "// The product would overflow, so the multiplier's top bit, 2^{width}, is added apart."
                ),
                format!("let high = (x as {wide} * ({factor} - (1 << {width}))) >> {width};"),
                format!("((high + x as {wide}) >> ({shift_name} - {width})) as {input}"),
            ]
        };
        source.function(format!("`x / {divisor}`, {exactness}."), name, input, &lines)
    }
}

/// The least shift, with its multiplier, that is exact up to `greatest`.
///
/// The multiplier is too large by `excess / divisor`, which adds `x · excess / (divisor · 2^shift)`
/// to the quotient. That must stay below `1 / divisor` for the last `x` just short of a multiple.
fn multiplier_and_shift(divisor: u64, greatest: u64) -> (BigUint, u32) {
    let hardest = greatest - (greatest - (divisor - 1)) % divisor;
    let is_exact = |shift: u32| {
        let power = BigUint::from(1_u8) << shift;
        let multiplier = (&power + (divisor - 1)) / divisor;
        let excess = &multiplier * divisor - &power;
        (excess * hardest < power).then_some((multiplier, shift))
    };
    (0..=128).find_map(is_exact).expect("`excess` and `hardest` are below 2^64")
}
