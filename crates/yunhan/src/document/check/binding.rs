//! Whether a figure stands among the words that it has in the sources, or another of its kind does.
//!
//! A figure from the neighbouring row, tier or year is in the sources, and so is every word around it. Only which
//! words are near which figure gives it away.

use super::sentence::{Reply, Sentence};
use super::sources::{Selection, Sources};
use crate::conflict::arithmetic::Figure;
use crate::span::Extent;
use crate::text::is_han;
use crate::value::{Comparison, Dimension, Value};

// How much a word says of a figure, by where it stands. On the training answers, halving or doubling any one of these
// moves the area under the curve by about a hundredth.
const IN_CLAUSE: f32 = 1.0;
const BEFORE_CLAUSE: f32 = 0.6;
const IN_SENTENCE: f32 = 0.35;
const ELSEWHERE: f32 = 0.15;
const IN_LEAD: f32 = 0.5;
const IN_QUESTION: f32 = 0.25;
/// What one Chinese character counts for, against a pair of them or a Latin word.
const SINGLE: f32 = 0.35;
/// In bytes: a usual sentence, of which a word's rarity is reckoned.
const SENTENCE: f32 = 75.0;
/// Added to what a margin is a share of, so that two poor matches never lie far apart.
const LEAST_FIT: f32 = 2.0;

/// One figure of a claim, against the others of its kind in the sources.
#[derive(Clone, Copy, Debug)]
pub(super) struct Binding {
    /// From -1 to 1: how much better the rival fits the claim's words than the figure itself does, wherever the sources
    /// have it.
    pub margin: f32,
    /// From 0 to 1: the share of the claim's words that stand around the rival.
    pub fit: f32,
    /// The window, and the extent of its words, of the rival that fits best.
    pub rival: (usize, Extent),
}

impl Binding {
    /// On the training answers this holds of two true figures in five, and of one misplaced figure in thirteen.
    pub fn is_in_place(&self) -> bool {
        self.margin < -0.2
    }

    /// This holds of one true figure in nine, and of every second misplaced one.
    pub fn is_out_of_place(&self) -> bool {
        self.margin > 0.1
    }

    /// The rival fits better, and has half of the claim's words around it.
    pub fn is_displaced(&self) -> bool {
        self.margin > 0.0 && self.fit >= 0.5
    }
}

/// The parts of a text around one figure.
struct Setting {
    figure: Extent,
    clause: Extent,
    /// Up to the last colon before the figure: the name of its row or item.
    label: Extent,
    /// Where its part of the sentence starts, after any semicolon.
    case: usize,
    sentence: Extent,
}

/// Where `text` has one of `marks`, other than within a number.
fn breaks<'a>(text: &'a str, marks: &'a [char]) -> impl Iterator<Item = Extent> {
    let is_digit = |c: char| c.is_ascii_digit();
    text.match_indices(marks)
        .map(|(at, mark)| Extent::new(at, at + mark.len()))
        .filter(move |mark| {
            let is_between_digits =
                text[..mark.start].ends_with(is_digit) && text[mark.end..].starts_with(is_digit);
            !(is_between_digits && matches!(&text[*mark], "," | ":"))
        })
}

impl Setting {
    fn new(text: &str, figure: Extent) -> Self {
        let around = |marks: &[char]| {
            let before = breaks(text, marks).take_while(|mark| mark.end <= figure.start);
            let after = breaks(text, marks).find(|mark| mark.start >= figure.end);
            Extent::new(
                before.last().map_or(0, |mark| mark.end),
                after.map_or(text.len(), |mark| mark.start),
            )
        };
        let sentence = around(&['。', '!', '?']);
        let colon = around(&[':']).start.max(sentence.start);
        let label = breaks(&text[..colon], &[';'])
            .last()
            .map_or(0, |mark| mark.end);
        Self {
            figure,
            clause: around(&['。', '!', '?', ';', ',', '、']),
            label: Extent::new(label.max(sentence.start), colon),
            case: around(&['。', '!', '?', ';']).start,
            sentence,
        }
    }

