//! Parts of the solver whose products need more bits than their results. `N` is a number or lanes.

use core::any::Any;

use fixgen::Accumulator;
use fixgen_format::Real;
use parry::math::SimdReal;
use simba::simd::SimdValue;

use crate::utils::SimdRealCopy;

/// The reciprocal of this, or of more, is at most a quarter of the largest number.
pub const SMALLEST_DIVISOR: Real = {
    let spare_bits = Real::INT_BITS.saturating_sub(3);
    Real::from_raw(1 << Real::FRAC_BITS.saturating_sub(spare_bits))
};

/// The exact dot product, rounded once.
#[inline(always)]
pub fn dot<N: SimdRealCopy, const D: usize>(a: [N; D], b: [N; D]) -> N {
    // `N` is known when this is compiled, so the tests of its type cost nothing.
    if let Some(&[a, b]) = (&[a, b] as &dyn Any).downcast_ref::<[[SimdReal; D]; 2]>() {
        if let Some(&sum) = (&SimdReal::dot(a, b) as &dyn Any).downcast_ref() {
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
        for lane in 0..N::LANES {
            let both = |pair: [N; 2]| [pair[0].extract(lane), pair[1].extract(lane)];
            let single = TwoContacts {
                speeds: both(self.speeds),
                first_speed_alone: self.first_speed_alone.extract(lane),
                impulses: both(self.impulses),
                masses: both(self.masses),
                coupling: self.coupling.extract(lane),
                is_solvable: self.is_solvable.extract(lane),
                softness: both(self.softness),
            };
            let is_solvable = single.is_solvable > Real::ZERO;
            let [first, second] = if is_solvable { single.together() } else { single.in_turn() };
            result[0].replace(lane, first);
            result[1].replace(lane, second);
        }
        result
    }
}

impl TwoContacts<Real> {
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
    #[inline(always)]
    fn together(&self) -> [Real; 2] {
        const ZERO: Real = Real::ZERO;
        let Self { impulses, coupling, .. } = *self;
        let response = [self.masses[0].recip(), self.masses[1].recip()];
        // How fast each contact would close with no impulse at all.
        let closing = |i: usize| {
            let pushed = Accumulator::product(response[i], impulses[i]);
            (pushed.add_product(coupling, impulses[1 - i]) - Accumulator::new(self.speeds[i]))
                .round()
        };
        let closing = [closing(0), closing(1)];
        let soft = [response[0] / self.softness[0], response[1] / self.softness[1]];

        // Cramer's rule. The signs are exact, so only a solution that is kept is divided.
        let determinant = Accumulator::product(soft[0], soft[1]).sub_product(coupling, coupling);
        let share = |i: usize| {
            Accumulator::product(soft[1 - i], closing[i]).sub_product(coupling, closing[1 - i])
        };
        let (shares, none) = ([share(0), share(1)], Accumulator::ZERO);
        if determinant > none && shares[0] >= none && shares[1] >= none {
            [shares[0] / determinant, shares[1] / determinant]
        } else if closing[0] >= ZERO && shares[1] <= none {
            [closing[0] / soft[0], ZERO]
        } else if closing[1] >= ZERO && shares[0] <= none {
            [ZERO, closing[1] / soft[1]]
        } else if closing[0] <= ZERO && closing[1] <= ZERO {
            [ZERO, ZERO]
        } else {
            impulses
        }
    }
}
