pub fn float_size() -> usize {
    size_of::<f32>()
}
