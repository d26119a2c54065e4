//! What one thread has measured at one site.

use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use fixgen_definitions::records::{TALLY_BYTES, Tally};

use super::action::Action;
use super::shadow::{Kind, Mark, Sample};

/// A site's tally, and what the profiler needs to add to it. It lies in a mapped file.
#[repr(C, align(64))]
pub(super) struct Meter {
    pub(super) tally: Tally<Counter, Extreme>,
    /// An error up to this is within the tolerance, and adds nothing to `worst_error` or `excess`.
    pub(super) harmless_error: Extreme,
    absolute_tolerance: Extreme,
    relative_tolerance: Extreme,
    mark: AtomicU64,
}

// The command reads the same bytes as plain numbers.
const _: () = assert!(
    size_of::<Meter>() == TALLY_BYTES && size_of::<Tally<Counter, Extreme>>() == size_of::<Tally>()
);

/// A count. Only one thread writes it, so a plain load and store will do.
#[repr(transparent)]
pub(super) struct Counter(AtomicU64);

impl Counter {
    #[inline(always)]
    pub(super) fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn add_one(&self) -> u64 {
        let count = self.get() + 1;
        self.0.store(count, Relaxed);
        count
    }
}

/// The least or the greatest `f64` so far.
#[repr(transparent)]
pub(super) struct Extreme(AtomicU64);

impl Extreme {
    #[inline(always)]
    pub(super) fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Relaxed))
    }

    #[inline(always)]
    fn set(&self, value: f64) {
        self.0.store(value.to_bits(), Relaxed);
    }

    #[inline(always)]
    pub(super) fn raise(&self, value: f64) {
        if value > self.get() {
            self.set(value);
        }
    }

    #[inline(always)]
    pub(super) fn lower(&self, value: f64) {
        if value < self.get() {
            self.set(value);
        }
    }
}

impl Meter {
    /// Takes the figures of the sites that are not recorded.
    pub(super) fn unread() -> &'static Self {
        // SAFETY: a `Meter` is all integers.
        static UNREAD: Meter = unsafe { core::mem::zeroed() };
        &UNREAD
    }

    /// Prepares a meter of zeros for the site with this `number` in the journal.
    pub(super) fn start(&self, number: usize, [absolute, relative]: [f64; 2]) {
        let tally = &self.tally;
        for least in [&tally.min, &tally.smallest, &tally.smallest_constant] {
            least.set(f64::INFINITY);
        }
        tally.max.set(f64::NEG_INFINITY);
        self.mark.store(Mark::of_site(number).0.into(), Relaxed);
        self.absolute_tolerance.set(absolute);
        self.relative_tolerance.set(relative);
    }

    pub(super) fn is_recorded(&self) -> bool {
        self.mark().origin().is_some()
    }

    /// The error that a result may have, at a site whose peak has this size.
    #[inline(always)]
    pub(super) fn tolerance(&self, size: f64) -> f64 {
        let (absolute, relative) = (self.absolute_tolerance.get(), self.relative_tolerance.get());
        if relative * size > absolute { relative * size } else { absolute }
    }

    /// The same without the floor of a size of 1, or infinity for an absolute tolerance.
    pub(super) fn share_of(&self, peak: f64) -> f64 {
        Some(self.relative_tolerance.get())
            .filter(|&share| share > 0.0)
            .map_or(f64::INFINITY, |share| share * peak)
    }

    /// This site, as the origin of a result.
    #[inline(always)]
    pub(super) fn mark(&self) -> Mark {
        Mark(self.mark.load(Relaxed) as u32)
    }

    /// Whether an operand is an ordinary number that would change nothing in [`Self::tally_operands`].
    #[inline(always)]
    pub(super) fn has_seen(&self, operand: &Sample) -> bool {
        let size = operand.truth.abs();
        let kind = operand.kind();
        matches!(kind, Kind::Computed | Kind::Outside)
            || (kind <= Kind::Constant
                && size <= self.tally.reach.get()
                && (kind == Kind::Input
                    || size >= self.tally.smallest_constant.get()
                    || size == 0.0))
    }

    /// Notes the sizes of the inputs and constants among the operands, as no other site has seen them.
    #[inline(always)]
    pub(super) fn tally_operands(&self, operands: &[Sample], action: &Action) {
        for operand in operands {
            let size = operand.truth.abs();
            if operand.kind() <= Kind::Constant {
                self.reach(size, action);
            }
            if size < self.tally.smallest_constant.get()
                && operand.kind() == Kind::Constant
                && size > 0.0
            {
                self.tally.smallest_constant.set(size);
            }
        }
    }

    /// Notes the `size` of the shadow of a number that fits, up to the end of the format. Branches
    /// follow the number, so they cannot keep its shadow in bounds, and a shadow that has drifted out
    /// of range does not show that the program needs more.
    #[inline(always)]
    pub(super) fn reach(&self, size: f64, action: &Action) {
        if size > self.tally.reach.get() {
            self.tally.reach.raise(size.min(action.end));
        }
    }
}
