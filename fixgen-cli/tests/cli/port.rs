//! `fixgen port`, on the workspace in `ported` and on single files. The float program gives the
//! expected output.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use walkdir::WalkDir;

use crate::Run;
use crate::workspace::{Workspace, manifest};

const PORT: &str = "--format X32_32 --keep draw";

/// Cargo knows a package by its path in the workspace, so two ports at once would share their builds.
fn wait_for_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn files_in(folder: &Path) -> BTreeMap<PathBuf, String> {
    let entries = WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(|it| it.into_path());
    files
        .map(|path| (path.strip_prefix(folder).unwrap().into(), fs::read_to_string(path).unwrap()))
        .collect()
}

impl Workspace {
    /// A copy of `ported`. Its package has this `name`, as all share a target directory.
    fn game(name: &str) -> Self {
        let (workspace, here) = (Self::new(name), Path::new(env!("CARGO_MANIFEST_DIR")));
        for (path, text) in files_in(&here.join("tests/cli/ported")) {
            let text = text.replace("FIXGEN", &format!("{:?}", here.parent().unwrap()));
            let path = path.to_str().unwrap().replace("manifest.toml", "Cargo.toml");
            workspace.write(&path, &text.replace("\"game\"", &format!("{name:?}")));
        }
        assert_eq!(workspace.cargo("generate-lockfile").code, 0);
        workspace
    }

    fn port(&self, line: &str, code: i32) -> Run {
        let run = Run::of(self.command(env!("CARGO_BIN_EXE_fixgen"), &format!("port {line}")));
        assert_eq!(run.code, code, "{}{}", run.stdout, run.stderr);
        run
    }

    /// What a cargo command prints, if it has neither an error nor a warning.
    fn output(&self, line: &str) -> String {
        let run = self.cargo(line);
        assert!(run.code == 0 && !run.stderr.contains("warning"), "{}{}", run.stdout, run.stderr);
        run.stdout
    }

    fn files(&self) -> BTreeMap<PathBuf, String> {
        files_in(&self.0)
    }

