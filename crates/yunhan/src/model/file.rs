//! The model file: a name, a version, a CRC-32 and the model in postcard's encoding.
//!
//! Postcard writes fields and variants by position. A change to any type inside [`Model`], or to what a feature
//! means, needs a new version and a migration; `tests/models/` keeps a file of each version to prove it.

use std::{fs::File, io::Read, path::Path};

use super::Model;
use crate::{Error, Result};

const NAME: &[u8] = b"yunhan model\n";
const VERSION: u32 = 1;

impl Model {
    /// The bytes of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_allocvec(self).expect("a model is plain data");
        [NAME, &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// Reads the bytes of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = || Error::model("this model file is cut short or damaged; copy or train it again");
        let rest = bytes.strip_prefix(NAME).ok_or_else(|| Error::model("this is not a yunhan model file"))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version > VERSION {
            return Err(Error::model(format_args!(
                "this model has format {version}, newer than this yunhan's {VERSION}; upgrade yunhan"
            )));
        }
        let (_, body) = rest
            .split_first_chunk()
            .filter(|(sum, body)| **sum == crc32fast::hash(body).to_le_bytes())
            .ok_or_else(damaged)?;
        let is_sound =
            |model: &Self| (2..=5).contains(&model.classes.len()) && model.classifier.has_classes(model.classes.len());
        postcard::from_bytes(body).ok().filter(is_sound).ok_or_else(damaged)
    }

    pub(super) fn open(path: &Path) -> Result<Self> {
        let read = || {
            // The name is checked first, so that a large file of another kind is not read whole.
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            (&mut file).take(NAME.len() as u64).read_to_end(&mut bytes)?;
            if bytes == NAME {
                file.read_to_end(&mut bytes)?;
            }
            Ok::<_, std::io::Error>(bytes)
        };
        let bytes = read().map_err(|error| {
            Error::model(format_args!("{error}; a model is accurate, fast or a file from yunhan train"))
        });
        bytes.and_then(|bytes| Self::from_bytes(&bytes)).map_err(|error| error.at(path.display()))
    }
}
