//! The fast inverse square root, worked through for one input.

use super::float::{Float, newton};
use crate::error::{Result, refuse};

pub(super) fn explain(float: Float, magic: u64, origin: &str, input: f64) -> Result<String> {
    let Float { name, bits: width, mantissa_bits, bias } = float;
    // The bits of the input, of the first guess and of the improved one.
    macro_rules! run {
        ($float:ty) => {{
            let x = input as $float;
            if !x.is_normal() || x < 0.0 {
                refuse!("the method needs a positive, normal {name}, which {input:?} is not");
            }
            let z = <$float>::from_bits((magic - (u64::from(x.to_bits()) >> 1)) as _);
            [x, z, newton!(x, z)].map(|value| (u64::from(value.to_bits()), format!("{value:?}")))
        }};
    }
    let [(bits, x), (guess_bits, guess), (result_bits, result)] =
        if float == Float::F32 { run!(f32) } else { run!(f64) };

    let (exponent, mantissa) = float.fields(bits);
    let (power, fraction) =
        (exponent as i64 - bias as i64, mantissa as f64 / (1_u64 << mantissa_bits) as f64);
    let (mantissa_width, exponent_width) =
        (mantissa_bits as usize, (width - mantissa_bits - 1) as usize);
    let root = float.decode(bits).sqrt();
    let [guess_error, result_error] =
        [guess_bits, result_bits].map(|bits| (float.decode(bits) * &root - 1).to_f64());
    let (shifted, truth) = (bits >> 1, (&root / (&root * &root)).to_f64());
    Ok(format!(
        "\
1/√{x} in {name}

1. A float is a sign, an exponent e and a mantissa m: x = (1 + m) · 2^e.
     sign      0 (positive)
     exponent  {exponent:0exponent_width$b} = {exponent}, so e = {exponent} − {bias} = {power}
     mantissa  {mantissa:0mantissa_width$b} = {mantissa}, so m = {fraction}
2. Read the bits as an integer. As log2(1 + m) ≈ m + σ, it is about 2^{mantissa_bits} · (log2 x + {bias} − σ).
     i = {bits} ({bits:#X})
3. log2(1/√x) is −½ · log2 x, so halve the integer with a shift.
     i >> 1 = {shifted}
4. Subtract it from the constant 3/2 · 2^{mantissa_bits} · ({bias} − σ), which negates it and restores the bias.
     constant = {magic} ({magic:#X}), {origin}
     constant − (i >> 1) = {guess_bits}
5. Read those bits as a float: the first guess.
     z = {guess}
6. Take one Newton step towards the root of 1/z² − x.
     z · (1.5 − 0.5 · x · z · z) = {result}
7. Compare with the true value, {truth:?}.
     relative error of the guess   {guess_error:+.6e}
     relative error after the step {result_error:+.6e}
"
    ))
}
