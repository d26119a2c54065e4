use super::*;

const MANIFEST: &str = r#"
[features]
exact = ["ordered", "maths/soft", "text?/soft"]
ordered = ["dep:index"]
std = ["index?/std", "lanes/std"]
[dependencies]
maths = { version = "1", features = ["simd"] }
index = { version = "2", optional = true }
text = { version = "3", optional = true }
[target.'cfg(unix)'.dependencies]
lanes = "4"
"#;

const SHAPES: &str = r#"use crate::fast::{Block, Lane, split as halve};
/// Größe.
impl Disc { fn area(&self, scale: f32) -> f32 { 0.0 } const TINY: f32 = 1e-30; }
impl Square { fn area(&self, k: f32) -> f32 { 1.0 } }
impl Size for Disc { fn area(&self, (a, b): Pair) -> f32 { 2.0 } }
impl From<Pair<f32>> for geometry::Disc { fn from(p: Pair<f32>) -> Self { first() } }
impl From<u8> for Disc { fn from(n: u8) -> Self { second() } }
/// Checked.
#[cfg(feature = "ordered")]
checks::same_size!(Disc, u32);
mod inner { type Real = f32; }
"#;

type Files = BTreeMap<PathBuf, Vec<u8>>;

fn files() -> Files {
    let root = "mod fast;\nmod shapes;\n#[cfg(not(feature = \"exact\"))]\nfn f() { let feature = \"exact\"; }\n";
    let fast = "#[cfg(feature = \"ordered\")]\nmod avx;\n";
    [
        ("Cargo.toml", MANIFEST),
        ("src/lib.rs", root),
        ("src/shapes.rs", SHAPES),
        ("src/fast/mod.rs", fast),
        ("src/fast/avx.rs", "fn area() {}"),
    ]
    .map(|(path, text)| (path.into(), text.into()))
    .into()
}

/// Follows a recipe for `shapes` 1.x, whose first step is on line 4.
fn follow(steps: &[&str], version: &str, program: &Program, files: &mut Files) -> Result<Applied> {
    let root = tempfile::tempdir()?;
    let steps: String = steps.iter().map(|step| format!("[[step]]\nwhy = 'x'\n{step}\n")).collect();
    let recipe = format!("format = 1\ncrates = ['shapes']\nversions = '1'\n{steps}");
    fs::create_dir(root.path().join(FOLDER))?;
    fs::write(root.path().join(FOLDER).join("shapes.toml"), recipe)?;
    fs::write(root.path().join(FOLDER).join("ours.rs"), "fn ours() {}")?;
    let applied = Recipes::load(root.path())?.apply("shapes", &version.parse()?, program, files)?;
    applied.context("the recipe was not chosen")
}

fn after(steps: &[&str]) -> Files {
    let mut files = files();
    follow(steps, "1.2.0", &Program::default(), &mut files).unwrap();
    files
}

fn text<'a>(files: &'a Files, path: &str) -> &'a str {
    str::from_utf8(&files[Path::new(path)]).unwrap()
}

fn error(step: &str) -> String {
    format!("{:#}", follow(&[step], "1.2.0", &Program::default(), &mut files()).unwrap_err())
}

#[test]
fn replaces_only_what_a_path_names() {
    let files = after(&[
        r#"replace = "{Disc, Square}::area"
           with = 'log("$2"); $1.r * $2'"#,
        "replace = '<Disc as From<Pair<f32>>>::from'\nwith = 'lost()'",
        "replace = '<Disc as From<Pair<f32>>>::from'\nwith = '$1.0.disc()'",
        "replace = 'crate::shapes::Disc::TINY'\nwith = 'f32::EPSILON'",
        "replace = 'inner::Real'\nwith = 'f64'",
    ]);
    let expected = SHAPES
        .replace("{ 0.0 }", "{\nlog(\"$2\"); self.r * scale\n}")
        .replace("{ 1.0 }", "{\nlog(\"$2\"); self.r * k\n}")
        .replace("{ first() }", "{\np.0.disc()\n}")
        .replace("1e-30", "f32::EPSILON")
        .replace("Real = f32", "Real = f64");
    assert_eq!(text(&files, "src/shapes.rs"), expected);
}

