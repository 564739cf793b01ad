//! 知网 (HowNet), with the similarity of Liu and Li (刘群、李素建, 2002).

use rustc_hash::FxHashMap;

/// The path length at which two sememes are half alike.
const ALPHA: f32 = 1.6;
/// The weights of the first sememe, the other basic ones, the relations and the symbols.
const BETA: [f32; 4] = [0.5, 0.2, 0.17, 0.13];
/// What something scores against nothing, and a sememe against a plain word.
const DELTA: f32 = 0.2;
/// The path length between sememes of different trees.
const UNRELATED: usize = 20;
/// No published tree is this deep; a damaged one may loop.
const DEEPEST: usize = 32;

/// A sememe, with the relation or symbol that introduces it.
type Item = (String, String);

pub(super) struct HowNet {
    senses: FxHashMap<String, Vec<[Vec<Item>; 4]>>,
    /// Each sememe's path up to the root of its tree.
    paths: FxHashMap<String, Vec<usize>>,
}

impl HowNet {
    pub fn read(glossary: &str, sememes: &str) -> Option<Self> {
        let rows = sememes.lines().filter_map(|line| {
            let fields: Vec<&str> = line.split_whitespace().collect();
            Some((
                fields.first()?.parse().ok()?,
                (*fields.get(1)?, fields.last()?.parse().ok()?),
            ))
        });
        let tree: FxHashMap<usize, (&str, usize)> = rows.collect();
        let path = |id: usize| {
            std::iter::successors(Some(id), |id| {
                tree.get(id).map(|row| row.1).filter(|parent| parent != id)
            })
            .take(DEEPEST)
            .collect()
        };
        let paths: FxHashMap<String, Vec<usize>> = tree
            .iter()
            .map(|(&id, row)| (row.0.to_owned(), path(id)))
            .collect();
        let mut senses = FxHashMap::<String, Vec<_>>::default();
        for line in glossary.lines() {
            let mut fields = line
                .splitn(3, if line.contains('/') { '/' } else { ' ' })
                .map(str::trim);
            if let (Some(word), Some(definition)) = (fields.next(), fields.nth(1)) {
                senses
                    .entry(word.to_owned())
                    .or_default()
                    .push(sense(definition));
            }
        }
        (!senses.is_empty() && !paths.is_empty()).then_some(Self { senses, paths })
    }

    pub fn similarity(&self, a: &str, b: &str) -> f32 {
        let (Some(a), Some(b)) = (self.senses.get(a), self.senses.get(b)) else {
            return 0.0;
        };
        // Each part counts only as far as the parts before it agree.
        let between = |a: &[Vec<Item>; 4], b: &[Vec<Item>; 4]| {
            let products = (0..4).scan(1.0, |product, part| {
                *product *= self.sets(&a[part], &b[part]);
                Some(BETA[part] * *product)
            });
            products.sum::<f32>()
        };
        a.iter()
            .flat_map(|a| b.iter().map(|b| between(a, b)))
            .fold(0.0, f32::max)
    }

    /// Pairs the most alike items first; one left over is compared with nothing.
    fn sets(&self, a: &[Item], b: &[Item]) -> f32 {
        let (mut a, mut b): (Vec<_>, Vec<_>) = (a.iter().collect(), b.iter().collect());
        let mut scores = Vec::new();
        loop {
            let pairs = (0..a.len())
                .flat_map(|i| (0..b.len()).map(move |j| (i, j)))
                .filter(|&(i, j)| a[i].0 == b[j].0);
            let scored = pairs.map(|(i, j)| (self.sememes(&a[i].1, &b[j].1), i, j));
            let Some((score, i, j)) = scored.max_by(|x, y| x.0.total_cmp(&y.0)) else {
                break;
            };
            scores.push(score);
            a.swap_remove(i);
            b.swap_remove(j);
        }
        scores.extend(std::iter::repeat_n(DELTA, a.len() + b.len()));
        if scores.is_empty() {
            1.0
        } else {
            scores.iter().sum::<f32>() / scores.len() as f32
        }
    }

    fn sememes(&self, a: &str, b: &str) -> f32 {
        match (self.paths.get(a), self.paths.get(b)) {
            (Some(a), Some(b)) => {
                let distance = a
                    .iter()
                    .enumerate()
                    .find_map(|(up, node)| Some(up + b.iter().position(|other| other == node)?));
                ALPHA / (ALPHA + distance.unwrap_or(UNRELATED) as f32)
            }
            (None, None) => f32::from(a == b),
            _ => DELTA,
        }
    }
}

fn sense(definition: &str) -> [Vec<Item>; 4] {
    let mut parts: [Vec<Item>; 4] = Default::default();
    for item in definition
        .trim_matches(['{', '}'])
        .split(',')
        .map(str::trim)
    {
        let (part, key, sememe) = match (
            item.split_once('='),
            item.strip_prefix(['#', '%', '$', '*', '+', '&', '@', '?', '!', '~', '^']),
        ) {
            (Some((relation, sememe)), _) => (2, relation, sememe),
            (None, Some(sememe)) => (3, &item[..1], sememe),
            (None, None) => (usize::from(!parts[0].is_empty()), "", item),
        };
        parts[part].push((key.to_owned(), sememe.to_owned()));
    }
    parts
}
