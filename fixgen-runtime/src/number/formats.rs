//! An alias for every format, and `From` for the integers that it takes.

use crate::Fixed;
use crate::word::{Extended, Word};

macro_rules! formats {
    ($($raw:ident $sources:tt $($name:ident $frac:literal)*;)*) => {$($(
        #[doc = concat!("An `", stringify!($raw), "` with ", $frac, " fraction bits.")]
        pub type $name = Fixed<$raw, $frac>;
        formats!(@from $name $raw $frac $sources);
    )*)*};
    (@from $name:ident $raw:ident $frac:literal [$($source:ty)*]) => {$(
        impl From<$source> for $name {
            #[inline]
            fn from(whole: $source) -> Self {
                Self::from_raw(<$raw>::from(whole) << $frac)
            }
        }
    )*};
}

formats! {
    i8 [] Q1_7 7;
    i8 [bool] Q2_6 6 Q3_5 5 Q4_4 4 Q5_3 3 Q6_2 2 Q7_1 1;
    i8 [bool i8] Q8_0 0;
    i16 [] Q1_15 15;
    i16 [bool] Q2_14 14 Q3_13 13 Q4_12 12 Q5_11 11 Q6_10 10 Q7_9 9;
    i16 [bool i8] Q8_8 8;
    i16 [bool i8 u8] Q9_7 7 Q10_6 6 Q11_5 5 Q12_4 4 Q13_3 3 Q14_2 2 Q15_1 1;
    i16 [bool i8 u8 i16] Q16_0 0;
    i32 [] Q1_31 31;
    i32 [bool] Q2_30 30 Q3_29 29 Q4_28 28 Q5_27 27 Q6_26 26 Q7_25 25;
    i32 [bool i8] Q8_24 24;
    i32 [bool i8 u8] Q9_23 23 Q10_22 22 Q11_21 21 Q12_20 20 Q13_19 19 Q14_18 18 Q15_17 17;
    i32 [bool i8 u8 i16] Q16_16 16;
    i32 [bool i8 u8 i16 u16] Q17_15 15 Q18_14 14 Q19_13 13 Q20_12 12 Q21_11 11 Q22_10 10 Q23_9 9
        Q24_8 8 Q25_7 7 Q26_6 6 Q27_5 5 Q28_4 4 Q29_3 3 Q30_2 2 Q31_1 1;
    i32 [bool i8 u8 i16 u16 i32] Q32_0 0;
    i64 [] Q1_63 63;
    i64 [bool] Q2_62 62 Q3_61 61 Q4_60 60 Q5_59 59 Q6_58 58 Q7_57 57;
    i64 [bool i8] Q8_56 56;
    i64 [bool i8 u8] Q9_55 55 Q10_54 54 Q11_53 53 Q12_52 52 Q13_51 51 Q14_50 50 Q15_49 49;
    i64 [bool i8 u8 i16] Q16_48 48;
    i64 [bool i8 u8 i16 u16] Q17_47 47 Q18_46 46 Q19_45 45 Q20_44 44 Q21_43 43 Q22_42 42 Q23_41 41
        Q24_40 40 Q25_39 39 Q26_38 38 Q27_37 37 Q28_36 36 Q29_35 35 Q30_34 34 Q31_33 33;
    i64 [bool i8 u8 i16 u16 i32] Q32_32 32;
    i64 [bool i8 u8 i16 u16 i32 u32] Q33_31 31 Q34_30 30 Q35_29 29 Q36_28 28 Q37_27 27 Q38_26 26
        Q39_25 25 Q40_24 24 Q41_23 23 Q42_22 22 Q43_21 21 Q44_20 20 Q45_19 19 Q46_18 18 Q47_17 17
        Q48_16 16 Q49_15 15 Q50_14 14 Q51_13 13 Q52_12 12 Q53_11 11 Q54_10 10 Q55_9 9 Q56_8 8
        Q57_7 7 Q58_6 6 Q59_5 5 Q60_4 4 Q61_3 3 Q62_2 2 Q63_1 1;
    i64 [bool i8 u8 i16 u16 i32 u32 i64] Q64_0 0;
    i128 [bool i8 u8 i16 u16 i32 u32 i64] Q64_64 64;
}

macro_rules! extended_formats {
    ($($raw:ident $($name:ident $frac:literal)*;)*) => {$($(
        #[doc = concat!("An `", stringify!($raw), "` with ", $frac, " fraction bits, infinities and NaN.")]
        pub type $name = Fixed<$raw, $frac, Extended>;
    )*)*};
}

extended_formats! {
    i16 X1_15 15 X2_14 14 X3_13 13 X4_12 12 X5_11 11 X6_10 10 X7_9 9 X8_8 8 X9_7 7 X10_6 6 X11_5 5
        X12_4 4 X13_3 3 X14_2 2 X15_1 1 X16_0 0;
    i32 X1_31 31 X2_30 30 X3_29 29 X4_28 28 X5_27 27 X6_26 26 X7_25 25 X8_24 24 X9_23 23 X10_22 22
        X11_21 21 X12_20 20 X13_19 19 X14_18 18 X15_17 17 X16_16 16 X17_15 15 X18_14 14 X19_13 13
        X20_12 12 X21_11 11 X22_10 10 X23_9 9 X24_8 8 X25_7 7 X26_6 6 X27_5 5 X28_4 4 X29_3 3
        X30_2 2 X31_1 1 X32_0 0;
    i64 X1_63 63 X2_62 62 X3_61 61 X4_60 60 X5_59 59 X6_58 58 X7_57 57 X8_56 56 X9_55 55 X10_54 54
        X11_53 53 X12_52 52 X13_51 51 X14_50 50 X15_49 49 X16_48 48 X17_47 47 X18_46 46 X19_45 45
        X20_44 44 X21_43 43 X22_42 42 X23_41 41 X24_40 40 X25_39 39 X26_38 38 X27_37 37 X28_36 36
        X29_35 35 X30_34 34 X31_33 33 X32_32 32 X33_31 31 X34_30 30 X35_29 29 X36_28 28 X37_27 27
        X38_26 26 X39_25 25 X40_24 24 X41_23 23 X42_22 22 X43_21 21 X44_20 20 X45_19 19 X46_18 18
        X47_17 17 X48_16 16 X49_15 15 X50_14 14 X51_13 13 X52_12 12 X53_11 11 X54_10 10 X55_9 9
        X56_8 8 X57_7 7 X58_6 6 X59_5 5 X60_4 4 X61_3 3 X62_2 2 X63_1 1 X64_0 0;
    i128 X64_64 64;
}

macro_rules! extended_sources {
    ($($source:ty)*) => {$(
        /// As `f64` has it. A number that does not fit is an infinity.
        impl<I: Word, const FRAC: u32> From<$source> for Fixed<I, FRAC, Extended> {
            #[inline]
            #[track_caller]
            fn from(whole: $source) -> Self {
                Self::from_int(whole.into())
            }
        }
    )*};
}
extended_sources!(bool i8 u8 i16 u16 i32 u32);
