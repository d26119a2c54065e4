//! The functions of balls. One word wide, each is a fine kernel. Wider, the exponential and the
//! cosine are Taylor series, and the others improve their one-word value by Newton's method.

use super::limbs::Limbs;
use super::{Ball, NOTHING};
use crate::kernel::generated::wide::{
    INVERSE_FACTORIALS, LN_2, LOG2_E, LONG_INVERSE_FACTORIALS, PI, TURNS_PER_RADIAN,
};
use crate::kernel::math::fine_kernels::{fine_angle, fine_exp2, fine_ln, fine_sin};
use crate::kernel::math::integer_root::nearest_root;
use crate::kernel::math::point::Point;
use crate::word::div_128;

impl<const N: usize> Ball<N> {
    /// `1 / self`.
    #[inline]
    pub(in crate::kernel) fn recip(self) -> Self {
        if !self.is_clear_of_zero() {
            return Self::UNKNOWN;
        }
        if N > 1 {
            let guess = self.resized::<1>().recip();
            return Self::newton(guess, guess.order, |r| r * (Self::ONE - self * r));
        }
        // The inherited error is below `δ / (¾ · centre²)`, and the rounding below two ulps: dropping
        // the divisor's last bit, for a small core's division, raises what the floor lowers.
        let quotient = div_128(u128::MAX >> 2, (self.fraction.top() >> 1).max(1));
        let order = 1 - self.order;
        let error = (self.error + 3 - 2 * self.order).max(order - 63) + 1;
        Self { fraction: Limbs::from_words(&[quotient as u64]), order, error, ..self }
    }

    /// The root of a number that is exactly zero or clear of it.
    #[inline]
    pub(in crate::kernel) fn sqrt(self) -> Self {
        if self.fraction == Limbs::ZERO {
            return self;
        }
        if N > 1 {
            let guess = self.resized::<1>().sqrt();
            return Self::newton(guess, guess.order, |s| (self / s - s).scaled(-1));
        }
        let shift = 62 - (self.order & 1);
        let frac = (64 + shift - self.order) / 2;
        let root = Self::unsigned(
            nearest_root(u128::from(self.fraction.top()) << shift, 126).into(),
            frac,
        );
        // The inherited error is below `δ / √centre`.
        Self { error: -1 - frac, ..root }.widened(self.error + 2 - root.order)
    }

    /// `e^self`.
    #[inline]
    pub(in crate::kernel) fn exp(self) -> Self {
        (self * Self::constant(&LOG2_E)).exp2()
    }

    /// `2^self`. Past ±128, where every format has long overflowed or reached zero, a stand-in.
    #[inline]
    pub(in crate::kernel) fn exp2(self) -> Self {
        if self.order > 8 && self.is_clear_of_zero() {
            return Self::ONE.scaled(if self.negative { -128 } else { 128 });
        } else if self.error > -2 {
            return Self::UNKNOWN;
        }
        // Below zero, the complements are the floor and the fraction, to within an ulp.
        let (whole, fraction) = self.split();
        let floor = whole as i32 ^ -i32::from(self.negative);
        let fraction = fraction.complement_if(self.negative);
        let power = if N == 1 {
            Self::estimate(fine_exp2(i128::from(floor) << 64 | i128::from(fraction.top())))
        } else {
            // `e^r = 1 + r + r²·(1/2! + r/3! + …)`. `r` is good to 4 ulps and each term to 2.
            let r = fraction.mul(Limbs::from_words(&LN_2.0));
            let tail = Self::series(0, 1, r, false).mul(r).mul(r);
            let half =
                Limbs::HALF.add_or_sub(r.shifted(-1), false).add_or_sub(tail.shifted(-1), false);
            Self::new(false, half, floor + 1, floor + 6 - Self::BITS)
        };
        // `2^δ - 1` is below `δ`.
        power.widened(power.order + self.error)
    }

    /// The logarithm of a positive number.
    #[inline]
    pub(in crate::kernel) fn ln(self) -> Self {
        if !self.is_clear_of_zero() {
            return Self::UNKNOWN;
        }
        if N > 1 {
            return Self::newton(self.resized::<1>().ln(), 0, |y| {
                self * y.negated_if(true).exp() - Self::ONE
            });
        }
        // Each of up to 2^8 doublings is good to a unit of 2^-72, so the kernel's bound has room.
        let ln_2_q72 = (Limbs::<2>::from_words(&LN_2.0).top_128() >> 56) as i128;
        let ln_q72 = i128::from(self.order - 1) * ln_2_q72
            + (i128::from(fine_ln(self.fraction.top()).value) << 10);
        let ln = Self::signed(ln_q72, 72);
        // The inherited error is below `δ / (¾ · centre)`.
        Self { error: ln.error.max(-58).max(self.error + 2 - self.order) + 2, ..ln }
    }

