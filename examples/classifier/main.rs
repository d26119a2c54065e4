//! Reads handwritten digits with integers only: `cargo run --example classifier`.
//!
//! `train.py` made the float model, and `fixgen quantize` made `weights.rs` from it. With `--layers`
//! this prints each layer's bytes, for `compare_litert.py`.

mod network;

use network::*;

fn main() {
    if std::env::args().any(|arg| arg == "--layers") {
        return print_layers();
    }
    let total = test_images().len();
    let correct = test_images().filter(|(image, digit)| classify(image) == *digit).count();
    let weights = size_of_val(&HIDDEN_WEIGHT) + size_of_val(&SCORES_WEIGHT);
    let float_bytes = size_of::<f32>() * (weights + HIDDEN_BIAS.len() + SCORES_BIAS.len());
    let bytes = weights + size_of_val(&FIRST) + size_of_val(&SECOND);
    println!("f32:  {FLOAT_CORRECT} of {total} digits right, {float_bytes} bytes");
    println!("int8: {correct} of {total} digits right, {bytes} bytes");
}

fn print_layers() {
    for (image, _) in test_images() {
        let hidden = FIRST.apply(&image);
        for byte in hidden.iter().chain(&SECOND.apply(&hidden)) {
            print!("{byte} ");
        }
        println!();
    }
}
