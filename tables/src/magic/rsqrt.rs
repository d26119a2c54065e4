//! The settings and the report of `fixgen magic rsqrt`.

use serde::Deserialize;

use super::explain::explain;
use super::float::{Float, SIGMA_LIMITS, worst_errors_in_f32};
use crate::error::{Error, Result, refuse};
use crate::expr;
use crate::setting::{choose, within};
use crate::source::Source;

const AFTER: [&str; 3] = ["0 Newton steps", "1 Newton step", "2 Newton steps"];

/// The settings of `fixgen magic rsqrt` and of the `[rsqrt]` section: the constants of the fast
/// inverse square root, `RSQRT_MAGIC_F32` and `RSQRT_MAGIC_F64`.
///
/// ```
/// let source = fixgen_tables::Rsqrt::new().float("f32").optimize(true).steps(0).generate()?;
/// assert!(source.to_string().contains("RSQRT_MAGIC_F32: u32 = 0x5F37642F;"));
/// # Ok::<(), fixgen_tables::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[must_use]
pub struct Rsqrt {
    float: Option<String>,
    sigma: Option<f64>,
    optimize: bool,
    steps: Option<u32>,
}

pub(crate) struct Constant {
    float: Float,
    magic: u64,
    /// How it was derived.
    origin: String,
}

impl Rsqrt {
    /// The constants that fixgen's runtime uses, for both float types.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only for `"f32"` or for `"f64"`.
    pub fn float(self, float: impl Into<String>) -> Self {
        Self { float: Some(float.into()), ..self }
    }

    /// The σ in `⌊3/2 · 2^p · (bias − σ)⌋`, from -0.25 to 1, taken as the decimal that it prints as.
    pub fn sigma(self, sigma: f64) -> Self {
        Self { sigma: Some(sigma), ..self }
    }

    /// Searches for the constant with the least worst error in exact arithmetic.
    pub fn optimize(self, optimize: bool) -> Self {
        Self { optimize, ..self }
    }

    /// The number of Newton steps to optimize for: 0, 1 (the default) or 2.
    pub fn steps(self, steps: u32) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// The constants as a file of their own, with a report of their errors.
    pub fn generate(&self) -> Result<Source, Error> {
        Source::build(|source| self.add_to(source))
    }

    /// Works through the method for the input `x`, step by step.
    pub fn explain(&self, x: f64) -> Result<String, Error> {
        let constants = self.constants()?;
        let lessons = constants
            .iter()
            .map(|constant| explain(constant.float, constant.magic, &constant.origin, x));
        Ok(lessons.collect::<Result<Vec<_>>>()?.join("\n"))
    }

    pub(crate) fn add_to(&self, source: &mut Source) -> Result<()> {
        let constants = self.add_constants(source)?;
        let mut command = "magic rsqrt".to_owned();
        if let [only] = &constants[..] {
            command += &format!(" --float {}", only.float.name);
        }
        if let Some(sigma) = self.sigma {
            command += &format!(" --sigma {sigma}");
        }
        let optimized_steps = self.optimized_steps()?;
        if let Some(steps) = optimized_steps {
            command += &format!(" --optimize --steps {steps}");
        }
        source.commands.push(command);
        for constant in &constants {
            constant.report(&mut source.report, optimized_steps);
        }
        Ok(())
    }

    /// Adds the constants alone, which is quick even when unoptimised.
    pub(crate) fn add_constants(&self, source: &mut Source) -> Result<Vec<Constant>> {
        let constants = self.constants()?;
        for constant @ Constant { float, magic, origin } in &constants {
            let docs =
                format!("The fast inverse square root's constant for `{}`,\n{origin}.", float.name);
            source.constant(
                docs,
                &constant.name(),
                format_args!("u{}", float.bits),
                format_args!("{magic:#X}"),
            )?;
        }
        Ok(constants)
    }

    fn constants(&self) -> Result<Vec<Constant>> {
        let mut floats = vec![Float::F32, Float::F64];
        if let Some(name) = &self.float {
            floats = vec![choose("float", name, &floats, |float| float.name)?];
        }
        floats.into_iter().map(|float| self.constant(float)).collect()
    }

    fn constant(&self, float: Float) -> Result<Constant> {
        let from_sigma = |sigma: f64| format!("from σ = {sigma}");
        let [least, greatest] = SIGMA_LIMITS;
        let (magic, origin) = match (self.optimized_steps()?, self.sigma) {
            (Some(_), Some(_)) => refuse!("give either `sigma` or `optimize`"),
            (Some(steps), None) => {
                (float.best_magic(steps), format!("the best for {}", AFTER[steps as usize]))
            }
            (None, Some(sigma)) if (least..=greatest).contains(&sigma) => {
                (float.magic(&expr::constant(&sigma.to_string())?), from_sigma(sigma))
            }
            (None, Some(sigma)) => {
                refuse!("`sigma` must be from {least} to {greatest}, not {sigma:?}")
            }
            (None, None) => {
                let (sigma, magic) = float.default_magic();
                (magic, from_sigma(sigma.to_f64()))
            }
        };
        Ok(Constant { float, magic, origin })
    }

    fn optimized_steps(&self) -> Result<Option<u32>> {
        match self.steps {
            Some(_) if !self.optimize => {
                refuse!("`steps` says what to optimize for, so it needs `optimize`")
            }
            steps => self.optimize.then(|| within("steps", steps.unwrap_or(1), 0..=2)).transpose(),
        }
    }
}

impl Constant {
    fn name(&self) -> String {
        format!("RSQRT_MAGIC_F{}", self.float.bits)
    }

    fn report(&self, lines: &mut Vec<String>, optimized_steps: Option<u32>) {
        let Self { float, magic, ref origin } = *self;
        lines.push(format!("{} = {magic:#X} = {magic}, {origin}", self.name()));
        let in_f32 = u32::try_from(magic).ok().map(worst_errors_in_f32);
        for (steps, after) in AFTER.iter().enumerate() {
            let exact = float.worst_error(magic, steps as u32).to_f64();
            let rounded = in_f32
                .map_or(String::new(), |errors| format!(", {:.6e} when run in f32", errors[steps]));
            lines.push(format!(
                "  worst relative error after {after}: {exact:.6e} in exact arithmetic{rounded}"
            ));
        }
        if let Some(steps) = optimized_steps {
            let best = float.worst_error(magic, steps);
            for neighbour in [magic - 1, magic + 1] {
                let excess = (float.worst_error(neighbour, steps) - &best).to_f64();
                lines.push(format!(
                    "  its neighbour {neighbour:#X} is worse by {excess:.3e} after {}",
                    AFTER[steps as usize]
                ));
            }
        }
    }
}
