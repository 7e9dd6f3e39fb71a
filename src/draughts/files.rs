//! The engine's trained weights and endgame tables, which `tools/trainer` writes.
//!
//! They are part of the program, except in WebAssembly with the feature `supplied-files`. A web page then fetches
//! only those that it needs.

#[cfg(not(all(feature = "supplied-files", target_family = "wasm")))]
pub(super) use embedded::{endgames, weights};
#[cfg(all(feature = "supplied-files", target_family = "wasm"))]
pub use supplied::supply;
#[cfg(all(feature = "supplied-files", target_family = "wasm"))]
pub(super) use supplied::{endgames, weights};

#[cfg(not(all(feature = "supplied-files", target_family = "wasm")))]
mod embedded {
    use crate::draughts::Variant;

    pub fn weights(variant: Variant) -> Option<&'static [u8]> {
        Some(match variant {
            Variant::English => include_bytes!("search/weights/english.bin"),
            Variant::Casual => include_bytes!("search/weights/casual.bin"),
            Variant::International => include_bytes!("search/weights/international.bin"),
            Variant::Brazilian => include_bytes!("search/weights/brazilian.bin"),
            Variant::Russian => include_bytes!("search/weights/russian.bin"),
            Variant::Pool => include_bytes!("search/weights/pool.bin"),
            Variant::Spanish | Variant::Portuguese => include_bytes!("search/weights/spanish.bin"),
            Variant::Italian => include_bytes!("search/weights/italian.bin"),
            Variant::Czech => include_bytes!("search/weights/czech.bin"),
            Variant::Thai => include_bytes!("search/weights/thai.bin"),
            Variant::Turkish => include_bytes!("search/weights/turkish.bin"),
            Variant::Frisian => include_bytes!("search/weights/frisian.bin"),
            Variant::Frysk => include_bytes!("search/weights/frysk.bin"),
            Variant::Antidraughts => include_bytes!("search/weights/antidraughts.bin"),
            Variant::Breakthrough => include_bytes!("search/weights/breakthrough.bin"),
        })
    }

    pub fn endgames(variant: Variant) -> Option<&'static [u8]> {
        match variant {
            Variant::English => Some(include_bytes!("endgame/english.bin")),
            Variant::Russian => Some(include_bytes!("endgame/russian.bin")),
            Variant::Brazilian => Some(include_bytes!("endgame/brazilian.bin")),
            _ => None,
        }
    }
}

#[cfg(all(feature = "supplied-files", target_family = "wasm"))]
mod supplied {
    use std::sync::OnceLock;

    use crate::draughts::Variant;

    type Source = fn(&str) -> Option<&'static [u8]>;

    static SOURCE: OnceLock<Source> = OnceLock::new();

    /// Says where to get files such as `weights/english` and `endgames/english`. Only the first call counts.
    ///
    /// A file is asked for whenever it is needed, until it has been given. Meanwhile a search does without it, so the
    /// host should stop that search, and run it again once it has the file.
    pub fn supply(source: Source) {
        SOURCE.get_or_init(|| source);
    }

    pub fn weights(variant: Variant) -> Option<&'static [u8]> {
        SOURCE.get()?(&format!("weights/{variant}"))
    }

    pub fn endgames(variant: Variant) -> Option<&'static [u8]> {
        SOURCE.get()?(&format!("endgames/{variant}"))
    }
}
