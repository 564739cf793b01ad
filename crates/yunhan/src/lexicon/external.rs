//! Loads a folder of published lexicons.

use std::{fs, path::Path};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{cilin::Cilin, hownet::HowNet};
use crate::error::{Error, Result};
use crate::text::decode;

/// What a model remembers of a lexicon file that it was trained with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    pub name: String,
    pub checksum: u32,
}

/// 同义词词林, 知网 and an antonym list, as far as a folder has them. The default is none.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("cilin.txt"), "Aa01A01= 人 人士 人物\n")?;
/// assert_eq!(yunhan::Lexicons::load(folder.path())?.cilin("人士", "人物"), 1.0);
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Default)]
pub struct Lexicons {
    cilin: Option<Cilin>,
    hownet: Option<HowNet>,
    antonyms: FxHashMap<String, FxHashSet<String>>,
    pub(crate) files: Vec<Fingerprint>,
}

impl Lexicons {
    /// Reads the files whose names hold `cilin` or `词林`, `glossary`, `whole`, and `antonym` or `反义`.
    pub fn load(folder: &Path) -> Result<Self> {
        Self::read(folder).map_err(|error| error.at(folder.display()))
    }

    fn read(folder: &Path) -> Result<Self> {
        let mut names: Vec<String> = fs::read_dir(folder)?
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        names.sort();
        let mut files = Vec::new();
        let mut text = |clues: &[&str]| -> Result<Option<String>> {
            let Some(name) = names
                .iter()
                .find(|name| clues.iter().any(|clue| name.to_lowercase().contains(clue)))
            else {
                return Ok(None);
            };
            let text = decode(&fs::read(folder.join(name))?)
                .map_err(|error| error.at(name))?
                .replace('\r', "");
            files.push(Fingerprint {
                name: name.clone(),
                checksum: crc32fast::hash(text.as_bytes()),
            });
            Ok(Some(text))
        };
        let malformed =
            |name| Error::input(format_args!("the {name} file is not in its published form"));
        let cilin = text(&["cilin", "词林"])?
            .map(|text| Cilin::read(&text).ok_or_else(|| malformed("同义词词林")))
            .transpose()?;
        let hownet = match (text(&["glossary"])?, text(&["whole"])?) {
            (Some(glossary), Some(sememes)) => {
                Some(HowNet::read(&glossary, &sememes).ok_or_else(|| malformed("知网"))?)
            }
            (None, None) => None,
            _ => {
                return Err(Error::input(
                    "知网 needs both its files, glossary and whole",
                ));
            }
        };
        let mut antonyms = FxHashMap::<String, FxHashSet<String>>::default();
        for line in text(&["antonym", "反义"])?.unwrap_or_default().lines() {
            let mut words = line
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty());
            if let (Some(a), Some(b)) = (words.next(), words.next()) {
                antonyms
                    .entry(a.to_owned())
                    .or_default()
                    .insert(b.to_owned());
                antonyms
                    .entry(b.to_owned())
                    .or_default()
                    .insert(a.to_owned());
            }
        }
        if files.is_empty() {
            return Err(Error::input(
                "no lexicon here: name the files cilin.txt, glossary.txt, whole.dat and antonyms.txt",
            ));
        }
        Ok(Self {
            cilin,
            hownet,
            antonyms,
            files,
        })
    }

    /// The similarity of two words in 同义词词林, from 0 to 1.
    pub fn cilin(&self, a: &str, b: &str) -> f32 {
        self.cilin
            .as_ref()
            .map_or(0.0, |cilin| cilin.similarity(a, b))
    }

    /// The similarity of two words in 知网, from 0 to 1.
    pub fn hownet(&self, a: &str, b: &str) -> f32 {
        self.hownet
            .as_ref()
            .map_or(0.0, |hownet| hownet.similarity(a, b))
    }

    /// Whether the antonym list pairs the two words.
    pub fn are_antonyms(&self, a: &str, b: &str) -> bool {
        self.antonyms
            .get(a)
            .is_some_and(|opposites| opposites.contains(b))
    }
}
