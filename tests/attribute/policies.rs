//! What each policy makes of a result that does not fit.

use std::hint::black_box;
use std::time::Duration;

use fixgen::{Error, ErrorKind, FixedExt, Q8_8, fixed};

use crate::panic_of;

const BIG: Q8_8 = Q8_8::from_int(100);

/// Each expression has the exact value 200, from `x` = 100.
macro_rules! overflows {
    ($($x:ident => $expr:expr;)*) => {$({
        #[fixed(Q8_8)]
        fn checked($x: f32) -> f32 { $expr }
        #[fixed(Q8_8, overflow = "saturating")]
        fn saturating($x: f32) -> f32 { $expr }
        #[fixed(Q8_8, wrapping)]
        fn wrapping($x: f32) -> f32 { $expr }
        #[fixed(Q8_8, fallible)]
        fn result($x: f32) -> Result<f32, Error> { Ok($expr) }
        #[fixed(Q8_8, fallible)]
        fn option($x: f32) -> Option<f32> { Some($expr) }

        let case = stringify!($expr);
        assert!(panic_of(|| checked(BIG)).0.contains("overflow in `"), "{case}");
        assert_eq!(saturating(BIG), Q8_8::MAX, "{case}");
        assert_eq!(wrapping(BIG), Q8_8::from_int(-56), "{case}");
        assert_eq!(result(BIG).map_err(|error| error.kind()), Err(ErrorKind::Overflow), "{case}");
        assert_eq!(option(BIG), None, "{case}");
        assert_eq!(option(Q8_8::ONE), Some(Q8_8::from_int(2)), "{case}");
    })*};
}

#[test]
fn every_form_follows_the_policy() {
    #[fixed(Q8_8)]
    type Outside = f32;
    overflows! {
        x => x + x;
        x => x - -x;
        x => [x].iter().next().map(|x| (x, x)).map_or(&x, |pair| pair.0) * 2.0;
        x => x / 0.5;
        x => x / black_box(0.5);
        x => { let mut y = [x]; y[0] += x; y[0] };
        x => { let mut y = x; y /= 0.5; y };
        x => x.mul_add(1.0, x);
        x => black_box(&x).mul_add(1.0, x);
        x => f32::mul_add(x, 1.0, x);
        x => libm::fmaf(x, 1.0, x);
        x => 0.0.lerp(x, 2.0);
        x => [x, x].iter().sum::<f32>();
        x => { let factors = [x, 2.0].into_iter(); factors.product() };
        x => (x as u8 * 2) as f32;
        x => (x as u8 * 2) as Outside;
        x => (x as u8 * 2) as _;
        x => f32::from(x as u8 * 2);
        x => (x.to_format::<fixgen::Q16_16>() + x.to_format::<fixgen::Q16_16>()) as f32;
        x => Duration::from_secs(x as u64 * 2).as_secs_f32();
        x => vec![x + x; 2].remove(0);
    }
}

#[test]
fn functions_and_constants_saturate() {
    #[fixed(Q8_8, saturating)]
    const fn twice(mut x: f32) -> f32 {
        x += x;
        -(-x - x).abs()
    }
    #[fixed(Q8_8, saturating)]
    fn edges(x: f32) -> [f32; 6] {
        [-f32::MIN, (-x).sqrt(), x.exp(), x / (x - x), x.clamp(2.0, 1.0), [-x].map(f32::ln)[0]]
    }
    assert_eq!(const { twice(BIG) }, -Q8_8::MAX);
    assert_eq!(edges(BIG), [Q8_8::MAX, Q8_8::ZERO, Q8_8::MAX, Q8_8::MAX, Q8_8::ONE, Q8_8::MIN]);
}

#[test]
#[fixed(Q8_8, saturating)]
fn self_may_name_the_float() {
    trait Root {
        fn root(self) -> Self;
    }
    impl Root for f32 {
        fn root(self) -> Self {
            Self::sqrt(self)
        }
    }
    assert_eq!((-1.0).root(), 0.0);
}

