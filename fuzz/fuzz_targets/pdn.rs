//! Any file can be read, and its sound games survive being written and read again, with their notes.
#![no_main]

use tablero::draughts::pdn;

/// Some marks are written in another spelling, so they are only counted.
fn outline(annotations: &pdn::Annotations) -> pdn::Annotations {
    let mut outline = annotations.clone();
    for note in &mut outline.notes {
        note.marks.fill(String::new());
    }
    outline
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for record in pdn::read(&pdn::decode(file).text, None).filter(|record| record.problem.is_none())
    {
        let tags: Vec<_> = record
            .tags
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
            .collect();
        let mut written = String::new();
        let game = record.game.as_ref().unwrap();
        assert_eq!(
            pdn::write(
                &mut written,
                &tags,
                game,
                record.outcome,
                &record.annotations
            ),
            Ok(Vec::new())
        );
        let [again] = pdn::read(&written, None)
            .collect::<Vec<_>>()
            .try_into()
            .unwrap();
        assert_eq!(
            (
                &again.game,
                outline(&again.annotations),
                again.outcome,
                &again.problem
            ),
            (
                &record.game,
                outline(&record.annotations),
                record.outcome,
                &None
            )
        );
        let event = |record: &pdn::Record| {
            record
                .tags
                .iter()
                .find(|(name, _)| name == "Event")
                .cloned()
        };
        assert_eq!(event(&again), event(&record));
    }
    // The English face must take whatever the reader gives it.
    tablero::checkers::pdn::read(&tablero::checkers::pdn::decode(file)).for_each(drop);
});