    /// `sin(2π·self)`.
    pub(in crate::kernel) fn sin_turns(self) -> Self {
        (self - Self::ONE.scaled(-2)).cos_turns()
    }

    /// `cos(2π·self)`.
    pub(in crate::kernel) fn cos_turns(self) -> Self {
        let (_, turn) = self.split();
        let cos = if N == 1 {
            Self::estimate(fine_sin(turn.top().wrapping_add(1 << 62)))
        } else {
            // A quarter of the angle is `θ <= π/4`, with `sin θ = θ - θ³·(1/3! - θ²/5! + …)`.
            // `θ` is good to 6 ulps and each term to 2.
            let half_turns = turn.complement_if(turn.top() >> 63 == 1).shifted(1);
            let theta = half_turns.mul(Limbs::from_words(&PI.0));
            let square = theta.mul(theta);
            let tail = Self::series(1, 2, square, true).mul(square).mul(theta);
            let sin = Self::new(false, theta.add_or_sub(tail, true), 0, 5 - Self::BITS);
            let cos_of_half = Self::ONE - (sin * sin).scaled(1);
            (cos_of_half * cos_of_half).scaled(1) - Self::ONE
        };
        cos.widened(self.error + 3)
    }

    /// The angle of the point `(x, self)`, which is clear of the origin and, if near the negative
    /// x axis, on a known side of it.
    #[inline]
    pub(in crate::kernel) fn atan2(self, x: Self) -> Self {
        if N > 1 {
            return Self::newton(self.resized::<1>().atan2(x.resized()), 0, |angle| {
                let turns = angle * Self::constant(&TURNS_PER_RADIAN);
                let (sin, cos) = (turns.sin_turns(), turns.cos_turns());
                (self * cos - x * sin) / (x * cos + self * sin)
            });
        }
        let order = self.order.max(x.order);
        let side = |side: Self| side.fraction.shifted(side.order - order).top();
        let point =
            Point { rise: side(self), run: side(x), below: self.negative, behind: x.negative };
        // Both sides may be off by their error and an ulp, at a distance of `2^(order - 1)` or more.
        Self::estimate(fine_angle(point)).widened((self.error.max(x.error) - order).max(-64) + 3)
    }

    /// `c[first] ± c[first + stride]·x + …` over the inverse factorials, until they vanish.
    fn series(first: usize, stride: usize, x: Limbs<N>, alternate: bool) -> Limbs<N> {
        if const { N <= 5 } {
            Self::series_over(&INVERSE_FACTORIALS[first..], stride, x, alternate)
        } else {
            Self::series_over(&LONG_INVERSE_FACTORIALS[first..], stride, x, alternate)
        }
    }

    #[inline(always)]
    fn series_over<const WORDS: usize>(
        table: &[[u64; WORDS]],
        stride: usize,
        x: Limbs<N>,
        alternate: bool,
    ) -> Limbs<N> {
        let coefficients = table.iter().step_by(stride).map(|words| Limbs::from_words(words));
        let significant = coefficients.rev().skip_while(|&coefficient| coefficient == Limbs::ZERO);
        significant
            .fold(Limbs::ZERO, |sum, coefficient| coefficient.add_or_sub(sum.mul(x), alternate))
    }

    /// Improves `guess` by adding `correction` until `N` words are good, doubling them each time.
    ///
    /// For each function here, a small correction `c` leaves an error below `4c² / 2^scale`.
    fn newton(guess: Ball<1>, scale: i32, correction: impl Fn(Self) -> Self) -> Self {
        let (mut value, mut size) = (guess.resized::<N>(), NOTHING);
        for _ in 0..N.next_power_of_two().ilog2() {
            let step = correction(value.centre());
            (value, size) = (value.centre() + step, step.order.max(step.error) + 1);
        }
        if size - scale > -4 { Self::UNKNOWN } else { value.widened(2 * size + 2 - scale) }
    }
}
