#[cfg(feature = "wind")]
pub fn wind() -> f32 {
    include!("wind.rs")
}

#[cfg(not(feature = "wind"))]
pub fn wind() -> f32 {
    0.0
}
