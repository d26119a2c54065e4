//! The recipes in this package's `recipes` folder, as part of the program.

use std::path::Path;

use anyhow::{Context, Result};

use super::recipe::Recipe;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../recipes/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &embedded![
    "glam.toml",
    "glam/floats.rs",
    "glam/mod.rs",
    "glam/nalgebra.rs",
    "glam/wide.rs",
    "glamx.toml",
    "parry.toml",
    "parry/lanes.rs",
    "parry/mod.rs",
    "parry/simba.rs",
    "parry/words.rs",
    "rapier.toml",
    "rapier/gather.rs",
    "rapier/mod.rs",
    "rapier/solver.rs",
];

pub fn recipes() -> Result<Vec<Recipe>> {
    let read = |path: &Path| {
        let file = FILES.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|&(_, text)| text.into())
            .with_context(|| format!("{} is not built in", path.display()))
    };
    let recipes = FILES.iter().filter(|(name, _)| name.ends_with(".toml"));
    recipes.map(|(name, text)| Recipe::parse(&format!("fixgen's {name}"), text, &read)).collect()
}
