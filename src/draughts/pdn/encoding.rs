//! From a file's bytes to its text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// How much text the guess of an encoding is made from.
const SAMPLE_BYTES: usize = 16 * 1024;
/// Words in a Latin script seldom have this many accented letters running, and those in others do.
const NON_LATIN_RUN: usize = 3;
/// With fewer accented letters than this, the Latin encodings cannot be told apart.
const ENOUGH_ACCENTS: usize = 40;

/// The text of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded<'a> {
    /// All of it, without a byte order mark.
    pub text: Cow<'a, str>,
    /// The name of the encoding that was guessed for the bytes that were not UTF-8, if any were not.
    pub guessed: Option<&'static str>,
}

/// Reads UTF-8, or UTF-16 with a byte order mark, and guesses the encoding of any line that is neither.
pub fn decode(file: &[u8]) -> Decoded<'_> {
    decode_like(file, None)
}

/// The same for a piece of a file, with the guess that was made for an earlier piece.
pub(super) fn decode_like<'a>(file: &'a [u8], earlier_guess: Option<&str>) -> Decoded<'a> {
    let file = match Encoding::for_bom(file) {
        Some((encoding, length)) if encoding == UTF_8 => &file[length..],
        Some((utf16, _)) => {
            return Decoded {
                text: utf16.decode(file).0,
                guessed: None,
            };
        }
        None => file,
    };
    if let Ok(text) = str::from_utf8(file) {
        return Decoded {
            text: text.into(),
            guessed: None,
        };
    }

    // Collections are joined from many sources, so each line may have its own encoding.
    let legacy = earlier_guess
        .and_then(encoding_named)
        .unwrap_or_else(|| guess(file));
    let mut text = String::with_capacity(file.len());
    for line in lines(file) {
        if is_mostly_utf8(line) {
            for chunk in line.utf8_chunks() {
                text.push_str(chunk.valid());
                text.push_str(&legacy.decode_without_bom_handling(chunk.invalid()).0);
            }
        } else {
            text.push_str(&legacy.decode_without_bom_handling(line).0);
        }
    }
    Decoded {
        text: text.into(),
        guessed: Some(legacy.name()),
    }
}

/// Reads `file` in the encoding with this label, such as `windows-1251` or `latin1`, unless it has
/// a byte order mark. `None` if there is no such encoding.
pub fn decode_as<'a>(file: &'a [u8], label: &str) -> Option<Decoded<'a>> {
    let encoding = encoding_named(label)?;
    Some(Decoded {
        text: encoding.decode(file).0,
        guessed: None,
    })
}

pub(crate) fn encoding_named(label: &str) -> Option<&'static Encoding> {
    let find = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    // Python and others spell some labels with a further hyphen, as in `latin-1`.
    find(label).or_else(|| find(&label.replace(['-', '_'], "")))
}

fn lines(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    file.split_inclusive(|&byte| byte == b'\n')
}

fn is_mostly_utf8(line: &[u8]) -> bool {
    let (mut sound, mut stray) = (0, 0);
    for chunk in line.utf8_chunks() {
        sound += chunk
            .valid()
            .chars()
            .filter(|letter| !letter.is_ascii())
            .count();
        stray += chunk.invalid().len();
    }
    sound >= stray
}

/// chardetng needs more text than a name or two. The two rules here keep the released replies for such short files.
fn guess(file: &[u8]) -> &'static Encoding {
    let sample: Vec<u8> = lines(file)
        .filter(|line| !is_mostly_utf8(line))
        .flatten()
        .take(SAMPLE_BYTES)
        .copied()
        .collect();
    let is_non_latin = sample
        .split(u8::is_ascii)
        .any(|run| run.len() >= NON_LATIN_RUN);
    let accents = sample.iter().filter(|byte| !byte.is_ascii()).count();
    if !is_non_latin && accents < ENOUGH_ACCENTS {
        // This is Latin-1 plus the typographic marks that such files really hold.
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    // A name or two say little, and most draughts files in another script are in Russian.
    let country = is_non_latin.then_some(b"ru".as_slice());
    detector.guess(country, Utf8Detection::Deny)
}
