//! What `fixgen profile` finds in the small crates in `crates`. A comment there names each line of interest.

use serde_json::{Value, json};

use crate::Run;
use crate::profiler::{line, pick, sites};
use crate::workspace::Workspace;

#[test]
#[ignore = "builds a workspace"]
fn one_run_finds_every_overflow_and_a_format_that_cures_them() {
    let source = include_str!("crates/overflow.rs");
    let workspace =
        Workspace::program("overflow", &format!("\u{feff}{}", source.replace('\n', "\r\n")));
    assert_eq!(workspace.cargo("run").code, 101);

    let (run, report) = workspace.profile("-- run", 0);
    let overflowing = sites(&report).iter().filter(|site| site["overflows"] != 0);
    let found: Vec<_> = overflowing
        .map(|site| pick(site, "file line column operation count overflows min max"))
        .collect();
    let expected = [
        json!(["src/main.rs", line(source, "square"), 12, "mul", 2, 1, 9.0, 40000.0]),
        json!(["src/main.rs", line(source, "cube"), 21, "mul", 1, 1, -64000.0, -64000.0]),
        json!(["src/main.rs", line(source, "hidden"), 22, "mul", 1, 1, 34000.0, 34000.0]),
        json!(["src/main.rs", line(source, "sum"), 22, "sum", 1, 1, 35000.0, 35000.0]),
        json!(["src/main.rs", line(source, "limit"), 66, "add", 1, 1, 33000.0, 33000.0]),
    ];
    assert_eq!(found, expected);
    assert_eq!(report["first_divergence"]["line"], line(source, "square"));
    assert!(
        run.stderr.contains("error: `*` overflows Q16_16\n --> src/main.rs:7:12"),
        "{}",
        run.stderr
    );
    assert!(
        run.stderr.contains("(x * x + y * y).sqrt()")
            && run.stderr.contains("^ 200 * 200 is 40000")
    );
    assert!(run.stderr.contains("only the inputs that ran"));

    let results = "200 5\n-640 34000\ntrue\n";
    assert_eq!(run.stdout, results, "the run goes on as the float code would");
    assert!(workspace.profile("--deny overflow -- run", 1).0.stderr.contains("--deny overflow"));
    assert_eq!(report["recommended"], "Q32_32");
    workspace.write("src/main.rs", &source.replace("Q16_16", "Q32_32"));
    assert_eq!(workspace.cargo("run").stdout, results);
}

#[test]
#[ignore = "builds a workspace"]
fn a_vanishing_product_is_blamed_for_the_drift() {
    let source = include_str!("crates/vanishing.rs");
    let workspace = Workspace::program("vanishing", source);
    let (run, report) = workspace.profile("--deny overflow -- run", 0);
    assert_eq!(run.stdout, "0.000\n");
    let vanishing = sites(&report).iter().filter(|site| site["vanished"] != 0);
    let found: Vec<_> =
        vanishing.map(|site| pick(site, "line vanished smallest worst_error")).collect();
    let half_square = 2f64.powi(-19);
    assert_eq!(found, [json!([line(source, "product"), 100, half_square, half_square])]);
    assert_eq!(report["first_divergence"]["line"], line(source, "product"));
    let (_, absolute) = workspace.profile("--tolerance 1e-3 -- run", 0);
    let first = &absolute["first_divergence"];
    assert_eq!(pick(first, "line operation pass"), json!([line(source, "drift"), "mul", 1]));
    assert_eq!(first["result"], json!({"value": 0.0, "shadow": 5000.0 * half_square}));
    assert_eq!(first["origin"]["line"], line(source, "product"));

    // Each step adds 0.0095, so the sum is the first to be off by a half, in step 53.
    let (_, lenient) = workspace.profile("--tolerance 0.5 --deny divergence -- run", 1);
    assert_eq!(pick(&lenient["first_divergence"], "operation pass"), json!(["add", 53]));
    assert_eq!(workspace.profile("--tolerance 1 -- run", 0).1["first_divergence"], Value::Null);

    workspace
        .write("src/main.rs", &source.replace("Q16_16", report["recommended"].as_str().unwrap()));
    assert_eq!(workspace.profile("--deny divergence -- run", 0).0.stdout, "0.954\n");
}

