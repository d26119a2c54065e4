//! The example's network.

#[path = "../../examples/classifier/network.rs"]
mod network;

use network::{FIRST, FLOAT_CORRECT, SECOND, classify, test_images};

use crate::backends::Tested;

#[test]
fn scores_equal_litert() {
    let litert = include_bytes!("../../examples/classifier/litert_scores.bin");
    for backend in Tested::all() {
        let scores = test_images()
            .flat_map(|(image, _)| SECOND.apply_on(backend, &FIRST.apply_on(backend, &image)));
        assert!(scores.eq(litert.iter().map(|&byte| byte as i8)), "{backend:?}");
    }
}

#[test]
fn accuracy_is_within_half_a_point_of_floats() {
    let correct = test_images().filter(|(image, digit)| classify(image) == *digit).count();
    assert!(200 * FLOAT_CORRECT.abs_diff(correct) <= test_images().len(), "{correct} are right");
}
