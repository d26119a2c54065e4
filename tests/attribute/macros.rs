//! Floats inside macro calls and macro definitions.

/// Defined where the attribute cannot see it.
macro_rules! record {
    ($($name:ident: $ty:ty => $value:expr);*) => { ($({ let $name: $ty = $value; $name },)*) };
}

macro_rules! token {
    ($one:tt) => {
        $one
    };
}

/// Its arguments are no expression, and it pastes them into one.
macro_rules! guarded {
    (when $($condition:tt)*) => { $($condition)* };
}

macro_rules! first_listed {
    ([$first:expr, $rest:tt]) => {
        $first
    };
}

macro_rules! doubled {
    ($($tokens:tt)*) => { $($tokens)* * 2 };
}

macro_rules! is_literal {
    ($value:literal) => {
        true
    };
    ($value:expr) => {
        false
    };
}

/// The attribute sees these fragments in their invisible brackets.
macro_rules! with_fragments {
    ($sum:expr, $negative:literal) => {
        same_as_floats! {
            #[test]
            fn a_fragment_stays_whole() {
                macro_rules! tripled { () => { $sum * 3 }; }
                macro_rules! own_literal { ($value:literal) => { true }; ($value:expr) => { false }; }
                macro_rules! own_token { ($value:tt) => { $value - 1 }; }
                assert_eq!([guarded!(when $sum * 2), doubled!($sum), token!($sum), tripled!()], [10, 10, 5, 15]);
                assert_eq!((is_literal!($negative), own_literal!($negative)), (true, true));
                assert_eq!((guarded!(when $negative.pow(2)), own_token!($negative)), (9, -4));
            }
        }
    };
}

mod fragments {
    with_fragments!(2 + 3, -3i32);
}

same_as_floats! {
    use std::cell::Cell;

    #[test]
    fn standard_macros() {
        let x = 1.5f32;
        let rows = vec![vec![x * 2.0; 2], vec![-x]];
        assert_eq!(format!("{:.2} 1.0 f32 {y}", rows[0][1] + 0.25, y = x / 2.0), "3.25 1.0 f32 0.75");
        assert!(matches!(rows[1][..], [y @ -2.0..=-1.0] if y * y > 2.0), "{}", x + 1.0);
        debug_assert_ne!(vec![x.sqrt() as u8], [0]);
        assert_eq!((stringify!(1.0 * f32), concat!(2.50, "")), ("1.0 * f32", "2.50"));
        thread_local!(static LEVEL: Cell<f32> = Cell::new([0.5f32, 1.0].iter().sum::<f32>() * 2.0));
        assert_eq!(LEVEL.get(), 3.0);
    }

    #[test]
    #[should_panic(expected = "assertion failed: x * 2.0 < 1.0")]
    fn a_failed_assertion_quotes_the_source() {
        let x = std::hint::black_box(1.5f32);
        assert!(x * 2.0 < 1.0);
    }

    #[test]
    fn a_shift_after_a_cast_to_a_fragment() {
        macro_rules! step { ($bits:ty) => { 1.0 / (1 as $bits << 3) as f32 } }
        assert_eq!(step!(u64), 0.125);
    }

    #[test]
    fn statements_as_arguments() {
        macro_rules! block { ($($s:stmt);* => $e:expr) => {{ $($s)* $e }} }
        macro_rules! passed_on { ($s:stmt, $e:expr) => { block!($s => $e) } }
        assert_eq!(block!(let x: f32 = 1.5; let mut y = x * 2.0; y += 1.0 => y * 0.5), 2.0);
        assert_eq!(passed_on!(let x = 1.5, x * x), 2.25);
    }

    #[test]
    fn a_macro_with_a_grammar_of_its_own() {
        assert_eq!(token!(2.0) * token!(0.25), 0.5);
        let pair = (0, (2.0f32, 1));
        let listed: f32 = first_listed!([pair.1.1 as f32 / 4.0, { "no": expression }]);
        assert_eq!(listed, 0.25);
        assert_eq!(record!(a: f32 => pair.1.0 * 1.5; b: Vec<f64> => vec![0.5]), (3.0, vec![0.5]));
    }

    macro_rules! square { ($x:expr) => { $x * $x }; }
    macro_rules! apply { ($a:tt $op:tt $b:literal) => { $a $op $b }; }
    macro_rules! sum {
        () => { 0.0 };
        ($first:expr $(, $rest:expr)*) => { square!($first * 1.0) + sum!($($rest),*) };
    }
    macro_rules! pair { ($t:ty) => { Option<($t, f32)> }; }
    macro_rules! unit { () => { 0.0..=1.0 }; }
    macro_rules! halve { ($place:expr) => { let old = $place; $place -= old / 2.0; }; }

    trait Turn { fn quarter() -> Self; fn from_count(n: u8) -> Self; }
    macro_rules! turn {
        ($($t:ident)*) => {$(
            impl Turn for $t {
                fn quarter() -> $t { (std::$t::consts::FRAC_PI_2 / std::$t::consts::TAU).min(<$t>::MAX) }
                fn from_count(n: u8) -> Self { n as $t }
            }
        )*};
    }
    turn!(f32);

    macro_rules! scaler { ($name:ident $by:literal) => { macro_rules! $name { ($x:expr) => { $x * $by }; } }; }
    scaler!(double 2.0);

    #[test]
    fn macros_defined_in_the_item() {
        const SIDE: f32 = 1.5;
        const AREA: f32 = square!(SIDE + 0.5);
        let (mut x, n): (f32, u8) = (3.0, 2);
        assert_eq!((AREA, square!(x - 1.0), square!(n + 1)), (4.0, 4.0, 9));
        assert_eq!(apply!(x / 2.0) + sum!(x + 1.0, 0.5), 17.75);
        assert_eq!(double!(square!(x)), 18.0);
        halve!(x);
        let both: pair!(f64) = Some((0.5, x));
        assert!(matches!(both, Some((unit!(), 1.5))));
        assert_eq!(f32::quarter() * f32::from_count(n), 0.5);
    }
}

#[fixgen::fixed(Q8_8, saturating)]
#[macro_use]
mod definitions {
    macro_rules! triple {
        ($x:expr) => {
            $x * 3.0
        };
    }

    #[fixed(wrapping)]
    pub fn wrapped(x: f32) -> f32 {
        triple!(x)
    }
}

#[test]
fn a_macro_follows_the_policy_of_its_call_or_else_of_its_definition() {
    let x = fixgen::Q8_8::from_int(100);
    assert_eq!(definitions::wrapped(x).to_int(), 44);
    assert_eq!(triple!(x), fixgen::Q8_8::MAX);
}
