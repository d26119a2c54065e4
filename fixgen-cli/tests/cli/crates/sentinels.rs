use std::hint::black_box;

/// Every infinity and NaN here is one that floats have too.
#[fixgen::fixed(X16_16)]
fn meant(zero: f32, speeds: &[f32]) -> String {
    let (mut nearest, mut unset) = (f32::INFINITY, zero / zero);
    for speed in speeds {
        nearest = nearest.min(3.0 / speed);
        unset = unset.max(*speed);
    }
    let (far, tiny) = (black_box(1e50), black_box(1e-40));
    let total: f32 = [1.0, far, 2.0].iter().sum();
    let results = [
        nearest,
        unset,
        total.round() - 1.0,
        5.0 / far,
        (far - far).clamp(0.0, 1.0),
        (zero - 1.0).sqrt().signum(),
        1.0 / (zero * -1.0 + zero),
        zero.ln(),
        (zero + 1000.0).exp(),
        f32::MAX * (zero + 2.0),
        black_box(f32::MAX) - f32::MIN,
    ];
    let tests = [zero < tiny, nearest < far, far == total, results[4] < 1.0, results[4] != 1.0];
    format!("{results:?} {tests:?} {:?} {}", results[4].partial_cmp(&zero), far as u8)
}

#[fixgen::fixed(X16_16)]
fn failed(large: f32, small: f32) -> String {
    let square = large * large; // overflow
    let length = (square + 1.0).sqrt(); // follows
    let quotient = small / (small * small); // undefined
    let is_near = length < 300.0; // flip
    let total: f32 = [f32::MAX, large].iter().sum(); // limit
    format!("{length} {quotient} {is_near} {total}")
}

fn main() {
    let x = |text| black_box(fixgen::X16_16::lit(text));
    println!("{}", meant(x("0"), &[x("0"), x("2"), x("0.5")]));
    if std::env::args().count() > 1 {
        println!("{}", failed(x("200"), x("0.001953125")));
    }
}
