//! The macros of a profiled build. All but the first have an empty twin in `off`.

/// Calls `compiling` while a constant is evaluated, and `running` in the program.
///
/// Stable Rust gives a `const fn` no way to record anything. So the command lets this one crate use
/// the intrinsic by which `core` does the same.
macro_rules! by_phase {
    ($arguments:expr, $compiling:expr, $running:expr) => {
        core::intrinsics::const_eval_select($arguments, $compiling, $running)
    };
}

/// A macro, so that an ordinary build makes no call for it: rustc limits the calls in a constant.
macro_rules! shadow_of_raw {
    ($raw:expr, $frac_bits:expr, $kind:ty) => {
        $crate::profile::Shadow::of_raw(
            $crate::word::lengthen($raw),
            fixgen_definitions::Format::of_width(8 * size_of_val(&$raw) as u32, $frac_bits)
                .extended_if(<$kind>::IS_EXTENDED),
        )
    };
}

/// Returns from a conversion to a float, if the world outside is to see the shadow.
macro_rules! export {
    ($number:ident as $float:ty) => {
        if let Some(truth) = $crate::profile::exported($number) {
            return truth as $float;
        }
    };
}

/// Passes an outcome and its operands to the wrapper of their operation.
macro_rules! record {
    ($name:ident($($operand:expr),*) = $outcome:expr) => {
        $crate::profile::wrappers::$name($($operand,)* $outcome)
    };
    (each $name:ident($items:expr) by $function:path) => {{
        let mut accumulator = $crate::profile::Accumulator::$name();
        let outcome = $function($items.inspect(|&item| accumulator.take(item)));
        $crate::profile::wrappers::$name(accumulator, outcome)
    }};
    (each $name:ident($items:expr) = $outcome:expr) => {{
        let mut accumulator = $crate::profile::Accumulator::$name();
        $items.for_each(|item| accumulator.take(item));
        $crate::profile::wrappers::$name(accumulator, $outcome)
    }};
    (each_pair $name:ident($a:expr, $b:expr) = $outcome:expr) => {{
        let mut accumulator = $crate::profile::Accumulator::sum();
        $a.iter().zip($b).for_each(|(&a, &b)| accumulator.take_product([a, b]));
        $crate::profile::wrappers::$name(accumulator, $outcome)
    }};
}

macro_rules! at_caller {
    ($($function:item)*) => { $(#[track_caller] $function)* };
}

/// With the profiler's code forced inline at each operator, a long function takes minutes to compile.
macro_rules! inline_unless_profiled {
    ($($function:item)*) => { $(#[inline] $function)* };
}

macro_rules! without_shadow {
    ($($item:item)*) => {};
}

/// For a `$number<I, F, K>` with the fields `__raw` and `shadow`.
macro_rules! shadowed_number {
    ($number:ident) => {
        shadowed_number!(@layout $number: i8 i16 i32 i64 i128);

        #[allow(clippy::partialeq_ne_impl, reason = "`!=` must tell its own caller")]
        impl<I: Word, const F: u32, K: Kind> PartialEq for $number<I, F, K> {
            shadowed_number!(@relations eq 4 ne 5);
        }

        impl<I: Word, const F: u32> Eq for $number<I, F> {}

        #[allow(clippy::non_canonical_partial_ord_impl, reason = "only one kind has `Ord`")]
        impl<I: Word, const F: u32, K: Kind> PartialOrd for $number<I, F, K> {
            shadowed_number!(@relations lt 0 le 1 gt 2 ge 3);

            #[inline]
            #[track_caller]
            fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
                let order = $crate::profile::compare_as::<6, _>(*self, *other);
                (order != $crate::profile::UNORDERED).then(|| order.cmp(&0))
            }
        }

        impl<I: Word, const F: u32> Ord for $number<I, F> {
            #[inline]
            #[track_caller]
            fn cmp(&self, other: &Self) -> core::cmp::Ordering {
                $crate::profile::compare_as::<6, _>(*self, *other).cmp(&0)
            }
        }
    };
    (@relations $($name:ident $which:literal)*) => {$(
        #[inline]
        #[track_caller]
        fn $name(&self, other: &Self) -> bool {
            $crate::profile::compare_as::<$which, _>(*self, *other) != 0
        }
    )*};
    // The fraction bits have no part in the layout, so one format stands for all of its width.
    (@layout $number:ident: $($raw:ty)*) => {$(
        const _: () = assert!($crate::profile::has_shadowed_layout::<$number<$raw, 0>>(
            core::mem::offset_of!($number<$raw, 0>, __raw),
            core::mem::offset_of!($number<$raw, 0>, shadow),
        ));
    )*};
}
