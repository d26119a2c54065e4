//! Literals, folded constants, and names whose `use` the macro cannot see.

use core::marker::PhantomData;
use core::mem::{ManuallyDrop, forget};

use super::probe::{Function, MayHold, No, Real, Routed};
use super::site::Site;
use crate::kernel::Message;
use crate::profile::Shadow;
use crate::word::round::wide;
use crate::{Fixed, Raw};

/// The number of format `Q` that is `STEPS` from zero. As a path, it can be promoted and matched.
pub struct Literal<Q, const STEPS: i64>(PhantomData<Q>);

impl<I: Raw, const F: u32, const STEPS: i64> Literal<Fixed<I, F>, STEPS> {
    /// The number.
    pub const VALUE: Fixed<I, F> = Fixed::wrap(STEPS);
    /// Its raw value.
    pub const RAW: I = Self::VALUE.to_raw();
}

/// A constant that the macro could not round, since it cannot see the format or cannot tell yet
/// whether the constant is used.
#[derive(Clone, Copy)]
pub struct Constant {
    /// The floor, held to a little more than the range of `i64`.
    pub whole: i128,
    /// The rest. Its lowest bit is set if anything was cut off.
    pub fraction_q96: i128,
    /// The source text.
    pub text: &'static str,
    /// The way out, should the format not hold it.
    pub advice: &'static str,
}

impl<I: Raw, const F: u32, const POLICY: u8> Site<'_, Fixed<I, F>, POLICY> {
    /// The raw value of `constant`, or 0 if the format cannot hold it.
    pub const fn steps_or_zero(&self, constant: Constant) -> i64 {
        let steps = constant.steps(F);
        if Fixed::<I, F>::wrap(steps as i64).wide() as i128 == steps { steps as i64 } else { 0 }
    }

    /// The raw value of `constant`. If the format cannot hold it, this stops the build.
    #[track_caller]
    pub const fn steps(&self, constant: Constant) -> i64 {
        let steps = self.steps_or_zero(constant);
        if steps != 0 || (constant.whole == 0 && constant.fraction_q96 == 0) {
            return steps;
        }
        let vanishes = constant.steps(F) == 0;
        let mut message = Message::new();
        message.push("`").push(constant.text);
        message.push(if vanishes { "` rounds to zero in " } else { "` is outside the range of " });
        message.push_format(Fixed::<I, F>::INT_BITS as u8, F as u8);
        panic!("{}", message.push("; ").push(constant.advice).as_str())
    }

    /// `constant` if it is `wanted`, and otherwise zero.
    #[track_caller]
    pub const fn round(&self, constant: Constant, wanted: bool) -> Fixed<I, F> {
        let rounded = Fixed::wrap(if wanted { self.steps(constant) } else { 0 });
        rounded.with_shadow(Shadow::of_constant(constant.whole, constant.fraction_q96))
    }
}

impl Constant {
    const fn steps(self, frac: u32) -> i128 {
        wide::shift_add(self.fraction_q96, 96 - frac, self.whole << frac)
    }
}

macro_rules! real_constants {
    ($($float:ty)*) => {$(
        impl<I: Raw, const F: u32, S> Routed<Real, Fixed<I, F>, $float, S> {
            /// True for the constant of `core` that has these bits as an `f64`.
            ///
            /// # Panics
            ///
            /// For any other real float.
            #[track_caller]
            pub const fn is_standard(self, bits: u64) -> bool {
                assert!(
                    ManuallyDrop::into_inner(self.value) == f64::from_bits(bits) as $float,
                    "this constant is a real float, and not the one of `f32::consts`; \
                     put `#[fixed]` on it too, or convert it with `from_f32` or `from_f64`"
                );
                true
            }

            /// `ours`, in place of the real float.
            pub const fn or(self, ours: Fixed<I, F>) -> Fixed<I, F> {
                ours
            }
        }
    )*};
}
real_constants!(f32 f64);

impl<Q: Copy, S> Routed<MayHold, Q, Option<Q>, S> {
    /// The expression as it was evaluated or, if it was not, as it was `folded`.
    #[inline(always)]
    pub const fn or_folded(self, folded: Q) -> Q {
        match ManuallyDrop::into_inner(self.value) {
            Some(evaluated) => evaluated,
            None => folded,
        }
    }
}

impl<P, T, S> Routed<Function, P, T, S> {
    /// `ours`, in place of the function of `libm`.
    #[inline(always)]
    pub const fn or<U>(self, ours: U) -> U {
        ours
    }
}

impl<V, T, S> Routed<No, V, T, S> {
    /// False: the name is the user's own.
    pub const fn is_standard(self, _: u64) -> bool {
        false
    }

    /// The user's own constant or function.
    #[inline(always)]
    pub const fn or<U>(self, ours: U) -> T {
        forget(ours);
        self.get()
    }
}

impl<V: Copy, T, S> Routed<No, V, Option<T>, S> {
    /// The expression as it was evaluated. One that is folded is of the format, and not routed here.
    #[inline(always)]
    pub const fn or_folded(self, _: V) -> T {
        self.get().unwrap()
    }
}
