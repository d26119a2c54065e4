//! The guide's examples need a tuner's file, so they are excerpts of code that the tests run.

#[test]
fn each_example_of_the_guide_is_code_that_runs() {
    let guide = include_str!("../../../docs/tuning.md");
    let sources = [
        include_str!("../src/routines.rs"),
        include_str!("../../../fixgen-cli/tests/cli/crates/tuned.rs"),
    ];
    let examples: Vec<_> = guide
        .split("```rust,ignore\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        assert!(sources.iter().any(|source| source.contains(example)), "{example}");
    }
    let excerpt = guide.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(excerpt.lines().all(|line| include_str!("../fixgen-tuning.toml").contains(line)));
}
