//! The dependency parser.

mod eisner;

use std::sync::LazyLock;

use crate::tagger::network::{self, Linear, Rows, argmax, distance_row, dot};
use crate::text::Word;

/// Universal Dependencies relations, in the order of the parser's outputs. Subtypes fold into their types.
const RELATIONS: [&str; 24] = [
    "dep", "root", "nsubj", "obj", "obl", "nmod", "amod", "nummod", "advmod", "advcl", "acl",
    "ccomp", "xcomp", "conj", "appos", "compound", "case", "mark", "aux", "cop", "det", "clf",
    "cc", "punct",
];

/// How a word hangs in its sentence's tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// The position of the word that it depends on; the root's is its own.
    pub head: usize,
    /// The Universal Dependencies relation: `nsubj`, `obj` and so on.
    pub relation: &'static str,
}

struct Parser {
    as_dependent: Linear,
    as_head: Linear,
    arc: Linear,
    distance: Rows,
    relation: Linear,
}

static PARSER: LazyLock<Parser> = LazyLock::new(|| Parser {
    as_dependent: network::linear(&["as_dependent"]),
    as_head: network::linear(&["as_head"]),
    arc: network::linear(&["arc"]),
    distance: network::table("arc_distance"),
    relation: network::linear(&["relation"]),
});

/// The tree over one sentence's words, which must be at least one, and the states that the labeller goes on from.
pub(crate) fn parse(folded: &str, words: &[Word]) -> (Vec<Dependency>, Rows) {
    let states = network::read(folded, words);
    let (dependents, heads) = (
        PARSER.as_dependent.apply(&states).relu(),
        PARSER.as_head.apply(&states).relu(),
    );
    let queries = PARSER.arc.apply(&dependents);
    let score = |dependent, head| {
        dot(queries.row(dependent), heads.row(head))
            + PARSER.distance.values[distance_row(dependent, head)]
    };
    let chosen = eisner::best_tree(words.len(), score);
    let pairs = chosen
        .iter()
        .enumerate()
        .flat_map(|(word, &head)| dependents.row(word).iter().chain(heads.row(head)));
    let relations = PARSER
        .relation
        .apply(&Rows::new(2 * heads.width, pairs.copied().collect()));
    let tree = chosen
        .iter()
        .zip(relations.iter())
        .enumerate()
        .map(|(word, (&head, scores))| {
            let relation = match RELATIONS[argmax(scores)] {
                _ if head == word => "root",
                "root" => "dep",
                other => other,
            };
            Dependency { head, relation }
        });
    (tree.collect(), states)
}