    fn nearness(&self, word: Extent) -> f32 {
        if self.figure.overlaps(word) {
            0.0
        } else if self.clause.contains(word) || self.label.contains(word) {
            IN_CLAUSE
        } else if (self.case..self.clause.start).contains(&word.start) {
            BEFORE_CLAUSE
        } else if self.sentence.contains(word) {
            IN_SENTENCE
        } else {
            ELSEWHERE
        }
    }
}

fn is_latin(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '.'
}

/// The Latin words and numbers of `text`, its Chinese characters, and each pair of those.
fn grams(text: &str) -> Vec<Extent> {
    let characters: Vec<(usize, char)> = text.char_indices().collect();
    let extent = |run: &[(usize, char)]| {
        let (last, c) = run[run.len() - 1];
        Extent::new(run[0].0, last + c.len_utf8())
    };
    let is_same_word = |a: &(usize, char), b: &(usize, char)| {
        is_latin(a.1) && is_latin(b.1) && a.1.is_ascii_alphabetic() == b.1.is_ascii_alphabetic()
    };
    let words = characters
        .chunk_by(is_same_word)
        .filter(|run| run[0].1.is_alphanumeric());
    let pairs = characters
        .windows(2)
        .filter(|pair| pair.iter().all(|&(_, c)| is_han(c)));
    words.chain(pairs).map(extent).collect()
}

/// A window's [`grams`], sorted by their spelling.
pub(super) struct Grams(Vec<Extent>);

impl Grams {
    pub fn new(text: &str) -> Self {
        let mut grams = grams(text);
        grams.sort_unstable_by_key(|&gram| &text[gram]);
        Self(grams)
    }

    fn find(&self, text: &str, gram: &str) -> &[Extent] {
        let first = self.0.partition_point(|&other| &text[other] < gram);
        let count = self.0[first..].partition_point(|&other| &text[other] == gram);
        &self.0[first..first + count]
    }
}

/// The words around `figure` of a claim, each once, with how much it says of the figure.
fn clues<'a>(reply: &'a Reply, sentence: &'a Sentence, figure: &Figure) -> Vec<(&'a str, f32)> {
    let text = sentence.body.as_str();
    let setting = Setting::new(text, figure.extent);
    let mut clues: Vec<(&str, f32)> = grams(text)
        .into_iter()
        .map(|gram| (&text[gram], setting.nearness(gram)))
        .collect();
    let leads = sentence.leads.iter().map(|lead| (lead.as_str(), IN_LEAD));
    for (text, weight) in leads.chain([
        (sentence.subject.as_str(), BEFORE_CLAUSE),
        (reply.question.folded(), IN_QUESTION),
        (sentence.neighbours.as_str(), ELSEWHERE),
    ]) {
        clues.extend(grams(text).into_iter().map(|gram| (&text[gram], weight)));
    }
    clues.sort_unstable_by(|a, b| a.0.cmp(b.0).then(b.1.total_cmp(&a.1)));
    clues.dedup_by_key(|clue| clue.0);
    clues
}

/// Whether `theirs` could be mistaken for `ours`.
fn is_of_a_kind(ours: &Figure, theirs: &Figure) -> bool {
    match (&ours.value, &theirs.value) {
        (Value::Amount(a), Value::Amount(b)) => {
            a.unit.dimension == b.unit.dimension
                && (a.unit.dimension != Dimension::Count || a.unit == b.unit)
        }
        _ => theirs.compare(ours) == Comparison::Incompatible,
    }
}

