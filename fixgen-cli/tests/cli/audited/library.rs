//! Each line that the audit must report ends in a comment with the kinds of its findings.
#![allow(dead_code, unused)]

use fixgen::{Q16_16, fixed};

#[derive(Debug, PartialEq)]
pub struct Forgotten {
    pub x: f32, // float
    pub v: f32, // float
}

type Narrow = fixgen::Q16_16;
type Wide = fixgen::Q32_32;
type Extended = fixgen::X64_64;

unsafe extern "C" {
    safe fn tgamma(x: f64) -> f64;
    safe fn abs(x: i32) -> i32;
}

macro_rules! plain_square {
    ($x:expr) => {
        $x * $x // float
    };
}

#[fixed(Q16_16)]
pub mod operations {
    use super::{Forgotten, Narrow};

    pub fn arithmetic(b: &mut Forgotten) -> bool {
        b.x += b.v; // float
        b.x = -b.v; // float
        b.x = b.x % b.v; // float
        b.x = b.v.tanh(); // float
        b.x = b.v.abs(); // float
        b.x = [b.x, b.v].iter().sum(); // float
        b.x = fixgen::rsqrt::fast_f32(b.v); // float
        b.x = plain_square!(b.v) + b.v; // float
        b.x < b.v // float
    }

    #[fixed(saturating)]
    pub fn under_a_policy(b: &mut Forgotten, x: f32) -> f32 {
        b.x *= b.v; // float
        b.x = b.x / b.v; // float
        b.x = b.v.sqrt(); // float
        b.x = [b.x, b.v].iter().product(); // float
        [x, -x * x].iter().sum::<f32>().sin().max(x) / 3.0
    }

    #[fixed(fallible)]
    pub fn when_fallible(b: &mut Forgotten, x: f32) -> Option<f32> {
        b.x = b.x - b.v; // float
        Some(x.sqrt() * x)
    }

    #[inline]
    fn never_called(b: &Forgotten) -> i32 {
        b.x as i32 // float
    }

    pub async fn later(b: &Forgotten) -> bool {
        b.x.is_nan() // float
    }

    pub fn in_macros(b: &Forgotten) {
        let drawn = float!(b.x * 2.0);
        assert_eq!(b.x, b.v); // float
        float!(assert_eq!(b.x, b.v));
        assert!(b.x > drawn); // float
    }

    #[derive(PartialEq)]
    pub struct Derived {
        sound: f32,
        forgotten: Forgotten,
        #[fixed(skip)]
        drawn: f32,
    }

    pub fn moves_and_prints(a: &mut Forgotten, b: &mut Forgotten) -> String {
        std::mem::swap(&mut a.x, &mut b.v);
        format!("{a:?} {:.2}", b.x)
    }

    pub fn on_purpose(b: &mut Forgotten, x: f32) -> f32 {
        b.x = x.to_f32();
        b.x = float!(b.v * 2.0);
        b.v = float!(-b.x);
        b.x = float!((3 as f32));
        let größe = float!(b.x.sin() * 2.0); b.v = größe;
        let _ = "größe größe"; b.x = float!(b.x) * b.v; // float
        b.x = fixgen::float!(b.x) * b.v; // float
        b.x = x.to_f32() * x.to_f32(); // float
        #[fixed(skip)]
        let twice = b.x * 2.0;
        b.v = drawing(x);
        Narrow::from_f32(twice.cos() + super::only_for_drawing(b.v))
    }

    #[fixed(skip)]
    fn drawing(x: Narrow) -> f32 {
        #[fixed(Q16_16)]
        fn converted_again(b: &Forgotten) -> bool {
            b.x == b.v // float
        }
        super::only_for_drawing(x.to_f32()).exp()
    }

    pub fn slices(x: &[f32], real: &mut [super::Real], out: &mut [f32]) {
        fixgen::slice::sqrt(x, out);
        fixgen::slice::div(x, x, out);
        fixgen::slice::to_f32(x, real);
        fixgen::slice::from_f32(real, out);
    }

