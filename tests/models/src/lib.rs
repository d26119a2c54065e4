//! Small models of each operator, compiled, with the bytes that TensorFlow Lite Micro gives for them.
//! `compare --store` made them, but for those called `keras_…`: untrained networks from TensorFlow's converter.
#![no_std]
#![forbid(unsafe_code)]

/// Takes our output of a run, and that library's.
pub type Visit<'a> = &'a mut dyn FnMut(&[i8], &[u8]);

/// One model.
pub struct Stored {
    /// Its operator and its seed.
    pub name: &'static str,
    /// Goes through its runs, then resets it and does so again.
    pub run: fn(Visit<'_>),
}

macro_rules! model {
    ($name:literal, $source:literal, $runs:literal) => {{
        mod model {
            include!(concat!(env!("OUT_DIR"), $source));
        }
        fn run(visit: Visit<'_>) {
            let (mut model, mut output) = (model::Model::new(), [0; model::OUTPUT_LEN]);
            for _ in 0..2 {
                for run in include_bytes!($runs).chunks(model::INPUT_LEN + model::OUTPUT_LEN) {
                    model.run(&core::array::from_fn(|index| run[index] as i8), &mut output);
                    visit(&output, &run[model::INPUT_LEN..]);
                }
                model.reset();
            }
        }
        Stored { name: $name, run }
    }};
}

/// In the order of their names.
pub static MODELS: &[Stored] = &include!(concat!(env!("OUT_DIR"), "/list.rs"));
