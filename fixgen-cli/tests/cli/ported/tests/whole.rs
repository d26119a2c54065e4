#[test]
fn a_length_is_a_root() {
    assert_eq!(vectors::vector!(1.5, 2).length(), 2.5);
}
