//! The routines' inputs, in integers, so that every target has the same.

/// A seeded source of them.
pub struct Signals {
    state: u32,
    phase: i32,
    speed: i32,
}

impl Signals {
    pub fn new(seed: u32) -> Self {
        Self { state: (seed + 1).wrapping_mul(0x9e37_79b9), phase: 0, speed: 1 << 24 }
    }

    /// Uniform in `-size..=size`.
    pub fn noise(&mut self, size: i32) -> i32 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 17;
        self.state ^= self.state << 5;
        (self.state % (2 * size as u32 + 1)) as i32 - size
    }

    /// Two triangle waves of this `size`, a quarter of a turn apart, at a wandering speed.
    pub fn waves(&mut self, size: i32) -> [i32; 2] {
        self.speed = (self.speed + self.noise(1 << 18)).clamp(1 << 23, 1 << 25);
        self.phase = self.phase.wrapping_add(self.speed);
        [0, 1 << 30].map(|lag| {
            let ramp = i64::from(self.phase.wrapping_sub(lag).unsigned_abs()) - (1 << 30);
            ((-ramp * i64::from(size)) >> 30) as i32 + self.noise(size / 100)
        })
    }
}
