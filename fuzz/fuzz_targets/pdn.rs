//! Any file can be read, and its sound games survive being written and read again.
#![no_main]

use tablero::checkers::pdn;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for record in pdn::read(&pdn::decode(file)).filter(|record| record.problem.is_none()) {
        let tags = record
            .tags
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()));
        let tags: Vec<_> = tags.collect();
        let mut written = String::new();
        pdn::write(
            &mut written,
            &tags,
            record.game.as_ref().unwrap(),
            record.outcome,
        )
        .unwrap();
        let [again] = pdn::read(&written).collect::<Vec<_>>().try_into().unwrap();
        assert_eq!(
            (&again.game, again.outcome, &again.problem),
            (&record.game, record.outcome, &None)
        );
        let event = |record: &pdn::Record| {
            record
                .tags
                .iter()
                .take(9)
                .find(|(name, _)| name == "Event")
                .cloned()
        };
        assert!(event(&record).is_none() || event(&again) == event(&record));
    }
});
