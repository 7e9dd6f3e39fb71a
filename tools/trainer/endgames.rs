//! Works out the endgame tables by retrograde analysis.
//!
//! `cargo run --release --package trainer --bin endgames` rewrites them, in about half a minute.

use std::collections::VecDeque;

use tablero::draughts::Variant;
use tablero::draughts::endgame::{MATERIALS, place_of, position_at, table_length};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../src/draughts/endgame");
const BEST_COMPRESSION: u8 = 10;

fn main() -> std::io::Result<()> {
    for variant in [Variant::English, Variant::Russian, Variant::Brazilian] {
        let (mut file, mut results) = (Vec::new(), solve(variant).into_iter());
        for table in 0..MATERIALS.len() {
            // A place that is no position repeats the one before, which costs least to pack.
            let filled = results
                .by_ref()
                .take(table_length(table))
                .scan(0, |last, result| {
                    *last = result.unwrap_or(*last);
                    Some(*last)
                });
            let packed = miniz_oxide::deflate::compress_to_vec(
                &filled.collect::<Vec<_>>(),
                BEST_COMPRESSION,
            );
            file.extend((packed.len() as u32).to_le_bytes());
            file.extend(packed);
        }
        println!("{variant}: {} bytes", file.len());
        std::fs::write(format!("{FOLDER}/{variant}.bin"), file)?;
    }
    Ok(())
}

/// Every position of every table is a node, in their order. One more stands for having no pieces.
struct Graph {
    /// For each node, how many moves it has. `None` where a place is no position.
    moves: Vec<Option<u8>>,
    /// For each move, the node that it leads to and the node that it is played in, sorted.
    edges: Vec<(u32, u32)>,
}

fn graph(variant: Variant) -> Graph {
    let start_of = |table: usize| (0..table).map(table_length).sum::<usize>();
    let starts: Vec<usize> = (0..=MATERIALS.len()).map(start_of).collect();
    let no_pieces = starts[MATERIALS.len()];
    let (mut moves, mut edges, mut legal) = (Vec::new(), Vec::new(), Vec::new());
    for table in 0..MATERIALS.len() {
        for index in 0..table_length(table) {
            let Some(position) = position_at(variant, table, index) else {
                moves.push(None);
                continue;
            };
            legal.clear();
            position.add_raw_moves(&mut legal);
            for &played in &legal {
                let place = place_of(&position.after_unchecked(played));
                let next = place.map_or(no_pieces, |(table, index)| starts[table] + index);
                edges.push((next as u32, moves.len() as u32));
            }
            moves.push(Some(legal.len() as u8));
        }
    }
    moves.push(Some(0));
    edges.sort_unstable();
    Graph { moves, edges }
}

/// Goes back from the lost positions, nearest first. Whatever is never reached is a draw.
fn solve(variant: Variant) -> Vec<Option<u8>> {
    let Graph {
        moves: mut untried,
        edges,
    } = graph(variant);
    let mut results: Vec<Option<u8>> = untried
        .iter()
        .map(|moves| moves.map(|count| u8::from(count == 0)))
        .collect();
    let mut queue: VecDeque<usize> = (0..results.len())
        .filter(|&node| results[node] == Some(1))
        .collect();
    while let Some(node) = queue.pop_front() {
        let result = results[node].expect("only positions are queued");
        let is_lost = result % 2 == 1;
        let arriving = &edges[edges.partition_point(|&(to, _)| (to as usize) < node)..];
        for &(_, earlier) in arriving.iter().take_while(|&&(to, _)| to as usize == node) {
            let earlier = earlier as usize;
            untried[earlier] = untried[earlier].map(|count| count - 1);
            // One move to a lost position wins. A position is lost once its last move is refuted.
            if results[earlier] == Some(0) && (is_lost || untried[earlier] == Some(0)) {
                results[earlier] = Some(result.checked_add(1).expect("no ending is that long"));
                queue.push_back(earlier);
            }
        }
    }
    results
}
