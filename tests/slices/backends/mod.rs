//! The backends that the tests of slices and of INT8 layers run on.

mod emulated;

use std::io::Write;
use std::sync::Once;

use emulated::Emulated;
use fixgen::__private::simd::{Backend, Dispatch, Task};

/// A backend under test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tested {
    /// One of the runtime's list.
    Listed(Backend),
    /// Emulated vectors of 64 bits, the narrowest that a backend may have.
    Narrow,
    /// Emulated vectors of 48 lanes: more than any real backend has, and no power of two.
    Wide,
}

impl Tested {
    /// Those that this machine has. The first call names the others.
    pub fn all() -> impl Iterator<Item = Self> {
        static REPORT: Once = Once::new();
        REPORT.call_once(|| {
            for missing in Backend::ALL.iter().filter(|backend| !backend.is_available()) {
                let line = format!("skipped the {} backend: this CPU lacks it\n", missing.name());
                // Unlike `eprintln!`, this is shown for a test that passes.
                std::io::stderr().write_all(line.as_bytes()).unwrap();
            }
        });
        let listed = Backend::ALL.iter().copied().filter(|backend| backend.is_available());
        listed.map(Self::Listed).chain([Self::Narrow, Self::Wide])
    }

    /// Whether the public functions choose it. Tests then call those, and force only the others.
    pub fn is_best(self) -> bool {
        self == Self::Listed(Backend::best())
    }
}

impl Dispatch for Tested {
    fn run<T: Task>(self, task: T) -> Option<T::Output> {
        match self {
            Self::Listed(backend) => backend.run(task),
            Self::Narrow => Emulated::<4>.run(task),
            Self::Wide => Emulated::<48>.run(task),
        }
    }
}