    pub fn presumed_constant(x: f32) -> f32 {
        use crate::PI;
        x * (2.0 * PI)
    }

    pub fn generic<T>(b: &Forgotten, _: T) -> bool { // uncompiled
        b.x < b.v
    }

    pub fn generic_and_called<T>(b: &Forgotten, _: T) -> bool {
        b.x < b.v // float
    }

    #[cfg(feature = "off")]
    fn configured_out() -> f32 {
        1e-4
    }

    #[test]
    fn only_in_tests() {
        assert!(Forgotten { x: float!(1.0), v: float!(2.0) }.x.is_finite()); // float in tests
    }
}

pub type Real = f32;
pub use std::f32::consts::PI;

fn only_for_drawing(x: f32) -> f32 {
    x.powf(2.2)
}

mod helpers {
    use std::time::Duration;

    pub fn outer(n: i32) -> i32 {
        (0..n).map(inner).sum()
    }

    #[inline(always)]
    fn inner(n: i32) -> i32 {
        (f64::from(n).cos() * 9.0) as i32 // float
    }

    pub fn precompiled(text: &str, time: Duration) -> (f64, f32, f64) {
        let parsed = text.parse().unwrap(); // float
        let seconds = time.as_secs_f32(); // float
        (parsed, seconds, super::tgamma(parsed)) // float
    }

    pub fn bits(x: f32) -> u32 {
        x.to_bits() // bit-cast
    }

    pub fn by_profile(x: f32) -> f32 {
        if cfg!(debug_assertions) {
            x + 1.0 // float in debug
        } else {
            x - 1.0 // float in release
        }
    }

    #[fixgen::fixed(skip)]
    pub fn skipped(x: f32) -> f32 {
        x * x
    }

    pub fn partly_on_purpose(x: f32) -> f32 {
        let drawn = fixgen::float!(x.sin() * 2.0);
        drawn + x // float
    }

    pub struct Decays(pub f32);

    impl Drop for Decays {
        fn drop(&mut self) {
            self.0 *= 0.5; // float
        }
    }

    pub async fn awaited(x: f32) -> f32 {
        x * x // float
    }

    pub fn called_back(n: u16) -> u16 {
        (n as f32).ln() as u16 // float
    }

    pub fn visitor(n: i64) -> i64 {
        (n as f32) as i64 // float
    }

    fn in_table(n: u8) -> u8 {
        (n as f32).sqrt() as u8 // float
    }

    pub static TABLE: [fn(u8) -> u8; 1] = [in_table];
}

#[fixed(Q16_16)]
pub mod calls {
    use serde::Deserializer;
    use vectors::Vector;

    use super::{Forgotten, Narrow, helpers};

    pub async fn to_helpers(b: &Forgotten) {
        helpers::outer(3);
        helpers::precompiled("1", std::time::Duration::ZERO);
        helpers::bits(helpers::by_profile(b.x));
        helpers::partly_on_purpose(helpers::skipped(b.x));
        let _dropped = helpers::Decays(b.x);
        helpers::awaited(b.x).await;
        helpers::TABLE[0](1);
        super::abs(-1); // unfollowed
    }

    pub fn to_a_dependency(v: Vector, b: &Forgotten, x: f32) {
        v.swapped();
        v.length(); // float
        vectors::halve(x);
        vectors::halve(float!(b.x as f64)); // float
        vectors::apply(helpers::called_back);
        vectors::ported::used(v);
        serde::Text(1).number(helpers::visitor);
    }

    pub fn by_type() {
        vectors::by_type::<f32>(1);
        vectors::by_type::<super::Real>(1); // float
        vectors::by_type::<std::ffi::c_double>(1); // float
        vectors::by_changed_id::<f32>(1); // float
        vectors::by_size::<f32>(1);
        vectors::by_size::<u64>(1); // float
    }