    fn edit(&self, name: &str, edit: impl FnOnce(String) -> String) {
        self.write(name, &edit(self.read(name)));
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

#[test]
#[ignore = "builds a workspace"]
fn a_workspace_keeps_its_meaning_and_comes_back_as_it_was() {
    let _turn = wait_for_turn();
    let game = Workspace::game("port-whole");
    for name in ["src/world/mod.rs", "Cargo.toml"] {
        let saved = |text: String| text.replace("    ", "\t").replace('\n', "\r\n");
        game.edit(name, |text| format!("\u{feff}{}", saved(text)));
    }
    let (in_floats, original) = (game.output("run -q"), game.files());

    let report = game.port("--format x32.32 --keep draw", 0).stdout;
    let parts = ["vectors 1.2.0", "draw: kept in floats", "src/main.rs:", "`1e30`", "impl Halve"];
    assert_has(&report, &parts);
    assert_has(&report, &["fixgen profile", "fixgen audit"]);
    assert_eq!(game.output("run -q"), in_floats.replace("4 bytes", "8 bytes"));
    game.output("test -q --workspace");
    game.audit("-- -q", 0);

    let ported = game.files();
    for name in ["src/world/mod.rs", "Cargo.toml"] {
        let text = &ported[Path::new(name)];
        assert!(text.starts_with('\u{feff}') && !text.replace("\r\n", "").contains('\n'), "{text}");
    }
    let world = game.read("src/world/mod.rs");
    let own_lines = world.split_inclusive('\n').filter(|line| !line.contains("fixgen::ported"));
    assert_eq!(String::from_iter(own_lines), original[Path::new("src/world/mod.rs")]);
    for (path, text) in &original {
        assert!(ported[path] == *text || !path.starts_with("vendor") && !path.ends_with("draw.rs"));
    }
    assert_eq!(game.read("fixgen-port/crates/vectors-1.2.0/LICENSE"), "The terms of this crate.\n");
    assert_has(&game.read("fixgen-port/crates/vectors-1.2.0/FIXGEN-CHANGES.md"), &["MIT", "Halve"]);
    assert_eq!(fs::read_dir(game.0.join("fixgen-port/crates")).unwrap().count(), 1);

    assert_has(&game.port("", 0).stdout, &["Nothing changed"]);
    game.port("--check", 0);
    assert_eq!(game.files(), ported);

    // A fresh clone, where git ignores the copies.
    fs::remove_dir_all(game.0.join("fixgen-port/crates")).unwrap();
    game.port("--check", 1);
    game.port("", 0);
    assert_eq!(game.files(), ported);

    game.port("--undo", 0);
    assert_eq!(game.files(), original);
    assert!(!game.0.join("fixgen-port").exists());
}

#[test]
#[ignore = "builds a workspace"]
fn a_later_run_follows_an_edit_and_an_upgrade() {
    let _turn = wait_for_turn();
    let game = Workspace::game("port-later");
    game.port(PORT, 0);
    let added = "\nfn bytes() -> usize {\n    size_of::<f32>()\n}\n";
    let call = "fn main() {\n    println!(\"{} {}\", bytes(), vectors::NEW);";
    game.edit("src/main.rs", |text| text.replace("fn main() {", call) + added);
    game.edit("vendor/vectors/Cargo.toml", |text| text.replace("1.2.0", "1.3.0"));
    game.edit("vendor/vectors/src/lib.rs", |text| text + "pub const NEW: Real = 0.125;\n");
    game.edit("fixgen-port/format/src/lib.rs", |text| text.replace("X32_32", "X64_64"));

    let before = game.files();
    assert_has(&game.port("--check", 1).stdout, &["src/main.rs", "vectors-1.3.0"]);
    assert_eq!(game.files(), before);
    game.port("", 0);
    assert!(game.output("run -q").starts_with("16 0.125\n"));
    assert!(!game.0.join("fixgen-port/crates/vectors-1.2.0").exists());

    game.port("--undo", 0);
    assert!(game.read("src/main.rs").ends_with(added));
}

#[test]
#[ignore = "builds a workspace"]
fn a_recipe_of_the_user_is_tried_on_any_version() {
    let _turn = wait_for_turn();
    let game = Workspace::game("port-recipe");
    let recipe = |versions: &str, target: &str| {
        let head = format!("format = 1\ncrates = [\"vectors\"]\nversions = \"{versions}\"\n");
        let step = "with = \"self.x.abs() + self.y.abs()\"\nwhy = \"By the streets.\"\n";
        game.write(
            "fixgen-recipes/a.toml",
            &format!("{head}[[step]]\nreplace = {target:?}\n{step}"),
        );
    };
    recipe("1", "Vector::width");
    let before = game.files();
    assert_has(&game.port(PORT, 2).stderr, &["fixgen-recipes/a.toml", "`Vector::width`"]);
    assert_eq!(game.files(), before);

    recipe("0.9", "Vector::length");
    assert_has(&game.port(PORT, 0).stdout, &["with a recipe", "Warnings", "1.2.0"]);
    assert_has(&game.output("run -q"), &["length 7.0000"]);
    let note = game.read("fixgen-port/crates/vectors-1.2.0/FIXGEN-CHANGES.md");
    assert_has(&note, &["By the streets."]);
}

#[test]
#[ignore = "builds a workspace"]
fn a_dry_run_and_a_refusal_write_nothing() {
    let _turn = wait_for_turn();
    let game = Workspace::game("port-refused");
    let before = game.files();
    let plan = game.port("--format X32_32 --dry-run", 0).stdout;
    assert_has(&plan, &["src/world/heights.rs", "vectors-1.2.0", "Nothing was written"]);
    assert_has(&game.port("", 2).stderr, &["--format X32_32"]);
    assert_has(&game.port("--format X32_32 --keep drow", 2).stderr, &["drow"]);
    assert_eq!(game.files(), before);

    game.edit("src/draw.rs", |text| text + "const WRONG: u8 = 0.5;\n");
    let before = game.files();
    assert_has(&game.port(PORT, 2).stderr, &["src/draw.rs:4", "does not build as it is"]);
    assert_eq!(game.files(), before);
}

#[test]
#[ignore = "builds a workspace"]
fn code_that_cannot_be_converted_is_named_and_put_back() {
    let _turn = wait_for_turn();
    let game = Workspace::game("port-border");
    game.edit("src/draw.rs", |text| text + "pub fn dot(_: f32) {}\n");
    game.edit("src/main.rs", |text| text.replace("fn main() {", "fn main() {\ndraw::dot(0.5);"));
    let before = game.files();
    assert_has(&game.port(PORT, 1).stdout, &["src/main.rs:", "to_f32()"]);
    assert_eq!(game.files(), before);

    game.port(&format!("{PORT} --allow-errors"), 0);
    game.edit("src/main.rs", |text| text.replace("dot(0.5)", "dot(0.5_f32.to_f32())"));
    game.port("", 0);
    assert!(game.output("run -q").starts_with("8 bytes"));
}

#[cfg(unix)]
#[test]
#[ignore = "builds a workspace"]
fn an_interrupt_halfway_puts_every_file_back() {
    let _turn = wait_for_turn();
    let game = Workspace::game("port-interrupted");
    // The build script interrupts the command once the port has been written.
    let script = r#"fn main() {
        if std::path::Path::new("fixgen-port").exists() {
            let port = std::env::var("PORT_ID").unwrap();
            std::process::Command::new("sh").args(["-c", &format!("kill -INT {port}")]).status().unwrap();
            std::thread::sleep(std::time::Duration::from_secs(2));
        }
    }"#;
    game.write("build.rs", script);
    let before = game.files();
    let mut shell = game.command("sh", "-c");
    shell.args([&format!("PORT_ID=$$ exec \"$0\" port {PORT}"), env!("CARGO_BIN_EXE_fixgen")]);
    let output = shell.output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), &["that it builds in X32_32"]);
    assert!(!output.status.success());
    assert_eq!(game.files(), before);
    assert!(!game.0.join("fixgen-port").exists());
}

