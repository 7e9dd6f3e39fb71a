//! The file of a variant's trained weights.
//!
//! Inside an envelope it has the variant's id as postcard writes a string, and then the little-endian weights.

use std::sync::OnceLock;

use super::network::Network;
use crate::draughts::envelope::Envelope;
use crate::draughts::{FileError, Variant, files};

const ENVELOPE: Envelope = Envelope {
    magic: *b"TBNN",
    format: 1,
    name: "a file of weights",
};

/// The weights in `file`.
///
/// # Errors
///
/// The file is damaged, or it is for another variant.
pub fn read_weights(variant: Variant, file: &[u8]) -> Result<Vec<i16>, FileError> {
    let contents = ENVELOPE.open(file)?;
    let (id, bytes): (&str, _) = postcard::take_from_bytes(contents).or(Err(FileError::Damaged))?;
    if id != variant.id() {
        return Err(FileError::WrongSubject(id.escape_debug().to_string()));
    }
    if bytes.len() != size_of::<i16>() * Network::weight_count(variant) {
        return Err(FileError::Damaged);
    }
    let (pairs, _) = bytes.as_chunks();
    Ok(pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
}

/// The file that [`read_weights`] reads.
pub fn weights_file(variant: Variant, weights: &[i16]) -> Vec<u8> {
    let mut contents = postcard::to_allocvec(variant.id()).expect("any string can be written");
    contents.extend(weights.iter().flat_map(|weight| weight.to_le_bytes()));
    ENVELOPE.seal(&contents)
}

/// The network that is part of the program. It counts material alone for as long as a host has not supplied its file.
pub(super) fn built_in(variant: Variant) -> &'static Network {
    type Networks = [OnceLock<Network>; Variant::ALL.len()];
    static TRAINED: Networks = [const { OnceLock::new() }; _];
    static UNTRAINED: Networks = [const { OnceLock::new() }; _];
    let index = variant as usize;
    if let Some(network) = TRAINED[index].get() {
        return network;
    }
    let Some(file) = files::weights(variant.trained_as()) else {
        return UNTRAINED[index].get_or_init(|| Network::untrained(variant));
    };
    TRAINED[index].get_or_init(|| match read_weights(variant.trained_as(), file) {
        Ok(weights) => Network::new(variant, &weights),
        Err(error) => panic!("the weights for {variant} cannot be used: {error}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::draughts::Variant::{English, Italian, Portuguese, Spanish};
    use crate::draughts::{Game, Strength, best_move};

    #[test]
    fn portuguese_plays_as_spanish_does() {
        let analyse = |variant: Variant| {
            let (game, strength) = (Game::new(variant.opening()), Strength::level(8).unwrap());
            let analysis = best_move(&game, strength, 1, Budget::unlimited()).unwrap();
            (analysis.best.to_string(), analysis.score, analysis.nodes)
        };
        assert_eq!(analyse(Portuguese), analyse(Spanish));
    }

    #[test]
    fn only_a_whole_file_for_the_right_variant_is_read() {
        let file = files::weights(English).unwrap();
        let weights = read_weights(English, file).unwrap();
        assert_eq!(weights_file(English, &weights), file);

        let mut changed = file.to_vec();
        changed[5000] ^= 1;
        for (variant, file, error) in [
            (English, &file[..file.len() - 2], FileError::Incomplete),
            (English, &changed, FileError::Damaged),
            (
                English,
                &weights_file(English, &weights[1..]),
                FileError::Damaged,
            ),
            (
                English,
                &file[1..],
                FileError::WrongKind("a file of weights"),
            ),
            (Italian, file, FileError::WrongSubject("english".into())),
        ] {
            assert_eq!(read_weights(variant, file), Err(error));
        }
    }
}
