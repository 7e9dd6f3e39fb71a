//! The one way that JSON is read and written.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use super::lenient::Object;
use super::{ApiError, Code};
use crate::text::excerpt;

const MAX_MESSAGE_CHARS: usize = 400;
const MAX_PATH_PARTS: usize = 8;

/// The body of a reply.
pub fn write(reply: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(reply).expect("a reply is plain data with text keys")
}

/// The body as text: UTF-8, or UTF-16 with a byte order mark, as PowerShell writes files.
pub(crate) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, ApiError> {
    let (name, text) = match bytes {
        [0xff, 0xfe, rest @ ..] => ("UTF-16LE", utf16(rest, u16::from_le_bytes)),
        [0xfe, 0xff, rest @ ..] => ("UTF-16BE", utf16(rest, u16::from_be_bytes)),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            ("UTF-8", str::from_utf8(rest).ok().map(Cow::Borrowed))
        }
    };
    text.ok_or_else(|| {
        ApiError::new(
            Code::InvalidJson,
            format!("the body is not valid {name} text"),
        )
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<Cow<'_, str>> {
    let (pairs, []) = bytes.as_chunks() else {
        return None;
    };
    let letters = char::decode_utf16(pairs.iter().copied().map(unit));
    letters.map(Result::ok).collect()
}

/// Parses a JSON object. Nothing at all is read as `{}`.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ApiError> {
    let text = if text.trim_ascii().is_empty() {
        "{}"
    } else {
        text
    };
    // Tracking the path is slow, so a server does it on a second pass, for failures only. A web page is better
    // served by one copy of each parser.
    if !cfg!(target_family = "wasm")
        && let Ok(Object(value)) = serde_json::from_str(text)
    {
        return Ok(value);
    }
    let mut json = serde_json::Deserializer::from_str(text);
    let Object(value) = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let path = Some(error.path().to_string()).filter(|path| path != ".");
        explain(error.inner(), path.as_deref().map(excerpt_of_path))
    })?;
    json.end().map_err(|error| explain(&error, None))?;
    Ok(value)
}

fn excerpt_of_path(path: &str) -> String {
    path.split('.')
        .take(MAX_PATH_PARTS)
        .map(excerpt)
        .collect::<Vec<_>>()
        .join(".")
}

/// Serde tells its kinds of error apart only in their messages, so those are what is matched.
fn explain(error: &serde_json::Error, path: Option<String>) -> ApiError {
    if error.classify() != Category::Data {
        return ApiError::new(
            Code::InvalidJson,
            format!("the body is not valid JSON: {error}"),
        );
    }
    let message = error.to_string();
    let message = message
        .rsplit_once(" at line ")
        .map_or(message.as_str(), |(cause, _)| cause);
    let named = |prefix: &str| {
        let name = message.strip_prefix(prefix)?.strip_suffix('`')?;
        Some(
            path.as_ref()
                .map_or_else(|| name.to_owned(), |path| format!("{path}.{name}")),
        )
    };
    if let Some(field) = named("missing field `") {
        return ApiError::missing(&field, format!("{field} is required"));
    }
    if let Some(field) = named("duplicate field `") {
        return ApiError::at(
            &field,
            Code::ConflictingFields,
            format!("{field} is given twice"),
        );
    }
    let Some(path) = path else {
        return ApiError::new(Code::InvalidJson, "the body must be a JSON object");
    };
    let code = if message.starts_with("unknown field") {
        Code::UnknownField
    } else if message.starts_with(super::lenient::TOO_MANY) {
        Code::LimitExceeded
    } else {
        Code::InvalidValue
    };
    let message: String = message.chars().take(MAX_MESSAGE_CHARS).collect();
    ApiError::at(&path, code, format!("{path}: {message}"))
}
