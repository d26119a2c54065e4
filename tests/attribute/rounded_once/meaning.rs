//! What is rounded once still means what the float code meant, for every type.

/// Runs tests in floats, and then under `fused` in several ways.
macro_rules! same_when_fused {
    ($($code:tt)*) => {
        mod floats { $($code)* }
        #[fixgen::fixed(Q16_16, fused)]
        mod checked { $($code)* }
        #[fixgen::fixed(crate::Real, saturating, fused)]
        mod saturating_behind_an_alias { $($code)* }
        #[fixgen::fixed(X32_32, fused)]
        mod extended { $($code)* }
    };
}

mod constants {
    use std::f32::consts::PI;

    same_as_floats! {
        use super::PI;
        use std::hint::black_box;

        #[test]
        fn only_the_result_has_to_fit() {
            let (n, x, y) = black_box((3u64 << 60, 3.0f32, 2000.0f32));
            assert_eq!(n as f32 / 4611686018427387904.0, 0.75);
            assert_eq!(f32::from(black_box(40_000u16)) / 17179869184.0 * 1024.0 * 1024.0, 625.0 / 256.0);
            assert!((y * 1e-12 * y * 1e9 - 4000.0).abs() < 0.001);
            assert!((6.674e-11 * y * y * y / (x * x) - 0.0593244).abs() < 0.0001);
            assert!((x / (1e12 * PI) * y * y * y - 0.0076394).abs() < 0.0001);
        }

        #[test]
        fn comparisons_are_exact() {
            let (zero, x) = black_box((0.0f32, 2.0f32));
            assert!(zero < 1e-12 && zero > -1e-12 && zero != 1e-12 && 1e-12 < x);
            assert!(x < 1e30 && -x > -1e30 && 1e30 >= x && 1e-13 < 1e-12);
        }

        #[test]
        fn references_and_places_are_scaled() {
            let mut values = black_box([4096.0f32, 8192.0]);
            let scaled: Vec<f32> = values.iter().map(|x| x * x / 8589934592.0).collect();
            assert_eq!(scaled, [0.001953125, 0.0078125]);
            let mut next = 0..2;
            values[next.next().unwrap()] *= values[next.next().unwrap()] / 8589934592.0;
            assert_eq!(values, [4096.0, 0.00390625]);
        }

        #[test]
        fn constants_are_scaled() {
            const fn unit(n: u64) -> f32 {
                n as f32 / 1099511627776.0
            }
            const HALF: f32 = unit(1 << 39);
            const IS_SMALL: bool = HALF < 1e20;
            assert_eq!((HALF, IS_SMALL), (0.5, true));
        }
    }
}

