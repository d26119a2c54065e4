//! Which backend runs a task. Results cannot show that, as all backends give the same bits.

use std::cell::Cell;

use fixgen::__private::simd::{Abilities, Backend, Best, Dispatch, Simd, SliceOn, Task, Vector};
use fixgen::{Q16_16, slice};

use crate::backends::Tested;

/// Gives the number of 16-bit lanes of its backend, and suits those that the function accepts.
struct CountLanes(fn(Abilities) -> bool);

impl Task for CountLanes {
    type Output = usize;

    fn suits(&self, backend: Abilities) -> bool {
        self.0(backend)
    }

    fn run<S: Simd>(self) -> usize {
        S::Vector::<i16>::LANES
    }
}

const ANY: CountLanes = CountLanes(|_| true);

/// The name and the 16-bit lanes of each backend that the standard library finds, best first.
fn detected() -> impl Iterator<Item = (&'static str, Option<usize>)> {
    let rows = [
        #[cfg(target_arch = "x86_64")]
        (
            is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512dq"),
            "avx512",
            Some(32),
        ),
        #[cfg(target_arch = "x86_64")]
        (is_x86_feature_detected!("avx2"), "avx2", Some(32)),
        (cfg!(all(target_arch = "aarch64", target_endian = "little")), "neon", Some(8)),
        (true, "portable", None),
    ];
    rows.into_iter().filter(|&(is_found, ..)| is_found).map(|(_, name, lanes)| (name, lanes))
}

#[test]
fn the_best_backend_is_used() {
    assert_eq!(Some((slice::backend(), Best.run(ANY))), detected().next());
}

#[test]
fn a_forced_backend_runs_only_if_the_machine_has_it() {
    for backend in Backend::ALL {
        let found = detected().find(|&(name, _)| name == backend.name());
        assert_eq!(backend.is_available(), found.is_some(), "{backend:?}");
        assert_eq!(backend.run(ANY), found.and_then(|(_, lanes)| lanes), "{backend:?}");
    }
    assert_eq!([Tested::Narrow, Tested::Wide].map(|backend| backend.run(ANY)), [Some(4), Some(48)]);
}

#[test]
fn no_backend_runs_a_task_that_declines_it() {
    assert_eq!(Best.run(CountLanes(|_| false)), None);
    for backend in Tested::all() {
        assert_eq!(backend.run(CountLanes(|_| false)), None, "{backend:?}");
    }
}

/// Counts the tasks that a backend takes.
#[derive(Clone, Copy)]
struct Counting<'a>(Tested, &'a Cell<usize>);

impl Dispatch for Counting<'_> {
    fn run<T: Task>(self, task: T) -> Option<T::Output> {
        self.0.run(task).inspect(|_| self.1.set(self.1.get() + 1))
    }
}

#[test]
fn a_backend_without_doubles_takes_just_the_integer_kernels() {
    let (x, mut out) = ([Q16_16::ONE; 64], [Q16_16::ZERO; 64]);
    for backend in Tested::all() {
        let taken = Cell::new(0);
        let slice = SliceOn(Counting(backend, &taken));
        slice.mul(&x, &x, &mut out);
        slice.sin(&x, &mut out);
        slice.sum(&x);
        slice.dot(&x, &x);
        let in_integers = taken.take();
        slice.div(&x, &x, &mut out);
        slice.sqrt(&x, &mut out);
        slice.from_f32(&[1.0; 64], &mut out);
        let expected = match backend {
            Tested::Listed(Backend::Portable) => (0, 0),
            Tested::Listed(_) => (4, 3),
            Tested::Narrow | Tested::Wide => (4, 0),
        };
        assert_eq!((in_integers, taken.get()), expected, "{backend:?}");
    }
}
