//! Quoting users' text in messages.

const EXCERPT_CHARS: usize = 40;

/// The start of `text`, so that an error stays short however long the input is.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