#[test]
fn removes_items_imports_calls_and_modules() {
    let files = after(&[
        "replace = '<Disc as Size>::area'\nwith = 'gone()'",
        "remove = ['shapes::{Block,halve,same_size!}', '<Disc as Size>', 'crate::fast']",
    ]);
    let expected = SHAPES
        .replace("{Block, Lane, split as halve}", "{ Lane, }")
        .replace("impl Size for Disc { fn area(&self, (a, b): Pair) -> f32 { 2.0 } }", "")
        .replace("/// Checked.\n#[cfg(feature = \"ordered\")]\nchecks::same_size!(Disc, u32);", "");
    assert_eq!(text(&files, "src/shapes.rs"), expected);
    assert!(text(&files, "src/lib.rs").starts_with("\nmod shapes;"));
    assert_eq!(files.len(), 3);
}

#[test]
fn adds_annotates_copies_and_keeps() {
    let steps = [
        "add = 'mod ours;'",
        "add = 'fn one() {}'\nto = 'inner'",
        "add = 'fn two() {}'\nto = 'inner'",
        "copy = 'ours.rs'\nto = 'src'",
        "keep = 'fast'",
        "annotate = 'Square::area'\nwith = '#[inline]'",
    ];
    let mut files = files();
    let applied = follow(&steps, "1.0.0", &Program::default(), &mut files).unwrap();
    assert!(text(&files, "src/lib.rs").ends_with("}\n\nmod ours;\n"));
    assert!(text(&files, "src/shapes.rs").ends_with("f32; \nfn one() {}\n\nfn two() {}\n}\n"));
    assert!(text(&files, "src/shapes.rs").contains("impl Square { #[inline]\nfn area"));
    assert_eq!(text(&files, "src/ours.rs"), "fn ours() {}");
    assert_eq!(applied.kept, ["src/ours.rs", "src/fast/avx.rs", "src/fast/mod.rs"].map(Path::new));
    assert_eq!(text(&files, "Cargo.toml"), MANIFEST);
}

#[test]
fn an_inline_attribute_takes_the_place_of_the_own() {
    let mut files = files();
    files.insert("src/shapes.rs".into(), "/// Größe.\n#[inline]\n#[must_use] fn area() {}".into());
    let step = "annotate = 'shapes::area'\nwith = '#[inline(always)]'";
    follow(&[step], "1.0.0", &Program::default(), &mut files).unwrap();
    let expected = "/// Größe.\n#[inline(always)]\n\n#[must_use] fn area() {}";
    assert_eq!(text(&files, "src/shapes.rs"), expected);
}

#[test]
fn keeps_a_byte_order_mark_and_line_ends() {
    let mut files = files();
    files.insert("src/shapes.rs".into(), "\u{feff}// é\r\nfn f() {}\r\n".into());
    follow(&["replace = 'shapes::f'\nwith = 'g()'"], "1.0.0", &Program::default(), &mut files)
        .unwrap();
    assert_eq!(text(&files, "src/shapes.rs"), "\u{feff}// é\r\nfn f() {\r\ng()\r\n}\r\n");
}

#[test]
fn forces_features_and_changes_dependencies() {
    let files = after(&[
        "feature = 'exact'\nis = true",
        "feature = 'ordered'\nis = false\nwithin = 'fast'",
        "feature = 'maths/simd'\nis = false",
        "remove-dependency = 'lanes'",
        "add-dependency = 'float-shapes'\npackage = 'shapes'\nfeatures = ['std']",
    ]);
    assert!(
        text(&files, "src/lib.rs").ends_with("not(all()))]\nfn f() { let feature = \"exact\"; }\n")
    );
    assert!(text(&files, "src/shapes.rs").contains("#[cfg(all())]"));
    assert!(text(&files, "src/fast/mod.rs").starts_with("#[cfg(any())]"));
    let expected = toml::toml! {
        [features]
        exact = []
        ordered = []
        index = []
        std = ["index/std"]
        [dependencies]
        maths = { version = "1", features = ["soft"] }
        index = { version = "2" }
        text = { version = "3", optional = true, features = ["soft"] }
        float-shapes = { version = "1.2.0", package = "shapes", default-features = false, features = ["std"] }
        [target."cfg(unix)".dependencies]
    };
    assert_eq!(text(&files, "Cargo.toml").parse::<toml::Table>().unwrap(), expected);
}

