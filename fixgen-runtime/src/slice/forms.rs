//! The forms of a slice function: one for each policy, and a twin of each that takes a backend.

/// The functions of [`slice`](crate::slice) as methods, on the backend that `D` chooses.
pub struct SliceOn<D>(pub D);

/// The same for [`slice::in_place`](crate::slice::in_place).
pub struct InPlaceOn<D>(pub D);

/// Defines each function under the three policies, and each of those again as a method of `$twins`.
/// In a body, `Chosen` is the policy and `$dispatch` the choice of backend.
macro_rules! for_each_policy {
    (twins in $twins:ident, |$dispatch:ident| $(
        $(#[$doc:meta])*
        fn $checked:ident, $saturating:ident, $wrapping:ident $parameters:tt $(-> $out:ty)? $body:block
    )*) => {$(
        for_each_policy! { @form $twins $dispatch Checked
            $(#[$doc])*
            ///
            /// # Panics
            ///
            /// If a result does not fit the format or does not exist, or if slices differ in length.
            $checked $parameters $(-> $out)? $body
        }
        for_each_policy! { @form $twins $dispatch Saturating
            #[doc = concat!("[`", stringify!($checked), "`] under the saturating policy.")]
            $saturating $parameters $(-> $out)? $body
        }
        for_each_policy! { @form $twins $dispatch Wrapping
            #[doc = concat!("[`", stringify!($checked), "`] under the wrapping policy.")]
            $wrapping $parameters $(-> $out)? $body
        }
    )*};
    (@form $twins:ident $dispatch:ident $policy:ident
        $(#[$doc:meta])* $name:ident($($parameters:tt)*) $(-> $out:ty)? $body:block
    ) => {
        $(#[$doc])*
        #[track_caller]
        pub fn $name<L: Layout, const F: u32>($($parameters)*) $(-> $out)? {
            use $crate::slice::policy::$policy as Chosen;
            let $dispatch = $crate::slice::simd::Best;
            $body
        }

        impl<D: $crate::slice::simd::Dispatch> $crate::slice::forms::$twins<D> {
            #[doc(hidden)]
            #[track_caller]
            pub fn $name<L: Layout, const F: u32>(&self, $($parameters)*) $(-> $out)? {
                use $crate::slice::policy::$policy as Chosen;
                let $dispatch = self.0;
                $body
            }
        }
    };
}
pub(super) use for_each_policy;
