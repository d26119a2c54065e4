#![allow(unknown_lints, unnecessary_transmutes)]

use std::mem::transmute;

use byteorder::{LittleEndian, ReadBytesExt, WriteBytesExt};

trait Describe {
    fn describe(self) -> String;
}

macro_rules! describe {
    ($float:ident) => {
        use crate::Describe;

        impl Describe for $float {
            fn describe(self) -> String {
                format!("{self:.2}")
            }
        }

        pub fn half(x: $float) -> String {
            (x / 2.0).describe()
        }
    };
}

mod single {
    describe!(f32);
}

mod double {
    describe!(f64);
}

fn quake(x: f32) -> f32 {
    let bits: u32 = unsafe { transmute(x) };
    unsafe { transmute(0x5f37_59df - (bits >> 1)) }
}

fn sign(x: f32) -> u32 {
    x.to_bits() >> (size_of::<f32>() * 8 - 1)
}

/// The format has one digit of this constant.
fn nanometres(count: f64) -> f64 {
    count * 1e-9
}

fn through_a_packet(x: f32) -> (Vec<u8>, f32) {
    let mut packet = Vec::new();
    packet.write_f32::<LittleEndian>(x * 2.0).unwrap();
    let read = packet.as_slice().read_f32::<LittleEndian>().unwrap();
    (packet, read + 0.5)
}

fn gain(config: &str) -> f64 {
    let config: serde_json::Value = serde_json::from_str(config).unwrap();
    config["gain"].as_f64().unwrap() * 3.0
}

fn main() {
    println!("{} bytes", size_of::<f32>());
    println!("{} {}", single::half(3.0), double::half(5.0));
    println!("{:.6} {} {}", quake(6.25), sign(-2.0), sign(2.0));
    println!("{:.6}", nanometres(2e9));
    println!("{:?} {}", through_a_packet(1.25), gain(r#"{"gain": 0.25}"#));
}
