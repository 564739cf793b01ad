//! A model's files, in a folder or in the Hugging Face cache.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::cache;
use crate::checksum::sha256;
use crate::error::{At, Error, Result};
use crate::hub::Hub;

pub(crate) const WEIGHTS: &str = "model.safetensors";
const PICKLED: &str = "pytorch_model.bin";
const CHECKSUMS: &str = "SHA256SUMS";

/// One revision of a hub model, and the SHA-256 of each file.
#[derive(Clone, Copy, Debug)]
pub struct Pin {
    /// `owner/model`.
    pub name: &'static str,
    /// The commit.
    pub revision: &'static str,
    /// Each file's name and checksum.
    pub files: &'static [(&'static str, &'static str)],
}

/// A folder that holds `config.json`, `model.safetensors`, and `tokenizer.json` or `vocab.txt`.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    folder: PathBuf,
    /// Each file whose checksum is known, and the checksum.
    checksums: Vec<(String, String)>,
    /// Where a damaged file can be had again.
    pin: Option<Pin>,
}

impl Checkpoint {
    /// Finds `source`, a folder or a hub name, and downloads what the cache lacks. A hub model is taken at its
    /// `pin` if that has its name, and otherwise at the revision already cached, or else the newest.
    pub fn find(source: &str, pin: Option<Pin>) -> Result<Self> {
        if let Some(pin) = pin.filter(|pin| pin.name == source) {
            let checksums = pin
                .files
                .iter()
                .map(|&(file, sum)| (file.to_owned(), sum.to_owned()))
                .collect();
            let checkpoint = Self {
                folder: cache::repository(source)
                    .join("snapshots")
                    .join(pin.revision),
                checksums,
                pin: Some(pin),
            };
            pin.files
                .iter()
                .filter(|(file, _)| !checkpoint.has(file))
                .try_for_each(|(file, _)| checkpoint.download(pin, file))?;
            return Ok(checkpoint);
        }
        if Path::new(source).is_dir() {
            if Path::new(source).join(PICKLED).is_file()
                && !Path::new(source).join(WEIGHTS).is_file()
            {
                return Err(pickled(source));
            }
            let listed = fs::read_to_string(Path::new(source).join(CHECKSUMS)).unwrap_or_default();
            let checksums = listed
                .lines()
                .filter_map(|line| line.split_once("  "))
                .map(|(sum, file)| (file.to_owned(), sum.to_owned()));
            return Ok(Self {
                folder: source.into(),
                checksums: checksums.collect(),
                pin: None,
            });
        }
        let is_part = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        match source.split_once('/') {
            Some((owner, model)) if is_part(owner) && is_part(model) => Self::newest(source),
            _ => Err(Error::new(format_args!(
                "{source} is neither a folder nor a hub name such as owner/model"
            ))),
        }
    }

    fn newest(name: &str) -> Result<Self> {
        let (cache, main) = (
            cache::repository(name),
            cache::repository(name).join("refs/main"),
        );
        let at = |commit: &str| Self {
            folder: cache.join("snapshots").join(commit.trim()),
            checksums: Vec::new(),
            pin: None,
        };
        let is_whole = |found: &Self| {
            found.has("config.json")
                && found.has(WEIGHTS)
                && (found.has("tokenizer.json") || found.has("vocab.txt"))
        };
        if let Some(cached) = fs::read_to_string(&main)
            .ok()
            .map(|commit| at(&commit))
            .filter(is_whole)
        {
            return Ok(cached);
        }
        let (hub, lacks) = (Hub::new(name)?, |file| {
            Error::new(format_args!("the hub has no model {name} with a {file}"))
        });
        let commit = match hub.list("main", WEIGHTS)? {
            Some(listing) => listing.commit,
            None if hub.list("main", PICKLED)?.is_some() => return Err(pickled(name)),
            None => return Err(lacks(WEIGHTS)),
        };
        let checkpoint = at(&commit);
        let vocabulary = if hub.list(&commit, "tokenizer.json")?.is_some() {
            "tokenizer.json"
        } else {
            "vocab.txt"
        };
        for file in ["config.json", vocabulary, WEIGHTS]
            .into_iter()
            .filter(|file| !checkpoint.has(file))
        {
            let listing = hub.list(&commit, file)?.ok_or_else(|| lacks(file))?;
            hub.download(
                &commit,
                file,
                listing.checksum.as_deref(),
                &checkpoint.path(file),
            )?;
        }
        write_whole(&main, &[commit.as_bytes()]).at(main.display())?;
        Ok(checkpoint)
    }

