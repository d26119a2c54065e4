//! How `fixgen profile` builds and runs a program: its processes, libraries, flags and refusals.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::profiler::{line, pick, sites};
use crate::workspace::{Workspace, manifest, scratch};
use crate::{Folder, Run};

#[test]
#[ignore = "builds a workspace"]
fn every_process_and_thread_counts_however_it_ends() {
    let (workspace, source) = (Workspace::new("endings"), include_str!("crates/endings.rs"));
    workspace.write("Cargo.toml", "[workspace]\nmembers = [\"maths\", \"game\"]\nresolver = \"3\"");
    workspace.write("maths/Cargo.toml", &manifest("maths"));
    workspace.write("maths/src/lib.rs", source);
    workspace.write("game/Cargo.toml", &(manifest("game") + "maths.path = \"../maths\""));
    let endings = ["panic!()", "std::process::exit(3)", "std::process::abort()"];
    for (index, ending) in endings.iter().enumerate() {
        let test = format!("#[test] fn ends() {{ maths::square({}); {ending} }}", 200 + index);
        workspace.write(&format!("game/tests/ending_{index}.rs"), &test);
    }
    let (_, report) = workspace.profile("-- test --manifest-path game/Cargo.toml --workspace", 101);
    let found = pick(&sites(&report)[1], "file line count overflows min max");
    assert_eq!(
        found,
        json!(["maths/src/lib.rs", line(source, "square"), 20_003, 3, 4.0, 202.0 * 202.0])
    );
}

#[test]
#[ignore = "builds a workspace"]
fn a_division_by_a_vanished_number_panics_as_ever() {
    let source = "#[fixgen::fixed(Q16_16)]\nfn main() {\nlet x = 0.001;\nlet square = x * x;\n_ = x / square;\n}";
    let (run, report) = Workspace::program("by-zero", source).profile("-- run", 101);
    assert!(run.stderr.contains("division by zero") && run.stderr.contains("`/` has no result"));
    let first = &report["first_divergence"];
    assert_eq!((&first["line"], &first["origin"]["line"]), (&json!(4), &json!(4)));
}

#[test]
#[ignore = "builds a workspace"]
fn an_overflow_in_a_library_names_the_line_that_called_it() {
    let workspace = Workspace::program(
        "caller",
        "fn main() {\n_ = [fixgen::Q8_8::lit(\"100\"); 2].into_iter().reduce(std::ops::Add::add);\n}",
    );
    let (_, report) = workspace.profile("-- run", 0);
    assert_eq!(
        pick(&report["first_divergence"]["called_from"], "file line"),
        json!(["src/main.rs", 2])
    );
}

#[test]
#[ignore = "builds a workspace"]
fn a_vendored_crate_and_a_doctest_are_traced_to_the_users_line() {
    let workspace = Workspace::new("vendored");
    let dependency = "doubler = { version = \"1\", registry = \"own\" }\n[workspace]";
    workspace.write("Cargo.toml", &(manifest("vendored") + dependency));
    let config = "registries.own.index = \"file:///none\"\nsource.vendor.directory = \"vendor\"\n\
                  source.own = { registry = \"file:///none\", replace-with = \"vendor\" }";
    workspace.write(".cargo/config.toml", config);
    workspace
        .write("vendor/doubler/Cargo.toml", "[package]\nname = \"doubler\"\nversion = \"1.0.0\"");
    workspace.write("vendor/doubler/.cargo-checksum.json", "{\"files\":{}}");
    let double = "pub fn double<T: std::ops::Add + Copy>(x: T) -> T::Output { x + x }";
    workspace.write("vendor/doubler/src/lib.rs", double);
    let source = "/// ```\n/// let x = fixgen::Q8_8::lit(\"20\");\n/// _ = x * x; // example\n/// ```\n\
                  pub fn nothing() {}\n#[test]\nfn large() {\ndoubler::double(fixgen::Q8_8::lit(\"100\")); // call\n}";
    workspace.write("src/lib.rs", source);
    let (_, report) = workspace.profile("-- test --lib", 0);
    assert_eq!(
        pick(&report["first_divergence"]["called_from"], "file line"),
        json!(["src/lib.rs", line(source, "call")])
    );
    let (run, report) = workspace.profile("-- test --doc", 0);
    assert_eq!(
        pick(&report["first_divergence"], "file line column"),
        json!(["src/lib.rs", line(source, "example"), 9]),
        "{}",
        run.stderr
    );
}

