//! What is known about each site.
//!
//! A thread has tallies of its own, so that it never waits. When it ends, the next one to start
//! takes them over: memory grows with the sites and with the threads that run at once.

use core::cell::{Cell, RefCell};
use core::mem::take;
use core::ptr;
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread_local;
use std::vec::Vec;

use super::journal::{self, Note};
use super::operation::Operation;
use super::shadow::{Kind, Mark, Place, Sample};

/// The figures of one site. They lie in a file, where the command reads them in this order.
#[repr(C, align(64))]
pub(super) struct Tally {
    pub(super) count: Counter,
    pub(super) overflows: Counter,
    /// The overflows of which an earlier one may be the cause.
    pub(super) inherited_overflows: Counter,
    /// Divisions by zero, and arguments outside the domain.
    pub(super) undefined: Counter,
    pub(super) vanished: Counter,
    /// Results beyond the tolerance, or comparisons that went the other way.
    pub(super) departures: Counter,
    pub(super) min: Extreme,
    pub(super) max: Extreme,
    pub(super) smallest: Extreme,
    pub(super) worst_error: Extreme,
    /// The size of the largest result or operand that a format has to hold.
    pub(super) reach: Extreme,
    /// The worst error that rounding alone led to, in tolerances.
    pub(super) excess: Extreme,
    pub(super) smallest_constant: Extreme,
    pub(super) largest_vanished: Extreme,
    /// An error up to this is within the tolerance, and adds nothing to `worst_error` or `excess`.
    pub(super) harmless_error: Extreme,
    absolute_tolerance: Extreme,
    relative_tolerance: Extreme,
    mark: AtomicU64,
}

/// Only one thread writes it, so it is never locked.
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

/// Takes the figures that nobody will read.
// SAFETY: a `Tally` is all integers.
static UNREAD: Tally = unsafe { core::mem::zeroed() };

/// One operation at one place, in one thread.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) tally: &'static Tally,
}

impl Site {
    fn new(place: Place, operation: &Operation) -> Self {
        let Some((number, tally, [absolute, relative])) = journal::declare(place, operation) else {
            return Self { tally: &UNREAD };
        };
        for least in [&tally.min, &tally.smallest, &tally.smallest_constant] {
            least.set(f64::INFINITY);
        }
        tally.mark.store(Mark::of_site(number).0.into(), Relaxed);
        tally.max.set(f64::NEG_INFINITY);
        tally.absolute_tolerance.set(absolute);
        tally.relative_tolerance.set(relative);
        Self { tally }
    }

    pub(super) fn is_recorded(self) -> bool {
        self.mark().origin().is_some()
    }

    /// The error that a result of this size may have.
    #[inline(always)]
    pub(super) fn tolerance(self, size: f64) -> f64 {
        let (absolute, relative) =
            (self.tally.absolute_tolerance.get(), self.tally.relative_tolerance.get());
        if relative * size > absolute { relative * size } else { absolute }
    }

    /// This site, as the origin of a result.
    #[inline(always)]
    pub(super) fn mark(self) -> Mark {
        Mark(self.tally.mark.load(Relaxed) as u32)
    }

    /// Whether an operand is an ordinary one, which [`Self::tally_operands`] would pass over.
    #[inline(always)]
    pub(super) fn has_seen(self, operand: &Sample) -> bool {
        let size = operand.truth.abs();
        let kind = operand.kind();
        matches!(kind, Kind::Computed | Kind::Outside)
            || (kind <= Kind::Constant
                && size <= self.tally.reach.get()
                && (kind == Kind::Input
                    || size >= self.tally.smallest_constant.get()
                    || size == 0.0))
    }

    /// Notes what a format needs to hold the operands that no site has made.
    #[inline(always)]
    pub(super) fn tally_operands(self, operands: &[Sample], operation: &Operation) {
        for operand in operands {
            let size = operand.truth.abs();
            if operand.kind() <= Kind::Constant {
                self.reach(size, operation);
            }
            if size < self.tally.smallest_constant.get()
                && operand.kind() == Kind::Constant
                && size > 0.0
            {
                self.tally.smallest_constant.set(size);
            }
        }
    }

    /// Notes the shadow of a number that fits. One that does not fit itself has run away, as it will
    /// where only the number's branches hold it in check, and shows no need for range.
    #[inline(always)]
    pub(super) fn reach(self, size: f64, operation: &Operation) {
        if size > self.tally.reach.get() {
            self.tally.reach.raise(size.min(operation.end));
        }
    }

    pub(super) fn note(self, place: Place, note: &Note<'_>) {
        if let Some(number) = self.mark().origin() {
            journal::note(number, self.tally.count.get(), place, note);
        }
    }
}

/// The addresses of a place and of an operation.
type Key = (usize, usize);
type Sites = BTreeMap<Key, Site>;

const RECENT_SITES: usize = 1 << 13;
/// All zeros, which a new thread need not copy.
const VACANT: (Key, Option<Site>) = ((0, 0), None);

/// The sites of threads that have ended.
static SPARE: Mutex<Vec<Sites>> = Mutex::new(Vec::new());

fn spare() -> MutexGuard<'static, Vec<Sites>> {
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The sites of a thread, for as long as it lasts.
struct Lease(RefCell<Sites>);

impl Lease {
    fn new() -> Self {
        Self(RefCell::new(spare().pop().unwrap_or_default()))
    }

    fn site(&self, key: Key, place: Place, operation: &Operation) -> Site {
        *self.0.borrow_mut().entry(key).or_insert_with(|| Site::new(place, operation))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        RECENT.with(|recent| recent.iter().for_each(|slot| slot.set(VACANT)));
        spare().push(take(self.0.get_mut()));
    }
}

thread_local! {
    static LEASE: Lease = Lease::new();
    /// A cache of the lease.
    static RECENT: [Cell<(Key, Option<Site>)>; RECENT_SITES] = const { [const { Cell::new(VACANT) }; RECENT_SITES] };
}

/// The key, and the two slots of the cache where it may be. A program's places lie side by side, so
/// they rarely share a first one, unless one place has several operations.
#[inline(always)]
fn key_and_slots(place: Place, operation: &Operation) -> (Key, [usize; 2]) {
    let key = (ptr::from_ref(place).addr(), ptr::from_ref(operation).addr());
    let slot = |address: usize| address / align_of::<usize>() % RECENT_SITES;
    (key, [slot(key.0), slot(key.0.wrapping_add(key.1))])
}

/// The site, if it is in the cache.
#[inline(always)]
pub(super) fn recent(place: Place, operation: &'static Operation) -> Option<Site> {
    let (key, [first, second]) = key_and_slots(place, operation);
    let look = |slot: usize| {
        let (cached, site) = RECENT.with(|recent| recent[slot].get());
        site.filter(|_| cached == key)
    };
    look(first).or_else(|| look(second))
}

#[inline(always)]
pub(super) fn site(place: Place, operation: &'static Operation) -> Site {
    recent(place, operation).unwrap_or_else(|| uncached(place, operation))
}

#[cold]
fn uncached(place: Place, operation: &Operation) -> Site {
    let (key, [first, second]) = key_and_slots(place, operation);
    match LEASE.try_with(|lease| lease.site(key, place, operation)) {
        Ok(site) => {
            RECENT.with(|recent| {
                let slot = if recent[first].get().1.is_none() { first } else { second };
                recent[slot].set((key, Some(site)));
            });
            site
        }
        // This is the destructor of a thread-local that has outlived the lease.
        Err(_) => Lease::new().site(key, place, operation),
    }
}