#[test]
#[ignore = "builds a workspace"]
fn a_flipped_branch_is_named_and_still_taken() {
    let source = include_str!("crates/flipped.rs");
    let (run, report) = Workspace::program("flipped", source).profile("-- run", 0);
    assert_eq!(run.stdout, "spilt\n");
    let flip = &report["first_flipped_comparison"];
    assert_eq!(pick(flip, "line column operation"), json!([line(source, "branch"), 14, "gt"]));
    let in_floats = [0.1; 10].iter().sum::<f64>();
    assert_eq!(flip["operands"][0], json!({"value": 65540.0 / 65536.0, "shadow": in_floats}));
    assert_eq!(flip["operands"][1]["shadow"], 1.00001);
    assert_eq!(report["first_divergence"], *flip);
    assert!(run.stderr.contains("1.00006 > 1.00002 is true"), "{}", run.stderr);
    assert!(run.stderr.contains("in floats, 1 > 1.00001 is false"));
}

#[test]
#[ignore = "builds a workspace"]
fn sound_code_runs_as_ever_and_gets_no_complaint() {
    let workspace = Workspace::program("sound", include_str!("crates/sound.rs"));
    let plain = workspace.cargo("run");
    assert_eq!(plain.code, 0, "{}", plain.stderr);

    // The results are correctly rounded, so a shadow that took a wrong formula would diverge.
    let (run, report) = workspace.profile("--tolerance 1e-5 --deny overflow -- run", 0);
    assert_eq!(run.stdout, plain.stdout);
    assert!(!run.stderr.contains("warning") && !run.stderr.contains("error:"), "{}", run.stderr);
    assert_eq!(report["first_divergence"], Value::Null);
    let mut operations: Vec<_> =
        sites(&report).iter().map(|site| site["operation"].as_str().unwrap()).collect();
    operations.sort();
    operations.dedup();
    assert_eq!(operations.len(), 65, "{operations:?}");
    assert!(
        sites(&report).iter().all(|site| site["file"] == "src/main.rs" && site["vanished"] == 0)
    );

    let again = workspace.cargo("run --verbose").stderr;
    assert!(again.contains("Fresh sound") && !again.contains("Compiling"), "{again}");
}

#[test]
#[ignore = "builds a workspace"]
fn what_is_rounded_once_is_one_site_and_only_its_result_has_to_fit() {
    let source = include_str!("crates/fused.rs");
    let workspace = Workspace::program("fused", source);
    let (run, report) = workspace.profile("--deny overflow -- run", 0);
    assert_eq!(run.stdout, "5000 0.48 750 true 0\n");
    assert_eq!(
        (&report["recommended"], &report["first_divergence"]),
        (&json!("Q16_16"), &Value::Null)
    );
    for (operation, result) in
        [("root", 5000.0), ("quotient", 0.48), ("product", 750.0), ("sum", 0.0)]
    {
        let site = sites(&report).iter().find(|site| site["operation"] == operation).unwrap();
        assert_eq!(pick(site, "line count max"), json!([line(source, operation), 1, result]));
    }
    assert_eq!(
        pick(&report["comparisons"][0], "line operation"),
        json!([line(source, "lt"), "lt"])
    );

    let (_, report) = workspace.profile("-- run -- more", 0);
    let overflowing = sites(&report).iter().filter(|site| site["overflows"] != 0);
    let found: Vec<_> = overflowing.map(|site| pick(site, "line operation max")).collect();
    assert_eq!(found, [json!([line(source, "too large"), "sum", 8_996_000.0])]);
}

#[test]
#[ignore = "builds a workspace"]
fn the_narrowest_format_is_recommended_or_none() {
    let program = |body: &str| format!("#[fixgen::fixed(Q32_32)]\nfn main() {{\n{body}\n}}");
    let workspace = Workspace::program("formats", &program("let x = 1.5; _ = x * x * 20.0;"));
    // 45 takes six bits and the sign, and 0.1% ten more.
    for (line, format) in [
        ("-- run", "Q16_16"),
        ("--tolerance 0.1 -- run", "Q8_8"),
        ("--headroom 12 -- run", "Q20_12"),
    ] {
        assert_eq!(workspace.profile(line, 0).1["recommended"], format);
    }

    let squares = "let (far, near) = (1e6, 1e-6);\n_ = far * far;\n_ = near * near;";
    workspace.write("src/main.rs", &program(squares));
    let (run, report) = workspace.profile("-- run", 0);
    assert_eq!(report["recommended"], "Q64_64");
    assert!(run.stderr.contains("Q64_64 takes 16 bytes a number"), "{}", run.stderr);

    workspace.write("src/main.rs", &program(&squares.replace("far * far", "far * far * 1e8")));
    let (run, report) = workspace.profile("-- run", 0);
    assert_eq!(report["recommended"], Value::Null);
    let usage = &report["formats"][0];
    assert_eq!(
        (&usage["range_set_by"]["line"], &usage["precision_set_by"]["line"]),
        (&json!(4), &json!(5))
    );
    assert!(run.stderr.contains("none fits"));
}

