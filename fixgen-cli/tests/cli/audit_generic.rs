//! `fixgen audit` on code that is generic over num-traits' `Float`.

use crate::Run;
use crate::workspace::{Workspace, manifest};

#[test]
#[ignore = "builds a workspace"]
fn generic_code_computes_no_float_in_an_extended_format() {
    let source = "
        use num_traits::{AsPrimitive, Float, FromPrimitive};

        fn blend<T: Float + FromPrimitive + AsPrimitive<u8>>(x: T, n: usize) -> Option<(T, u64, u8)> {
            let constants = [T::from(0.5)?, T::from(0.25f32)?, T::from(n)?, T::from(-3)?, T::from(x)?];
            let y = constants.into_iter().fold(T::from_f64(1.5)?, |y, c| y.mul_add(x, c).sin());
            Some((y.max(T::epsilon()).powi(y.to_i32()?), y.integer_decode().0, y.as_()))
        }

        #[fixgen::fixed(X32_32)]
        fn main() {
            _ = blend(std::hint::black_box(2.0f32), 7);
        }";
    let workspace = Workspace::program("generic", source);
    let dependencies = "fixgen.features = [\"num-traits\"]\nnum-traits = \"0.2\"\n[workspace]";
    workspace.write("Cargo.toml", &(manifest("generic") + dependencies));
    let audit = || Run::of(workspace.command(env!("CARGO_BIN_EXE_fixgen"), "audit"));
    let run = audit();
    assert!(run.code == 0 && !run.stderr.contains("warning"), "{}", run.stderr);

    workspace.write("src/main.rs", &source.replace("T::from(n)", "T::from(n as f64)"));
    assert_eq!(audit().code, 1, "the audit does look into the generic code");
}
