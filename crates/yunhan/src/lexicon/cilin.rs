//! The extended 同义词词林, with the similarity of Tian and Zhao (田久乐、赵蔚, 2010).

use rustc_hash::{FxHashMap, FxHashSet};

/// A code such as `Aa01A02=` has five levels, which end at these bytes, and then a mark.
const LEVELS: [usize; 5] = [1, 2, 4, 5, 7];
/// What two senses score when they part at the first level, and the factors for each level below.
const FACTORS: [f32; 5] = [0.1, 0.65, 0.8, 0.9, 0.96];
const RELATED: f32 = 0.5;

#[derive(Default)]
pub(super) struct Cilin {
    senses: FxHashMap<String, Vec<[u8; 8]>>,
    /// How many branches each code prefix has.
    branches: FxHashMap<Vec<u8>, usize>,
}

impl Cilin {
    pub fn read(text: &str) -> Option<Self> {
        let (mut cilin, mut seen) = (Self::default(), FxHashSet::default());
        for mut fields in text.lines().map(str::split_whitespace) {
            let Some(code) = fields
                .next()
                .and_then(|code| <[u8; 8]>::try_from(code.as_bytes()).ok())
            else {
                continue;
            };
            for pair in LEVELS
                .windows(2)
                .filter(|pair| seen.insert(code[..pair[1]].to_vec()))
            {
                *cilin.branches.entry(code[..pair[0]].to_vec()).or_default() += 1;
            }
            fields.for_each(|word| cilin.senses.entry(word.to_owned()).or_default().push(code));
        }
        (!cilin.senses.is_empty()).then_some(cilin)
    }

    pub fn similarity(&self, a: &str, b: &str) -> f32 {
        let (Some(a), Some(b)) = (self.senses.get(a), self.senses.get(b)) else {
            return 0.0;
        };
        a.iter()
            .flat_map(|a| b.iter().map(|b| self.between(a, b)))
            .fold(0.0, f32::max)
    }

    fn between(&self, a: &[u8; 8], b: &[u8; 8]) -> f32 {
        match LEVELS.iter().position(|&end| a[..end] != b[..end]) {
            None if a[7] == b'#' => RELATED,
            None => 1.0,
            Some(0) => FACTORS[0],
            Some(level) => {
                let (start, end) = (LEVELS[level - 1], LEVELS[level]);
                let place = |code: &[u8; 8]| {
                    code[start..end]
                        .iter()
                        .fold(0.0, |all, &byte| all * 10.0 + f32::from(byte))
                };
                let (n, k) = (
                    self.branches[&a[..start]] as f32,
                    (place(a) - place(b)).abs(),
                );
                (FACTORS[level] * n.to_radians().cos() * (n - k + 1.0) / n).max(0.0)
            }
        }
    }
}
