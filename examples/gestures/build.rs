//! Compiles the network.

fn main() -> Result<(), fixgen_tables::Error> {
    fixgen_tables::Model::new("gestures.tflite").write_to_out_dir("model.rs")
}