#[test]
fn a_panic_names_the_users_line() {
    #[fixed(Q8_8)]
    fn fail(case: u32, mut x: f32, n: u8) -> f32 {
        match case {
            0 => x * x,
            1 => 2.0 * x,
            2 => x * std::f32::consts::PI,
            3 => x / 0.5,
            4 => (n as u32 * 9) as f32,
            5 => (x as u8 as f32).exp(),
            6 => [-x].map(f32::sqrt)[0],
            7 => x.clamp(x, -x),
            8 => return (x += x, x).1,
            #[fixed(saturating)]
            _ => f32::from(n / (n - n)),
        }
    }
    let first = line!() - 13;
    for case in 0..10 {
        assert_eq!(panic_of(|| fail(case, BIG, 20)).1, first + case + case / 9, "case {case}");
    }
    assert!(panic_of(|| fail(0, BIG, 0)).0.contains("overflow in `mul` on Q8_8"));
}

#[fixed(Q8_8, fallible)]
mod fallible {
    use std::fmt::{self, Display};
    use std::num::ParseIntError;

    pub struct Tank(pub f32);
    pub struct HitResult(pub f32);
    type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

    impl Tank {
        pub fn fill(&mut self, amount: f32) -> Outcome<()> {
            self.0 += amount;
            Ok(())
        }
    }

    impl Display for Tank {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "{}", self.0 * 2.0)
        }
    }

    pub fn integers(text: &str, scale: i32) -> Result<i32, ParseIntError> {
        let mut total = text.parse::<i32>()? * scale;
        total += [total, -scale].iter().sum::<i32>().abs();
        Ok(total)
    }

    pub const fn square(x: f32) -> Option<f32> {
        Some((x * x).abs())
    }

    pub const fn negate(x: f32) -> Result<f32, fixgen::Error> {
        Ok(-x)
    }

    pub fn plain(x: f32) -> HitResult {
        HitResult(x * x)
    }

    pub fn in_a_closure(x: f32) -> Option<f32> {
        Some(x).map(|x| x * x)
    }
}

#[test]
fn fallible_returns_only_where_it_can() {
    use std::fmt::Write;

    let mut tank = fallible::Tank(BIG);
    assert!(tank.fill(BIG).unwrap_err().to_string().contains("overflow in `add`"));
    assert_eq!(tank.0, BIG);
    assert!(write!(String::new(), "{tank}").is_err());
    assert_eq!(fallible::integers("3", 2), Ok(10));
    assert_eq!(const { fallible::square(BIG) }, None);
    assert!(const { fallible::negate(Q8_8::MIN) }.is_err());
    assert!(panic_of(|| fallible::plain(BIG).0).0.contains("`mul`"));
    assert!(panic_of(|| fallible::in_a_closure(BIG)).0.contains("`mul`"));
}

#[test]
fn durations_round_once_and_saturate() {
    #[fixed(Q32_32, saturating)]
    fn convert(x: f32) -> (Duration, Duration, Duration, f32) {
        let nanos = Duration::from_nanos;
        (
            Duration::from_secs_f32(-x),
            nanos(5).mul_f32(x),
            Duration::MAX.div_f32(x),
            nanos(100).as_secs_f32(),
        )
    }
    // 100 ns is 429.4967 steps.
    let expected =
        (Duration::ZERO, Duration::from_nanos(2), Duration::MAX, fixgen::Q32_32::from_raw(429));
    assert_eq!(convert(fixgen::Q32_32::lit("0.5")), expected);
}

#[test]
fn an_infinite_duration_is_too_long() {
    #[fixed(Q8_8)]
    fn errors() -> [Result<Duration, std::time::TryFromFloatSecsError>; 2] {
        [f32::INFINITY, f32::NEG_INFINITY].map(Duration::try_from_secs_f32)
    }
    #[fixed(Q8_8)]
    fn forever() -> Duration {
        Duration::from_secs(1).mul_f32(f32::INFINITY)
    }
    assert_eq!(errors(), [f32::INFINITY, f32::NEG_INFINITY].map(Duration::try_from_secs_f32));
    assert!(panic_of(forever).0.contains("too long"));
}