#[test]
#[ignore = "builds a workspace"]
#[cfg(unix)]
fn the_users_flags_wrapper_and_arguments_are_kept() {
    let source = "#[fixgen::fixed(Q16_16)] fn main() { let x = std::env::args().count() as f32; \
                  println!(\"{} {} {x}\", cfg!(configured), env!(\"WRAPPED\")); }";
    let workspace = Workspace::program("flags", source);
    workspace.write("wrap", "#!/bin/sh\nWRAPPED=yes exec \"$@\"");
    fs::set_permissions(
        workspace.0.join("wrap"),
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    workspace.write(
        ".cargo/config.toml",
        "[build]\nrustflags = \"--cfg configured\"\nrustc-wrapper = \"./wrap\"",
    );
    // With a target named, the flags spare the macro's dependencies another build.
    let host = Run::of(workspace.command("rustc", "--print host-tuple")).stdout;
    let mut command = workspace.profiler(&format!("-- run --target {host} --target-dir"));
    command.arg(scratch().join("target")).args(["--", "--target-dir", "x"]);
    command.env("CARGO_TARGET_DIR", "unused");
    command
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTC_WRAPPER");
    let run = Run::of(command);
    assert_eq!(run.stdout, "true yes 3\n", "{}", run.stderr);
    assert!(!workspace.0.join("unused").exists());
    assert!(!scratch().join("target").join(host.trim()).exists(), "it built among the user's own");

    workspace.write(".cargo/wrapper.toml", "build.rustc-wrapper = \"./wrap\"");
    for (config, option) in
        [("", "--config build.rustc-wrapper='./wrap'"), ("include = [\"wrapper.toml\"]", "")]
    {
        workspace.write(".cargo/config.toml", config);
        workspace.write("src/main.rs", &format!("{source} // {option}"));
        let mut command = workspace.profiler(&format!("-- run {option}"));
        command.env_remove("RUSTC_WRAPPER");
        let run = Run::of(command);
        assert_eq!((run.code, run.stdout.as_str()), (0, "false yes 1\n"), "{}", run.stderr);
    }
}

#[test]
#[ignore = "builds a workspace"]
fn a_run_with_nothing_to_report_says_why() {
    let workspace = Workspace::program("nothing", "fn main() {}");
    assert!(workspace.refusal("-- run").contains("there is no annotated code"));
    workspace.write(
        "src/main.rs",
        "#[fixgen::fixed(Q16_16)]\npub fn f(x: f32) -> f32 { x * x }\nfn main() {}",
    );
    assert!(workspace.refusal("-- test").contains("none of the annotated code ran"));
    let pattern = "use fixgen::Q8_8; fn main() { if let Q8_8::ONE = Q8_8::ZERO {} }";
    workspace.write("src/main.rs", pattern);
    assert!(workspace.refusal("-- run").contains("a named constant as a pattern"));
    workspace.write("src/main.rs", "fn main() { missing() }");
    let errors = workspace.refusal("-- run");
    assert!(
        errors.contains("cannot find function `missing`")
            && errors.contains("see its errors above")
    );
}

#[test]
fn bad_arguments_are_refused_before_anything_is_built() {
    for (line, message) in [
        ("profile", "<CARGO>"),
        ("profile -- build", "write `test` or `run`"),
        ("profile -- test", "could not find `Cargo.toml`"),
        ("profile --tolerance -1 -- test", "above zero"),
        ("profile --tolerance nan% -- test", "above zero"),
        ("profile --deny drift -- test", "overflow, divergence"),
        ("profile --json a --html a -- test", "named twice"),
        ("profile --html out/a.html -- test", "there is no folder out"),
        ("profile --json . -- test", "is a folder"),
    ] {
        let run = Folder::new().run(line);
        assert!(run.code == 2 && run.stderr.contains(message), "{line}: {}", run.stderr);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "builds a workspace"]
fn termination_leaves_no_records_behind() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    let source = "#[fixgen::fixed(Q16_16)] fn main() { println!(\"{}\", 2.0_f32.sqrt()); \
                  std::io::stdin().lines().count(); }";
    let (workspace, temporary) = (Workspace::program("waiting", source), Folder::new());
    let mut profiler = workspace.profiler("-- run --quiet");
    profiler.env("TMPDIR", temporary.0.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = profiler.spawn().unwrap();
    // The program runs until this is dropped.
    let _input = child.stdin.take();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(temporary.file_count(), 1);

    let kill = format!("kill -TERM {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!((child.wait().unwrap().signal(), temporary.file_count()), (Some(15), 0));
}
