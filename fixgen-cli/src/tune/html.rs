//! The report as a page. It loads nothing and runs nothing.

use maud::{DOCTYPE, html};

use super::report::Report;
use crate::profile::html::{head, prose};

const TABLES: &str = "table{border-collapse:collapse;margin-bottom:1.5em}th,td{text-align:left;padding:.15em 1.5em .15em 0}.operation{opacity:.65}";

pub fn render(report: &Report) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            (head("tune", &report.command, TABLES))
            body {
                h1 { "fixgen tune " code { (report.command) } }
                p.summary { (report.summary) }
                div.findings { @for warning in &report.warnings { section.card.doubtful { p { (prose(warning)) } } } }
                table {
                    tr { th { "Output" } th { "Peak" } th { "Error" } }
                    @for [name, peak, error] in &report.outputs { tr { td { (prose(name)) } td { (peak) } td { (error) } } }
                }
                @for (section, rows) in &report.sections {
                    h2 { code { (section) } }
                    table {
                        tr { th { "Value" } th { "Format" } th { "Why" } th { "Where" } }
                        @for ([name, format, why, place], is_variable) in rows {
                            tr.operation[!is_variable] { td { code { (name) } } td { (format) } td { (why) } td { (place) } }
                        }
                    }
                }
            }
        }
    };
    page.into_string()
}
