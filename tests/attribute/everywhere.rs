//! Every place where a float can stand.

same_as_floats! {
    use std::collections::HashMap;
    use std::ops::{Add, AddAssign, Div, Mul, Neg};
    use std::time::Duration;

    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Vec2 { x: f32, y: f32 }

    impl Add for Vec2 {
        type Output = Self;
        fn add(self, other: Self) -> Self { Self { x: self.x + other.x, y: self.y + other.y } }
    }
    impl AddAssign for Vec2 {
        fn add_assign(&mut self, other: Self) { *self = *self + other; }
    }
    impl Mul<f32> for Vec2 {
        type Output = Self;
        fn mul(self, k: f32) -> Self { Self { x: self.x * k, y: self.y * k } }
    }
    impl Mul<Vec2> for f32 {
        type Output = Vec2;
        fn mul(self, v: Vec2) -> Vec2 { v * self }
    }
    impl Mul for Vec2 {
        type Output = f32;
        fn mul(self, other: Self) -> f32 { self.x * other.x + self.y * other.y }
    }
    impl Div<f32> for Vec2 {
        type Output = Self;
        fn div(self, k: f32) -> Self { self * k.recip() }
    }
    impl Neg for Vec2 {
        type Output = Self;
        fn neg(self) -> Self { -1.0 * self }
    }
    impl From<Vec2> for f32 {
        fn from(v: Vec2) -> f32 { v.x.hypot(v.y) }
    }

    #[test]
    fn operators_on_user_types() {
        let mut v = Vec2 { x: 1.5, y: 2.0 };
        v += Vec2 { x: 1.5, y: 2.0 };
        assert_eq!(-(2.0 * v + v) / 4.0, Vec2 { x: -2.25, y: -3.0 });
        assert_eq!((Vec2 { x: 1.0, y: 0.5 } * v) as u8, 5);
        assert_eq!(f32::from(v), 5.0);
        assert_eq!([v].map(f32::from), [5.0]);
    }

    #[test]
    fn literals() {
        let nested = (0, (1.5, 2u8), (3f32, 1_000.25f64));
        assert_eq!(nested.1.0 + nested.2.0, 4.5);
        assert_eq!(nested.2.1, 100_025e-2);
        assert_eq!(2. * 1E1, 20.0);
        assert_eq!((-2.5f32).abs(), 2.5);
        assert_eq!(-2.5f32.abs(), -2.5);
        let promoted: &'static [f32] = &[1.0, -0.5, 1.0 / 4.0];
        assert_eq!(promoted[2], 0.25);
    }

    #[test]
    fn generics_closures_and_iterators() {
        fn twice<T: Add<Output = T> + Copy>(x: T) -> T { x + x }
        let values: Vec<f32> = (1..=4).map(|n| n as f32 / 2.0).collect::<Vec<f32>>();
        assert_eq!(twice::<f32>(1.25), 2.5);
        assert_eq!(values.iter().sum::<f32>(), 5.0);
        assert_eq!(values.iter().copied().product::<f32>(), 1.5);
        let squares = values.iter().zip(&values).map(|(a, b)| a * b);
        let total: f32 = squares.sum();
        assert_eq!(total, 7.5);
        assert_eq!(values.iter().copied().fold(f32::NEG_INFINITY, f32::max), 2.0);
        assert_eq!(values.iter().copied().max_by(f32::total_cmp), Some(2.0));
        assert_eq!(values.iter().map(|x| -x).map(f32::abs).next(), Some(0.5));
        let functions: [fn(f32) -> f32; 3] = [f32::sqrt, f32::floor, <f32>::recip];
        assert_eq!(functions.map(|function| function(4.0)), [2.0, 4.0, 0.25]);
        let boxed: Box<dyn Fn(f32) -> f64> = Box::new(|x| f64::from(x) * 3.0);
        assert_eq!(boxed(0.5), 1.5);
        assert_eq!(" 2.5".trim().parse::<f32>(), Ok(2.5));
        assert_eq!(f32::mul_add(2.0, 3.0, f32::default()), 6.0);
    }

    #[test]
    fn methods_through_references() {
        let mut values = [-1.0f32, 0.5, 3.0];
        assert_eq!(values.iter().map(|x| x.max(0.0)).next(), Some(0.0));
        assert_eq!(values.iter().filter(|x| x.abs() > 0.75 && x.min(1.0) > 0.0).count(), 1);
        assert_eq!(values.iter().enumerate().map(|pair| pair.1.min(0.25)).nth(1), Some(0.25));
        assert_eq!(values.last().unwrap().clamp(0.0, 2.0), 2.0);
        values.iter_mut().for_each(|x| *x = x.clamp(0.0, 1.0));
        assert_eq!(values, [0.0, 0.5, 1.0]);
        let x = values[1];
        assert_eq!(x.clamp(Default::default(), 2u8.into()).powi("2".parse().unwrap()), 0.25);
        let horner = x.mul_add(x.mul_add(x.mul_add(x.mul_add(x.mul_add(x, 1.0), 1.0), 1.0), 1.0), 1.0);
        assert_eq!(horner, 1.953125);
    }

    #[test]
    fn compound_assignment() {
        struct Counter { x: f32 }
        impl Counter {
            fn next(&mut self) -> f32 { self.x += 1.0; self.x }
        }
        let mut v = Vec::from([1.0f32, 2.0]);
        v[0] += v[1] * 2.0;
        v[1] /= 4.0;
        v[0] %= v[1] + 2.5;
        assert_eq!(v, [2.0, 0.5]);
        let mut counter = Counter { x: 1.0 };
        counter.x += counter.next();
        assert_eq!(counter.x, 4.0);
        counter.x = counter.x.copysign(-counter.next());
        assert_eq!(counter.x, -4.0);
        let mut totals = HashMap::<u8, f32>::new();
        *totals.entry(1).or_default() -= &v[0];
        assert_eq!(totals[&1], -2.0);
        let cell = std::cell::RefCell::new(Vec2 { x: 1.0, y: 2.0 });
        let mut guard = cell.borrow_mut();
        guard.x *= guard.y;
        assert_eq!(guard.x, 2.0);
    }

    #[test]
    fn casts() {
        type Scalar = f32;
        type Count = u8;
        use f64 as Double;
        let (x, n) = (-2.75f32, 300);
        assert_eq!((x as i32, x as u8, (x * -100.0) as u8, (x * 100.0) as i8), (-2, 0, 255, -128));
        assert_eq!((x as i128, -x as u128, -x as usize), (-2, 2, 2));
        assert_eq!(n as f32 + 7usize as f32 + f32::from(2u8) + f32::from(true), 310.0);
        assert_eq!((x as f64, n as Scalar, (x * -100.0) as Count, n as Count), (-2.75, 300.0, 255, 44));
        assert_eq!((1e6 as u32, -1e6 as u32, 1e30 as i64, -2.9 as i8), (1_000_000, 0, i64::MAX, -2));
        assert_eq!(Scalar::sqrt(6.25).min(Scalar::MAX), 2.5);
        assert_eq!(Double::abs(n as Double), 300.0);
        let inferred: (f32, i8, u64, f64) = (n as _, x as _, n as _, x as _);
        assert_eq!(inferred, (300.0, -2, 300, -2.75));
        let index = |x| x as usize;
        assert_eq!(index(-x), 2);
    }

    const STEP: f32 = 1.0 / 64.0;
    const RATE: u32 = 4;
    const PERIOD: f32 = -(STEP * RATE as f32 - 1.0) / 2.0;
    static TABLE: [f32; (PERIOD * 8.0) as usize] = ramp();

    const fn ramp<const N: usize>() -> [f32; N] {
        let (mut table, mut i, mut x) = ([0.0; N], 0, PERIOD);
        while i < N {
            x *= -2.0;
            table[N - i - 1] = if x < 0.0 { x.abs() } else { x.max(2.0) + (i * i) as f32 };
            i += 1;
        }
        table
    }

    trait Shape {
        const SIDES: f32 = 3.0;
        const TWICE: f32 = Self::SIDES + Self::SIDES;
        fn side(&self) -> f32;
        fn perimeter(&self) -> f32 { Self::SIDES * self.side() }
    }
    impl Shape for f32 {
        const SIDES: f32 = 4.0;
        fn side(&self) -> f32 { self.max(1.0) }
    }

    #[test]
    fn constants_and_const_fns() {
        static LAZY: std::sync::LazyLock<Vec2> = std::sync::LazyLock::new(|| Vec2 { x: 1.0, y: 1.0 } * STEP);
        const _: () = assert!(STEP < PERIOD && PERIOD != 0.0);
        assert_eq!(TABLE, [3.75, 3.0, 0.9375]);
        assert_eq!((2.5.perimeter(), <f32 as Shape>::TWICE), (10.0, 8.0));
        assert_eq!(const { STEP * STEP }, LAZY.x * LAZY.y);
    }

    #[test]
    fn patterns() {
        const HIGH: f32 = 10.0;
        const HIGHER: f32 = 20.0;
        let describe = |x: f32| match x {
            f32::NEG_INFINITY => 0,
            0.0 | -1.5 => 1,
            ..0.0 => 2,
            small @ (0.0..1.0 | 2.0..=2.5) if small != 0.5 => 3,
            0.0..HIGH => 4,
            HIGH..=HIGHER => 5,
            20.0.. => 6,
            _ => 7,
        };
        let inputs = [f32::NEG_INFINITY, -1.5, -1.0, 0.25, 0.5, 1.0, 2.5, 10.0, 21.0];
        assert_eq!(inputs.map(describe), [0, 1, 2, 3, 4, 4, 3, 5, 6]);
        let Some((1.0..=2.0, 3)) = &Some((1.5f32, 3)) else { panic!() };
        assert!((0.0..1.0).contains(&STEP));
    }

    #[test]
    fn durations() {
        let long = Duration::from_secs_f32(2.5);
        assert_eq!(long, Duration::from_millis(2500));
        assert_eq!(long.as_secs_f32() * 2.0, 5.0);
        assert_eq!(long.mul_f64(0.5).div_f32(0.25), Duration::from_secs(5));
        assert_eq!(long.div_duration_f32(Duration::from_secs(10)), 0.25);
        assert_eq!([long].iter().map(Duration::as_secs_f64).sum::<f64>(), 2.5);
        assert!(std::time::Duration::try_from_secs_f64(-0.5).is_err());
    }

    #[test]
    fn attributes_on_expressions() {
        let values = [#[cfg(any())] 1e30, #[cfg(test)] 2.0];
        #[cfg(any())]
        let values = [f32::NAN];
        assert_eq!(values, [2.0f32]);
    }
}
