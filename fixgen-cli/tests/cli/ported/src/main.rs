mod draw;
#[path = "elsewhere/air.rs"]
mod weather;
mod world;

use vectors::{Halve, vector};

fn main() {
    println!("{} bytes", size_of::<f32>());
    let mut ball = world::Ball::at(vector!(3, 4.0));
    println!("length {:.4}", ball.position.length());
    for _ in 0..counting::STEPS {
        ball.fall(weather::wind());
    }
    println!("{:.3} {:.3}", ball.position.x, ball.position.y.halve());
    println!("{:.4} {:?}", old::core::mean(&world::HEIGHTS), old::core::mean(&[]).is_nan());
    let nearest = world::HEIGHTS.iter().fold(1e30, |nearest: f32, &next| nearest.min(next));
    println!("{nearest} {:08x} {}", nearest.to_bits(), old::twice!(0.75));
    println!("{} {}", old::turn(0.25) as i32, draw::float_size());
}