same_when_fused! {
    use std::cell::RefCell;
    use std::hint::black_box;
    use std::ops::{Add, AddAssign, Mul};

    thread_local!(static LOG: RefCell<String> = const { RefCell::new(String::new()) });

    fn logged<T>(letter: char, value: T) -> T {
        LOG.with_borrow_mut(|log| log.push(letter));
        value
    }

    #[derive(Clone, Debug, PartialEq)]
    struct Vector(f32, f32);

    impl Vector {
        fn sqrt(&self) -> &'static str {
            "its own"
        }

        fn map(&self, function: fn(f32) -> f32) -> Self {
            Self(function(self.0), function(self.1))
        }

        fn sum(self) -> (f32, bool) {
            (self.0 + self.1, true)
        }
    }

    impl Mul<f32> for Vector {
        type Output = Self;

        fn mul(self, k: f32) -> Self {
            logged('*', Self(self.0 * k, self.1 * k))
        }
    }

    impl Mul for &Vector {
        type Output = f32;

        fn mul(self, other: Self) -> f32 {
            logged('.', self.0 * other.0 + self.1 * other.1)
        }
    }

    impl Add for Vector {
        type Output = Self;

        fn add(self, other: Self) -> Self {
            logged('+', Self(self.0 + other.0, self.1 + other.1))
        }
    }

    impl Add<Vector> for f32 {
        type Output = Vector;

        fn add(self, other: Vector) -> Vector {
            Vector(self + other.0, self + other.1)
        }
    }

    impl AddAssign<f32> for Vector {
        fn add_assign(&mut self, k: f32) {
            *self = k + self.clone();
        }
    }

    impl PartialEq<f32> for Vector {
        fn eq(&self, k: &f32) -> bool {
            self.0 == *k
        }
    }

    struct Pair<T>(T, T);

    impl<T: Copy> Pair<T> {
        fn map<U>(&mut self, function: impl Fn(T) -> U + Send + 'static) -> Pair<U> {
            Pair(function(self.0), function(self.1))
        }

        fn sum(&self) -> T {
            self.1
        }
    }

    #[test]
    fn nothing_overflows_on_the_way() {
        let (x, y) = black_box((30_000.0f32, 16_000.0f32));
        assert_eq!([x * y / 24_000.0, x * y - y * x], [20_000.0, 0.0]);
        assert_eq!([(x * y - 5000.0 * y).sqrt(), f32::sqrt(y * y)], [20_000.0, y]);
        assert!(x * x + y * y > y * x && x * x < 1e10);
    }

    #[test]
    fn integers_stay_integers() {
        let (i, j, small) = black_box((7, 2, 5u8));
        let mut total = i * j / (j * j) + i * i;
        total -= i * j;
        assert_eq!((total, -(i * j) + j, i * j > i + j), (38, -12, true));
        assert_eq!([small; 3].iter().map(|n| n * n).sum::<u8>(), 75);
        assert_eq!((1..4).map(|n| n * n).sum::<usize>(), 14);
        const fn area(a: u32, b: u32) -> (u32, bool) {
            (a * b + b * b, a * a > b * b)
        }
        assert_eq!(area(3, 2), (10, true));
    }

    #[test]
    fn an_integer_overflows_before_the_next_operand_runs() {
        let large = black_box(200u8);
        let outcome = std::panic::catch_unwind(|| large * large + logged('a', large) * large);
        assert_eq!(LOG.take(), if outcome.is_err() { "" } else { "a" });
    }

    #[test]
    fn own_operators_run_in_their_order() {
        let (v, k) = (Vector(1.0, 2.0), black_box(3.0f32));
        let sum = logged('a', v.clone()) * logged('b', k) + logged('c', v.clone()) * logged('d', k * k - k);
        assert_eq!((sum, LOG.take()), (Vector(9.0, 18.0), "ab*cd*+".into()));
        assert_eq!((&v * &v + logged('a', k) * k, LOG.take()), (14.0, ".a".into()));
        assert_eq!(k * k + k * 0.5 + v.clone(), Vector(11.5, 12.5));
        assert_eq!((v.clone() * k + v.clone() * k).sqrt(), "its own");
        assert_eq!((&v * &v - k * k + 8.0).sqrt(), 2.0);
        assert!(v == k * k - 8.0);
        let mut moved = v;
        moved += k * k;
        assert_eq!(moved, Vector(10.0, 11.0));
    }

    #[test]
    fn an_assignment_takes_its_value_first() {
        let mut values = black_box([1.0f32, 2.0]);
        values[logged('p', 0)] += logged('v', values[1]) * values[1];
        assert_eq!((values, LOG.take()), ([5.0, 2.0], "vp".into()));
    }

    #[test]
    fn a_map_of_the_users_stays_theirs() {
        let (v, mut pair) = (Vector(1.0, 2.0), Pair(3.0f32, 4.0));
        assert_eq!(v.map(|x| x * x).sum(), (5.0, true));
        assert_eq!(pair.map(|x| x * x).sum().sqrt(), 4.0);
        assert_eq!(Pair(2, 3).map(|n| n * n).sum(), 9);
    }

    #[test]
    fn an_iterator_sums_its_products() {
        let (values, mut calls) = (black_box([300.0f32, -300.0, 2.0]), 0);
        let items = values.iter();
        let total = items.map(|x| -> f32 {
            calls += 1;
            let size = x.abs();
            x * size
        }).sum::<f32>().sqrt();
        assert_eq!((total, calls), (2.0, 3));
        let rows = [[1.0f32, 2.0], [3.0, 4.0]];
        let nested: f32 = rows.iter().map(|row| 0.5 * row.iter().map(|x| x * x).sum::<f32>()).sum();
        assert_eq!(nested, 15.0);
        let early: f32 = rows[0].iter().map(|&x| { if x > 1.0 { return x; } x * x }).sum();
        assert_eq!(early, 3.0);
    }
}
