//! Integer division and shifts that round to nearest, ties to even.
//!
//! Formats of up to 32 bits compute in [`narrow`], 64-bit ones in [`wide`]. In either, the product
//! of a raw value and a difference of two fits, with room for half a step. On 32-bit cores, the
//! products and quotients of formats of up to 16 bits take [`short`].

macro_rules! rounding {
    ($module:ident: $signed:ident, $unsigned:ident) => {
        pub(crate) mod $module {
            /// `addend + value / 2^shift`, rounded.
            #[inline(always)]
            pub(crate) const fn shift_add(value: $signed, shift: u32, addend: $signed) -> $signed {
                if shift == 0 {
                    return value + addend;
                }
                // Just under a half carries from above a tie; an odd floor adds the rest.
                let floor_is_odd = ((value >> shift) ^ addend) & 1;
                ((value + ((1 << (shift - 1)) - 1) + floor_is_odd) >> shift) + addend
            }

            /// `value / 2^shift`, rounded.
            #[inline(always)]
            pub(crate) const fn shift(value: $signed, shift: u32) -> $signed {
                shift_add(value, shift, 0)
            }

            /// `dividend / divisor`, rounded, for a divisor that is not zero.
            #[inline(always)]
            pub(crate) const fn divide(dividend: $unsigned, divisor: $unsigned) -> $unsigned {
                let (floor, remainder) = (dividend / divisor, dividend % divisor);
                floor + (2 * remainder + (floor & 1) > divisor) as $unsigned
            }

            /// `magnitude` with a sign.
            #[inline(always)]
            pub(crate) const fn signed(magnitude: $unsigned, negative: bool) -> $signed {
                let flip = -(negative as $signed);
                (magnitude as $signed ^ flip).wrapping_sub(flip)
            }
        }
    };
}

rounding!(short: i32, u32);
rounding!(narrow: i64, u64);
rounding!(wide: i128, u128);
