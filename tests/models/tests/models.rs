//! The stored models, whole and damaged.

use std::fs;
use std::path::Path;

use fixgen_models::MODELS;

#[test]
fn every_byte_equals_tensorflow_lite_micros() {
    let (mut differing, mut bytes) = (Vec::new(), 0);
    for model in MODELS {
        let (mut wrong, mut all) = (0, 0);
        (model.run)(&mut |found, expected| {
            assert_eq!(found.len(), expected.len());
            wrong += found
                .iter()
                .zip(expected)
                .filter(|&(&found, &expected)| found != expected as i8)
                .count();
            all += expected.len();
        });
        differing.extend(
            (wrong > 0 || all == 0).then(|| format!("{}: {wrong} of {all} bytes", model.name)),
        );
        bytes += all;
    }
    assert!(differing.is_empty() && bytes > 0, "{differing:#?}");
}

/// `FIXGEN_MUTATIONS` sets how many of each model are tried.
#[test]
fn a_damaged_file_is_compiled_or_refused_in_one_line() {
    let count = std::env::var("FIXGEN_MUTATIONS").map_or(150, |count| count.parse().unwrap());
    let (folder, mut rng, mut refused) =
        (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1), 0);
    let path = folder.path().join("damaged.tflite");
    for model in MODELS {
        let whole =
            fs::read(Path::new("stored").join(model.name).with_extension("tflite")).unwrap();
        for _ in 0..count {
            let mut file = whole.clone();
            for _ in 0..rng.u8(1..4) {
                // The weights lie at the start, and the tables after them.
                let at = rng.usize(..file.len()).max(rng.usize(..file.len())) & !3;
                let old = i32::from_le_bytes(file[at..][..4].try_into().unwrap());
                let words = [
                    0,
                    1,
                    -1,
                    i32::MAX,
                    i32::MIN,
                    old.wrapping_add(rng.i32(-4..5)),
                    old ^ 1 << rng.u8(..32),
                    rng.i32(..200),
                ];
                file[at..][..4].copy_from_slice(&words[rng.usize(..words.len())].to_le_bytes());
            }
            file.truncate(if rng.u8(..10) == 0 { rng.usize(..file.len()) } else { file.len() });
            fs::write(&path, file).unwrap();
            if let Err(error) = fixgen_tables::Model::new(&path).generate() {
                let message = error.to_string();
                assert!(
                    message.contains("damaged.tflite: ")
                        && message.contains("; ")
                        && !message.contains('\n'),
                    "{message}"
                );
                refused += 1;
            }
        }
    }
    assert!(refused > MODELS.len() * count / 4);
}
