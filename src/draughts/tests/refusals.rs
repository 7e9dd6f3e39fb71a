use super::Variant::*;
use super::*;

#[test]
fn a_refusal_teaches_the_rule_in_its_variants_terms() {
    for (variant, fen, text, lesson) in [
        (
            International,
            "W:W31-50:B1-20",
            "32-51",
            "numbers from 1 to 50",
        ),
        (Russian, "W:Wc3:Bh8", "e3-d4", "no piece on e3"),
        (Russian, "W:Wc3:Bh8", "c3-b2", "backwards only to capture"),
        (Russian, "W:Wc3:Bh8", "c3-e5", "a king goes any distance"),
        (
            Russian,
            "W:WKa1,c3:Bh8",
            "a1-d4",
            "cannot pass a piece of its own",
        ),
        (
            Russian,
            "W:WKa1:Bd4,g5",
            "a1xe5",
            "must land where it can go on",
        ),
        (Russian, "W:WKa1:Bd4", "a1xe5xb2", "d4 is already taken"),
        (Russian, "W:Wb6:Bc7,f6", "b6xd8", "unfinished"),
        // The legal moves list a ring in only one of its directions.
        (International, "W:W32:B17,18,27,28", "32x21", "unfinished"),
        (International, "W:W32:B17,18,27,28", "32x23", "unfinished"),
        (
            International,
            "W:WK38:B17,18,27,28",
            "38x21x12",
            "unfinished",
        ),
        (
            International,
            "W:WK32:B17,18,27,28",
            "32x23x12",
            "unfinished",
        ),
        (Russian, "W:Wc3,g1:Bd4", "g1-h2", "captures are compulsory"),
        (
            Brazilian,
            "W:Wa3,h2:Bb4,d6,g3",
            "h2xf4",
            "in Brazilian draughts, the capture that takes the most pieces",
        ),
        (
            International,
            "W:W46,50:B41,32,23,44,34",
            "50x30",
            "takes the most pieces",
        ),
        (
            Spanish,
            "W:W11:B14,K15",
            "11x18",
            "otherwise equal, the capture that takes the most kings",
        ),
        (
            Italian,
            "W:W22:BK18",
            "22x13",
            "a man cannot capture a king",
        ),
        (
            Italian,
            "W:W30,K24:B26,20",
            "30x21",
            "a king that can capture must",
        ),
        (
            Italian,
            "W:WK30:B26,K18,K27,20",
            "30x21x14",
            "takes a king soonest",
        ),
        (
            Czech,
            "W:Wa3,Kg3:Bb4,b6,f2",
            "a3xa7",
            "in Czech draughts, a king that can capture",
        ),
        (Czech, "W:Wb6:Bc7,e7", "b6xd8xf6", "ends when it is crowned"),
        (Thai, "B:Wd4:BKa1", "a1xf6", "lands just behind"),
        (Turkish, "W:Wd4:Bh7", "d4-d3", "forwards and sideways only"),
        (Turkish, "W:Wd4:Bh7", "d4-e5", "a row or a column"),
        (
            Turkish,
            "W:WKd1:Bb1,g1",
            "d1xa1xh1",
            "may not turn straight back",
        ),
        (
            Frisian,
            "W:W28:BK18,29",
            "28x30",
            "worth more than one man and less than two",
        ),
        (
            Frisian,
            "W:W28:B1",
            "28-18",
            "only captures go along rows and columns",
        ),
        (
            Frisian,
            "W:WK42,50:B5,16:+0+342",
            "42-37",
            "has made 3 moves running",
        ),
        (
            Antidraughts,
            "B:W32:B",
            "1-6",
            "Black has no move and so has won",
        ),
        (Breakthrough, "B:WK1:B20", "20-25", "White has made a king"),
    ] {
        let message = position(variant, fen)
            .read_move(text)
            .unwrap_err()
            .to_string();
        assert!(message.contains(lesson), "{variant} {fen}: {message}");
    }
}
