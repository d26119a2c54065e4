//! What is evaluated first, what is borrowed, and what is changed. `statements` does the same at random.

same_as_floats! {
    use std::cell::RefCell;
    use std::ops::AddAssign;

    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Highest(f32);

    impl Highest {
        fn max(&mut self, x: f32) -> f32 { self.0 = self.0.max(x); self.0 }
    }

    impl From<u8> for Highest {
        fn from(n: u8) -> Self { Self(n.into()) }
    }

    impl AddAssign for Highest {
        fn add_assign(&mut self, other: Self) { self.0 += other.0; }
    }

    #[test]
    fn numbers_take_their_value_first_and_other_types_their_place() {
        let order = RefCell::new(Vec::new());
        let tag = |tag: u8| { order.borrow_mut().push(tag); 0usize };
        let (mut floats, mut wholes, mut highs) = (Vec::from([1.0f32]), [1], [Highest(1.0)]);
        floats[tag(1)] += tag(0) as f32;
        wholes[tag(3)] += tag(2);
        highs[tag(4)] += Highest(tag(5) as f32);
        highs[tag(6)] += [Highest(2.0)][tag(7)];
        floats[tag(8)] *= &[3.0][tag(9)];
        assert_eq!(order.take(), Vec::from_iter(0..=9));
        assert_eq!((floats[0], wholes, highs), (3.0, [1], [Highest(3.0)]));
    }

    #[test]
    fn a_value_may_use_its_place() {
        fn take(x: &mut f32) -> f32 { std::mem::replace(x, 1.0) }
        let (mut list, mut x, mut highs) = (Vec::from([6.0f32, 1.0]), 4.0f32, [Highest(1.0); 2]);
        list[0] /= list.len() as f32;
        list[1] += list.iter().sum::<f32>();
        x += take(&mut x);
        highs[0] += highs[highs.len() - 1];
        assert_eq!((list, x, highs[0]), (vec![3.0, 5.0], 5.0, Highest(2.0)));
        let mut level: f32 = 3.0;
        assert!(level > take(&mut level) - 1.0);
    }

    #[test]
    fn a_value_may_take_its_type_from_its_place() {
        let (mut highs, mut texts) = ([Highest(1.0)], [String::new()]);
        highs[0] += 2u8.into();
        texts[0] += &2.to_string();
        assert_eq!((highs, texts), ([Highest(3.0)], ["2".to_string()]));
    }

    #[test]
    fn a_receiver_is_changed_at_any_depth() {
        let [mut a, mut b, mut c, mut d, mut g, mut i] = [[Highest(0.0)]; 6];
        let ([mut e, mut f], v) = ([Highest(0.0); 2], [7.0f32, 2.0]);
        a[0].max(b[0].max(c[0].max(d[0].max(e.max(f.max(g[0].max(i[0].max(v[0].max(v[1])))))))));
        assert_eq!([a[0], b[0], c[0], d[0], e, f, g[0], i[0]], [Highest(7.0); 8]);
    }

    #[test]
    fn a_receiver_is_changed_behind_a_macro() {
        macro_rules! first { ($list:ident) => { $list[0] }; }
        let (mut highs, mut floats) = ([Highest(1.0)], [-2.0f32]);
        first!(highs).max(first!(floats).abs());
        first!(floats) *= first!(highs).max(0.0);
        assert_eq!((highs, floats), ([Highest(2.0)], [-4.0]));
    }

    #[test]
    fn a_polynomial_may_be_deep() {
        fn one() -> f32 { 1.0 }
        let value = [0.5f32].map(|x| {
            let inner = x.mul_add(x.mul_add(x.mul_add(x.mul_add(one(), 1.0), 1.0), 1.0), 1.0);
            let called = x.mul_add(x.mul_add(x.mul_add(x.mul_add(x.mul_add(x.mul_add(x.mul_add(one(), 0.0), 0.0), 0.0), 0.0), 0.0), 0.0), 0.0);
            [inner, called]
        });
        assert_eq!(value, [[1.9375, 0.0078125]]);
    }
}
