//! `fixgen audit`, on the crates in `audited`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::workspace::{Workspace, manifest, scratch};
use crate::{Folder, Run};

const SOURCES: [(&str, &str); 4] = [
    ("src/lib.rs", include_str!("audited/library.rs")),
    ("src/main.rs", include_str!("audited/program.rs")),
    ("vectors/src/lib.rs", include_str!("audited/vectors.rs")),
    ("serde/src/lib.rs", include_str!("audited/formats.rs")),
];
const KINDS: [&str; 6] = ["float", "bit-cast", "constant", "collision", "unfollowed", "uncompiled"];

impl Workspace {
    pub fn audit(&self, line: &str, code: i32) -> Run {
        let run = Run::of(self.command(env!("CARGO_BIN_EXE_fixgen"), &format!("audit {line}")));
        assert_eq!(run.code, code, "{}", run.stderr);
        run
    }
}

/// `file:line kind` for each comment that names a kind, or a kind `in` one of these `builds`.
fn expected(builds: &[&str]) -> BTreeSet<String> {
    let mut expected = BTreeSet::new();
    for (file, source) in SOURCES {
        for (line, text) in (1..).zip(source.lines()) {
            let Some((_, comment)) = text.rsplit_once(" // ") else { continue };
            let (kind, build) = comment.split_once(" in ").unwrap_or((comment, builds[0]));
            if KINDS.contains(&kind) && builds.contains(&build) {
                expected.insert(format!("{file}:{line} {kind}"));
            }
        }
    }
    expected
}

fn assert_finds(run: &Run, builds: &[&str]) {
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let describe = |finding: &Value| {
        let text = |key: &str| finding[key].as_str().unwrap();
        format!("{}:{} {}", text("file"), finding["line"], text("kind"))
    };
    let found: BTreeSet<_> = report["findings"].as_array().unwrap().iter().map(describe).collect();
    let expected = expected(builds);
    let (missed, wrong): (Vec<_>, Vec<_>) =
        (expected.difference(&found).collect(), found.difference(&expected).collect());
    assert!(
        missed.is_empty() && wrong.is_empty(),
        "{}\nmissed {missed:#?}\nwrong {wrong:#?}",
        run.stderr
    );
}

#[test]
#[ignore = "builds a workspace"]
fn every_marked_line_is_found_and_no_other() {
    let workspace = Workspace::new("game");
    let rest = r#"
        vectors.path = "vectors"
        serde.path = "serde"
        [features]
        off = []
        [workspace]
        exclude = ["vectors", "serde"]
        [profile.dev.package.vectors]
        opt-level = 3
        debug = false
    "#;
    let game = manifest("game") + rest;
    workspace.write("Cargo.toml", &game);
    workspace.write("vectors/Cargo.toml", &manifest("vectors"));
    workspace.write("serde/Cargo.toml", &manifest("serde"));
    SOURCES.iter().for_each(|(file, source)| workspace.write(file, source));

    let run = workspace.audit("--json", 1);
    assert_finds(&run, &["debug"]);
    let chains = [
        "reached from\n  `game::calls::to_helpers::{closure#0}` at src/lib.rs:",
        "`game::helpers::outer` at src/lib.rs:",
        "by an indirect call",
        "a float `sqrt` in `vectors`",
        "which calls\n  `<vectors::Vector>::length` at vectors/src/lib.rs:",
        "a call of the float function `tgamma`",
        "put `#[fixed]` on `game::helpers::inner`",
    ];
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for chain in chains {
        assert!(words(&run.stderr).contains(&words(chain)), "{chain}: {}", run.stderr);
    }

    // `--release` gives rustc the same flags, and would build the macro a second time.
    let release = "[profile.dev.package.game]\nopt-level = 3\ndebug = false\ndebug-assertions = false\n\
                   incremental = false";
    workspace.write("Cargo.toml", &(game + release));
    assert_finds(&workspace.audit("--json -- build --all-targets", 1), &["release", "tests"]);
}

#[test]
#[ignore = "builds a workspace"]
fn the_json_is_frozen_and_each_ending_has_its_exit_code() {
    let source = include_str!("audited/small.rs");
    let workspace = Workspace::program("audited-small", source);
    let run = workspace.audit("--json report.json", 1);
    assert_eq!(workspace.read("report.json"), include_str!("audited/small.json"));
    assert!(run.stderr.contains("--> src/main.rs:2:5"), "{}", run.stderr);

    // A cache that is damaged is made again.
    for entry in fs::read_dir(scratch().join("target/fixgen-audit/debug/deps")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|it| it == "audit")
            && path.to_string_lossy().contains("audited_small")
        {
            fs::write(path, "damaged").unwrap();
        }
    }
    assert_eq!(workspace.audit("--json", 1).stdout, workspace.read("report.json"));

    // This leaves the IR as long as it was, and must not be taken for the old one.
    workspace.write("src/main.rs", &source.replace("    n as f32", "     n as f32"));
    assert!(workspace.audit("", 1).stderr.contains("--> src/main.rs:2:6"));

    workspace.write("src/main.rs", &source.replace("scale(2)", "float!(scale(2))"));
    let warned = workspace.audit("", 0).stderr;
    assert!(
        warned.ends_with("1 annotated function: no float operation within reach; 1 warning.\n"),
        "{warned}"
    );

    workspace.write("src/main.rs", &source.replace("scale(2)", "missing(2)"));
    let failed = workspace.audit("", 2).stderr;
    assert!(failed.contains("cannot find function `missing`"), "{failed}");
    assert!(failed.contains("`cargo check` failed, so nothing was audited"), "{failed}");

    workspace.write("src/main.rs", "fn main() {}");
    assert!(workspace.audit("", 2).stderr.contains("there is no annotated code"));
}

#[test]
fn bad_arguments_are_refused_before_anything_is_built() {
    let cases = [
        ("audit -- run", "`run` is no argument of `cargo build`"),
        ("audit --json missing/report.json", "there is no folder missing"),
        ("audit", "could not find `Cargo.toml`"),
    ];
    for (line, message) in cases {
        let run = Folder::new().run(line);
        assert!(run.code == 2 && run.stderr.contains(message), "{line}: {}", run.stderr);
    }
}

/// `build.rustflags` would build fixgen again. Flags reach rustc in the same way from `[lints]`.
#[cfg(unix)]
#[test]
#[ignore = "builds a workspace"]
fn the_users_wrapper_and_flags_are_kept() {
    use std::os::unix::fs::PermissionsExt;

    let source = include_str!("audited/small.rs");
    let source = source.replace("    n as f32", "    #[cfg(wrapped)] return n as f32;");
    let workspace = Workspace::program("audited-wrapped", &source);
    let lints = "[workspace]\n[lints.rust]\nunexpected_cfgs = \"allow\"";
    workspace.write("Cargo.toml", &(manifest("audited-wrapped") + lints));
    workspace.write(".cargo/config.toml", "build.rustc-wrapper = \"./wrap\"");
    let script = "#!/bin/sh\n[ \"$CARGO_PKG_NAME\" = audited-wrapped ] || exec \"$@\"\n\
                  exec \"$@\" --cfg wrapped\n";
    workspace.write("wrap", script);
    fs::set_permissions(workspace.0.join("wrap"), PermissionsExt::from_mode(0o755)).unwrap();

    let said = workspace.audit("", 1).stderr;
    assert!(said.contains("--> src/main.rs:2:28") && !said.contains("unexpected `cfg`"), "{said}");
}
