//! Users' text in generated code, where it must stay text.

/// `text` as code in a doc comment or a report, which it cannot break out of.
pub(crate) fn code_span(text: &str) -> String {
    format!("`{}`", text.escape_debug().to_string().replace('`', "\\u{60}"))
}

/// `text` as one argument of a command in a comment.
pub(crate) fn shell_word(text: &str) -> String {
    if text.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)) {
        return text.to_owned();
    }
    let pieces: Vec<String> =
        text.split('\'').map(|piece| piece.escape_debug().to_string()).collect();
    format!("'{}'", pieces.join(r"'\''"))
}
