//! The bytes behind a state hash, which stored replays depend on.

use fixgen::{Q1_7, Q16_16, StateHash, StateHasher, fixed};

fn fnv(parts: &[&[u8]]) -> u64 {
    let mut hasher = StateHasher::new();
    hasher.write(&parts.concat());
    hasher.finish()
}

#[test]
fn the_hasher_meets_the_published_vectors() {
    assert_eq!(fnv(&[]), 0xcbf2_9ce4_8422_2325);
    assert_eq!(fnv(&[b"a"]), 0xaf63_dc4c_8601_ec8c);
    assert_eq!(fnv(&[b"foobar"]), 0x8594_4171_f739_67e8);
}

#[test]
fn built_in_types_have_the_documented_bytes() {
    const TWO: &[u8] = &[2, 0, 0, 0, 0, 0, 0, 0];
    assert_eq!((2usize, -1isize, true, 'a').state_hash(), fnv(&[TWO, &[255; 8], b"\x01a\0\0\0"]));
    assert_eq!([0x0102u16, 3].state_hash(), fnv(&[TWO, &[2, 1, 3, 0]]));
    assert_eq!("hi".state_hash(), fnv(&[TWO, b"hi"]));
    assert_eq!((None::<u8>, Some(Q1_7::MIN)).state_hash(), fnv(&[&[0; 4], &[1, 0, 0, 0, 128]]));
}

#[test]
fn a_derived_hash_takes_the_fields_in_order() {
    #[derive(StateHash)]
    #[state_hash(crate = fixgen)]
    enum Order<T> {
        Halt,
        Go(T, String),
    }

    #[fixed(Q16_16)]
    #[derive(StateHash)]
    struct Unit {
        hasher: f32,
        #[state_hash(skip)]
        _sprite: &'static str,
        orders: Vec<Order<u8>>,
    }

    let orders = vec![Order::Halt, Order::Go(9, String::new())];
    let unit = Unit { hasher: Q16_16::ONE, _sprite: "tank", orders };
    let expected = fnv(&[&[0, 0, 1, 0], &2u64.to_le_bytes(), &[0; 4], &[1, 0, 0, 0, 9], &[0; 8]]);
    assert_eq!(unit.state_hash(), expected);
}

#[test]
fn a_function_hashes_a_foreign_field() {
    fn ends(range: &std::ops::Range<u8>, hasher: &mut StateHasher) {
        (range.start, range.end).hash_into(hasher);
    }

    #[derive(StateHash)]
    struct Marker;

    #[derive(StateHash)]
    struct Patrol(Marker, #[state_hash(with = ends)] std::ops::Range<u8>);

    assert_eq!(Patrol(Marker, 3..5).state_hash(), fnv(&[&[3, 5]]));
}

#[cfg(feature = "alloc")]
#[test]
fn collections_have_the_bytes_of_slices() {
    use std::collections::{BTreeMap, BTreeSet, VecDeque};

    let mut queue = VecDeque::from([2u8, 3]);
    queue.push_front(1);
    let lists = (vec![vec![1u8], vec![]], queue, BTreeSet::from([5u8, 4]));
    let slices = ([&[1u8][..], &[]], [1u8, 2, 3], [4u8, 5]);
    assert_eq!(lists.state_hash(), slices.state_hash());

    let names = BTreeMap::from([(2u8, Box::new(String::from("é"))), (1, Box::default())]);
    assert_eq!(Some(names).state_hash(), Some([(1u8, ""), (2, "é")]).state_hash());
}
