//! What the reader is given for a sentence, and what it makes of it.

use rustc_hash::FxHashMap;
use yunhan_encoder::{Piece, Query};

use super::inquiry::Inquiry;
use super::sentence::Reply;
use super::signs::Sign;
use super::sources::Sources;
use crate::error::Result;
use crate::judge::Reader;
use crate::model::classifier::softmax;
use crate::span::Extent;
use crate::text::Text;
use crate::watcher::Watcher;

/// The tokens of one pass, which bound its memory and how long a cancelled check goes on.
const PASS: usize = 3000;
/// In tokens. The sizes of windows and sentences keep real text well under these; rare symbols take several tokens each.
const LONGEST_WINDOW: usize = 510;
const LONGEST_QUERY: usize = 508;
/// An omission that is not worded as a condition is put to the reader only if it weighs this much.
const NOTED_QUALIFIER: f32 = 1.2;
/// In characters.
const LONGEST_NOTE: usize = 60;

/// What the reader says of one token of the sentence.
#[derive(Clone, Copy)]
pub(super) struct Word {
    /// In the sentence's folded words.
    pub extent: Extent,
    pub supported: f32,
    pub not_given: f32,
    pub contradicted: f32,
    pub aside: f32,
    /// The window, and the extent of its words, that answers to it.
    pub counterpart: Option<(usize, Extent)>,
}

#[derive(Clone)]
pub(super) struct Reading {
    /// For the sentence as a whole: supported, contradicted and unsupported.
    pub logits: [f32; 3],
    pub words: Vec<Word>,
}

impl Word {
    pub fn fault(&self) -> f32 {
        self.not_given + self.contradicted
    }
}

/// A window as tokens, between two special ones.
pub(super) struct Tokenized {
    pub window: usize,
    pub ids: Vec<u32>,
    pub extents: Vec<Extent>,
}

/// The reader's input for one inquiry. Its passages are windows' numbers.
pub(super) struct Asked {
    pub query: Query,
    /// For each token that is the sentence's own, its position and its extent.
    pub own: Vec<(usize, Extent)>,
}

fn extent(piece: &Piece) -> Extent {
    Extent::new(piece.bytes.start, piece.bytes.end)
}

/// A window as one passage, or as several if it has more tokens than the encoder takes.
pub(super) fn tokenized(
    reader: &Reader,
    sources: &Sources,
    window: usize,
) -> Result<Vec<Tokenized>> {
    let pieces = reader.pieces(sources.window(window).words.as_str())?;
    let [opening, closing] = reader.special_tokens;
    let part = |pieces: &[Piece]| Tokenized {
        window,
        ids: [opening]
            .into_iter()
            .chain(pieces.iter().map(|piece| piece.id))
            .chain([closing])
            .collect(),
        extents: [Extent::default()]
            .into_iter()
            .chain(pieces.iter().map(extent))
            .collect(),
    };
    Ok(pieces.chunks(LONGEST_WINDOW).map(part).collect())
}

