//! `fixgen quantize`, on files that are put together here byte by byte.

use std::process::Command;

use crate::Folder;

/// Two rows with exact scales, of 1 and 1/4, and a row of zeros.
const WEIGHTS: [f32; 6] = [127.0, -2.5, 0.5, -31.75, 0.0, 0.0];
const ROUNDED: &str = "W: [[i8; 2]; 3] = [[127,-3,],[2,-127,],[0,0,]]";
const SCALES: &str = "W_SCALES: [f32; 3] = [1.0,0.25,1.0,]";

fn f32_bytes(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|x| x.to_le_bytes()).collect()
}

fn npy(dtype: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': {dtype}, 'fortran_order': {fortran_order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

/// Each tensor is a name, a dtype, a shape and its data.
fn safetensors(tensors: &[(&str, &str, &str, &[u8])]) -> Vec<u8> {
    let (mut header, mut data) = (String::from(r#"{"__metadata__":{"format":"pt"}"#), Vec::new());
    for &(name, dtype, shape, bytes) in tensors {
        let offsets = [data.len(), data.len() + bytes.len()];
        header += &format!(
            r#","{name}":{{"dtype":"{dtype}","shape":{shape},"data_offsets":{offsets:?}}}"#
        );
        data.extend(bytes);
    }
    [&(header.len() as u64 + 1).to_le_bytes()[..], header.as_bytes(), b"}", &data].concat()
}

/// The constants that `file` gives, with the white space taken out of their values.
fn constants(file: &[u8], flags: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.write("w.bin", file);
    let source = folder.succeed(&format!("quantize w.bin {flags}")).stdout;
    let constant = |text: &str| {
        let (head, rest) = text.split_once(" = ").unwrap();
        format!("{head} = {}", rest.split(';').next().unwrap().replace([' ', '\n'], ""))
    };
    source.split("\npub const ").skip(1).map(constant).collect()
}

#[test]
fn every_float_type_and_order_gives_the_same_arrays() {
    let singles = f32_bytes(&WEIGHTS);
    let doubles = WEIGHTS.map(|x| f64::from(x).to_le_bytes()).concat();
    let halves = [0x57f0_u16, 0xc100, 0x3800, 0xcff0, 0, 0].map(u16::to_le_bytes).concat();
    let brains = WEIGHTS.map(|x| ((x.to_bits() >> 16) as u16).to_le_bytes()).concat();
    let by_column = f32_bytes(&[0, 2, 4, 1, 3, 5].map(|index| WEIGHTS[index]));
    for (file, flags) in [
        (npy("'<f4'", "False", "(3, 2)", &singles), ""),
        (npy("'>f4'", "False", "(3, 2)", &WEIGHTS.map(f32::to_be_bytes).concat()), ""),
        (npy("'<f8'", "False", "(3, 2)", &doubles), ""),
        (npy("'=f4'", "False", "(3L, 2L)", &singles), ""),
        (npy("u'f4'", "True", "(3, 2)", &by_column), ""),
        (npy("\"float64\"", "False", "(3, 2)", &doubles), ""),
        (npy("'<f2'", "False", "(3, 1, 2)", &halves), ""),
        (npy("'<f4'", "True", "(3, 2)", &by_column), ""),
        (npy("'<f4'", "True", "(3, 1, 2)", &by_column), ""),
        (npy("'<f4'", "False", "(2, 3)", &by_column), "--transpose"),
        (npy("'<f4'", "True", "(2, 3)", &singles), "--transpose"),
        (safetensors(&[("w", "F32", "[3,2]", &singles)]), ""),
        (safetensors(&[("w", "F64", "[3,2]", &doubles)]), ""),
        (safetensors(&[("w", "F16", "[3,2]", &halves)]), ""),
        (safetensors(&[("w", "BF16", "[3,2]", &brains), ("norm.n", "I8", "[]", &[1])]), "--skip n"),
    ] {
        assert_eq!(constants(&file, flags), [ROUNDED, SCALES]);
    }
}

#[test]
fn other_encodings() {
    let file = safetensors(&[
        ("bias", "F32", "[1]", &f32_bytes(&[0.1])),
        ("w", "F32", "[3,2]", &f32_bytes(&WEIGHTS)),
    ]);
    let expected = [
        "BIAS: [f32; 1] = [0.1,]",
        "W: [[i8; 2]; 3] = [[127,-3,],[1,-32,],[0,0,]]",
        "W_SCALES: [f32; 1] = [1.0,]",
    ];
    assert_eq!(constants(&file, "--per-tensor"), expected);

    let taps = npy("'<f4'", "False", "(4,)", &f32_bytes(&[1.0, -1.0, 2.5 / 32768.0, 0.1]));
    let expected = ["FRAC_BITS: u32 = 15", "W: [i16; 4] = [32767,-32768,2,3277,]"];
    assert_eq!(constants(&taps, "--format q1.15"), expected);
}

#[test]
fn a_dead_unit_gets_a_scale_that_its_bias_fits() {
    let (weights, bias) = (f32_bytes(&[127.0, 1e-20]), f32_bytes(&[1.0, -65536.0]));
    let file =
        safetensors(&[("a.weight", "F32", "[2,1]", &weights), ("a.bias", "F32", "[2]", &bias)]);
    assert_eq!(constants(&file, "")[2], "A_WEIGHT_SCALES: [f32; 2] = [1.0,0.25,]");

    let weights = f32_bytes(&[1e-20; 2]);
    let file =
        safetensors(&[("a.weight", "F32", "[2,1]", &weights), ("a.bias", "F32", "[2]", &bias)]);
    assert_eq!(constants(&file, "--per-tensor")[2], "A_WEIGHT_SCALES: [f32; 1] = [0.25,]");
}

#[test]
fn a_bias_with_another_name_is_warned_of_until_it_is_named() {
    let (weights, bias) = (f32_bytes(&[127.0, 1e-20]), f32_bytes(&[1.0, -65536.0]));
    for [of_weights, of_bias] in
        [["weight_ih_l0", "bias_ih_l0"], ["dense/kernel:0", "dense/bias:0"]]
    {
        let (file, folder) = (
            safetensors(&[(of_weights, "F32", "[2,1]", &weights), (of_bias, "F32", "[2]", &bias)]),
            Folder::new(),
        );
        folder.write("w.bin", &file);
        let warned = folder.succeed("quantize w.bin");
        assert!(
            warned.stdout.contains(": [i8; 2] = ")
                && warned.stderr.contains("if it is a bias, add `--bias"),
            "{}",
            warned.stderr
        );
        assert!(
            !folder.succeed(&format!("quantize w.bin --bias {of_bias}")).stderr.contains("warning")
        );
        let found = constants(&file, &format!("--bias {of_bias}"));
        assert!(
            found[0].ends_with("[f32; 2] = [1.0,-65536.0,]") && found[2].ends_with("[1.0,0.25,]"),
            "{found:?}"
        );
        assert!(refusal(&file, &format!("--bias {of_weights}")).contains("no vector"));
    }
}

#[test]
fn sizes_and_errors_are_reported() {
    let folder = Folder::new();
    folder.write("w.npy", npy("'<f4'", "False", "(3, 2)", &f32_bytes(&WEIGHTS)));
    assert_eq!(
        folder.succeed("quantize w.npy -o w.rs").stderr,
        "W: `w` [3, 2] as i8 with a scale for each row: 18 bytes, worst error 5.000e-1, RMS 2.041e-1\n\
         in all: 18 bytes, from 24\n"
    );
}

#[test]
fn any_names_and_shapes_compile() {
    let one = f32_bytes(&[1.0]);
    let names =
        r"layers.0.weight layers_0_weight layers.0.weight.scales 0.w _ 重み self a\n}`<b>\u202e\r";
    let mut tensors: Vec<_> =
        names.split(' ').map(|name| (name, "F32", "[1,1]", &one[..])).collect();
    tensors.extend([("frac.bits", "F32", "[]", &one[..]), ("empty", "F32", "[9999999999,0]", &[])]);
    let folder = Folder::new();
    folder.write("it's.safetensors", safetensors(&tensors));
    for flags in ["", "--format Q32_32"] {
        folder.succeed(&format!("quantize it's.safetensors -o weights.rs {flags}"));
        assert!(folder.read("weights.rs").contains("pub const LAYERS_0_WEIGHT_2: "));
        let mut rustc = Command::new("rustc");
        rustc.args(["--crate-type=lib", "--emit=metadata", "-Dwarnings", "weights.rs"]);
        assert!(rustc.current_dir(&folder.0).status().unwrap().success());
    }
}

/// The one line with which `file` is refused.
fn refusal(file: &[u8], flags: &str) -> String {
    let folder = Folder::new();
    folder.write("w.bin", file);
    folder.write("out.rs", "old");
    let run = folder.run(&format!("quantize w.bin -o out.rs {flags}"));
    assert_eq!((run.code, run.stderr.lines().count()), (2, 1), "{}", run.stderr);
    assert_eq!(folder.read("out.rs"), "old");
    run.stderr.strip_prefix("error: w.bin: ").expect(&run.stderr).to_owned()
}

#[test]
fn bad_files_are_refused_by_name() {
    let data = f32_bytes(&WEIGHTS);
    let plain = |shape: &str, data: &[u8]| npy("'<f4'", "False", shape, data);
    let nested = "[".repeat(99) + &"]".repeat(99);
    for (file, flags, cause) in [
        (
            plain("(2, 2)", &f32_bytes(&[0.0, 0.0, f32::NAN, 0.0])),
            "",
            "`w`: the value at [1, 0] is NaN",
        ),
        (safetensors(&[("a.b", "F16", "[1]", &[0, 0xfc])]), "", "`a.b`: the value at [0] is -inf"),
        (npy("'<f8'", "False", "()", &1e300_f64.to_le_bytes()), "", "1e300, which is too large"),
        (plain("(6,)", &data), "--format Q1_15", "`w`: the value at [0] is 127.0, but Q1_15 holds"),
        (npy("'<i4'", "False", "(6,)", &data), "", "`w`: its dtype is <i4"),
        (npy(&nested, "False", "(6,)", &data), "", "`w`: its dtype is a record"),
        (safetensors(&[("n", "I32", "[6]", &data)]), "", "`n`: its dtype is I32"),
        (safetensors(&[("n", "Q4", "[6]", &data)]), "", "`n`: unknown variant `Q4`"),
        (plain("(1000000000000,)", &data), "", "needs 4000000000000 bytes, but the file holds 24"),
        (plain("(4294967296, 4294967296)", &[]), "", "more data than a file can hold"),
        (safetensors(&[("w", "F32", "[4294967296,4294967296]", &[])]), "", "`w`: its shape"),
        (safetensors(&[]), "", "it has 0 tensors"),
        (plain("(6,)", &data), "--skip x", "no tensor `x` to skip"),
        (b"PK\x03\x04 a zip file".to_vec(), "", "neither safetensors nor .npy"),
    ] {
        let message = refusal(&file, flags);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_file_cut_anywhere_is_called_truncated() {
    let data = f32_bytes(&WEIGHTS);
    for file in [npy("'<f4'", "False", "(6,)", &data), safetensors(&[("w", "F32", "[6]", &data)])] {
        for length in 0..file.len() {
            let message = refusal(&file[..length], "");
            assert!(message.contains("truncated"), "{message}");
            assert_eq!(message.contains("tensor `w`"), length >= file.len() - data.len());
        }
    }
}

#[test]
fn the_example_weights_are_current() {
    let mut command = Folder::new().command("quantize model.safetensors -o weights.rs --check");
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/classifier"));
    assert!(command.status().unwrap().success());
}
