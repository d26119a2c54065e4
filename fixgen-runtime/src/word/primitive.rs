//! Integers and fixed-point numbers in a generic `const fn`, where no trait method can be called.

use core::mem::transmute_copy;

use fixgen_definitions::Format;

/// An integer, a `bool`, a `char` or a fixed-point number.
///
/// # Safety
///
/// The type must start with the integer that `SIZE` and `SIGNED` describe. Only a fixed-point number
/// may have a `FORMAT`, and only it has anything after the integer: its shadow, when profiled.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot enter fixed point unnoticed; convert a real float with `from_f32` or `from_f64`",
    label = "neither an integer nor a fixed-point number"
)]
pub unsafe trait Primitive: Copy {
    /// Whether that integer is signed.
    const SIGNED: bool;
    /// Its bytes.
    const SIZE: usize = size_of::<Self>();
    /// The format of a fixed-point number.
    const FORMAT: Option<Format> = None;
}

macro_rules! primitives {
    ($signed:literal: $($type:ty)*) => {$(
        // SAFETY: it is an integer, or a `bool` or `char`, which are laid out as `u8` and `u32`.
        #[diagnostic::do_not_recommend]
        unsafe impl Primitive for $type {
            const SIGNED: bool = $signed;
        }
    )*};
}
primitives!(true: i8 i16 i32 i64 i128 isize);
primitives!(false: u8 u16 u32 u64 u128 usize bool char);

/// Evaluates `$body` with `$int` naming the integer that has the layout of `$type`.
macro_rules! with_integer {
    ($type:ident as $int:ident => $body:expr) => {
        with_integer!($type $int $body; 1 i8 u8, 2 i16 u16, 4 i32 u32, 8 i64 u64, _ i128 u128)
    };
    ($type:ident $int:ident $body:expr; $($size:tt $signed:ident $unsigned:ident),*) => {
        match const { $type::SIZE } {$(
            $size => if $type::SIGNED {
                type $int = $signed;
                $body
            } else {
                type $int = $unsigned;
                $body
            },
        )*}
    };
}
pub(crate) use with_integer;

/// The integer behind `value`, as `as i128` gives it.
#[inline]
pub(crate) const fn bits<T: Primitive>(value: T) -> i128 {
    // SAFETY: `T` starts with an `Int`, which takes any bits.
    with_integer!(T as Int => unsafe { transmute_copy::<T, Int>(&value) as i128 })
}

/// A fixed-point `number`, with the low bits of `raw` for its integer.
pub(crate) const fn with_bits<T: Primitive>(mut number: T, raw: i128) -> T {
    assert!(T::FORMAT.is_some());
    // SAFETY: a fixed-point number starts with an `Int`, which takes any bits.
    with_integer!(T as Int => unsafe { (&raw mut number).cast::<Int>().write(raw as Int) });
    number
}

/// Whether `value` is the NaN of an extended format.
#[inline(always)]
pub(crate) const fn is_nan<T: Primitive>(value: T) -> bool {
    matches!(T::FORMAT, Some(format) if format.is_extended && bits(value) == !format.max_raw())
}

/// −1, 0 or 1 as `a` is below, equal to or above `b`, for comparisons in a constant. If either is
/// NaN, it is `unordered`.
#[inline]
pub const fn compare<T: Primitive>(a: T, b: T, unordered: i8) -> i8 {
    if const { matches!(T::FORMAT, Some(Format { is_extended: true, .. })) }
        && (is_nan(a) || is_nan(b))
    {
        return unordered;
    }
    // Flipping the top bit puts the upper half of `u128` above the lower.
    let flip = if T::SIGNED { 0 } else { i128::MIN };
    let (a, b) = (bits(a) ^ flip, bits(b) ^ flip);
    (a > b) as i8 - (a < b) as i8
}
