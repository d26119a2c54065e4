//! Each file in `snapshots` is one annotated item, and the `.expanded` file beside it is what the
//! item becomes. They show a change of the expansion to its reviewer; whether an expansion is right
//! is for the attribute's own tests. After a change that is meant:
//!
//! ```text
//! UPDATE_EXPECT=1 cargo test -p fixgen-rewriter
//! ```

use std::fs;
use std::path::Path;

use expect_test::expect_file;
use fixgen_rewriter::{Build, Expansion, Note};

/// Expands a `source` whose first line is the attribute.
fn expand(source: &str, build: Build) -> Expansion {
    let (attribute, item) = source.split_once('\n').unwrap();
    let arguments = attribute.trim_end().strip_prefix("#[fixed(").unwrap().strip_suffix(")]");
    fixgen_rewriter::attribute(arguments.unwrap().parse().unwrap(), item.parse().unwrap(), build)
}

#[test]
fn expansions_are_as_recorded() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> = files.filter(|file| file.extension().unwrap() == "rs").collect();
    assert!(!sources.is_empty());
    for source in sources {
        let build = if source.ends_with("profiled.rs") { Build::Profiled } else { Build::Ordinary };
        let code = expand(&fs::read_to_string(&source).unwrap(), build).code;
        // The path of the runtime would take up half of every line.
        let short = code.to_string().replace(":: fixgen :: __private ::", "");
        let printed = prettyplease::unparse(&syn::parse_file(&short).unwrap());
        expect_file![source.with_extension("expanded")].assert_eq(&printed);
    }
}

#[test]
fn an_audited_build_has_the_ordinary_code_and_notes() {
    let source = "#[fixed(Q16_16)]
        fn f(x: f32) -> f32 { #[fixed(skip)] let y = 2.5; x * (1e-4 / 2.0) + f32::from_f32(y) }";
    let [ordinary, audited] = [Build::Ordinary, Build::Audited].map(|build| expand(source, build));
    assert_eq!(ordinary.code.to_string(), audited.code.to_string());
    assert!(ordinary.notes.is_empty());
    let notes = audited.notes.iter().map(|note| match note {
        Note::Converted(_) => "converted".into(),
        Note::InFloats(_) => "in floats".into(),
        Note::Collision { dropped, .. } => dropped.clone(),
        Note::Constant { text, value, format, .. } => {
            format!("{text} = {value} in {}", format.unwrap())
        }
    });
    let expected = ["converted", "in floats", "1e-4 / 2.0 = 0.00005 in Q16_16", "in floats"];
    assert_eq!(notes.collect::<Vec<_>>(), expected);
}

#[test]
fn the_architecture_shows_a_true_expansion() {
    let page = include_str!("../../ARCHITECTURE.md").replace('\r', "");
    for code in [include_str!("snapshots/worked.rs"), include_str!("snapshots/worked.expanded")] {
        assert!(page.contains(&code.replace('\r', "")), "ARCHITECTURE.md lacks:\n{code}");
    }
}
