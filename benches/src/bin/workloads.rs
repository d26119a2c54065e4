//! What the `profile` benchmark runs. It prints the nanoseconds that a step of each takes.

use std::hint::black_box;
use std::time::Instant;

use fixgen::fixed;

const COUNT: usize = 1024;
const PASSES: usize = 100;

fn time(name: &str, mut pass: impl FnMut()) {
    let mut timed = || {
        let start = Instant::now();
        pass();
        start.elapsed()
    };
    let best = (0..PASSES).map(|_| timed()).min().unwrap();
    println!("{name}: {}", best.as_secs_f64() * 1e9 / COUNT as f64);
}

#[fixed(Q16_16)]
fn particles() {
    let mut bodies: Vec<[f32; 4]> = (0..COUNT).map(|i| [i as f32 / 20.0, 5.0, 1.0, 0.0]).collect();
    time("bouncing particles, Q16_16, checked", || {
        for [x, y, vx, vy] in black_box(&mut bodies) {
            let drag = (*vx * *vx + *vy * *vy).sqrt() * 0.1;
            *vx -= *vx * drag * 0.02;
            *vy -= (*vy * drag + 9.81) * 0.02;
            *x += *vx * 0.02;
            *y += *vy * 0.02;
            if *y < 0.0 {
                (*y, *vy) = (-*y, -*vy * 0.9);
            }
        }
    });
}

#[fixed(Q32_32)]
fn pendulums() {
    let mut arms: Vec<[f64; 2]> = (0..COUNT).map(|i| [i as f64 / 400.0, 0.0]).collect();
    time("pendulums, Q32_32, checked", || {
        for [angle, speed] in black_box(&mut arms) {
            *speed -= 9.81 * angle.sin() * 0.01;
            *angle += *speed * 0.01;
        }
    });
}

#[fixed(Q8_24, saturating)]
fn filter() {
    let input: Vec<f32> = (0..COUNT).map(|i| (i % 100) as f32 / 100.0).collect();
    let (mut first, mut second, mut output) = (0.0, 0.0, input.clone());
    time("biquad filter, Q8_24, saturating", || {
        for (&x, y) in black_box(&input).iter().zip(black_box(&mut output)) {
            *y = 0.0675 * x + first;
            first = 0.135 * x + 1.143 * *y + second;
            second = 0.0675 * x - 0.4128 * *y;
        }
    });
}

#[fixed(Q16_16)]
fn transforms() {
    let mut points: Vec<[f32; 3]> = (0..COUNT).map(|i| [i as f32 / 100.0, 1.0, -2.0]).collect();
    let rotation = [[0.36, 0.48, -0.8], [-0.8, 0.6, 0.0], [0.48, 0.64, 0.6]];
    time("matrix times vector, Q16_16, checked", || {
        let rows: [[f32; 3]; 3] = black_box(rotation);
        for point in black_box(&mut points) {
            let [x, y, z] = *point;
            *point = rows.map(|[a, b, c]| a * x + b * y + c * z);
        }
    });
}

/// The worst case: the compiler vectorises the plain loop.
#[fixed(Q16_16, wrapping)]
fn sums() {
    let (mut totals, terms): (Vec<f32>, Vec<f32>) = (0..COUNT).map(|i| (i as f32, 0.25)).unzip();
    time("vectorised sums, Q16_16, wrapping", || {
        for (total, term) in black_box(&mut totals).iter_mut().zip(black_box(&terms)) {
            *total += term;
        }
    });
}

fn main() {
    particles();
    pendulums();
    filter();
    transforms();
    sums();
}