#[test]
#[ignore = "builds a workspace"]
fn small_results_are_judged_by_their_own_peak() {
    let source = "#[fixgen::fixed(Q16_16)]\nfn main() {\nfor count in 1..9 { println!(\"{}\", count as f32 * 2e-4); }\n}";
    let workspace = Workspace::program("peak", source);
    // 2e-4 is 13.1 steps, so every result is 0.8% off.
    let (run, report) = workspace.profile("--deny divergence -- run", 1);
    assert_eq!(
        pick(&report["first_divergence"], "line operation"),
        json!([3, "mul"]),
        "{}",
        run.stderr
    );
    workspace.profile("--tolerance 1% --deny divergence -- run", 0);
}

#[test]
#[ignore = "builds a workspace"]
fn a_loop_through_plain_code_is_judged_closed() {
    let source = "#[fixgen::fixed(Q16_16)]\nfn push(drive: f32, level: f32) -> f32 { 1.2 * drive + 0.7 * (3.0 - level) }\n\
                  fn main() {\nlet mut drive = fixgen::Q16_16::ZERO;\n\
                  for _ in 0..300 { drive = push(drive, fixgen::Q16_16::from_f64(0.9 * drive.to_f64())); }\n}";
    let (run, report) = Workspace::program("closed", source).profile("--deny divergence -- run", 0);
    assert!(run.stderr.contains("closed loop"), "{}", run.stderr);
    assert_eq!(report["recommended"], "Q16_16");
}

#[test]
#[ignore = "builds a workspace"]
fn an_infinity_that_a_format_lacks_is_seen_to_change_a_branch() {
    let source = "#[fixgen::fixed(Q16_16)]\nfn main() {\nlet best = std::hint::black_box(f32::INFINITY);\nprintln!(\"{}\", best - 2.0 < best);\n}";
    let (run, report) = Workspace::program("best", source).profile("-- run", 0);
    assert_eq!(
        (run.stdout.as_str(), &report["first_flipped_comparison"]["line"]),
        ("true\n", &json!(4))
    );
}

#[test]
#[ignore = "builds a workspace"]
fn an_error_that_is_discarded_asks_for_no_bits() {
    let source = "#[fixgen::fixed(Q32_32)]\nfn main() {\nfor count in 1..50 {\n\
                  println!(\"{} {}\", 2e8 + count as f32, (0.05 / (count as f32 * 4e-9)).min(2.0));\n}}";
    let (run, report) = Workspace::program("discarded", source).profile("-- run", 0);
    assert_eq!(report["recommended"], "Q32_32", "{}", run.stderr);
    assert!(
        run.stderr.contains("discards") && run.stderr.contains("slower than `f32` in software")
    );
}

#[test]
#[ignore = "builds a workspace"]
fn a_filter_that_is_sound_in_32_bits_is_offered_them() {
    let source = "#[fixgen::fixed(Q32_32)]\nfn main() {\nlet (mut x1, mut x2, mut y1, mut y2) = (0.0, 0.0, 0.0, 0.0);\n\
                  for tick in 0..2000 {\nlet x = 400.0 * (tick as f32 * 0.01).sin();\n\
                  let y = 0.0036217 * (x + 2.0 * x1 + x2) + 1.8226949 * y1 - 0.8371817 * y2;\n\
                  (x2, x1, y2, y1) = (x1, x, y1, y);\n}}";
    let (run, report) = Workspace::program("filter", source).profile("--tolerance 1% -- run", 0);
    let format: fixgen_definitions::Format =
        report["recommended"].as_str().and_then(fixgen_definitions::Format::from_name).unwrap();
    assert_eq!(format.width(), 32, "{}", run.stderr);
}

