//! The shadow of a sum or a product.

use super::shadow::{Kind, Sample};
use crate::word::Primitive;

/// The operands of a sum or a product, gathered as they go by.
pub(crate) struct Accumulator {
    is_product: bool,
    /// The result so far, from the values and from the shadows.
    pub(super) results: [f64; 2],
    /// The term with the largest error, and the largest number that has had to fit.
    pub(super) operands: [Sample; 2],
}

impl Accumulator {
    /// An empty sum, of terms or of products.
    pub(crate) fn sum() -> Self {
        Self { is_product: false, results: [0.0; 2], operands: [Sample::NONE; 2] }
    }

    /// An empty product.
    pub(crate) fn product() -> Self {
        Self { is_product: true, results: [1.0; 2], ..Self::sum() }
    }

    /// Takes a term of a sum, or a factor of a product.
    pub(crate) fn take(&mut self, term: impl Primitive) {
        let (term, [value, truth]) = (Sample::of(term), self.results);
        self.note(term);
        if self.is_product {
            self.results = [value * term.value, truth * term.truth];
            self.note(Sample::partial(self.results[1].clamp(f64::MIN, f64::MAX)));
        } else {
            self.results = [value + term.value, truth + term.truth];
        }
    }

    /// Takes a term of a dot product.
    pub(crate) fn take_product(&mut self, factors: [impl Primitive; 2]) {
        let ([a, b], [value, truth]) = (factors.map(Sample::of), self.results);
        self.note(a);
        self.note(b);
        self.results = [value + a.value * b.value, truth + a.truth * b.truth];
    }

    fn note(&mut self, term: Sample) {
        let [worst, largest] = &mut self.operands;
        // The error of an infinity or NaN is NaN, which `min` makes the largest.
        let rank = |term: &Sample| (term.kind().max(Kind::Limit), term.error().min(f64::INFINITY));
        if rank(&term) >= rank(worst) {
            *worst = term;
        }
        if term.truth.abs() >= largest.truth.abs() {
            *largest = term;
        }
    }
}
