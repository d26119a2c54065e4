//! `fixgen model`. `tests/models` checks what the models compute.

use std::fs;

use crate::Folder;
use crate::workspace::Workspace;

fn stored(name: &str) -> Vec<u8> {
    fs::read(format!("{}/../tests/models/stored/{name}.tflite", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// The `file` with its one run of `old` bytes replaced.
fn patched(mut file: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let places: Vec<usize> = (0..file.len()).filter(|&at| file[at..].starts_with(old)).collect();
    assert_eq!((places.len(), old.len()), (1, new.len()));
    file[places[0]..][..new.len()].copy_from_slice(new);
    file
}

#[test]
#[ignore = "builds a workspace"]
fn the_source_compiles_without_warnings_whatever_its_names_are() {
    let file = patched(
        stored("keras_lstm"),
        b"serving_default_input",
        b"`\n}*/fn \"\xe2\x80\xae\xff<b>[x]\r\\",
    );
    let (folder, workspace) = (Folder::new(), Workspace::new("model"));
    folder.write("it's.tflite", file);
    let run = folder.succeed("model it's.tflite");
    folder.succeed("model it's.tflite -o model.rs");
    folder.succeed("model it's.tflite -o model.rs --check");
    assert_eq!(folder.read("model.rs"), run.stdout);
    // Eight steps of five units, each with four gates on 3 + 5 inputs, and three products of gates.
    assert!(
        run.stderr.starts_with(
            "LAYER_0: UNIDIRECTIONAL_SEQUENCE_LSTM to `[1, 8, 5]`, 1400 multiplications"
        ),
        "{}",
        run.stderr
    );
    assert!(run.stderr.lines().last().unwrap().contains("bytes of RAM"));

    workspace.write("Cargo.toml", &(crate::workspace::manifest("model") + "[workspace]"));
    workspace.write("src/lib.rs", "#![no_std]\n#![forbid(unsafe_code)]\n#![deny(warnings)]\npub mod model;\npub static MODEL: model::Model = model::Model::new();");
    workspace.write("src/model.rs", &run.stdout);
    let build = workspace.cargo("build");
    assert_eq!(build.code, 0, "{}", build.stderr);
}

#[test]
fn a_model_that_cannot_be_compiled_is_refused_by_name() {
    let whole = stored("keras_attention");
    for (file, cause) in [
        (
            include_bytes!("models/float.tflite").to_vec(),
            "tensor `t0` is float32, and not int8; convert the model",
        ),
        (
            include_bytes!("models/unknown.tflite").to_vec(),
            "operator 0 (GATHER): fixgen has no such layer; rebuild",
        ),
        (include_bytes!("models/custom.tflite").to_vec(), "operator 0 (custom `My Fft`)"),
        (
            include_bytes!("models/dynamic.tflite").to_vec(),
            "tensor `t0`: its shape is dynamic; give",
        ),
        (
            include_bytes!("models/island.tflite").to_vec(),
            "operator 1 (ADD): tensor `t3` is a float that depends on more than one byte",
        ),
        (whole[..whole.len() / 2].to_vec(), "truncated or damaged"),
        (Vec::new(), "truncated or damaged"),
        (b"\x89HDF\r\n\x1a\n a Keras file".to_vec(), "not a .tflite file"),
        ([whole, vec![0; 64 << 20]].concat(), "larger than 64 MiB"),
    ] {
        let folder = Folder::new();
        folder.write("net.tflite", file);
        folder.write("model.rs", "old");
        let run = folder.run("model net.tflite -o model.rs");
        assert_eq!(
            (run.code, run.stderr.lines().count(), folder.read("model.rs").as_str()),
            (2, 1, "old"),
            "{}",
            run.stderr
        );
        assert!(
            run.stderr.starts_with("error: net.tflite: ") && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_model_that_takes_and_gives_floats_gets_the_bytes_inside() {
    let folder = Folder::new();
    folder.write("net.tflite", include_bytes!("models/float_ends.tflite"));
    let source = folder.succeed("model net.tflite").stdout;
    assert!(source.contains("INPUT: int8::Affine = int8::Affine::new(0.5, 3);"), "{source}");
    assert!(source.contains("OUTPUT: int8::Affine = int8::Affine::new(0.25, -128);"));
}
