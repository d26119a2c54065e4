#[fixgen::fixed(Reel, saturating)]
mod physics {
    pub struct Body {
        pub speed: f32,
    }

    pub fn drag(body: &Body, area: f64) -> f32 {
        0.5 * area * body.speed.powi(2)
    }
}

fn main() {}
