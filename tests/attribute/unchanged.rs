//! Code that has nothing to do with floats means what it meant.

same_as_floats! {
    use std::borrow::Cow;
    use std::cell::RefCell;
    use std::num::Wrapping;

    #[test]
    fn integers_and_their_inference() {
        type Wide = u64;
        let (width, rows) = (3usize, [0u8; 12]);
        let index = |x, y| y * width + x;
        assert_eq!(rows[index(1usize, 2usize)], 0);
        let (a, b) = (200, 50);
        let sum: u8 = a + b;
        assert_eq!((sum, (a - b) / b, (a % b).pow(2)), (250, 3, 0));
        let (mut n, step) = (7, 2);
        n *= -step;
        assert_eq!((n.clamp(n - step, step), n.max(step), i64::abs(n)), (-14, 2, 14));
        assert_eq!((n.abs(), n.rem_euclid(step + 1), n.to_le_bytes()[0]), (14, 1, 242));
        assert_eq!((1..=4).sum::<u32>() + [2, 3].iter().product::<u32>(), 16);
        assert_eq!(Wrapping(a) + Wrapping(a), Wrapping(144));
        let big = 3_000_000_000 as Wide;
        assert_eq!(big, 3_000_000_000);
    }

    #[derive(Clone, Copy)]
    enum Kind { First = 2, Count = Kind::First as isize + OFFSET as isize }
    const OFFSET: u8 = 3;
    const HUGE: u128 = u128::MAX;
    const fn mix(a: i8, b: i8, kind: Kind) -> i8 { -a * b % (a - b) + kind as i8 }

    #[test]
    fn casts_and_constants() {
        type Callback = fn(i8, i8, Kind) -> i8;
        const ONE: u128 = HUGE / HUGE;
        const _: () = assert!(HUGE > ONE && mix(5, 2, Kind::First) == 1);
        let (kind, letter, flag, huge) = (Kind::Count, 'a', true, HUGE);
        let counts = [0u8; Kind::Count as usize];
        assert_eq!((kind as usize, letter as u32, flag as i8, huge as i16), (counts.len(), 97, 1, -1));
        let (pointer, callback) = (counts.as_ptr(), mix as Callback);
        let inferred: (u8, *const u8, *const i8, char) = (kind as _, pointer.addr() as _, pointer as _, b'a' as _);
        assert_eq!(inferred, (5, pointer, pointer.cast(), 'a'));
        assert_eq!(pointer as usize, pointer.addr());
        assert_eq!(callback(5, 2, kind), 4);
    }

    #[test]
    fn strings() {
        fn join(tail: &str) -> usize {
            let head = String::from("1.5");
            (Cow::from(&head) + tail).len()
        }
        let (mut text, other) = (String::from("f32 "), String::from("1.0"));
        text += &other;
        text = text + &other.repeat(2) + other.as_ref();
        assert_eq!((text.as_str(), join("x")), ("f32 1.01.01.01.0", 4));
        assert_eq!(other.clone().max(text.clone()), text);
    }

    #[derive(Debug, Default, PartialEq)]
    struct Journal { lines: Vec<String>, level: f32 }

    impl Journal {
        fn log(&mut self, line: impl Into<String>) -> &mut Self { self.lines.push(line.into()); self }
        fn abs(&self) -> &[String] { &self.lines }
        fn clamp(&mut self, low: f32, high: f32) { self.level = self.level.clamp(low, high); }
        fn round(self) -> Vec<String> { self.lines }
        fn sum(&self) -> usize { self.lines.len() }
        fn max(&mut self, other: &mut Self) { self.lines.append(&mut other.lines); }
        fn to_bits(&self) -> u8 { 1 }
        fn as_secs_f32(&self) -> f32 { self.level }
    }

    #[derive(Clone, Copy)]
    struct Tally(u8);
    impl Tally {
        fn sqrt(&mut self) { self.0 += 1; }
    }

    trait Lerp { fn lerp(self, to: Self, t: Self) -> Self; }
    impl Lerp for f32 {
        fn lerp(self, _: f32, t: f32) -> f32 { t }
    }

    trait Signed { fn signum(&self) -> i8; }
    impl Signed for str {
        fn signum(&self) -> i8 { 5 }
    }
    fn forward<T: Signed + ?Sized>(value: &&T) -> i8 { (**value).signum() }

    #[test]
    fn methods_named_like_a_floats() {
        let (mut journal, mut other, line) = (Journal::default(), Journal::default(), String::from("a"));
        journal.log(line).log("b");
        let borrowed = &mut other;
        journal.max(borrowed);
        borrowed.log(journal.abs()[0].clone());
        journal.clamp(1.5, 2.0);
        assert_eq!((journal.sum(), journal.to_bits(), journal.as_secs_f32()), (2, 1, 1.5));
        let split = |journal: Journal| (journal, 0);
        assert_eq!(split(journal).0.round(), ["a", "b"]);
        assert_eq!(other.round(), ["a"]);
        let mut tallies = [Tally(0)];
        tallies[0].sqrt();
        assert_eq!(tallies[0].0, 1);
        let x = 1.0f32;
        assert_eq!((x.lerp(3.0, 0.5), forward(&"")), (0.5, 5));
    }

    #[test]
    fn a_variable_hides_a_float_of_its_name() {
        macro_rules! tally { ($name:ident) => { let mut $name = Tally(0); }; }
        let (x, y): (f32, f32) = (1.0, 4.0);
        let z: f32 = x + y;
        let w = z * 2.0;
        assert_eq!(w, 10.0);
        for mut w in [Tally(0); 2] {
            w.sqrt();
            assert_eq!(w.0, 1);
        }
        tally!(z);
        z.sqrt();
        assert_eq!(z.0, 1);
    }

    #[test]
    fn order_of_evaluation() {
        let order = RefCell::new(Vec::new());
        let index = |tag| { order.borrow_mut().push(tag); 0 };
        let value = |tag| { order.borrow_mut().push(tag); 2.0f32 };
        let (mut floats, mut ints) = ([1.0f32], [1usize]);
        floats[index(2)] += value(0) * value(1);
        ints[index(4)] *= index(3);
        assert_eq!(floats[index(5)].clamp(value(6), value(7)), 2.0);
        assert_eq!(ints[index(8)].clamp(index(9), index(10)), 0);
        assert_eq!(order.take(), Vec::from_iter(0..=10));
    }

    #[test]
    fn leaving_from_inside_an_operand() {
        fn total(items: &[Option<f32>]) -> Option<f32> {
            let mut total = 0.0f32;
            for item in items {
                total += (*item)?.abs() * match total {
                    ..1.0 => 1.0,
                    ..4.0 => total.copysign(if total < 3.0 { continue } else { total }),
                    _ => return Some(-total),
                };
            }
            Some(total)
        }
        assert_eq!(total(&[Some(-2.0), Some(1.0)]), Some(2.0));
        assert_eq!(total(&[Some(3.0), Some(1.0), Some(1.0)]), Some(-6.0));
        assert_eq!(total(&[Some(1.0), None]), None);
    }

    #[test]
    fn futures_stay_send() {
        async fn half(x: f32) -> f32 { x / 2.0 }
        fn poll(future: impl Future<Output = f32> + Send) -> std::task::Poll<f32> {
            std::pin::pin!(future).poll(&mut std::task::Context::from_waker(std::task::Waker::noop()))
        }
        let x = 3.0f32;
        assert_eq!(poll(async { x * half(x).await + x.copysign(half(-x).await) }), 1.5.into());
    }
}
