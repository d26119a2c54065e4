pub const HEIGHTS: [f32; 3] = [2.5, 0.75, 8.0];
