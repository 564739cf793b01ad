//! Finds, in long sources, the windows in another language that bear on a Chinese claim.
//!
//! They share no characters with it, but the encoder's vectors for a word and its translation lie close.

use rustc_hash::FxHashMap;

use super::sources::Sources;
use crate::error::Result;
use crate::judge::Reader;
use crate::passage::window::is_foreign;
use crate::tagger::dot;

const MOST_WINDOWS: usize = 4;
/// Each token of the claim looks for this many of the sources' words, those most like it.
const TRANSLATIONS: usize = 3;

/// The words of the foreign windows.
#[derive(Default)]
pub(super) struct Vocabulary {
    /// Each word's vector, and the windows that have it.
    words: Vec<(Vec<f32>, Vec<usize>)>,
    /// What every vector has in common, which says nothing of meaning.
    centre: Vec<f32>,
    windows: usize,
}

impl Vocabulary {
    pub fn new(reader: &Reader, sources: &Sources) -> Result<Self> {
        let mut vocabulary = Self::default();
        let mut holders = FxHashMap::<u32, Vec<usize>>::default();
        let passages = |window| {
            sources
                .passages_of(window)
                .map(|passage| sources.index.passages[passage].body.text.as_str())
        };
        for window in (0..sources.count())
            .filter(|&window| !sources.is_short && passages(window).any(is_foreign))
        {
            vocabulary.windows += 1;
            for piece in reader.pieces(sources.window(window).words.as_str())? {
                let windows = holders.entry(piece.id).or_default();
                if windows.last() != Some(&window) {
                    windows.push(window);
                }
            }
        }
        for (id, windows) in holders {
            vocabulary.words.push((reader.word_vector(id)?, windows));
        }
        vocabulary.centre = centre(vocabulary.words.iter().map(|(vector, _)| vector));
        for (vector, _) in &mut vocabulary.words {
            normalise(vector, &vocabulary.centre);
        }
        Ok(vocabulary)
    }
}

fn centre<'a>(vectors: impl ExactSizeIterator<Item = &'a Vec<f32>>) -> Vec<f32> {
    let (mut centre, count) = (Vec::new(), vectors.len() as f32);
    for vector in vectors {
        centre.resize(vector.len(), 0.0);
        centre
            .iter_mut()
            .zip(vector)
            .for_each(|(sum, value)| *sum += value / count);
    }
    centre
}

fn normalise(vector: &mut [f32], centre: &[f32]) {
    vector
        .iter_mut()
        .zip(centre)
        .for_each(|(value, centre)| *value -= centre);
    let length = dot(vector, vector).sqrt().max(f32::EPSILON);
    vector.iter_mut().for_each(|value| *value /= length);
}

/// The foreign windows most like `claim`, best first.
pub(super) fn nearest(reader: &Reader, sources: &Sources, claim: &str) -> Result<Vec<usize>> {
    let vocabulary = &sources.foreign;
    if vocabulary.words.is_empty() {
        return Ok(Vec::new());
    }
    let mut scores = FxHashMap::<usize, f32>::default();
    for piece in reader.pieces(crate::text::Text::new(claim).folded())? {
        let mut vector = reader.word_vector(piece.id)?;
        normalise(&mut vector, &vocabulary.centre);
        let mut likest: Vec<(f32, &[usize])> = vocabulary
            .words
            .iter()
            .map(|(word, windows)| (dot(word, &vector), &windows[..]))
            .collect();
        let count = TRANSLATIONS.min(likest.len());
        likest.select_nth_unstable_by(count - 1, |a, b| b.0.total_cmp(&a.0));
        let mut gains = FxHashMap::<usize, f32>::default();
        for &(cosine, windows) in &likest[..count] {
            let gain = cosine.max(0.0).powi(2)
                * (vocabulary.windows as f32 / windows.len() as f32).ln_1p();
            for &window in windows {
                gains
                    .entry(window)
                    .and_modify(|known| *known = known.max(gain))
                    .or_insert(gain);
            }
        }
        gains
            .into_iter()
            .for_each(|(window, gain)| *scores.entry(window).or_default() += gain);
    }
    let mut ranked: Vec<(usize, f32)> = scores.into_iter().collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    Ok(ranked
        .into_iter()
        .take(MOST_WINDOWS)
        .map(|(window, _)| window)
        .collect())
}
