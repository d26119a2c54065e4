//! Items that are annotated one by one, and plain code that passes floats in and out.
#![deny(warnings)]

use fixgen::{Q16_16, Shifted, fixed};

#[fixed(auto)]
#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    volts: f32,
    /// In coulombs.
    charge: f32,
}

#[fixed(auto)]
impl Cell {
    const FARADS: f32 = 4.7e-6;

    fn feed(&mut self, amps: f32, seconds: f32) {
        self.charge += amps * seconds;
        self.volts = self.charge / Self::FARADS;
    }
}

#[fixed(auto)]
fn joules(cell: &Cell) -> f32 {
    0.5 * cell.charge * cell.volts
}

#[fixed(auto)]
fn kelvin(#[fixed(range = -40.0..=85.0)] celsius: f32, #[fixed(Q16_16)] offset: f32) -> f32 {
    celsius + offset + 273.15
}

fn main() {
    let mut cell = Cell::default();
    for tick in 0..100 {
        cell.feed(Shifted::from_f32(2e-3 + 1e-5 * tick as f32), Shifted::from_f32(1e-4));
    }
    let celsius = std::env::args().nth(1).map_or(20.0, |text| text.parse().unwrap());
    let warmth = kelvin(Shifted::from_f32(celsius), Q16_16::lit("0.5"));
    println!("{:.1} V, {:.0} uJ, {warmth:.0} K", cell.volts.to_f32(), joules(&cell).to_f32() * 1e6);
}
