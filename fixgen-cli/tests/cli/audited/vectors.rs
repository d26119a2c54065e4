//! A dependency outside the workspace, with a part in floats and a part that is annotated.

use std::any::TypeId;

#[derive(Clone, Copy)]
pub struct Vector(pub f32, pub f32);

impl Vector {
    #[inline(always)]
    pub fn length(self) -> f32 {
        self.squared().sqrt()
    }

    fn squared(self) -> f32 {
        self.0 * self.0 + self.1 * self.1
    }

    pub fn swapped(self) -> Self {
        Self(self.1, self.0)
    }
}

fn float_kernel(n: i32) -> i32 {
    (n as f32).exp() as i32
}

fn differs<A: 'static, B: 'static>() -> bool {
    TypeId::of::<A>() != TypeId::of::<B>()
}

pub fn by_type<T: 'static>(n: i32) -> i32 {
    let id = TypeId::of::<T>();
    if id == TypeId::of::<f32>() || !differs::<T, f64>() { float_kernel(n) } else { n }
}

pub fn by_changed_id<T: 'static>(n: i32) -> i32 {
    let mut id = TypeId::of::<T>();
    if n > 5 {
        id = TypeId::of::<f32>();
    }
    if id == TypeId::of::<f32>() { float_kernel(n) } else { n }
}

pub fn by_size<T>(n: i32) -> i32 {
    match size_of::<T>() {
        8 => float_kernel(n),
        _ => n,
    }
}

pub fn halve<T: From<u8> + std::ops::Div<Output = T>>(x: T) -> T {
    x / T::from(2)
}

/// Makes the instance that the workspace then shares.
pub fn quarter(x: f64) -> f64 {
    halve(halve(x))
}

pub fn apply(f: fn(u16) -> u16) -> u16 {
    f(3)
}

#[macro_export]
macro_rules! annotated_getter {
    ($name:ident, $body:ty) => {
        #[fixgen::fixed(Q16_16)]
        pub fn $name(body: &$body) -> bool {
            body.x > body.v // float
        }
    };
}

#[fixgen::fixed(Q16_16)]
pub mod ported {
    pub fn used(v: super::Vector) -> bool {
        let _ = 1e-4; // constant
        v.0 < v.1 // float
    }

    pub fn unused(v: super::Vector) -> bool {
        let _ = 1e-4;
        v.0 < v.1
    }
}