    fn download(&self, pin: Pin, file: &str) -> Result<()> {
        Hub::new(pin.name)?.download(pin.revision, file, self.checksum(file), &self.path(file))
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    pub(crate) fn has(&self, file: &str) -> bool {
        self.path(file).is_file()
    }

    pub(crate) fn checksum(&self, file: &str) -> Option<&str> {
        self.checksums
            .iter()
            .find(|(name, _)| name == file)
            .map(|(_, sum)| sum.as_str())
    }

    /// The file's checksum. A pinned file that is damaged is downloaded again, and any other is an error.
    pub(crate) fn verify(&self, file: &str) -> Result<String> {
        let path = self.path(file);
        let found = File::open(&path).and_then(sha256).at(path.display())?;
        match (self.checksum(file), self.pin) {
            (Some(expected), Some(pin)) if expected != found => {
                // The cache's entry may be a link to a blob, which other programs would go on trusting.
                let damaged = format!("{} is damaged", path.display());
                fs::canonicalize(&path)
                    .and_then(fs::remove_file)
                    .at(&damaged)?;
                let _ = fs::remove_file(&path);
                self.download(pin, file)
                    .at(&damaged)
                    .map(|()| expected.to_owned())
            }
            (Some(expected), None) if expected != found => Err(Error::new(format_args!(
                "{} is damaged; copy it again",
                path.display()
            ))),
            _ => Ok(found),
        }
    }

    pub(crate) fn read(&self, file: &str) -> Result<Vec<u8>> {
        self.verify(file)?;
        fs::read(self.path(file)).at(self.path(file).display())
    }

    fn files(&self) -> impl Iterator<Item = &'static str> {
        ["config.json", "tokenizer.json", "vocab.txt", WEIGHTS]
            .into_iter()
            .filter(|file| self.has(file))
    }

    /// Checks every file against its checksum, and downloads a damaged one of a pinned model again.
    pub fn verify_all(&self) -> Result<()> {
        self.files()
            .try_for_each(|file| self.verify(file).map(drop))
    }

    /// Copies the files, with a list of their checksums, to `folder`, which can then be carried anywhere.
    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        let mut checksums = String::new();
        for file in self.files() {
            checksums += &format!("{}  {file}\n", self.verify(file)?);
            write_whole(
                &folder.join(file),
                &[&crate::tensors::map(&self.path(file))?],
            )
            .at(folder.join(file).display())?;
        }
        write_whole(&folder.join(CHECKSUMS), &[checksums.as_bytes()]).at(folder.display())
    }

    /// Changes whenever the files may have.
    pub(crate) fn identity(&self) -> String {
        let stamp = |file| {
            let (path, metadata) = (
                fs::canonicalize(self.path(file)).ok(),
                fs::metadata(self.path(file)).ok(),
            );
            match self.pin {
                Some(pin) => format!(
                    "{}{:?}",
                    pin.revision,
                    metadata.map(|metadata| metadata.len())
                ),
                None => format!(
                    "{path:?}{:?}",
                    metadata.map(|metadata| (metadata.len(), metadata.modified().ok()))
                ),
            }
        };
        self.files().map(stamp).collect()
    }
}

/// Only PyTorch reads its pickles safely, so they are left to it.
fn pickled(source: &str) -> Error {
    let program = "import sys, transformers as t; [c.from_pretrained(sys.argv[1]).save_pretrained(sys.argv[2]) for c in (t.AutoTokenizer, t.AutoModelForSequenceClassification)]";
    let quoted = source.replace('\'', r"'\''");
    Error::new(format_args!(
        "{source} has {PICKLED} and no {WEIGHTS}. With torch and transformers installed, this converts it into the folder `converted`:\npython -c '{program}' '{quoted}' converted"
    ))
}

/// Writes under another name and renames, so that no reader ever sees part of a file.
pub(crate) fn write_whole(path: &Path, parts: &[&[u8]]) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    parts.iter().try_for_each(|part| file.write_all(part))?;
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop)?)
}
