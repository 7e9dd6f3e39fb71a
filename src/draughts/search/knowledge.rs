//! What an engine knows before it searches: its weights and its endgame tables.

use std::sync::Arc;

use super::endings::Endings;
use super::eval::Evaluation;
use super::memory::Memory;
use super::network::Network;
use super::principal_variation::Search;
use super::strength::{Strength, TableUse};
use super::weights;
use crate::Budget;
use crate::draughts::endgame::EndgameTables;
use crate::draughts::{Game, Variant};

/// Where a host keeps the tables that its user has built.
pub trait TableSource: Send + Sync {
    /// The tables of `variant`, which may have 0 pieces.
    fn tables(&self, variant: Variant) -> &EndgameTables;
}

/// The default is what is built into the program. A clone shares everything.
#[derive(Clone, Default)]
pub struct Knowledge {
    network: Option<(Variant, Arc<Network>)>,
    tables: Option<Arc<dyn TableSource>>,
}

impl Knowledge {
    /// The same with other weights for `variant`.
    #[must_use]
    pub fn with_network(self, variant: Variant, network: Network) -> Self {
        Self {
            network: Some((variant, Arc::new(network))),
            ..self
        }
    }

    /// The same with more tables. They are used where they have more pieces than the built-in ones.
    #[must_use]
    pub fn with_tables(self, source: Arc<dyn TableSource>) -> Self {
        Self {
            tables: Some(source),
            ..self
        }
    }

    /// Up to this many pieces, every position of `variant` has a known result. It is 0 if there are no tables.
    pub fn exact_pieces(&self, variant: Variant) -> u32 {
        self.tables(variant).map_or(0, EndgameTables::pieces)
    }

    fn tables(&self, variant: Variant) -> Option<&EndgameTables> {
        let given = self.tables.as_ref().map(|source| source.tables(variant));
        let both = given.into_iter().chain(EndgameTables::built_in(variant));
        both.max_by_key(|tables| tables.pieces())
    }

    /// A search of the last position of `game`.
    pub(super) fn search<'a>(
        &'a self,
        game: &Game,
        strength: Strength,
        memory: &'a mut Memory,
        budget: Budget<'a>,
    ) -> Search<'a> {
        let variant = game.variant();
        let (evaluation, endings) = (
            self.evaluation(variant, strength),
            self.endings(variant, strength),
        );
        let mut search = Search::new(variant, memory, evaluation, endings, budget);
        search.horizon = strength.horizon;
        search.set_root(game.positions(), game.counts);
        search
    }

    pub(super) fn endings(&self, variant: Variant, strength: Strength) -> Endings<'_> {
        let tables = match strength.tables {
            TableUse::None => None,
            TableUse::BuiltIn => EndgameTables::built_in(variant),
            TableUse::All => self.tables(variant),
        };
        Endings::new(tables).up_to(strength.max_table_pieces)
    }

    fn evaluation(&self, variant: Variant, strength: Strength) -> Evaluation<'_> {
        let network = match &self.network {
            Some((own, network)) if *own == variant => network,
            _ => weights::built_in(variant),
        };
        Evaluation::new(variant, network, strength.judgement)
    }
}