/// The question, the neighbours and the notes stand where a text would, and the lead-in and the sentence after them.
pub(super) fn asked(
    reader: &Reader,
    reply: &Reply,
    sources: &Sources,
    inquiry: &Inquiry,
) -> Result<Asked> {
    let sentence = &reply.sentences[inquiry.sentence];
    let mut notes = inquiry
        .account
        .notes(reply, sentence, sources, &inquiry.selection);
    let missing = inquiry
        .pairing
        .missing
        .as_ref()
        .filter(|missing| missing.is_worded || missing.weight >= NOTED_QUALIFIER);
    notes.extend(missing.map(|missing| format!("未提:{}", missing.span.text)));
    let notes: Vec<String> = notes
        .iter()
        .map(|note| {
            Text::new(note)
                .folded()
                .chars()
                .take(LONGEST_NOTE)
                .collect()
        })
        .collect();
    let lead: String = sentence
        .leads
        .iter()
        .map(|lead| format!("{lead}:"))
        .collect();
    let marked = |text: &str, sign: Sign| -> Result<Vec<(u32, u32)>> {
        Ok(reader
            .pieces(text)?
            .iter()
            .map(|piece| (piece.id, sign.bit()))
            .collect())
    };
    let mut context = [
        marked(&reply.question(), Sign::Question)?,
        marked(&sentence.neighbours, Sign::Neighbour)?,
        marked(&notes.join(";"), Sign::Note)?,
    ]
    .concat();
    let (lead, mut own) = (
        marked(&lead, Sign::Lead)?,
        reader.pieces(sentence.body.as_str().trim_end_matches('。'))?,
    );
    own.truncate(LONGEST_QUERY.saturating_sub(lead.len()));
    context.truncate(LONGEST_QUERY.saturating_sub(lead.len() + own.len()));
    let [opening, closing] = reader.special_tokens.map(|id| vec![(id, 0)]);
    let mut tokens = [opening, context, closing.clone(), lead].concat();
    let own: Vec<(usize, Extent, u32)> = (tokens.len()..)
        .zip(&own)
        .map(|(at, piece)| (at, extent(piece), piece.id))
        .collect();
    tokens.extend(
        own.iter()
            .map(|&(_, extent, id)| (id, inquiry.signs.of(extent)))
            .chain(closing),
    );
    let (ids, signs) = tokens.into_iter().unzip();
    Ok(Asked {
        query: Query {
            ids,
            signs,
            passages: inquiry.selection.windows.clone(),
        },
        own: own
            .into_iter()
            .map(|(at, extent, _)| (at, extent))
            .collect(),
    })
}

/// Reads all that is `asked`, in passes that each encode their windows once.
pub(super) fn read(
    reader: &Reader,
    sources: &Sources,
    asked: &[Asked],
    watcher: &Watcher,
) -> Result<Vec<Reading>> {
    let mut readings = Vec::with_capacity(asked.len());
    while readings.len() < asked.len() {
        watcher.check()?;
        let mut pass = Pass::default();
        for one in &asked[readings.len()..] {
            if pass.tokens >= PASS {
                break;
            }
            pass.add(reader, sources, &one.query)?;
        }
        let passages: Vec<&[u32]> = pass
            .passages
            .iter()
            .map(|passage| &passage.ids[..])
            .collect();
        let read = reader.read(&passages, &pass.queries)?;
        let reading = |(&position, one): (&usize, &Asked)| {
            let (logits, words) = &read[position];
            let word = |&(at, extent): &(usize, Extent)| {
                let mut shares = words[at].logits;
                softmax(&mut shares);
                let [supported, not_given, contradicted, aside] = shares;
                let counterpart = words[at].counterpart.map(|(passage, token)| {
                    (
                        pass.passages[passage].window,
                        pass.passages[passage].extents[token],
                    )
                });
                Word {
                    extent,
                    supported,
                    not_given,
                    contradicted,
                    aside,
                    counterpart,
                }
            };
            Reading {
                logits: *logits,
                words: one.own.iter().map(word).collect(),
            }
        };
        let found: Vec<Reading> = pass
            .positions
            .iter()
            .zip(&asked[readings.len()..])
            .map(reading)
            .collect();
        readings.extend(found);
    }
    Ok(readings)
}

#[derive(Default)]
struct Pass {
    passages: Vec<Tokenized>,
    /// The passages of each window.
    by_window: FxHashMap<usize, std::ops::Range<usize>>,
    queries: Vec<Query>,
    /// For each query that was added, its place among those that differ.
    positions: Vec<usize>,
    tokens: usize,
}

impl Pass {
    fn add(&mut self, reader: &Reader, sources: &Sources, query: &Query) -> Result<()> {
        let mut passages = Vec::new();
        for &window in &query.passages {
            if !self.by_window.contains_key(&window) {
                let first = self.passages.len();
                self.passages.extend(tokenized(reader, sources, window)?);
                self.tokens += self.passages[first..]
                    .iter()
                    .map(|passage| passage.ids.len())
                    .sum::<usize>();
                self.by_window.insert(window, first..self.passages.len());
            }
            passages.extend(self.by_window[&window].clone());
        }
        let query = Query {
            passages,
            ..query.clone()
        };
        let position = self
            .queries
            .iter()
            .position(|known| *known == query)
            .unwrap_or(self.queries.len());
        if position == self.queries.len() {
            self.tokens += query.ids.len();
            self.queries.push(query);
        }
        self.positions.push(position);
        Ok(())
    }
}
