//! The program that `compare` builds for a model. It runs for so many seconds, and prints those of one run.

mod model;

use std::hint::black_box;
use std::time::Instant;

#[cfg(feature = "microflow")]
#[microflow::model("model.tflite")]
struct Rival;

fn main() {
    let seconds: f64 = std::env::args().nth(1).and_then(|text| text.parse().ok()).expect("the seconds");
    #[cfg(not(feature = "microflow"))]
    let mut run = {
        let input = std::array::from_fn(|index| ((index as u32).wrapping_mul(0x9e37_79b9) >> 24) as i8);
        let (mut model, mut output) = (Box::new(model::Model::new()), [0; model::OUTPUT_LEN]);
        move || model.run(black_box(&input), black_box(&mut output))
    };
    // SAFETY: its input is an array of bytes, of a type that only its macro knows.
    #[cfg(feature = "microflow")]
    let run = || _ = black_box(Rival::predict_quantized(black_box(unsafe { std::mem::zeroed() })));

    let (start, mut runs) = (Instant::now(), 0);
    while start.elapsed().as_secs_f64() < seconds {
        (0..20).for_each(|_| run());
        runs += 20;
    }
    println!("{}", start.elapsed().as_secs_f64() / f64::from(runs));
}