#[test]
fn a_step_is_taken_only_under_its_conditions() {
    let steps = [
        "add = 'mod new;'\nversions = '>=1.5'",
        "add = 'mod other;'\ncrates = ['shapes3d']",
        "add = 'mod floats;'\nwhen-floats-are-kept = true",
        "add-dependency = 'maths'\nwhen-used = 'maths/convert-'",
    ];
    assert_eq!(after(&steps), files());

    let maths = |version: &str, feature: &str| Package {
        name: "maths".into(),
        version: version.parse().unwrap(),
        features: vec![feature.into()],
    };
    let packages = vec![maths("7.1.0", "convert-shapes"), maths("8.0.0", "std")];
    let mut files = files();
    follow(&steps, "1.5.0", &Program { packages, keeps_floats: true }, &mut files).unwrap();
    assert!(text(&files, "src/lib.rs").ends_with("}\n\nmod new;\n\nmod floats;\n"));
    assert!(text(&files, "Cargo.toml").contains("\"7.1.0\""));
}

#[test]
fn a_missing_target_is_an_error_unless_the_version_is_only_tried() {
    let steps = ["replace = '{Disc,Ring}::area'\nwith = 'new()'"];
    assert!(
        error(steps[0])
            .starts_with("fixgen-recipes/shapes.toml:4: shapes 1.2.0 has no `Ring::area`;")
    );

    let mut files = files();
    let applied = follow(&steps, "2.0.0", &Program::default(), &mut files).unwrap();
    assert!(text(&files, "src/shapes.rs").contains("new()"));
    assert!(applied.warnings[0].starts_with("no recipe covers shapes 2.0.0;"));
    assert!(applied.warnings[1].contains("shapes.toml:4: shapes 2.0.0 has no `Ring::area`"));
    assert_eq!(after(&["remove = 'Ring'\noptional = true"]), self::files());
}

#[test]
fn a_broken_recipe_is_refused_at_its_line() {
    for (step, line, cause) in [
        ("", 4, "needs an action"),
        ("remve = 'Disc'", 6, "unknown field `remve`"),
        ("remove = 3", 6, "a string or a list"),
        ("remove = 'Disc", 6, "string"),
        ("remove = 'Disc'\nwith = '1'", 4, "two actions"),
        ("remove = 'Disc::'", 4, "no item path"),
        ("remove = '<Disc as'", 4, "no item path"),
        ("remove = '{Disc'", 4, "no item path"),
        ("remove = 'Disc'\nversions = 'soon'", 7, "version"),
        ("replace = 'Disc::area'", 4, "needs `with`"),
        ("replace = 'Disc::area'\nwith = '(1'", 4, "unclosed"),
        ("replace = 'Disc::area'\nwith = 'let'", 4, "no function body"),
        ("replace = 'Disc::area'\nwith = '$3'", 4, "no named parameter for `$3`"),
        ("replace = '<Disc as Size>::area'\nwith = '$2'", 4, "no named parameter for `$2`"),
        ("replace = 'Disc::TINY'\nwith = '1 +'", 4, "neither an expression nor a type"),
        ("annotate = 'Disc::TINY'\nwith = 'inline'", 4, "no attribute"),
        ("annotate = '{Square,Lane}'\nwith = '#[a]'", 4, "has no `Square`, `Lane`"),
        ("remove = 'TINY'", 4, "has no `TINY`"),
        ("add = 'fn'", 4, "no list of items"),
        ("add = 'fn f() {}'\nto = 'outer'", 4, "has no `outer`"),
        ("copy = 'none.rs'\nto = 'src'", 4, "cannot read fixgen-recipes/none.rs"),
        ("copy = 'ours.rs'\nto = '../src'", 4, "relative path"),
        ("copy = '../ours.rs'\nto = 'src'", 4, "relative path"),
        ("feature = 'fast'\nis = true", 4, "has no feature `fast`"),
        ("add-dependency = 'unused'", 4, "needs a `version`"),
        ("remove-dependency = 'unused'", 4, "has no dependency `unused`"),
    ] {
        let message = error(step);
        let place = format!("fixgen-recipes/shapes.toml:{line}: ");
        assert!(message.starts_with(&place) && message.contains(cause), "{step}: {message}");
    }
    let newer = Recipe::parse("r.toml", "\nformat = 2\nnew-key = 1", &|_| unreachable!());
    assert!(newer.is_err_and(|error| error.to_string().starts_with("r.toml:2: this fixgen reads")));
}
