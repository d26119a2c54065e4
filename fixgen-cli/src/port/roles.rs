//! Which dependencies stay as they are, whatever floats they have.

use cargo_metadata::Package;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It runs in the compiler, or is a part of fixgen.
    Tool,
    /// It takes fixed-point numbers as it is, with this feature of fixgen.
    Served(Option<&'static str>),
    /// It is generic over its number. It is converted only if the program does not build without.
    Generic,
    /// Its floats belong to the world outside: to a file, a screen, a clock or a library in C.
    Border,
    /// It is converted if it has floats.
    Ordinary,
}

/// A crate, the start of its version, and the feature of fixgen that serves it.
#[rustfmt::skip]
const SERVED: &[(&str, &str, Option<&str>)] = &[
    ("approx", "0.5.", Some("approx")), ("approx", "0.7.", Some("approx")),
    ("arbitrary", "1.", Some("arbitrary")), ("bytemuck", "1.", Some("bytemuck")),
    ("defmt", "", Some("defmt")), ("fixed", "1.", Some("fixed")), ("libm", "", None),
    ("nalgebra", "0.32.", Some("nalgebra-032")), ("nalgebra", "0.33.", Some("nalgebra-033")),
    ("nalgebra", "0.34.", Some("nalgebra-034")), ("nalgebra", "0.35.", Some("nalgebra")),
    ("num-traits", "", Some("num-traits")),
    ("rand", "0.8.", Some("rand-08")), ("rand", "0.9.", Some("rand-09")), ("rand", "0.10.", Some("rand")),
    ("serde", "1.", Some("serde")), ("serde_core", "1.", Some("serde")),
    ("simba", "0.8.", Some("simba-08")), ("simba", "0.9.", Some("simba-09")), ("simba", "0.10.", Some("simba")),
];

/// Each with the words by which an error shows that code needs more of it: an alias for `f32`, or an
/// `impl` for floats alone.
#[rustfmt::skip]
const GENERIC: &[(&str, &[&str])] = &[
    ("euclid", &["euclid::", "Trig"]), ("generic-array", &[]), ("matrixmultiply", &[]), ("mint", &[]),
    ("nalgebra-glm", &["nalgebra_glm", "glm::"]), ("ndarray", &["ArrayBase", "ScalarOperand"]),
    ("num", &["Complex<", "Complex32", "Complex64"]), ("num-bigint", &[]),
    ("num-complex", &["Complex<", "Complex32", "Complex64"]), ("num-integer", &[]), ("num-iter", &[]),
    ("num-rational", &[]), ("ordered-float", &["NotNan", "OrderedFloat"]), ("typenum", &[]),
];

/// The categories of crates.io that put a crate at the border, with those below them.
#[rustfmt::skip]
const BORDER_CATEGORIES: &[&str] = &[
    "api-bindings", "asynchronous", "command-line-interface", "compression", "concurrency", "config",
    "cryptography", "database", "development-tools::debugging", "development-tools::ffi",
    "development-tools::procedural-macro-helpers", "development-tools::profiling", "encoding",
    "external-ffi-bindings", "filesystem", "gui", "memory-management", "network-programming", "os",
    "parser-implementations", "rendering::engine", "rendering::graphics-api", "template-engine",
    "text-processing", "value-formatting", "visualization", "web-programming",
];

/// A crate in one of these computes, whatever its other categories are.
const COMPUTING_CATEGORIES: [&str; 5] =
    ["aerospace", "algorithms", "mathematics", "science", "simulation"];

/// Crates at the border whose categories do not say so. A name covers those that go on with `-` or `_`.
#[rustfmt::skip]
const BORDER: &[&str] = &[
    "bevy", "byteorder", "bytes", "chrono", "cpal", "criterion", "eframe", "egui", "getrandom", "ggez", "ggrs", "gilrs", "glow",
    "image", "jiff", "kira", "linux-embedded-hal", "macroquad", "minifb", "miniquad", "plotters", "png",
    "proptest", "quickcheck", "raylib", "resvg", "rodio", "sdl2", "sdl3", "time", "wasm-bindgen",
    "web-time", "wgpu", "winit", "zerocopy",
];

/// The parts of an engine that are plain mathematics.
const NOT_BORDER: [&str; 2] = ["bevy_math", "bevy_mikktspace"];

pub fn role(package: &Package) -> Role {
    let (name, version) = (package.name.as_str(), package.version.to_string());
    let is_of = |family: &&str| {
        name.strip_prefix(family)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(['-', '_']))
    };
    let is_in = |listed: &[&str]| {
        let within = |category: &String, listed: &str| {
            category
                .strip_prefix(listed)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
        };
        package
            .categories
            .iter()
            .any(|category| listed.iter().any(|listed| within(category, listed)))
    };
    let served =
        SERVED.iter().find(|(known, start, _)| *known == name && version.starts_with(start));
    match served {
        _ if is_of(&"fixgen") || package.targets.iter().any(|it| it.is_proc_macro()) => Role::Tool,
        Some(&(_, _, feature)) => Role::Served(feature),
        None if GENERIC.iter().any(|(known, _)| *known == name) => Role::Generic,
        None if package.links.is_some() || name.ends_with("-sys") => Role::Border,
        None if BORDER.iter().any(is_of) && !NOT_BORDER.contains(&name) => Role::Border,
        None if is_in(BORDER_CATEGORIES) && !is_in(&COMPUTING_CATEGORIES) => Role::Border,
        None => Role::Ordinary,
    }
}

/// The items of a dependency that have real floats, compute in them, or go by their width.
#[rustfmt::skip]
pub fn foreign_names(package: &Package) -> &'static [&'static str] {
    match (package.name.as_str(), role(package)) {
        ("approx", _) => fixgen_rewriter::MACROS_OF_APPROX,
        ("num" | "num-traits", _) => &["FromPrimitive", "ToPrimitive", "from_f32", "from_f64"],
        ("rand", Role::Served(_)) => &[
            "Bernoulli",
            "BernoulliError",
            "UniformFloat",
            "gen_bool",
            "gen_ratio",
            "into_float_with_exponent",
            "random_bool",
            "random_ratio",
        ],
        ("serde" | "serde_core", _) => &["Serializer", "Visitor", "serialize_f32", "serialize_f64"],
        ("serde_json", _) => &["as_f64", "from_f64"],
        ("serde_yaml", _) => &["as_f64"],
        ("toml" | "toml_edit", _) => &["as_float"],
        ("byteorder", _) => &["read_f32", "read_f64", "write_f32", "write_f64"],
        ("bytes", _) => &[
            "get_f32", "get_f32_le", "get_f64", "get_f64_le", "put_f32", "put_f32_le", "put_f64", "put_f64_le",
        ],
        _ => &[],
    }
}

/// Whether this error of rustc's would likely go if the generic crate were converted.
pub fn is_blamed(generic: &Package, error: &str) -> bool {
    let words =
        GENERIC.iter().filter(|(name, _)| generic.name == *name).flat_map(|(_, words)| *words);
    words.into_iter().any(|word| error.contains(word))
}
