use super::*;
use crate::Rng;
use crate::checkers::{Fault, Game, Move, Position};

fn games(text: &str) -> Vec<Record> {
    read(text).collect()
}

fn moves(record: &Record) -> String {
    record
        .game
        .iter()
        .flat_map(Game::moves)
        .map(Move::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

fn problem(record: &Record) -> Option<(usize, &ProblemKind)> {
    record
        .problem
        .as_ref()
        .map(|problem| (problem.line, &problem.kind))
}

#[test]
fn untidy_files_give_the_same_game() {
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18 0-1",
        "1.11x15 22:18 2.15-22 25×18 0-1",
        "1. 11 - 15 22-\r\n18 2. 15x22 2... 25x18 0-2",
        "1. 11-15! {a (note 9-13} 22-18?! $4 (22-17 (24-20 1-0) 9-13) 2. 15x22* 25x18(!) 0-1",
        "1. 11-15 best by test - 22-18Blackmustjump. 2. 15x22 % or 9-13\n25x18 0-1",
        "From pages 10-12 of the 1946-47 annual\n[Result \"0-1\"] 1. 11-15 [not 9-13] 22-18 - 2. 15x22 25x18 *",
        "[Result \"*\"]\r1. 11-15 22-18)\r2. 15x22 25x18 0-1\rsee game 3-4",
    ] {
        let [record] = games(text)
            .try_into()
            .unwrap_or_else(|all| panic!("{text}: {all:?}"));
        assert_eq!(
            (moves(&record).as_str(), problem(&record)),
            ("11-15 22-18 15x22 25x18", None),
            "{text}"
        );
        assert_eq!(record.outcome, Outcome::WhiteWon, "{text}");
    }
}

#[test]
fn every_encoding_gives_the_same_text() {
    let text = "[Black \"Peña\"]";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect()
    };
    let latin1 = text.chars().map(|letter| letter as u8).collect();
    let files: [Vec<u8>; 5] = [
        text.into(),
        format!("\u{feff}{text}").into(),
        latin1,
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for file in files {
        assert_eq!(decode(&file), text);
    }
}

#[test]
fn games_are_told_apart_without_results() {
    let all = games(
        "[Event \"a\"]\n\n[Event \"b\"]\n11-15\n[Site \"c\"][FEN \"W:W18:B1\"] 18-14 * 9-13 *",
    );
    assert_eq!(
        all.iter().map(moves).collect::<Vec<_>>(),
        ["", "11-15", "18-14", "9-13"]
    );
}

#[test]
fn untidy_tags_keep_their_text() {
    let all = games(
        "[event  \"The \"Big\" one\" ]\n[Site \"C:\\games \\\\ \\\"x\\\"\"]\n[Round \"3]\n[Date “1999”]",
    );
    let tags: Vec<_> = all[0]
        .tags
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    assert_eq!(
        tags,
        [
            "Event=The \"Big\" one",
            "Site=C:\\games \\ \"x\"",
            "Round=3",
            "Date=1999"
        ]
    );
}

#[test]
fn a_bad_game_keeps_its_moves_and_spares_the_next() {
    let too_deep = "(".repeat(65) + &")".repeat(65);
    for (bad, is_expected) in [
        (
            "9-14",
            (|kind| matches!(kind, ProblemKind::Move(_))) as fn(&ProblemKind) -> bool,
        ),
        (
            "40-44",
            |kind| matches!(kind, ProblemKind::Move(error) if error.fault == Fault::Unreadable),
        ),
        ("{never closed", |kind| {
            *kind == ProblemKind::UnclosedComment
        }),
        ("(22-18", |kind| *kind == ProblemKind::UnclosedVariation),
        (&too_deep, |kind| *kind == ProblemKind::NestedTooDeep),
        ("/FEN \"W:W18:B1\"/", |kind| {
            *kind == ProblemKind::SetupAfterMoves
        }),
    ] {
        let all = games(&format!(
            "[Event \"a\"]\r\n1. 11-15\r\n{bad}\r\n[Event \"b\"]\r\n1. 9-13 {{fine}} *"
        ));
        assert_eq!(
            all.iter().map(moves).collect::<Vec<_>>(),
            ["11-15", "9-13"],
            "{bad}"
        );
        assert!(
            problem(&all[0]).is_some_and(|(line, kind)| line == 3 && is_expected(kind)),
            "{all:?}"
        );
        assert_eq!(problem(&all[1]), None);
    }
}

#[test]
fn another_game_type_is_named_as_the_cause() {
    let all = games("[FEN \"W:W31-50:B1-20\"]\n[GameType \"20\"]\n1. 32-28 *");
    assert_eq!(
        problem(&all[0]),
        Some((2, &ProblemKind::GameType("20".into())))
    );
    assert_eq!(
        problem(&games("[GameType \"21,B,8,8,N1,0\"] 11-15")[0]),
        None
    );
}

#[test]
fn export_is_pdn_3() {
    let mut game = Game::new("W:W19,32:B7,8,15,16,1".parse().unwrap());
    for text in ["19x10x3", "8-12"] {
        game.play(text).unwrap();
    }
    let mut file = String::new();
    write(
        &mut file,
        &[("event", "a \"b\"]\n[c \\"), ("Result", "?")],
        &game,
        Outcome::BlackWon,
    )
    .unwrap();
    let header = "[Event \"a \\\"b\\\"] [c \\\\\"]\n[Result \"1-0\"]\n[GameType \"21\"]\n[FEN \"W:W19,32:B1,7,8,15,16\"]\n";
    assert_eq!(file, format!("{header}1... 19x10x3 2. 8-12 *\n"));
    assert!(write(&mut file, &[("Bad name", "")], &game, Outcome::Unknown).is_err());
}

#[test]
fn random_games_and_tags_survive_a_round_trip() {
    let mut rng = Rng::new(1);
    let (mut file, mut written) = (String::new(), Vec::new());
    for _ in 0..200 {
        let mut game = Game::new(Position::OPENING);
        for _ in 0..rng.below(150) {
            rng.pick(&game.position().legal_moves())
                .into_iter()
                .for_each(|played| game.play_move(played).unwrap());
        }
        let letters = [
            '"', '\\', ']', '[', '{', '%', ' ', 'é', '”', '“', '*', '1', 'A',
        ];
        let event: String = (0..rng.below(8))
            .collect::<Vec<_>>()
            .iter()
            .filter_map(|_| rng.pick(&letters))
            .collect();
        write(&mut file, &[("Event", &event)], &game, Outcome::Drawn).unwrap();
        written.push((event, Some(game), Outcome::Drawn, None));
    }
    let again = read(&file).map(|mut record| {
        (
            record.tags.remove(0).1,
            record.game,
            record.outcome,
            record.problem,
        )
    });
    assert_eq!(again.collect::<Vec<_>>(), written);
    assert!(file.lines().all(|line| line.len() < 80));
}

#[test]
fn a_draw_is_read_however_it_is_typeset() {
    for result in ["1/2-1/2", "1/2 - 1/2", "1/2–1/2", "½-½", "½ − ½"] {
        let [record] = games(&format!("1. 11−15 22\u{2011}18 {result}"))
            .try_into()
            .unwrap();
        assert_eq!(
            (moves(&record).as_str(), record.outcome, record.problem),
            ("11-15 22-18", Outcome::Drawn, None)
        );
    }
}

#[test]
fn a_bad_move_is_never_passed_over_for_a_later_one() {
    for text in ["11-14 9-13 22-18 *", "[Event \"a\"] 1. 111-15 9-13 22-18 *"] {
        let [record] = games(text).try_into().unwrap();
        assert!(
            moves(&record).is_empty()
                && matches!(problem(&record), Some((1, ProblemKind::Move(_)))),
            "{text}"
        );
    }
}

#[test]
fn stray_marks_do_not_swallow_later_games() {
    for stray in ["see PDN/FEN notes", "{left open", "[Note \"left open]"] {
        let all = games(&format!(
            "[Event \"a\"] 11-15 * {stray}\n[Event \"b\"] 9-13 }} 1/2-1/2"
        ));
        assert_eq!(
            all.iter().map(moves).collect::<Vec<_>>(),
            ["11-15", "9-13"],
            "{stray}"
        );
    }
    let all = games("[Event \"a\"] 11-15 {compare\n[FEN \"W:W22:B1\"]\n} 22-18");
    assert_eq!(all.iter().map(moves).collect::<Vec<_>>(), ["11-15 22-18"]);
}

#[test]
fn an_untidy_header_is_still_one_game() {
    let text = "[Event \"a] [Note \"x\"]\n(a remark)\n[Note \"y\"][fen W:W22:B1] 22-18 *";
    let [record] = games(text).try_into().unwrap();
    assert_eq!(
        (
            record.tags[0].1.as_str(),
            record.tags[1].1.as_str(),
            moves(&record).as_str()
        ),
        ("a", "x; y", "22-18")
    );
    assert!(matches!(
        problem(&games("[GameType 20] 11-15")[0]),
        Some((1, ProblemKind::GameType(_)))
    ));
}

#[test]
fn a_game_with_the_most_tags_survives_a_round_trip() {
    let header = |count: usize| {
        (0..count)
            .map(|index| format!("[T{index} \"\"]"))
            .collect::<String>()
    };
    assert_eq!(
        problem(&games(&header(MAX_TAGS + 1))[0]),
        Some((1, &ProblemKind::TooManyTags))
    );
    let [record] = games(&header(MAX_TAGS)).try_into().unwrap();
    let tags: Vec<(&str, &str)> = record
        .tags
        .iter()
        .map(|(name, value)| (name.as_str(), value.as_str()))
        .collect();
    let mut file = String::new();
    write(
        &mut file,
        &tags,
        &record.game.clone().unwrap(),
        Outcome::Drawn,
    )
    .unwrap();
    assert_eq!(problem(&games(&file)[0]), None);
}
