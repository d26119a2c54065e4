//! Runs `fixgen profile` in a workspace, and reads its report.

use std::process::Command;

use serde_json::Value;

use crate::Run;
use crate::workspace::Workspace;

impl Workspace {
    pub fn profiler(&self, line: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_fixgen"), &format!("profile --json report.json {line}"))
    }

    pub fn profile(&self, line: &str, code: i32) -> (Run, Value) {
        let run = Run::of(self.profiler(line));
        assert_eq!(run.code, code, "{}", run.stderr);
        (run, serde_json::from_str(&self.read("report.json")).unwrap())
    }

    /// Expects no report, and gives the messages.
    pub fn refusal(&self, line: &str) -> String {
        let run = Run::of(self.profiler(line));
        assert_eq!((run.code, self.0.join("report.json").exists()), (2, false), "{}", run.stderr);
        run.stderr
    }
}

/// The number of the line that ends in the comment `tag`.
pub fn line(source: &str, tag: &str) -> usize {
    1 + source.lines().position(|line| line.ends_with(&format!("// {tag}"))).unwrap()
}

pub fn sites(report: &Value) -> &[Value] {
    report["sites"].as_array().unwrap()
}

pub fn pick(value: &Value, keys: &str) -> Value {
    keys.split(' ').map(|key| value[key].clone()).collect()
}
