//! Compiles each model in `stored`, or in the folder that `FIXGEN_MODELS` names.

use std::path::{Path, PathBuf};
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(&env::var("FIXGEN_MODELS").unwrap_or("stored".into())).canonicalize()?;
    println!(
        "cargo::rerun-if-env-changed=FIXGEN_MODELS\ncargo::rerun-if-changed={}",
        folder.display()
    );
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "tflite"));
    paths.sort();

    let mut list = String::from("[");
    for (index, path) in paths.iter().enumerate() {
        fixgen_tables::Model::new(path).write_to_out_dir(format!("{index}.rs"))?;
        list += &format!(
            "model!({:?}, \"/{index}.rs\", {:?}),\n",
            path.file_stem().unwrap_or_default(),
            path.with_extension("runs")
        );
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("list.rs"), list + "]")?)
}
