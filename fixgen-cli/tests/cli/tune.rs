//! `fixgen tune`, and what the attribute makes of its file.

use crate::workspace::Workspace;
use crate::{Folder, Run};

const FILE: &str = "fixgen-tuning.toml";

impl Workspace {
    fn tune(&self, line: &str, code: i32) -> Run {
        let run = Run::of(self.command(env!("CARGO_BIN_EXE_fixgen"), &format!("tune {line}")));
        assert_eq!(run.code, code, "{}", run.stderr);
        run
    }

    /// The errors of a build, which must fail.
    fn errors(&self) -> Vec<String> {
        let run = self.cargo("build --message-format short");
        assert_eq!(run.code, 101);
        run.stderr.lines().filter_map(|line| Some(line.split_once(": error")?.1.into())).collect()
    }
}

#[test]
#[ignore = "builds a workspace"]
fn a_tuned_program_computes_what_its_floats_do_and_keeps_to_its_file() {
    let source = include_str!("crates/tuned.rs");
    let workspace = Workspace::program("tuned", source);
    assert!(workspace.errors()[0].contains("run `fixgen tune -- test`"));

    // 0.2495 A for 0.1 ms, into 4.7 µF.
    let results = "5.3 V, 66 uJ, 294 K\n";
    let run = workspace.tune("--html report.html -- run", 0);
    assert_eq!((run.stdout.as_str(), workspace.cargo("run").stdout.as_str()), (results, results));
    for said in [
        "proved, by its declared range",
        "the source says so",
        "`seconds` in `Cell::feed` (src/main.rs:18) never varied",
    ] {
        assert!(run.stderr.contains(said), "{}", run.stderr);
    }
    let page = workspace.read("report.html");
    assert!(page.contains("<code>charge</code>") && !page.contains("<script"));
    let file = workspace.read(FILE);
    workspace.tune("-- run", 0);
    assert_eq!(workspace.read(FILE), file);

    // The declared range holds beyond what the run had, and is enforced.
    assert!(workspace.cargo("run -- -40").stdout.ends_with(" 234 K\n"));
    let refused = workspace.cargo("run -- 90");
    assert!(
        refused.code == 101 && refused.stderr.contains("panicked at src/main.rs:30"),
        "{}",
        refused.stderr
    );

    workspace
        .write(FILE, &format!("\u{feff}{}", file.replace('\n', "\r\n\r\n").replace("\"Q", "\"q")));
    workspace.write(
        "src/main.rs",
        &format!("\n\n{}", source.replace("+ 273.15", "+ 273.15 // In kelvin.")),
    );
    assert_eq!(workspace.cargo("run").stdout, results);

    let line_of = |start: &str| 1 + file.lines().position(|line| line.starts_with(start)).unwrap();
    let expect = |line: usize, message: &str| {
        let errors = workspace.errors();
        assert!(
            errors[0].contains(&format!("{FILE}:{line}: ")) && errors[0].contains(message),
            "{errors:#?}"
        );
        errors.len()
    };
    workspace.write(FILE, &file.replace("charge = \"Q", "charge = \"Z"));
    expect(line_of("charge"), "is no format");
    workspace.write(FILE, &file.replace("version = 1", "version = 2"));
    expect(line_of("version"), "reads version 1");
    workspace.write(FILE, &file.replace("[joules]", "[joules"));
    expect(line_of("[joules]"), "mend it");
    workspace.write(FILE, &file);
    workspace.write("src/main.rs", &source.replace("0.5 * cell", "0.25 * cell"));
    assert_eq!(expect(line_of("[joules]") + 1, "`joules` has changed"), 1);
    workspace.write(
        "src/main.rs",
        &format!("{source}#[fixed(auto)] pub fn half(x: f32) -> f32 {{ x / 3.0 }}"),
    );
    assert_eq!(
        workspace.errors(),
        [format!(": {FILE} does not cover `half`; run `fixgen tune` again")]
    );
}

#[test]
#[ignore = "builds a workspace"]
fn a_tolerance_that_cannot_be_met_names_the_value_and_leaves_the_file() {
    let source = "#[fixgen::fixed(auto, saturating)]\nfn tenths(count: i32) -> i32 {\n\
                  #[fixed(Q8_8)] let coarse: f32 = count as f32 * 1e-4;\n(coarse * 1e6) as i32\n}\n\
                  #[test] fn runs() { (1..500).for_each(|count| _ = tenths(count)); }\nfn main() { tenths(0); }";
    let workspace = Workspace::program("obstacle", source);
    workspace.tune("--tolerance 20% -- test", 0);
    let file = workspace.read(FILE);
    let said = workspace.tune("-- test", 1).stderr;
    assert!(
        said.contains("`coarse` in `tenths` (src/main.rs:3)") && said.contains("`Q8_8`"),
        "{said}"
    );
    assert_eq!(workspace.read(FILE), file);
}

#[test]
#[ignore = "builds a workspace"]
fn a_run_with_nothing_to_tune_says_why() {
    let workspace = Workspace::program("untuned", "fn main() {}");
    assert!(workspace.tune("-- run", 2).stderr.contains("nothing to tune"));
    workspace.write(
        "src/main.rs",
        "#[fixgen::fixed(auto)] pub fn f(x: f32) -> f32 { x * x }\nfn main() {}",
    );
    assert!(workspace.tune("-- run", 2).stderr.contains("nothing to judge"));
    assert!(!workspace.0.join(FILE).exists());
    for (line, message) in [
        ("tune", "<CARGO>"),
        ("tune --target m0 -- test", "thumbv6m-none-eabi"),
        ("tune -- build", "write `test` or `run`"),
    ] {
        let run = Folder::new().run(line);
        assert!(run.code == 2 && run.stderr.contains(message), "{line}: {}", run.stderr);
    }
}