    pub trait Force {
        fn push(&self, n: i32) -> i32;
        fn draw(&self, n: i32) -> i32;
        fn by_path(&self) -> u8;
    }

    pub trait Unimplemented {
        fn get(&self, n: i32) -> i32;
    }

    pub fn indirectly(
        force: Box<dyn Force>,
        closure: Box<dyn Fn(&u8) -> i8>,
        pointer: fn(i16) -> i16,
        missing: &dyn Unimplemented,
    ) {
        force.push(1);
        Some(&*force).map(Force::by_path);
        closure(&1);
        pointer(1);
        missing.get(1); // unfollowed
    }
}

#[fixed(Q16_16)]
pub mod constants {
    pub const HIGH: f32 = 1e-4; // constant
    pub const CLOSE: f32 = 0.001;
    pub const FOLDED: f32 = 1.0 / 3000.0 / 3.0; // constant

    #[fixed(crate::Narrow)]
    pub fn behind_an_alias(x: f32) -> f32 {
        x * 0.5 + 2e-4 * 0.5 // constant
    }

    #[fixed(crate::Wide)]
    pub const HELD_WELL: f32 = 1e-4;
}

#[fixed(crate::Extended)]
pub mod extended {
    pub const FAR: f64 = 1e300; // constant
    pub const NEAR: f64 = -1e-30; // constant
    pub const SMALL: f64 = 1e-9;
    pub const SQUARE: f64 = SMALL * SMALL;
    pub const CUBE: f64 = SMALL * SQUARE; // constant

    pub fn scaled(x: f64, any: &[f64]) -> bool {
        let exact = x * 1e-30 / 1e-25;
        let unseen = any[0] * 1e-30; // constant
        exact + unseen < 1e30
    }

    #[fixed(Q1_15, fused)]
    pub fn sample(adc: &[u16], x: f32) -> f32 {
        adc[0] as f32 / 4096.0 + (x * x + x * 0.5).sqrt() * 1e-9
    }

    #[fixed(X32_32)]
    pub fn key(x: f32) -> u32 {
        let fallback = f32::from_bits(x.to_bits() >> 1).min(1e10); // constant
        if x.is_nan() { fallback as u32 } else { x.sin().to_bits() }
    }

    pub trait Alike { fn half() -> Self; }
    impl Alike for f32 { fn half() -> f32 { 0.5f32 } }
    impl Alike for f64 { fn half() -> f64 { 0.5f64 } }

    pub trait Unlike { const DIGITS: u32; }
    impl Unlike for f32 { const DIGITS: u32 = 6; } // collision
    impl Unlike for f64 { const DIGITS: u32 = 15; }
}

#[fixed(Q16_16)]
#[macro_use]
mod own_macros {
    macro_rules! difference {
        ($b:expr) => {
            $b.x - $b.v // float
        };
    }

    macro_rules! only_drawn {
        ($b:expr) => {
            $b.x + $b.v
        };
    }

    pub fn calls(b: &mut super::Forgotten) {
        let found = difference!(b);
        b.x = float!(difference!(b));
        b.v = float!(only_drawn!(b));
        b.x = found;
    }
}

macro_rules! annotate {
    ($name:ident $body:block, $($item:tt)*) => {
        #[fixed(Q16_16)]
        fn $name() $body
        #[fixed(Q16_16)]
        $($item)*
    };
}

pub fn between_macro_and_call(x: f32) -> f32 {
    x * 3.0
}

static BODY: Forgotten = Forgotten { x: 1.0, v: 2.0 };

annotate! {
    from_block {
        std::hint::black_box(BODY.x * BODY.v); // float
    },
    fn from_tokens() {
        std::hint::black_box(BODY.x / BODY.v); // float
    }
}

vectors::annotated_getter!(from_another_crate, Forgotten);
