//! The arguments other than the policy.

use fixgen::{Q8_8, Q16_16, Q32_32, fixed, float};

type Local = Q8_8;

#[fixed(Local, saturating)]
mod nested {
    use fixgen::fixed;

    pub struct Sample {
        pub level: f32,
        #[fixed(Q32_32)]
        pub total: f64,
        #[fixed(skip)]
        pub opacity: f32,
    }

    impl Sample {
        #[fixed(Q32_32)]
        pub fn add(&mut self) {
            self.total += self.level as f64 * 1e7;
        }

        #[fixgen::fixed(skip)]
        pub fn fade(&mut self) {
            self.opacity = (self.level.to_f32() * 1e-9).max(f32::NAN);
        }
    }

    pub mod inner {
        pub fn squares(x: f32) -> [f32; 2] {
            #[fixed(wrapping)]
            let wrapped = x * x;
            #[fixed(skip)]
            assert!(x.to_f32() * 1e30 > 1e6);
            [x * x, wrapped]
        }
    }
}

#[test]
fn an_inner_attribute_overrides_what_it_gives_and_inherits_the_rest() {
    let mut sample =
        nested::Sample { level: Q8_8::from_int(125), total: Q32_32::ZERO, opacity: 0.0 };
    sample.add();
    assert_eq!(sample.total.to_int(), 1_250_000_000);
    sample.add();
    sample.fade();
    assert_eq!((sample.total, sample.opacity), (Q32_32::MAX, 125.0 * 1e-9));
    assert_eq!(nested::inner::squares(Q8_8::from_int(17)), [Q8_8::MAX, Q8_8::from_int(33)]);
}

#[test]
#[fixed(Q16_16)]
fn real_floats_stay_where_they_are_asked_for() {
    let x = f32::from_f64(1e10 / 4e9_f64.abs()) + Q16_16::saturating_from_f32(f32::NAN);
    assert_eq!(x, 2.5);
    {
        #[fixed(skip)]
        let x = x.to_f32() * 1e6;
        assert_eq!((x as u32, x.to_bits() >> 31), (2_500_000, 0));
    }
    assert_eq!(float!(x.to_f64() * 1e20).to_bits(), fixgen::float!(2.5e20f64.to_bits()));
}

#[test]
fn it_goes_on_the_items_of_traits_and_impls() {
    trait Scale {
        #[fixed(Q16_16)]
        const BY: f32;
        #[fixed(Q16_16)]
        fn scale(&self, x: f32) -> f32;
    }
    impl Scale for () {
        #[fixed(Q16_16)]
        const BY: f32 = 1.5;
        #[fixed(Q16_16)]
        fn scale(&self, x: f32) -> f32 {
            x * Self::BY
        }
    }
    assert_eq!(().scale(Q16_16::ONE).to_raw(), 98_304);
}

mod engine {
    pub use ::fixgen as numbers;
}

#[test]
fn the_crate_may_be_elsewhere() {
    #[fixed(Q16_16, saturating, crate = self::engine::numbers)]
    const DOUBLE: f32 = f32::MAX * 2.0;
    assert_eq!(DOUBLE, Q16_16::MAX);
}

#[test]
fn truncation_gives_the_bits_of_the_c_idiom() {
    #[fixed(Q16_16, rounding = truncate)]
    fn results(a: f32, b: f32) -> [f32; 4] {
        [a * b, a / b, a / 3.0, [a, b].iter().product()]
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let (a, b) = (random.i64(-1 << 22..1 << 22), random.i64(1 << 10..1 << 22));
        let found = results(Q16_16::from_raw(a as i32), Q16_16::from_raw(b as i32));
        assert_eq!(
            found.map(|x| i64::from(x.to_raw())),
            [(a * b) >> 16, (a << 16) / b, a / 3, (a * b) >> 16]
        );
    }
}

/// Tables so coarse that their use shows: straight lines between right angles, and one rotation.
mod whole_turn {
    pub const FRAC_BITS: u32 = 16;
    pub const SIN: [i32; 4] = [0, 65536, 0, -65536];
}
mod quarter_turn {
    pub const FRAC_BITS: u32 = 16;
    pub const SIN_QUARTER: [i32; 2] = [0, 65536];
    pub const ATAN: [i32; 2] = [0, 51472];
    pub const CORDIC_ANGLES: [i32; 1] = [51472];
    pub const CORDIC_GAIN: i32 = 46341;
}

#[fixed(Q16_16, tables = quarter_turn)]
mod coarse {
    use fixgen::FixedExt;

    pub fn lines(turns: f32) -> [f32; 3] {
        [turns.sin_turns(), whole(turns), f32::atan(turns)]
    }

    #[fixed(tables = crate::arguments::whole_turn)]
    fn whole(turns: f32) -> f32 {
        turns.cos_turns()
    }

    #[fixed(trig = cordic)]
    pub fn rotated(x: f32) -> f32 {
        libm::sinf(x)
    }

    #[fixed(trig = exact)]
    pub fn exact(x: f32) -> f32 {
        x.sin()
    }
}

#[test]
fn the_users_tables_are_read() {
    let eighth = Q16_16::lit("0.125");
    assert_eq!(coarse::lines(eighth).map(Q16_16::to_raw), [32768, 32768, 51472 / 8]);
    assert_eq!(coarse::rotated(eighth).to_raw(), 46341);
    assert_eq!(coarse::exact(eighth), Q16_16::from_f64(0.125f64.sin()));
}

#[test]
fn the_built_in_approximations_are_near_but_not_exact() {
    macro_rules! check {
        ($($kind:ident)*) => {$({
            #[fixed(Q32_32, trig = $kind)]
            fn all(x: f32) -> [f32; 6] {
                [x.sin(), x.cos(), x.sin_cos().0, x.atan(), x.atan2(2.0), [x].map(f32::sin)[0]]
            }
            let mut differs = [false; 6];
            for step in -200..200 {
                let x = f64::from(step) / 64.0;
                let exact = [x.sin(), x.cos(), x.sin(), x.atan(), x.atan2(2.0), x.sin()];
                for (index, found) in all(Q32_32::from_f64(x)).into_iter().enumerate() {
                    assert!((found.to_f64() - exact[index]).abs() < 1e-6);
                    differs[index] |= found != Q32_32::from_f64(exact[index]);
                }
            }
            assert_eq!(differs, [true; 6]);
        })*};
    }
    check!(lut cordic);
}
