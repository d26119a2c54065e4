//! Classifies windows of a synthetic accelerometer, with the network that `train.py` made:
//! `cargo run -p gestures-example --profile firmware --target thumbv6m-none-eabi`.
#![cfg_attr(target_os = "none", no_std, no_main)]

use fixgen_board::{entry, println};

mod model {
    include!(concat!(env!("OUT_DIR"), "/model.rs"));
}

use model::{INPUT_LEN, Model, OUTPUT_LEN};

const GESTURES: [&str; OUTPUT_LEN] = ["rest", "shake", "circle", "tap"];
/// Each window, its gesture, and the scores that TensorFlow Lite Micro gives it.
static WINDOWS: &[u8] = include_bytes!("../windows.bin");

entry!(run);

fn run() {
    let (mut model, mut scores, mut right) = (Model::new(), [0; OUTPUT_LEN], 0);
    let records = WINDOWS.chunks(INPUT_LEN + 1 + OUTPUT_LEN);
    let count = records.len();
    for (index, record) in records.enumerate() {
        // The windows have nothing to do with each other.
        model.reset();
        model.run(&core::array::from_fn(|at| record[at] as i8), &mut scores);
        assert!(scores.map(|score| score as u8) == record[INPUT_LEN + 1..], "the scores differ");

        let guess = (0..OUTPUT_LEN).max_by_key(|&gesture| scores[gesture]).unwrap_or(0);
        let gesture = usize::from(record[INPUT_LEN]);
        right += usize::from(guess == gesture);
        if index < 8 {
            println!("{:6} taken for {:6} {scores:?}", GESTURES[gesture], GESTURES[guess]);
        }
    }
    println!("{right} of {count} are right, and every score is TensorFlow Lite Micro's");
    assert!(10 * right >= 9 * count);
}

#[test]
fn the_gestures_are_told_apart() {
    run();
}