/// One for each figure of `sentence` that has a rival in `selection`.
pub(super) fn bindings(
    reply: &Reply,
    sentence: &Sentence,
    sources: &Sources,
    selection: &Selection,
) -> Vec<Option<Binding>> {
    let windows = || selection.windows.iter().map(|&at| (at, sources.window(at)));
    let length: usize = windows().map(|(_, read)| read.words.as_str().len()).sum();
    let rarity = |gram: &str| {
        let count: usize = windows()
            .map(|(_, read)| read.grams.find(read.words.as_str(), gram).len())
            .sum();
        let is_single = gram.chars().nth(1).is_none() && gram.starts_with(is_han);
        let rarity = ((length as f32 / SENTENCE + 1.0) / (count as f32 + 0.5)).ln_1p();
        rarity * if is_single { SINGLE } else { 1.0 }
    };
    let binding = |figure: &Figure| {
        let mut clues = clues(reply, sentence, figure);
        for (gram, weight) in &mut clues {
            *weight *= rarity(gram);
        }
        let (mut own, mut best) = (0.0_f32, None::<(f32, (usize, Extent))>);
        for (window, read) in windows() {
            for theirs in &read.figures {
                let is = |ours: &Figure| theirs.compare(ours) == Comparison::Equal;
                let fit = || fit(&clues, read.words.as_str(), &read.grams, theirs);
                if is(figure) {
                    own = own.max(fit());
                } else if is_of_a_kind(figure, theirs) && !sentence.figures.iter().any(is) {
                    let found = (fit(), (window, theirs.extent));
                    best = best.filter(|best| best.0 >= found.0).or(Some(found));
                }
            }
        }
        let whole: f32 = clues.iter().map(|clue| clue.1).sum();
        best.map(|(theirs, rival)| Binding {
            margin: (theirs - own) / (theirs.max(own) + LEAST_FIT),
            fit: theirs / (whole + LEAST_FIT),
            rival,
        })
    };
    sentence.figures.iter().map(binding).collect()
}

/// How much of the `clues` stands around `figure` of the window `text`.
fn fit(clues: &[(&str, f32)], text: &str, grams: &Grams, figure: &Figure) -> f32 {
    let setting = Setting::new(text, figure.extent);
    // A chunk's first words say what all of it is about.
    let opening = breaks(text, &['。', ':', ','])
        .next()
        .map_or(0, |mark| mark.start);
    let nearness = |&at: &Extent| match setting.nearness(at) {
        nearness if nearness > 0.0 && at.end <= opening => nearness.max(BEFORE_CLAUSE),
        nearness => nearness,
    };
    let held = |&(gram, weight): &(&str, f32)| {
        weight
            * grams
                .find(text, gram)
                .iter()
                .map(nearness)
                .fold(0.0, f32::max)
    };
    clues.iter().map(held).sum()
}

#[cfg(test)]
mod tests {
    use super::super::{Answer, Source};
    use super::*;
    use crate::judge::Judge;

    /// The rival of the answer's last figure, if that fits better than the figure does.
    fn better(source: &str, answer: &str) -> Option<String> {
        let (judge, given) = (Judge::fast(), [Source::new("1", source)]);
        let answer = Answer {
            text: answer.into(),
            ..Answer::default()
        };
        let reply = Reply::new(&judge, &answer).unwrap();
        let sources = Sources::new(&judge, None, &given).unwrap();
        let selection = Selection {
            windows: (0..sources.count()).collect(),
            ..Selection::default()
        };
        let sentence = reply.sentences.last().unwrap();
        let binding = bindings(&reply, sentence, &sources, &selection).pop()??;
        let (window, extent) = binding.rival;
        (binding.margin > 0.0).then(|| sources.window(window).words.as_str()[extent].to_owned())
    }

    #[test]
    fn a_figure_from_next_door_loses_to_the_one_that_belongs() {
        let table = "|房型|平日价|周末价|\n|-|-|-|\n|山景房|380元|520元|\n|湖景房|460元|1,240元|";
        let prose = "东馆9:30开门，藏书12万册；西馆8:00开门，藏书7万册。";
        for (source, answer, rival) in [
            (table, "湖景房周末要1,240元。", None),
            (table, "湖景房周末要520元。", Some("1,240元")),
            (table, "山景房周末要380元。", Some("520元")),
            (table, "湖景房：\n- 平日380元", Some("460元")),
            (table, "湖景房能住2人。", None),
            (prose, "西馆有藏书7万册。", None),
            (prose, "西馆有藏书12万册。", Some("7万册")),
            (prose, "东馆8:00就开门。", Some("9:30")),
        ] {
            assert_eq!(better(source, answer).as_deref(), rival, "{answer}");
        }
    }
}
