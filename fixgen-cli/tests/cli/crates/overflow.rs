#![forbid(unsafe_code)]
#![deny(warnings)]

#[fixgen::fixed(Q16_16)]
mod space {
    pub fn distance(x: f32, y: f32) -> f32 {
        (x * x + y * y).sqrt() // square
    }

    pub const fn volume(side: f32) -> f32 {
        side * side * side // cube
    }

    /// Only the true distance is too large to scale.
    pub fn scaled(distance: f32) -> f32 {
	let 幅 = distance; 幅 * 170.0 // hidden
    }

    pub fn total(terms: &[f32]) -> f32 {
        terms.iter().sum() // sum
    }

    pub fn run() {
        let far = distance(200.0, 0.0);
        println!("{far} {}", distance(3.0, 4.0));
        println!("{} {}", volume(std::hint::black_box(-40.0)) / 100.0, scaled(far) as i32);
        println!("{}", total(&[30000.0, 5000.0]) > 34000.0 / 2.0 + far * 80.0); // limit
    }
}

fn main() {
    space::run();
}
