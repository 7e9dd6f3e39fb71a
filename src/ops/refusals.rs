//! The checks that every host makes before a request reaches an operation, so that all refuse in the same words.

use std::fmt::Display;
use std::io::Read;

use flate2::read::MultiGzDecoder;

use super::{ApiError, Code, MIB};
use crate::text::excerpt;

/// No text begins so, which makes it a surer sign of gzip than `Content-Encoding`.
pub const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

impl ApiError {
    /// No operation has this path.
    pub fn not_found(path: &str) -> Self {
        Self::new(
            Code::NotFound,
            format!("there is no route {}; /docs lists them", excerpt(path)),
        )
    }

    /// The operation at `path` takes another method.
    pub fn wrong_method(method: &str, path: &str) -> Self {
        let cure = if method == "GET" {
            "POST it a body"
        } else {
            "see Allow"
        };
        let message = format!(
            "{} does not take {}; {cure}",
            excerpt(path),
            excerpt(method)
        );
        Self::new(Code::MethodNotAllowed, message)
    }

    /// The body could not be decompressed.
    pub fn damaged_gzip(cause: impl Display) -> Self {
        Self::new(
            Code::IncompleteBody,
            format!("the body is gzip that is damaged or cut short ({cause})"),
        )
    }
}

/// Checks the value of `Content-Encoding`. Unknown values are passed over, as clients put such things as `utf-8` there.
///
/// # Errors
///
/// It names a compression other than gzip, which would otherwise be called bad text.
pub fn check_coding(codings: &str) -> Result<(), ApiError> {
    for coding in codings.split(',').map(str::trim) {
        if ["br", "compress", "deflate", "zstd"].contains(&coding.to_ascii_lowercase().as_str()) {
            let message =
                format!("the body is compressed with {coding}; send it plain, or with gzip");
            return Err(ApiError::new(Code::UnsupportedEncoding, message));
        }
    }
    Ok(())
}

/// The size of a body.
///
/// # Errors
///
/// It is over `limit`.
pub fn check_size(bytes: u64, limit: usize) -> Result<usize, ApiError> {
    if bytes > limit as u64 {
        return Err(ApiError::new(
            Code::BodyTooLarge,
            format!("the body is over this route's {} MiB", limit / MIB),
        ));
    }
    Ok(bytes as usize)
}

/// Whether `path` belongs to hosted matches, which only a server has.
pub fn is_match_path(path: &str) -> bool {
    matches!(path, "/matches" | "/ready")
        || path.starts_with("/matches/")
        || path.starts_with("/service/")
}

/// Decompresses a body that is gzip, and returns any other unchanged.
///
/// # Errors
///
/// The gzip is damaged, or holds more than `limit` bytes.
pub fn decompress(body: Vec<u8>, limit: usize) -> Result<Vec<u8>, ApiError> {
    if !body.starts_with(&GZIP_MAGIC) {
        return Ok(body);
    }
    let mut plain = Vec::new();
    MultiGzDecoder::new(body.as_slice())
        .take((limit as u64).saturating_add(1))
        .read_to_end(&mut plain)
        .map_err(ApiError::damaged_gzip)?;
    check_size(plain.len() as u64, limit)?;
    Ok(plain)
}
