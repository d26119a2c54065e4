//! The list of backends.

use super::task::{Dispatch, Task};

/// Each row has a backend, its name, its file, and the targets for which that file is compiled.
macro_rules! backends {
    ($($(#[$doc:meta])* $backend:ident = $name:literal in $file:ident if $targets:meta;)*) => {
        /// A backend of any target. As a [`Dispatch`], it runs tasks on that backend alone.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Backend {
            $($(#[$doc])* $backend,)*
            /// No vectors: it takes no task, which leaves all to the scalar loops.
            Portable,
        }

        impl Backend {
            /// Best first.
            pub const ALL: &[Self] = &[$(Self::$backend,)* Self::Portable];

            /// What [`slice::backend`](crate::slice::backend) calls it.
            #[inline]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$backend => $name,)*
                    Self::Portable => "portable",
                }
            }

            /// Whether this build and this processor have it.
            #[inline]
            pub fn is_available(self) -> bool {
                match self {
                    $(
                        #[cfg($targets)]
                        Self::$backend => super::$file::is_available(),
                        #[cfg(not($targets))]
                        Self::$backend => false,
                    )*
                    Self::Portable => true,
                }
            }
        }

        /// Runs `task` on the first backend that suits it and is available, or on `only` that one.
        #[inline(always)]
        #[allow(unused_variables, reason = "some targets have no backend")]
        fn run_on_first<T: Task>(task: T, only: Option<Backend>) -> Option<T::Output> {
            $(
                #[cfg($targets)]
                if matches!(only, None | Some(Backend::$backend))
                    && task.suits(super::$file::ABILITIES)
                    && super::$file::is_available()
                {
                    // SAFETY: the processor has the backend's instructions.
                    return Some(unsafe { super::$file::run(task) });
                }
            )*
            None
        }
    };
}

// Best first. Soft-float targets, such as those of operating systems, lack `sse2` and `neon`,
// and may not touch vector registers.
backends! {
    /// x86-64 with AVX-512.
    Avx512 = "avx512" in avx512 if all(target_arch = "x86_64", target_feature = "sse2");
    /// x86-64 with AVX2.
    Avx2 = "avx2" in avx2 if all(target_arch = "x86_64", target_feature = "sse2");
    /// Little-endian AArch64.
    Neon = "neon" in neon if all(target_arch = "aarch64", target_feature = "neon", target_endian = "little");
    /// WebAssembly, compiled with its vector instructions.
    Simd128 = "simd128" in simd128 if all(target_arch = "wasm32", target_feature = "simd128");
}

impl Backend {
    /// The first that is available.
    #[inline]
    pub fn best() -> Self {
        Self::ALL.iter().copied().find(|backend| backend.is_available()).unwrap_or(Self::Portable)
    }
}

impl Dispatch for Backend {
    #[inline(always)]
    fn run<T: Task>(self, task: T) -> Option<T::Output> {
        run_on_first(task, Some(self))
    }
}

/// Runs each task on the best backend that is available and suits it.
#[derive(Clone, Copy, Debug)]
pub struct Best;

impl Dispatch for Best {
    #[inline(always)]
    fn run<T: Task>(self, task: T) -> Option<T::Output> {
        run_on_first(task, None)
    }
}
