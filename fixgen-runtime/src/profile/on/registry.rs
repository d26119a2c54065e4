//! Finds the meter of a site.
//!
//! A thread has meters of its own, so that it never waits. When it ends, the next one to start takes
//! them over: memory grows with the sites and with the threads that run at once.

use core::cell::{Cell, RefCell};
use core::mem::take;
use core::ptr;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread_local;
use std::vec::Vec;

use super::action::Action;
use super::journal;
use super::meter::Meter;
use super::shadow::Place;

/// The addresses of a place and of an action.
type Key = (usize, usize);
type Meters = BTreeMap<Key, &'static Meter>;

const RECENT_SLOTS: usize = 1 << 13;
/// An empty slot is all zeros, so a new thread gets its cache without copying one.
const VACANT: (Key, Option<&'static Meter>) = ((0, 0), None);

/// The meters of threads that have ended.
static SPARE: Mutex<Vec<Meters>> = Mutex::new(Vec::new());

fn spare() -> MutexGuard<'static, Vec<Meters>> {
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The meters of a thread, for as long as it lasts.
struct Lease(RefCell<Meters>);

impl Lease {
    fn new() -> Self {
        Self(RefCell::new(spare().pop().unwrap_or_default()))
    }

    fn meter(&self, key: Key, place: Place, action: &Action) -> &'static Meter {
        self.0
            .borrow_mut()
            .entry(key)
            .or_insert_with(|| journal::declare(place, action).unwrap_or(Meter::unread()))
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
    static RECENT: [Cell<(Key, Option<&'static Meter>)>; RECENT_SLOTS] = const { [const { Cell::new(VACANT) }; RECENT_SLOTS] };
}

/// The key, and the two slots of the cache where it may be. The linker puts a program's places side
/// by side, so two rarely share the first slot. The second is for a place with several actions.
#[inline(always)]
fn key_and_slots(place: Place, action: &Action) -> (Key, [usize; 2]) {
    let key = (ptr::from_ref(place).addr(), ptr::from_ref(action).addr());
    let slot = |address: usize| address / align_of::<usize>() % RECENT_SLOTS;
    (key, [slot(key.0), slot(key.0.wrapping_add(key.1))])
}

/// The site's meter, if it is in the cache.
#[inline(always)]
pub(super) fn recent(place: Place, action: &'static Action) -> Option<&'static Meter> {
    let (key, [first, second]) = key_and_slots(place, action);
    let look = |slot: usize| {
        let (cached, meter) = RECENT.with(|recent| recent[slot].get());
        meter.filter(|_| cached == key)
    };
    look(first).or_else(|| look(second))
}

/// This thread's meter for a site.
#[inline(always)]
pub(super) fn meter(place: Place, action: &'static Action) -> &'static Meter {
    recent(place, action).unwrap_or_else(|| uncached(place, action))
}

#[cold]
fn uncached(place: Place, action: &Action) -> &'static Meter {
    let (key, [first, second]) = key_and_slots(place, action);
    match LEASE.try_with(|lease| lease.meter(key, place, action)) {
        Ok(meter) => {
            RECENT.with(|recent| {
                let slot = if recent[first].get().1.is_none() { first } else { second };
                recent[slot].set((key, Some(meter)));
            });
            meter
        }
        // The lease is gone, so the thread is ending, and the caller is another thread-local's destructor.
        Err(_) => Lease::new().meter(key, place, action),
    }
}
