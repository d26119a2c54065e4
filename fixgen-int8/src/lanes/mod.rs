//! Lanes of 32 bits, one for each of some channels. A layer is a [`Job`], written once in their operations.
//!
//! A backend's type is private to its file, and reaches a job only on a processor that has its instructions.
//! Code that uses it must be `#[inline(always)]` and not in a closure, so that it is compiled with them.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod operations;
mod scalar;
mod twice;

use fixgen_runtime::__private::small_core::HAS_DUAL_MULTIPLY;

pub(crate) use operations::{Element, Factor, Job, Lanes};
pub(crate) use twice::Twice;

/// Whether the target may have lanes of more than one channel.
pub(crate) const HAS_VECTORS: bool =
    cfg!(any(test, target_arch = "x86_64", target_arch = "aarch64"));
/// The most lanes of any backend.
pub(crate) const MAX_LANES: usize = 16;

/// Runs the `job` on the best backend that the processor has.
#[inline(always)]
pub(crate) fn dispatch(job: impl Job) {
    #[cfg(test)]
    if let Some(backend) = tests::FORCED.get() {
        return backend.run(job);
    }
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    let Some(job) = avx512::try_run(job).and_then(avx2::try_run) else { return };
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    let Some(job) = neon::try_run(job) else { return };
    if HAS_DUAL_MULTIPLY {
        job.run::<scalar::Scalar<u16>>()
    } else {
        job.run::<scalar::Scalar<u8>>()
    }
}

#[cfg(test)]
pub(crate) mod tests {
    extern crate std;

    use core::cell::Cell;

    use super::{Job, scalar};

    #[derive(Clone, Copy, Debug)]
    pub enum Forced {
        Plain,
        Dual,
        /// On another processor, the plain one.
        Avx2,
    }

    std::thread_local! {
        /// The backend that this thread's jobs run on, in place of the best.
        pub static FORCED: Cell<Option<Forced>> = const { Cell::new(None) };
    }

    impl Forced {
        pub fn run(self, job: impl Job) {
            let left = match self {
                Self::Dual => return job.run::<scalar::Scalar<u16>>(),
                #[cfg(target_arch = "x86_64")]
                Self::Avx2 => super::avx2::try_run(job),
                _ => Some(job),
            };
            left.into_iter().for_each(Job::run::<scalar::Scalar<u8>>);
        }
    }
}