#[test]
#[ignore = "builds a workspace"]
fn an_infinity_or_nan_is_a_finding_only_if_the_floats_lack_it() {
    let source = include_str!("crates/sentinels.rs");
    let workspace = Workspace::program("sentinels", source);
    let meant = "[1.5, 2.0, inf, 0.0, NaN, NaN, inf, -inf, inf, inf, inf] \
                 [true, true, true, false, true] None 255\n";
    let (run, report) = workspace.profile("--deny overflow,divergence -- run", 0);
    assert_eq!(run.stdout, meant);
    assert!(!run.stderr.contains("warning") && !run.stderr.contains("error:"), "{}", run.stderr);
    // 1000 takes ten bits and the sign, and one more is to spare.
    assert_eq!(pick(&report["formats"][0], "format integer_bits"), json!(["X16_16", 12]));

    let (run, report) = workspace.profile("--deny overflow -- run -- fail", 1);
    assert_eq!(run.stdout, format!("{meant}inf inf false inf\n"), "profiling changes no result");
    let failing =
        sites(&report).iter().filter(|site| pick(site, "overflows undefined") != json!([0, 0]));
    let found: Vec<_> = failing.map(|site| pick(site, "line overflows undefined max")).collect();
    let expected = [
        json!([line(source, "overflow"), 1, 0, 40000.0]),
        json!([line(source, "follows"), 1, 0, 40001.0]),
        json!([line(source, "undefined"), 0, 1, 512.0]),
        json!([line(source, "limit"), 1, 0, 32968.0 - 2.0 / 65536.0]),
    ];
    assert_eq!(found, expected);
    assert_eq!(report["first_divergence"]["result"], json!({"value": null, "shadow": 40000.0}));
    let flip = &report["first_flipped_comparison"];
    assert_eq!(flip["line"], line(source, "flip"));
    assert_eq!(flip["origin"]["line"], line(source, "overflow"));
    assert_eq!(run.stderr.matches("overflows X16_16").count(), 2, "{}", run.stderr);
    assert!(run.stderr.contains("/ 0 is inf; in floats"), "{}", run.stderr);
    assert_eq!(report["recommended"], "X32_32");
}

#[test]
#[ignore = "builds a workspace"]
fn the_odometer_of_the_guide_needs_128_bits_and_is_sound_there() {
    let guide = include_str!("../../../docs/porting.md");
    let mut examples = guide.split("```rust\n").map(|rest| rest.split("```").next().unwrap());
    let floats = examples.find(|example| example.starts_with("mod odometer")).unwrap();
    let workspace = Workspace::program("odometer", &format!("#[fixgen::fixed(X32_32)] {floats}"));
    assert_eq!(workspace.profile("-- run", 101).1["recommended"], "X64_64");

    workspace.write("src/main.rs", &format!("#[fixgen::fixed(X64_64)] {floats}"));
    let (run, _) = workspace.profile("--deny overflow,divergence -- run", 0);
    assert!(run.stderr.contains("keep X64_64"), "{}", run.stderr);
    assert!(!run.stderr.contains("warning") && !run.stderr.contains("error:"), "{}", run.stderr);
}

#[test]
#[ignore = "builds a workspace"]
fn an_overflow_of_128_bits_is_carried_on_by_its_shadow() {
    let source = "#[fixgen::fixed(Q64_64)]\nfn main() {\nlet far = std::hint::black_box(4e9);\n\
                  println!(\"{}\", (far * far).sqrt() + 0.5);\n}";
    let (run, report) = Workspace::program("long", source).profile("-- run", 0);
    assert_eq!(run.stdout, "4000000000.5\n");
    assert!(run.stderr.contains("`*` overflows Q64_64") && run.stderr.contains("none fits"));
    assert_eq!(pick(&report["first_divergence"], "line operation"), json!([4, "mul"]));
}

#[test]
#[ignore = "builds a workspace"]
fn the_json_is_frozen_and_the_page_keeps_text_as_text() {
    let workspace = Workspace::program("small", include_str!("crates/small.rs"));
    let (_, report) = workspace.profile("--tolerance 0.01 --html report.html -- run", 0);
    assert_eq!(report, serde_json::from_str::<Value>(include_str!("crates/small.json")).unwrap());

    let line = "profile --tolerance 0.01 --json - -- run";
    let piped = Run::of(workspace.command(env!("CARGO_BIN_EXE_fixgen"), line));
    assert_eq!(piped.stdout, workspace.read("report.json"));
    assert!(piped.stderr.contains("<b>false</b>"), "{}", piped.stderr);

    let page = workspace.read("report.html");
    assert!(page.contains("// &lt;/pre&gt;&lt;script&gt;alert(1)&lt;/script&gt; &amp; `"));
    assert!(page.contains("&lt;b&gt;{}&lt;/b&gt;&quot;, x <mark class=\"bad\">*</mark> x"));
    assert!(["<script", "<b>", "src=", "url(", "://"].iter().all(|banned| !page.contains(banned)));
}
