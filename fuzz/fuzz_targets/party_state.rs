//! Forges states with a true checksum, by laying the input over a real one. Each is refused or plays to its end.
#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use tablero::party::{Game, Pending, Policy, Setup};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = Game::load(&String::from_utf8_lossy(input));

    let mut setup = Setup::new(["a", "b", "c"], 1);
    setup.layout.phases.truncate(2 + input.len() % 4);
    setup.phrases = input.len().is_multiple_of(3).then(|| vec!["sí".to_owned()]);
    let mut bytes = URL_SAFE_NO_PAD
        .decode(Game::new(setup).unwrap().save())
        .unwrap();
    bytes.truncate(bytes.len() - size_of::<u32>());
    for &[place, value] in input.as_chunks().0 {
        match bytes
            .iter_mut()
            .nth_back(place.into())
            .filter(|_| place < u8::MAX)
        {
            Some(byte) => *byte = value,
            None => bytes.push(value),
        }
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    if let Ok(mut game) = Game::load(&URL_SAFE_NO_PAD.encode(bytes)) {
        assert_eq!(Game::load(&game.save()).as_ref(), Ok(&game));
        game.play_bots(&[0, 1, 2, 3], Policy::Smart);
        assert!(matches!(game.pending(), Pending::Over { .. }));
    }
});
