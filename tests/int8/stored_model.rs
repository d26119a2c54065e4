//! `gestures.rs` is a file that `fixgen model` has written, as users keep them. Never write it again.

#[path = "gestures.rs"]
mod model;

#[test]
fn a_generated_file_keeps_its_results() {
    let windows = include_bytes!("../../examples/gestures/windows.bin");
    for record in windows.chunks(model::INPUT_LEN + 1 + model::OUTPUT_LEN) {
        let mut scores = [0; model::OUTPUT_LEN];
        model::Model::new().run(&std::array::from_fn(|at| record[at] as i8), &mut scores);
        assert_eq!(scores.map(|score| score as u8), record[model::INPUT_LEN + 1..]);
    }
}
