//! What a GUI can set with `set-param`.

use std::ops::RangeInclusive;

use crate::draughts::{Strength, Variant};
use crate::engine::hub::{HubError, Notation, Numbering};
use crate::text::excerpt;

/// Scan's names for its variants. Our own ids are read too.
const SCAN_VARIANTS: [(&str, Variant); 3] = [
    ("normal", Variant::International),
    ("bt", Variant::Breakthrough),
    ("losing", Variant::Antidraughts),
];
const NUMBERINGS: [(&str, Numbering); 2] = [
    ("standard", Numbering::Standard),
    ("top-left", Numbering::TopLeft),
];
const THREADS: RangeInclusive<u32> = 1..=1024;
/// As in Scan, the hash table has 2 to this power entries of 16 bytes.
const TT_SIZE: RangeInclusive<u32> = 16..=28;
const TT_ENTRY_BYTES: usize = 16;
/// The most pieces in the endgame tables that are used.
const BB_SIZE: RangeInclusive<u32> = 0..=8;
/// 0 is full strength.
const LEVEL: RangeInclusive<u32> = 0..=10;

#[derive(Clone, Copy)]
pub(super) struct Parameters {
    pub notation: Notation,
    pub threads: u32,
    tt_size: u32,
    bb_size: u32,
    level: u32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            notation: Notation {
                variant: Variant::International,
                numbering: Numbering::Standard,
            },
            threads: 1,
            tt_size: 22,
            bb_size: 6,
            level: 0,
        }
    }
}

impl Parameters {
    /// The `param` lines, with the current values.
    pub fn declarations(&self) -> [String; 6] {
        let Notation { variant, numbering } = self.notation;
        let ids = Variant::ALL.iter().map(|&variant| (variant.id(), variant));
        let variants: Vec<_> = SCAN_VARIANTS.into_iter().chain(ids).collect();
        [
            declare_choice("variant", variant, &variants),
            declare_number("threads", self.threads, THREADS),
            declare_number("tt-size", self.tt_size, TT_SIZE),
            declare_number("bb-size", self.bb_size, BB_SIZE),
            declare_number("level", self.level, LEVEL),
            declare_choice("numbering", numbering, &NUMBERINGS),
        ]
    }

    /// An unknown name is ignored, so that settings meant for Scan do no harm.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), HubError> {
        let refusal = |expected: &str| {
            HubError(format!(
                "{name} is '{}'; it must be {expected}",
                excerpt(value)
            ))
        };
        let number = |range: RangeInclusive<u32>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| refusal(&format!("from {} to {}", range.start(), range.end())))
        };
        match name {
            "variant" => {
                let variant =
                    choice(value, &SCAN_VARIANTS).map_or_else(|| value.parse::<Variant>(), Ok);
                self.notation.variant = variant.map_err(|error| HubError(error.to_string()))?;
            }
            "numbering" => {
                self.notation.numbering =
                    choice(value, &NUMBERINGS).ok_or_else(|| refusal("standard or top-left"))?;
            }
            "threads" => self.threads = number(THREADS)?,
            "tt-size" => self.tt_size = number(TT_SIZE)?,
            "bb-size" => self.bb_size = number(BB_SIZE)?,
            "level" => self.level = number(LEVEL)?,
            _ => {}
        }
        Ok(())
    }

    pub fn strength(&self) -> Strength {
        let strength = Strength::level(self.level as u8).unwrap_or(Strength::FULL);
        strength.with_tables_up_to(self.bb_size)
    }

    pub fn hash_bytes(&self) -> usize {
        TT_ENTRY_BYTES << self.tt_size
    }
}

fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Option<T> {
    let found = choices.iter().find(|&&(name, _)| name == text);
    found.map(|&(_, value)| value)
}

fn declare_choice<T: PartialEq>(name: &str, value: T, choices: &[(&str, T)]) -> String {
    let current = choices.iter().find(|(_, choice)| *choice == value);
    let (current, _) = current.expect("every value is among the choices");
    let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
    format!(
        "param name={name} value={current} type=enum values=\"{}\"",
        names.join(" ")
    )
}

fn declare_number(name: &str, value: u32, range: RangeInclusive<u32>) -> String {
    let (min, max) = range.into_inner();
    format!("param name={name} value={value} type=int min={min} max={max}")
}
