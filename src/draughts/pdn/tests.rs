use super::*;
use crate::Rng;
use crate::draughts::tests::any_position;
use crate::draughts::{Game, Side, Variant, Variant::*};
use crate::testing::{any_rng, for_all};

fn games(text: &str) -> Vec<Record> {
    read(text, None).collect()
}

#[track_caller]
fn only(text: &str) -> Record {
    let [record] = games(text)
        .try_into()
        .unwrap_or_else(|all| panic!("{text}: {all:?}"));
    record
}

fn moves(record: &Record) -> String {
    let moves = record.game.iter().flat_map(Game::moves);
    moves.map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn repairs(record: &Record) -> Vec<Repair> {
    record
        .warnings
        .iter()
        .map(|warning| warning.repair.clone())
        .collect()
}

fn note(line: usize, ply: usize, comment: Option<&str>, marks: &[&str]) -> Note {
    let marks = marks.iter().map(ToString::to_string).collect();
    Note {
        line,
        ply,
        comment: comment.map(Into::into),
        marks,
    }
}

fn variation(parent: usize, ply: usize, moves: &str) -> Variation {
    Variation {
        parent,
        ply,
        moves: moves.split(' ').map(Into::into).collect(),
    }
}

fn written(game: &Game, annotations: &Annotations) -> (String, Vec<LeftOut>) {
    let mut file = String::new();
    let left_out = write(&mut file, &[], game, Outcome::Drawn, annotations).unwrap();
    (file, left_out)
}

#[test]
fn every_spelling_of_the_moves_gives_one_game_with_no_warning() {
    for text in [
        "1. 10-14 22-18 2. 11-15 18x11",
        "1. e3-f4 f6-e5 2. c3-d4 e5:c3",
        "1.E3F4 F6E5 2.C3D4! E5C3",
        "1. 1014 2218 2. 1115 1811",
        "1014 2218 1115 1811.",
        "1 10-14 22-18 2 11-15 18x11",
        "1. 10-14% not 9-13\n1. ... 22-18, 2. 11-15 2… 18×11",
    ] {
        let record = only(&format!("[GameType \"21\"]\n{text}"));
        assert_eq!(moves(&record), "10-14 22-18 11-15 18x11", "{text}");
        assert_eq!((record.warnings, record.problem), (vec![], None), "{text}");
    }
}

#[test]
fn a_word_that_is_nearly_a_move_fails_by_name() {
    for slip in [
        "24-2O", "2A-20", "z4-20", "24_20", "24-", "b6-aS", "242O", "24=20", "24.20", "24*20",
    ] {
        let record = only(&format!("1. 12-16 {slip} 2. 8-12 *"));
        let message = record
            .problem
            .as_ref()
            .map(ToString::to_string)
            .unwrap_or_default();
        assert!(
            message.contains(slip) && moves(&record) == "12-16",
            "{slip}: {message}"
        );
    }
}

#[test]
fn other_stray_words_are_skipped_with_a_warning() {
    let record = only("[Event \"a\"] 1. 12-16 as played in 2420 BC, 24-20 R2D2 ) *");
    assert_eq!(
        (moves(&record).as_str(), &record.problem),
        ("12-16 24-20", &None)
    );
    let skipped =
        ["as played in 2420 BC,", "R2D2", ")"].map(|text| Repair::TextSkipped(text.into()));
    assert_eq!(repairs(&record), skipped);
}

#[test]
fn a_word_that_the_numbers_show_in_the_place_of_a_move_fails_by_name() {
    for (text, kept, word) in [
        (
            "1. 11-15 23-19 2. eight twentytwo 3. 9-13 *",
            "11-15 23-19",
            "eight",
        ),
        (
            "1. 11-15 twentythree 2. eight 22-18 3. 9-13",
            "11-15",
            "twentythree",
        ),
        (
            "1. 11-15 23-19 2. 8-11 2... oops 3. 9-13",
            "11-15 23-19 8-11",
            "oops",
        ),
        (
            "[Round \"1\"] 1 11-15 23-19 2 eight twentytwo\n3 9-13",
            "11-15 23-19",
            "eight",
        ),
        ("1. 11-15 23-19 2. eight 22-17 *", "11-15 23-19", "eight"),
        ("1. 11-l5 21-17 *", "", "11-l5"),
        ("1. eleven 21-17 2. 9-13 *", "", "eleven"),
        ("[White \"Morphy\"] 1. e4 e5 2. Nf3 d6 1-0", "", "e4"),
        ("1. {Book} d4 d5 2. c4 dxc4 *", "", "d4"),
        ("1. Nf3 1-0", "", "Nf3"),
    ] {
        let record = only(text);
        let message = record.problem.as_ref().map(ToString::to_string);
        assert_eq!(
            (record.variant, moves(&record).as_str()),
            (Some(English), kept),
            "{text}"
        );
        assert!(
            message.is_some_and(|message| message.contains(&format!("{word:?}"))),
            "{text}"
        );
    }
    for text in [
        "1. 11-15 23-19 2. Black resigns 0-1",
        "1. 11-15 good 2. 23-19 *",
        "1. first 11-15 then 23-19 2. *",
        "1. Openings 2. Endings\n[Event \"a\"] 1. 11-15 23-19",
        "[Event \"a\"] 1. Openings 2. Endings\n1. 11-15 23-19",
    ] {
        let record = only(text);
        assert_eq!(
            (moves(&record).as_str(), record.problem),
            ("11-15 23-19", None),
            "{text}"
        );
    }
}

#[test]
fn a_repeated_tag_starts_a_game_only_with_some_other_sign() {
    let events = |text: &str| {
        games(text)
            .iter()
            .map(|record| record.tags[0].1.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        events("[Event \"a\"][Site \"s\"][Event \"b\"] 9-14"),
        ["a; b"]
    );
    assert_eq!(events("[Event \"a\"]\n\n[Event \"b\"] 9-14"), ["a", "b"]);
    assert_eq!(
        events("[Event \"a\"][FEN \"B:W30:B1\"][Event \"b\"][FEN \"B:W31:B1\"]"),
        ["a", "b"]
    );
    assert_eq!(
        repairs(&only("[Event \"a\"][event \"b\"]")),
        [Repair::TagRepeated("event".into())]
    );
}

#[test]
fn a_tag_may_run_over_lines_but_not_into_the_next() {
    let record = only(
        "[Site\r\n \"Far\r\naway\"\r\n]\n[FEN \"B:W30,\n31:B1\"]\n[Round \"3\n[Date \"x\"] 1-5",
    );
    let values: Vec<&str> = record
        .tags
        .iter()
        .map(|(_, value)| value.as_str())
        .collect();
    assert_eq!(values, ["Far away", "B:W30, 31:B1", "3", "x"]);
    assert_eq!(
        record.game.as_ref().unwrap().position().to_string(),
        "W:W30,31:B5"
    );
    assert_eq!(repairs(&record), [Repair::TagRepaired("Round".into())]);
}

#[test]
fn a_header_that_is_out_of_order_or_loosely_written_says_so() {
    let record =
        only("[Board No \"2\"][FEN: \"B:W30:B2\"][GameType=21][Variant \"Pool\"]\n0-1\n1. 2-7 *");
    assert_eq!(
        (
            record
                .game
                .as_ref()
                .unwrap()
                .position()
                .to_string()
                .as_str(),
            record.outcome
        ),
        ("W:W30:B7", Outcome::SecondPlayerWon)
    );
    let expected = [
        Repair::TagAsComment("[Board No \"2\"]".into()),
        Repair::TagRepaired("FEN".into()),
        Repair::TagRepaired("GameType".into()),
        Repair::VariantTagIgnored(Pool),
        Repair::ResultBeforeMoves,
    ];
    assert_eq!(repairs(&record), expected);
}

#[test]
fn move_one_again_starts_a_game() {
    let all = games("1. 12-16 24-20 1. 9-14 22-18\n\nGame 3\n1. 32-28\n\n1. 10-15");
    assert_eq!(
        all.iter().map(moves).collect::<Vec<_>>(),
        ["12-16 24-20", "9-14 22-18", "32-28", "10-15"]
    );
    assert_eq!(repairs(&all[3])[0], Repair::GameSplit);
    let short = games("1. 10-15 21-17\n1. 12-16\n1. 11-15 23-19");
    assert_eq!(
        short.iter().map(moves).collect::<Vec<_>>(),
        ["10-15 21-17", "12-16", "11-15 23-19"]
    );
    assert_eq!(
        moves(&only("1. 12-16 1. 24-20 as in game 1. 9-14")),
        "12-16 24-20 9-14"
    );
}

#[test]
fn hops_are_joined_and_a_later_move_settles_a_capture() {
    let record = only("[GameType \"20\"][FEN \"W:W46:B41,32,23,5\"] 1. 46x37 37x28 28x19 5-10");
    assert_eq!(
        (moves(&record).as_str(), repairs(&record)),
        (
            "46x37x28x19 5-10",
            vec![Repair::HopsJoined("46x37x28x19".into())]
        )
    );

    let fork = "[FEN \"W:W31:B18,19,26,27,1\"] 1... 31x15 2. 1-5 15-11";
    assert_eq!(
        moves(&only(&format!("{fork} 3. 26-30"))),
        "31x24x15 1-5 15-11 26-30"
    );
    assert_eq!(
        moves(&only(&format!("{fork} 3. 27-32"))),
        "31x22x15 1-5 15-11 27-32"
    );
    assert!(
        only(fork)
            .problem
            .unwrap()
            .to_string()
            .contains("ambiguous")
    );
}

#[test]
fn a_capture_may_list_only_some_of_its_landing_squares() {
    let read =
        |fen: &str, text: &str| moves(&only(&format!("[GameType \"20\"][FEN \"{fen}\"] {text}")));
    for text in ["3x12x25", "3x34x25"] {
        assert_eq!(read("W:WK3:B8,18,30,37", text), "3x12x34x25", "{text}");
    }
    // The king may stop anywhere between two pieces on one line.
    for text in ["46x32x25", "46x14x25"] {
        assert_eq!(read("W:WK46:B41,23,20", text), "46x37x14x25", "{text}");
    }
    for text in ["3x17x25", "3x34x12x25", "3x12x34"] {
        assert_eq!(read("W:WK3:B8,18,30,37", text), "", "{text}");
    }
}

#[test]
fn the_short_notation_of_russian_books_is_read() {
    let record = only("1.cd4! fe5 (1...ba5 2.bc3) 2.d:f6 ge5 (3.gh4) 3.a-b4 see ch1 *");
    assert_eq!(
        (record.variant, moves(&record).as_str(), &record.problem),
        (Some(Russian), "c3-d4 f6-e5 d4xf6 g7xe5 a3-b4", &None)
    );
    assert_eq!(
        record.annotations.variations,
        [variation(0, 1, "b6-a5 b2-c3"), variation(0, 4, "g3-h4")]
    );
    let kings = "[GameType \"25\"][FEN \"W:WKc1,Kc5:Bh8\"] 1. ce3";
    assert!(
        only(kings)
            .problem
            .unwrap()
            .to_string()
            .contains("ambiguous")
    );
    assert_eq!(
        moves(&only(&format!("{kings} hg7 2. c5-a7"))),
        "c1-e3 h8-g7 c5-a7"
    );
}

#[test]
fn each_bare_fen_starts_a_game() {
    let all = games("\"W:W33,38:B12\"\r\n b: w28 , 39 :b9.\n\nW:W31-50:B1-20 1. 32-28\nW:W61:B1");
    let ends: Vec<_> = all
        .iter()
        .map(|record| record.game.as_ref().map(Game::position))
        .collect();
    assert_eq!(ends[0].unwrap().to_string(), "W:W33,38:B12");
    assert_eq!(ends[1].unwrap().to_string(), "B:W28,39:B9");
    assert_eq!((moves(&all[2]).as_str(), all.len()), ("32-28", 4));
    assert_eq!(
        only("[Event \"a\"]\nB:W30:B1\n1-5")
            .game
            .unwrap()
            .position()
            .to_string(),
        "W:W30:B5"
    );
}

#[test]
fn the_variant_comes_from_the_tags_then_the_caller_then_the_moves() {
    let variant = |text: &str, expected| {
        let record = read(text, expected).next().unwrap();
        let is_assumed = repairs(&record)
            .iter()
            .any(|repair| matches!(repair, Repair::VariantAssumed(_)));
        (record.variant, is_assumed)
    };
    for (text, expected, wanted, is_assumed) in [
        (
            "[GameType \"26,W,8,8,A0,0\"] c3-d4",
            Some(Russian),
            Brazilian,
            false,
        ),
        ("[Variant \"Frysk!\"] 48-43", None, Frysk, false),
        (
            "[GameType \"99\"][FEN \"W:W31:B1\"]",
            None,
            International,
            false,
        ),
        ("[GameType \"28\"] 11-15", None, Portuguese, false),
        (
            "[Variant \"casual\"][GameType \"21\"] 9-13",
            None,
            Casual,
            false,
        ),
        ("[Variant \"3-move\"] 9-13", Some(Pool), Pool, false),
        ("1. 9-13 22-17 2. 13-18", None, English, false),
        ("1. 9-15 22-17", None, English, false),
        ("1. c3-d4", None, Russian, true),
        ("[FEN \"W:Wa1,c1:Bh8\"]", None, Russian, true),
        ("[FEN \"W:W45:B6\"]", None, International, true),
        ("1. 21-18 12-16", None, Italian, true),
        ("1. a3-a4", None, Turkish, true),
        ("1. 33-28 17-22 2. 28-23", None, International, true),
    ] {
        assert_eq!(
            variant(text, expected),
            (Some(wanted), is_assumed),
            "{text}"
        );
    }
    let unknown = only("[GameType \"27\"] 1. 44-38");
    assert_eq!(
        (unknown.variant, unknown.problem.unwrap().kind),
        (None, ProblemKind::GameType("27".into()))
    );
}

#[test]
fn the_untagged_games_of_a_file_share_a_variant() {
    let variants = |texts: &[&str]| {
        let file: String = texts
            .iter()
            .map(|text| format!("[Event \"a\"] {text}\n"))
            .collect();
        let is_assumed =
            |record: &Record| matches!(repairs(record)[..], [Repair::VariantAssumed(_)]);
        let all = games(&file);
        all.iter()
            .map(|record| (record.variant.unwrap(), is_assumed(record)))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        variants(&[
            "2-0",
            "1. 33-29 17-22",
            "[GameType \"21\"] 9-13",
            "1. 33-30",
            "9-13 22-17"
        ]),
        [
            (International, true),
            (International, true),
            (English, false),
            (International, true),
            (English, true)
        ]
    );
    // In Russian, White would have to capture backwards.
    let czech = "[FEN \"W:We5:Bd4,h8\"] e5-d6";
    assert_eq!(variants(&["c3-d4", czech, czech]), [(Czech, true); 3]);
    assert_eq!(variants(&["1-0", "9-13"]), [(English, false); 2]);
    assert_eq!(variants(&["11-l5 21-17"]), [(English, false)]);
}

#[test]
fn the_first_figure_of_a_result_is_the_first_players() {
    let winner = |variant: Variant| {
        only(&format!("[GameType \"{}\"] 2-0", variant.game_type()))
            .outcome
            .winner(variant)
    };
    assert_eq!(
        [English, Russian].map(winner),
        [Some(Side::Black), Some(Side::White)]
    );
    assert_eq!(
        repairs(&only("[Result \"1-0\"] 9-13 0-1")),
        [Repair::ResultsDiffer]
    );
}

#[test]
fn annotations_are_kept_where_they_stand() {
    let record = only(
        "{Foreword} [Event \"a\"] 1. 12-16?! $13 {one\r\n  two} [three] (1. 9-14 (!) 22-18 (1... 24-20 +=)) \
         (1... 22-18) 24-20* (2. 1-2 {no}) 1-0 {Resigned}\n\n% The end",
    );
    let variations = [
        variation(0, 0, "9-14 22-18"),
        variation(1, 1, "24-20"),
        variation(0, 1, "22-18"),
    ];
    assert_eq!(record.annotations.variations, variations);
    let notes = [
        note(0, 0, Some("Foreword"), &[]),
        note(0, 1, Some("one\ntwo three"), &["?!", "$13"]),
        note(0, 2, Some("2. 1-2 (no) Resigned The end"), &["$7"]),
        note(1, 1, None, &["(!)"]),
        note(2, 1, None, &["$14"]),
    ];
    assert_eq!(record.annotations.notes, notes);
    assert!(matches!(
        repairs(&record)[..],
        [Repair::VariationAsComment(_)]
    ));

    let (file, _) = written(record.game.as_ref().unwrap(), &record.annotations);
    let movetext = "{Foreword} 1. 12-16?! $13 {one\ntwo three} (1. 9-14(!) 22-18 (1... 24-20 $14)) 24-20 $7\n{2. 1-2 (no) Resigned The end} (1... 22-18) *\n";
    assert_eq!(
        file,
        format!("[Result \"1/2-1/2\"]\n[GameType \"21\"]\n{movetext}")
    );
}

#[test]
fn annotations_that_do_not_fit_are_left_out_by_name() {
    let game = only("1. 12-16").game.unwrap();
    let annotations = Annotations {
        variations: vec![
            variation(0, 0, "22-18"),
            variation(1, 0, "9-13"),
            variation(0, 2, "9-13"),
            variation(4, 0, "9-13"),
        ],
        notes: vec![
            note(0, 2, Some("late"), &[]),
            note(1, 0, Some("orphan"), &[]),
            note(0, 1, Some("} 1-0\n[Event \"x\"]"), &["*"]),
        ],
    };
    let (file, left_out) = written(&game, &annotations);
    assert_eq!(left_out.len(), 8, "{left_out:?}");
    assert_eq!(
        only(&file).annotations.notes,
        [note(0, 1, Some(") 1-0\n[Event \"x\"]"), &[])]
    );
}

#[test]
fn each_game_type_is_written_with_its_own_separator_and_scoring() {
    let again = |text: &str| {
        let (record, mut file) = (only(text), String::new());
        let tags: Vec<_> = record
            .tags
            .iter()
            .map(|(name, value)| (&name[..], &value[..]))
            .collect();
        write(
            &mut file,
            &tags,
            &record.game.unwrap(),
            record.outcome,
            &record.annotations,
        )
        .unwrap();
        file
    };
    for (text, wanted) in [
        (
            "[GameType \"25\"] c3-d4 f6-e5 d4xf6",
            "1. c3-d4 f6-e5 2. d4:f6 *",
        ),
        ("[GameType \"26\"] c3-d4 f6-e5 d4:f6", "2. d4xf6 *"),
        (
            "[GameType \"31\"][FEN \"W:W6:B10,18\"] 6x15x22",
            "1... 6-22 *",
        ),
        ("[GameType \"25\"][Result \"2-0\"]", "[Result \"1-0\"]"),
        ("[GameType \"40\"][Result \"1-1\"]", "[Result \"1/2-1/2\"]"),
        ("[GameType \"20\"][Result \"1-0\"]", "[Result \"2-0\"]"),
        ("[GameType \"98\"][Result \"2-0\"]", "[Result \"2-0\"]"),
        (
            "[ResultFormat \"Plus draw\"][Result \"1+ - 1-\"]",
            "[Result \"1+ - 1-\"]",
        ),
        (
            "1. ! 9-13! (?) !? 22-18 $14 ??",
            "$1 1. 9-13! $2 $5 22-18 $14 $4 *",
        ),
    ] {
        assert!(again(text).contains(wanted), "{}", again(text));
    }
}

#[test]
fn a_game_keeps_bounded_annotations_and_all_its_moves() {
    let record = only(&format!(
        "1. 12-16 {} 24-20",
        "$1 ".repeat(MAX_ANNOTATIONS + 5)
    ));
    assert_eq!(
        (moves(&record).as_str(), repairs(&record)),
        ("12-16 24-20", vec![Repair::AnnotationsDropped])
    );
    let record = only(&format!("1. 12-16 {}", "word {} ".repeat(80)));
    assert_eq!(
        (record.warnings.len(), repairs(&record).pop()),
        (51, Some(Repair::More(30)))
    );
}

fn play_at_random(game: &mut Game, plies: usize, rng: &mut Rng) {
    for _ in 0..plies {
        if let Some(played) = rng.pick(&game.position().legal_moves()) {
            game.play_move(&played).unwrap();
        }
    }
}

/// Adds notes and variations to line `line`, in the order that the reader gives them.
fn annotate_at_random(annotations: &mut Annotations, line: usize, game: &Game, rng: &mut Rng) {
    let comments = [
        None,
        Some("a ( b"),
        Some("{ 1-0 %"),
        Some("x\n\n[Event \"y\"]"),
        Some("шаг"),
    ];
    for ply in 0..=game.moves().len() {
        if rng.below(4) == 0 {
            let first = rng.pick(&["!", "??", "(?!)", "$4"]).filter(|_| ply > 0);
            let marks = [first.unwrap_or("$10"), "$1"];
            annotations.notes.push(note(
                line,
                ply,
                rng.pick(&comments).unwrap(),
                &marks[..1 + rng.below(2)],
            ));
        }
    }
    for (ply, &start) in game.positions().iter().enumerate() {
        if rng.below(6) == 0 && annotations.variations.len() < 12 && start.has_move() {
            let mut branch = Game::new(start);
            play_at_random(&mut branch, 1 + rng.below(4), rng);
            let moves = branch.moves().iter().map(ToString::to_string).collect();
            annotations.variations.push(Variation {
                parent: line,
                ply,
                moves,
            });
            annotate_at_random(annotations, annotations.variations.len(), &branch, rng);
        }
    }
}

#[test]
fn annotated_games_of_every_variant_survive_a_round_trip() {
    for_all(600, (any_position(30), any_rng()), |(position, mut rng)| {
        let mut game = Game::new(if rng.below(2) == 0 {
            position
        } else {
            position.variant().opening()
        });
        play_at_random(&mut game, rng.below(60), &mut rng);
        let mut annotations = Annotations::default();
        annotate_at_random(&mut annotations, 0, &game, &mut rng);
        let (file, left_out) = written(&game, &annotations);
        let again = only(&file);
        assert_eq!(
            (left_out, again.warnings, again.problem),
            (vec![], vec![], None),
            "{file}"
        );
        assert_eq!(
            (again.game, again.annotations, again.outcome),
            (Some(game), annotations, Outcome::Drawn),
            "{file}"
        );
    });
}

#[test]
fn encodings_are_told_apart_line_by_line() {
    let encoded =
        |encoding: &'static encoding_rs::Encoding, text: &str| encoding.encode(text).0.into_owned();
    for (encoding, text) in [
        (encoding_rs::WINDOWS_1251, "[White \"Кузнецов\"]\n"),
        (
            encoding_rs::KOI8_R,
            "[Event \"Чемпионат области среди юношей\"]\n",
        ),
        (
            encoding_rs::IBM866,
            "[Event \"Чемпионат области среди юношей\"]\n",
        ),
        (encoding_rs::WINDOWS_1251, "[White \"Ана\"]\n"),
        (encoding_rs::WINDOWS_1252, "[Event \"Sûr\"]\n"),
        (encoding_rs::WINDOWS_1252, "[White \"Müller, Zoë “Zé”\"]\n"),
    ] {
        let mixed = [encoded(encoding, text), "[Black \"花子\"]".into()].concat();
        let decoded = decode(&mixed);
        assert_eq!(decoded.text, format!("{text}[Black \"花子\"]"));
        assert!(decoded.guessed.is_some());
    }
    assert_eq!(
        decode(&["Пётр ".as_bytes(), b"\xe9"].concat()).text,
        "Пётр é"
    );
    let czech = encoded(encoding_rs::WINDOWS_1250, "Dvořák");
    assert_eq!(decode_as(&czech, "CP-1250").unwrap().text, "Dvořák");
    assert_eq!(decode_as(&czech, "klingon"), None);
}