#[cfg(unix)]
#[test]
#[ignore = "builds a workspace"]
fn a_path_stays_text_in_a_manifest() {
    let _turn = wait_for_turn();
    let game = Workspace::game("port-quoted");
    let odd = "it's \"odd\" # é";
    fs::rename(game.0.join("vendor"), game.0.join(odd)).unwrap();
    game.edit("Cargo.toml", |text| text.replace("vendor", &odd.replace('"', "\\\"")));
    game.edit(&format!("{odd}/vectors/Cargo.toml"), |text| {
        text + "[dependencies]\ncounting.path = \"../counting\"\n"
    });
    assert_eq!(game.cargo("generate-lockfile").code, 0);
    let before = game.files();
    game.port(PORT, 0);
    assert!(game.output("run -q").starts_with("8 bytes"));
    game.port("--undo", 0);
    assert_eq!(game.files(), before);
}

#[test]
#[ignore = "builds a workspace"]
fn a_record_of_version_1_opens_and_a_later_one_is_refused() {
    let _turn = wait_for_turn();
    let game = Workspace::game("port-record");
    let record = include_str!("port-1.toml");
    game.write("fixgen-port/port.toml", &format!("\u{feff}{}", record.replace('\n', "\r\n")));
    let plan = game.port("--format X32_32 --dry-run", 0).stdout;
    assert_has(
        &plan,
        &["draw: kept in floats", "counting 0.1.0", "lib.rs:28: `impl Halve for f32`"],
    );

    game.write("fixgen-port/port.toml", &record.replace("version = 1\n", "version = 2\n"));
    assert_has(&game.port("--format X32_32 --dry-run", 2).stderr, &["upgrade fixgen"]);
}

#[test]
#[ignore = "builds a workspace"]
fn tricks_with_bits_twins_and_borders_give_what_the_floats_gave() {
    let _turn = wait_for_turn();
    let program = Workspace::new("port-tricks");
    let rest = "byteorder = \"1\"\nserde_json = \"1\"\n[workspace]";
    program.write("Cargo.toml", &(manifest("port-tricks") + rest));
    program.write("src/main.rs", include_str!("ported-alone/tricks.rs"));
    let in_floats = program.output("run -q");
    assert_has(&program.port("--format X32_32", 0).stdout, &["`Describe` for `f32`"]);
    assert_eq!(program.output("run -q"), in_floats.replace("4 bytes", "8 bytes"));
}

#[test]
#[ignore = "builds a workspace"]
fn the_odometer_of_the_guide_needs_no_edit() {
    let _turn = wait_for_turn();
    let listing = include_str!("../../../docs/porting.md").split("```").nth(1).unwrap();
    let program = Workspace::program("port-odometer", listing.strip_prefix("rust").unwrap());
    assert_has(&program.port("--format X64_64", 0).stdout, &["4 items in 1 file"]);
    program.output("run -q");

    program.port("--format X32_32", 0);
    assert_has(&program.cargo("run -q").stderr, &["0.00 m"]);
}
