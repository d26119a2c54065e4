//! Casts of pointers, `transmute` and unions that take no number for bits stay as they are. Those that
//! do are in `tests/ui`.
#![allow(unsafe_code, clippy::missing_transmute_annotations, clippy::undocumented_unsafe_blocks)]

same_as_floats! {
    use std::mem::transmute;

    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(C)]
    struct Point { x: f32, y: f32 }

    #[repr(C)]
    union Views { point: Point, array: [f32; 2] }

    #[test]
    fn floats_may_be_read_as_floats() {
        let mut point = Point { x: 1.5, y: -2.0 };
        let borrowed = &mut point;
        unsafe {
            *(borrowed as *mut Point as *mut f32) += 1.0;
            assert_eq!(*(&raw const *borrowed).cast::<[f32; 2]>(), [2.5, -2.0]);
            let array: [f32; 2] = transmute(point);
            assert_eq!(Views { array }.point, transmute::<[f32; 2], Point>([2.5, -2.0]));
        }
    }

    #[test]
    fn integers_may_be_read_as_anything_else() {
        const fn signed(word: u16) -> [i8; 2] { unsafe { transmute(word) } }
        const WORD: *const u8 = &0x0101u16 as *const u16 as *const u8;
        let kept = &String::from("kept") as *const String;
        let null = std::ptr::null_mut() as *mut u8;
        unsafe {
            assert_eq!((signed(0xFFFF), *WORD, (*kept).as_str()), ([-1; 2], 1, "kept"));
            assert_eq!(std::ptr::read(String::from("a").as_ptr() as *const i8), 97);
        }
        assert!(null.is_null());
    }

    #[test]
    fn a_static_is_read_before_what_it_is_compared_with() {
        static mut LEVEL: f32 = 1.0;
        fn raise() -> f32 { unsafe { LEVEL += 2.0; } 2.0 }
        assert!(unsafe { LEVEL < raise() });
    }

    #[test]
    fn another_types_cast_is_a_conversion() {
        trait Cast { fn cast(&self) -> i32; }
        impl Cast for f32 {
            fn cast(&self) -> i32 { *self as i32 }
        }
        assert_eq!([2.5f32].iter().map(|x| x.cast()).next(), Some(2.5f32.cast()));
    }
}

#[test]
#[fixgen::fixed(Q16_16)]
fn naming_the_format_shows_that_its_bits_are_meant() {
    let x: f32 = 1.5;
    assert_eq!(unsafe { std::mem::transmute::<fixgen::Q16_16, i32>(x) }, 98_304);
    assert_eq!(unsafe { *(&raw const x as *const fixgen::Q16_16 as *const i32) }, 98_304);
}

#[fixgen::fixed(Q16_16)]
mod including {
    include!("included/without_floats.rs");
}

#[test]
fn a_file_with_no_plain_floats_may_be_included() {
    assert_eq!((including::PAIR.1, including::half().to_raw()), (2, 32_768));
}
