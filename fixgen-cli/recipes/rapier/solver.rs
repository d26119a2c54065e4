//! Parts of the solver whose products need more bits than their results. `N` is a number or lanes.

use core::any::Any;
use core::ops::Mul;

use fixgen::Accumulator;
use fixgen_format::Real;
use na::{UnitComplex, Vector2};
use parry::math::SimdReal;
use simba::simd::SimdValue;

use crate::utils::SimdRealCopy;

/// The reciprocal of this, or of more, is at most a quarter of the largest number.
pub const SMALLEST_DIVISOR: Real = {
    let spare_bits = Real::INT_BITS.saturating_sub(3);
    Real::from_raw(1 << Real::FRAC_BITS.saturating_sub(spare_bits))
};

/// `value`, if it is a `T`. The types are known when this is compiled, so the test costs nothing.
#[inline(always)]
fn cast<T: Any + Copy>(value: impl Any) -> Option<T> {
    (&value as &dyn Any).downcast_ref().copied()
}

/// `rotation * point`. In two dimensions, each coordinate is rounded once, for lanes as for glam.
#[inline(always)]
pub fn rotated<R, V>(rotation: R, point: V) -> V
where
    R: Any + Copy + Mul<V, Output = V>,
    V: Any + Copy,
{
    if let Some((by, point)) = cast::<(UnitComplex<SimdReal>, Vector2<SimdReal>)>((rotation, point)) {
        let point = [point.x, point.y];
        let (x, y) = (SimdReal::dot([by.re, -by.im], point), SimdReal::dot([by.im, by.re], point));
        if let Some(rotated) = cast(Vector2::new(x, y)) {
            return rotated;
        }
    }
    rotation * point
}

/// The exact dot product, rounded once.
#[inline(always)]
pub fn dot<N: SimdRealCopy, const D: usize>(a: [N; D], b: [N; D]) -> N {
    if let Some([a, b]) = cast::<[[SimdReal; D]; 2]>([a, b]) {
        if let Some(sum) = cast(SimdReal::dot(a, b)) {
            return sum;
        }
    }
    let mut result = a[0];
    for lane in 0..N::LANES {
        let products = (0..D).map(|i| Accumulator::product(a[i].extract(lane), b[i].extract(lane)));
        result.replace(lane, products.sum::<Accumulator<Real>>().round());
    }
    result
}

/// Two contacts between the same bodies, along one normal.
pub struct TwoContacts<N> {
    /// How fast each contact opens, with its bias.
    pub speeds: [N; 2],
    /// The first speed, summed in the order of a single contact.
    pub first_speed_alone: N,
    /// What has been applied so far.
    pub impulses: [N; 2],
    /// The impulse that changes a contact's own speed by one. Zero for a contact that is not there.
    pub masses: [N; 2],
    /// How much an impulse of one at a contact changes the other's speed.
    pub coupling: N,
    /// One if the contacts are distinct enough to be solved together, and otherwise zero.
    pub is_solvable: N,
    /// One for a rigid contact, and less for a springy one.
    pub softness: [N; 2],
}

impl<N: SimdValue<Element = Real> + Copy> TwoContacts<N> {
    /// Impulses that never pull, and after which neither contact closes.
    #[inline(always)]
    pub fn new_impulses(&self) -> [N; 2] {
        let mut result = self.impulses;
        // A loop would pick the lanes out of memory.
        self.solve(0, &mut result);
        if N::LANES == 4 {
            self.solve(1, &mut result);
            self.solve(2, &mut result);
            self.solve(3, &mut result);
        }
        result
    }

    #[inline(always)]
    fn solve(&self, lane: usize, result: &mut [N; 2]) {
        let both = |pair: &[N; 2]| [pair[0].extract(lane), pair[1].extract(lane)];
        let single = TwoContacts {
            speeds: both(&self.speeds),
            first_speed_alone: self.first_speed_alone.extract(lane),
            impulses: both(&self.impulses),
            masses: both(&self.masses),
            coupling: self.coupling.extract(lane),
            is_solvable: self.is_solvable.extract(lane),
            softness: both(&self.softness),
        };
        let (first, second) = single.solved();
        result[0].replace(lane, first);
        result[1].replace(lane, second);
    }
}

impl TwoContacts<Real> {
    #[inline(never)]
    fn solved(&self) -> (Real, Real) {
        if self.is_solvable > Real::ZERO { self.together() } else { self.in_turn() }.into()
    }

    /// One round of Gauss-Seidel.
    #[inline(always)]
    fn in_turn(&self) -> [Real; 2] {
        let relax = |i: usize, speed: Real| {
            (-self.masses[i]).mul_add(speed, self.impulses[i]).max(Real::ZERO) * self.softness[i]
        };
        let first = relax(0, self.first_speed_alone);
        [first, relax(1, self.coupling.mul_add(first - self.impulses[0], self.speeds[1]))]
    }

    /// Solves the complementarity problem by trying which contacts push: both, one or none.
    ///
    /// Each contact's equation is multiplied by its mass and softness. Where both push, it then reads
    /// `own + relief * other = alone`, whose terms are impulses and whose factor has no unit.
    #[inline(always)]
    fn together(&self) -> [Real; 2] {
        const ZERO: Real = Real::ZERO;
        let impulses = self.impulses;
        let ((relief_0, alone_0), (relief_1, alone_1)) = (self.equation(0), self.equation(1));

        // Cramer's rule.
        let determinant = Real::ONE - relief_0 * relief_1;
        let shares = [alone_0 - relief_0 * alone_1, alone_1 - relief_1 * alone_0];
        if determinant > ZERO && shares[0] >= ZERO && shares[1] >= ZERO {
            [shares[0] / determinant, shares[1] / determinant]
        } else if alone_0 >= ZERO && shares[1] <= ZERO {
            [alone_0, ZERO]
        } else if alone_1 >= ZERO && shares[0] <= ZERO {
            [ZERO, alone_1]
        } else if alone_0 <= ZERO && alone_1 <= ZERO {
            [ZERO, ZERO]
        } else {
            impulses
        }
    }

    /// The `relief` and the `alone` of contact `i`.
    #[inline(always)]
    fn equation(&self, i: usize) -> (Real, Real) {
        let Self { speeds, impulses, masses, coupling, softness, .. } = self;
        let relief = masses[i] * *coupling;
        let alone = Accumulator::new(impulses[i]).add_product(relief, impulses[1 - i]);
        (relief * softness[i], alone.sub_product(masses[i], speeds[i]).round() * softness[i])
    }
}
