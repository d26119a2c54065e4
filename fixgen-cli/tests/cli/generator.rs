//! `tables`, `table`, `magic` and `completions`.

use std::process::Stdio;

use fixgen_tables::{Recip, Rsqrt, Table, Tables};

use crate::Folder;

#[test]
fn flags_reach_the_library_and_the_header_repeats_them() {
    let folder = Folder::new();
    for (line, expected) in [
        ("tables --bits 12", Tables::new().generate()),
        (
            "tables --bits 5 --format q8.24 --iterations 9 --quarter-wave --only cordic,sin",
            Tables::new()
                .bits(5)
                .format("Q8_24")
                .iterations(9)
                .quarter_wave(true)
                .only(["sin", "cordic"])
                .generate(),
        ),
        (
            "table --expr -x^2 --range -2..2 --max-error 1e-2 --name dome --format Q8.8",
            Table::new("dome", "-x^2", "-2..2").max_error(1e-2).format("Q8_8").generate(),
        ),
        (
            "table --expr x --range 0..1 --bits 3 --interpolation nearest",
            Table::new("lookup", "x", "0..1").bits(3).interpolation("nearest").generate(),
        ),
        (
            "magic rsqrt --float f64 --sigma -0.01",
            Rsqrt::new().float("f64").sigma(-0.01).generate(),
        ),
        (
            "magic rsqrt --float f64 --optimize --steps 0",
            Rsqrt::new().float("f64").optimize(true).steps(0).generate(),
        ),
        (
            "magic recip --divisor 7 --width 16 --name week",
            Recip::new(7).width(16).name("week").generate(),
        ),
    ] {
        let (run, expected) = (folder.succeed(line), expected.unwrap());
        assert_eq!(run.stdout, expected.to_string(), "{line}");
        assert!(run.stderr.lines().eq(expected.report()), "{}", run.stderr);
        let recorded =
            run.stdout.lines().nth(1).unwrap().replace("//     fixgen", "").replace('\'', "");
        assert_eq!(folder.succeed(&recorded).stdout, run.stdout);
    }
    assert!(folder.succeed("magic rsqrt --explain 25.5625").stdout.contains("0.1974336175311843"));
}

#[test]
fn flags_override_the_config() {
    let folder = Folder::new();
    folder.write("fixgen.toml", "bits = 4\nformat = 'Q8_8'\nquarter-wave = true");
    let merged = folder.succeed("tables --config fixgen.toml --bits 6 --quarter-wave=false");
    assert_eq!(merged.stdout, folder.succeed("tables --bits 6 --format Q8_8").stdout);
}

#[test]
fn check_writes_nothing_and_tells_current_from_stale() {
    let folder = Folder::new();
    assert_eq!(folder.run("tables --bits 4 -o out.rs --check --plot out.svg").code, 1);
    assert_eq!(folder.file_count(), 0);
    assert_eq!(folder.succeed("tables --bits 4 -o out.rs").stdout, "");
    folder.succeed("tables --bits 4 -o out.rs --check");
    let stale = folder.run("tables --bits 5 -o out.rs --check");
    assert!(stale.code == 1 && stale.stderr.contains("out.rs is stale"));
    assert_eq!(folder.read("out.rs"), folder.succeed("tables --bits 4").stdout);
}

#[test]
fn a_refusal_is_one_line_and_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.write("old.rs", "bits = 4");
    for (line, cause) in [
        ("tables -o old.rs --bitz 4", "--bits"),
        ("tables -o old.rs --bits twelve", "twelve"),
        ("tables -o old.rs --bits -1", "-1"),
        ("tables -o old.rs --bits 25", "25"),
        ("tables -o old.rs --format Q9_9", "Q9_9"),
        ("tables -o old.rs --config absent.toml", "absent.toml"),
        ("tables -o old.rs --config ./old.rs", "named twice"),
        ("tables -o old.rs --plot old.rs", "named twice"),
        ("tables -o old.rs --plot absent/plot.svg", "absent/plot.svg"),
        ("tables -o old.rs --plot plot.svg --only rsqrt", "no table to plot"),
        ("tables -o absent/new.rs", "absent/new.rs"),
        ("tables --check", "--output"),
        ("tables --check -o -", "--output"),
        ("tables --plot -", "both go to standard output"),
        ("profile --json - --html - -- run", "both go to standard output"),
        ("table -o old.rs --expr x --range 0..1", "--max-error"),
        ("table -o old.rs --expr 1/x --range -1..1 --bits 4", "x = 0"),
        ("magic recip -o old.rs --divisor 0", "divisor"),
        ("tabels", "tables"),
    ] {
        let run = folder.run(line);
        assert_eq!(
            (run.code, &*run.stdout, run.stderr.lines().count()),
            (2, "", 1),
            "{line}: {}",
            run.stderr
        );
        assert!(
            run.stderr.starts_with("error: ") && run.stderr.contains(cause),
            "{line}: {}",
            run.stderr
        );
        assert_eq!((&*folder.read("old.rs"), folder.file_count()), ("bits = 4", 1));
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for line in ["tables", "completions bash", "magic rsqrt --explain 2"] {
        let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
        drop(reader);
        let output = folder.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}

#[test]
fn a_plot_has_two_labelled_curves_for_each_table() {
    let folder = Folder::new();
    for (line, title, tables) in [
        ("table --expr sin(x) --range 0..3 --format Q8_8 --bits 4", "lookup(x) = sin(x)", 1),
        ("table --expr 0 --range 0..1 --format Q8_8 --bits 1", "lookup(x) = 0", 1),
        ("table --expr x --range 1e15..1e15+2 --format Q64_0 --bits 1", "lookup(x) = x", 1),
        ("tables --bits 6", "ATAN[i] = atan(i / 64)", 3),
    ] {
        folder.succeed(&format!("{line} --plot plot.svg"));
        let svg = folder.read("plot.svg");
        assert!(svg.starts_with("<svg") && svg.contains(title), "{line}");
        for (part, count) in
            [("\nx\n", 2), ("\nvalue\n", 1), ("\nerror (", 1), ("#0072B2", 1), ("#D55E00", 1)]
        {
            assert_eq!(svg.matches(part).count(), count * tables, "{line}: {part}");
        }
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            Folder::new().succeed(&format!("completions {shell}")).stdout.contains("max-error"),
            "{shell}"
        );
    }
}

/// Runs each `$ fixgen` line of the manual, beside its config, and compares what it shows.
#[test]
fn the_manual_is_true() {
    let manual = include_str!("../../../docs/generator.md").replace('\r', "");
    let blocks = |language: &str| -> Vec<_> {
        manual.split("```").filter_map(|block| block.strip_prefix(language)).collect()
    };
    let folder = Folder::new();
    folder.write("fixgen.toml", blocks("toml\n# fixgen.toml")[0]);
    for example in blocks("console").concat().split("\n$ fixgen ").skip(1) {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        let run = folder.succeed(&line.replace('\'', ""));
        assert!(run.stderr.contains(shown.trim()), "{line}: {}", run.stderr);
    }
    let plot = include_str!("../../../docs/sigmoid.svg");
    assert!(folder.read("sigmoid.svg").lines().eq(plot.lines()), "docs/sigmoid.svg is stale");
}
