//! A breathing LED, from tables that `build.rs` generates: `cargo run -p build-script-example`.

use fixgen::{Q16_16, fixed};

mod tables {
    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

/// The perceived brightness, from 0 to 1. `cos` reads the generated 65-entry quarter wave.
#[fixed(Q16_16, trig = lut, tables = crate::tables)]
fn brightness(seconds: f32) -> f32 {
    0.5 - 0.5 * (seconds * 1.5).cos()
}

/// The share of the time that the LED is on. A generated function works on raw values.
fn duty_cycle(seconds: Q16_16) -> Q16_16 {
    Q16_16::from_raw(tables::gamma(brightness(seconds).to_raw()))
}

fn main() {
    for tick in 0..=16 {
        let seconds = Q16_16::from_int(tick) * Q16_16::lit("0.25");
        println!("{seconds:.2} s  {:.3}", duty_cycle(seconds));
    }
}

#[test]
fn the_duty_cycle_follows_its_formula() {
    for raw in (0..300_000).step_by(97) {
        let seconds = Q16_16::from_raw(raw);
        let exact = (0.5 - 0.5 * (seconds.to_f64() * 1.5).cos()).powf(2.2);
        // The gamma table's bound, and the sine's error through the gamma curve's slope.
        assert!((duty_cycle(seconds).to_f64() - exact).abs() < 1.2e-3, "at {seconds}");
    }
}

#[test]
fn the_attribute_reads_the_generated_table() {
    // Halfway between the first two entries, a chord of this coarse table is 7.5e-5 below the cosine.
    let angle = std::f64::consts::PI / 256.0;
    let excess = brightness(Q16_16::from_f64(angle / 1.5)).to_f64() - (0.5 - 0.5 * angle.cos());
    assert!((2e-5..6e-5).contains(&excess), "{excess}");
}
