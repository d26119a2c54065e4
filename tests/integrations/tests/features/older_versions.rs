//! The older versions of rand and nalgebra. They share their code with the newest, so a few calls show
//! that it fits them. nalgebra 0.33 has the simba of 0.34.

use fixgen::__private::random::chance;
use fixgen::{Q16_16, fixed};

macro_rules! nalgebra_works {
    ($($nalgebra:ident)*) => {$(
        #[test]
        #[fixed(Q16_16)]
        fn $nalgebra() {
            use $nalgebra::{Matrix2, Point2, Rotation2, Vector2};
            let v: Vector2<f32> = Vector2::new(3.0, -4.0);
            assert_eq!((v.norm(), 2.0 * v), (5.0, v + v));
            assert_eq!(0.5 * Point2::from(v), Point2::new(1.5, -2.0));
            assert_eq!(Rotation2::new(std::f32::consts::FRAC_PI_2) * v, Vector2::new(4.0, 3.0));
            let solved = Matrix2::new(2.0, 1.0, 0.0, 4.0).lu().solve(&v);
            assert_eq!(solved, Some(Vector2::new(2.0, -1.0)));
        }
    )*};
}
nalgebra_works!(nalgebra_032 nalgebra_034);

macro_rules! rand_works {
    ($($rand:ident: $random:ident $random_range:ident $weighted:path;)*) => {$(
        #[test]
        #[allow(deprecated, reason = "0.9 deprecates its generator for tests")]
        fn $rand() {
            use $rand::Rng;
            use $weighted as WeightedIndex;
            // Both halves of the word are 3/8 and a little.
            let mut rng = $rand::rngs::mock::StepRng::new(0x6000_0001_6000_0001, 0);
            let q = Q16_16::lit;
            assert_eq!(rng.$random::<Q16_16>(), q("0.375"));
            assert_eq!(rng.$random_range(q("-4")..q("4")), q("-1"));
            assert!(rng.sample(chance(q("0.38"))) && !rng.sample(chance(q("0.37"))));
            assert_eq!(rng.sample(WeightedIndex::new([q("0.25"); 4]).unwrap()), 1);
        }
    )*};
}
rand_works! {
    rand_08: r#gen gen_range rand_08::distributions::WeightedIndex;
    rand_09: random random_range rand_09::distr::weighted::WeightedIndex;
}
