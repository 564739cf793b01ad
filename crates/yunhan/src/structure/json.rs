//! JSON, as tools return it: each object is a record of its plain fields, above those nested in it.

use std::fmt;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Block, Cell, Excerpt, Kind};
use crate::span::Extent;

/// Each level is parsed once more, so anything deeper is read as text.
const DEEPEST: usize = 24;

/// An object's keys and values as they are written, in order and with any repeats.
struct Fields<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}

/// `None` unless all of `text` is JSON or JSON lines.
pub(super) fn blocks(text: &str) -> Option<Vec<Block>> {
    let json = text.trim_start_matches('\u{feff}').trim_start();
    // [1] is a citation.
    if !json.starts_with(['{', '[']) || !json.contains('"') {
        return None;
    }
    let mut reader = Reader {
        text,
        blocks: Vec::new(),
    };
    for value in serde_json::Deserializer::from_str(json).into_iter::<&RawValue>() {
        reader.value(value.ok()?, None, 0);
    }
    Some(reader.blocks)
}

struct Reader<'a> {
    text: &'a str,
    blocks: Vec<Block>,
}

impl Reader<'_> {
    fn push(&mut self, kind: Kind, words: Excerpt, parent: Option<usize>) -> Option<usize> {
        self.blocks.push(Block {
            kind,
            words,
            number: None,
            parent,
        });
        Some(self.blocks.len() - 1)
    }

    fn value(&mut self, value: &RawValue, parent: Option<usize>, depth: usize) {
        let nested = if depth < DEEPEST { value.get() } else { "" };
        if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(nested) {
            items
                .into_iter()
                .for_each(|item| self.value(item, parent, depth + 1));
        } else if let Ok(Fields(fields)) = serde_json::from_str(nested) {
            let (plain, nested): (Vec<_>, Vec<_>) =
                fields.into_iter().partition(|(_, value)| is_plain(value));
            let cell = |(key, value)| Cell {
                column: Arc::new(self.words(key)),
                words: self.words(value),
            };
            let cells: Vec<Cell> = plain.into_iter().map(cell).collect();
            let record = if cells.is_empty() {
                parent
            } else {
                self.push(Kind::Record(cells), Excerpt::default(), parent)
            };
            for (key, value) in nested {
                let heading = self.push(Kind::Heading, self.words(key), record);
                self.value(value, heading, depth + 1);
            }
        } else {
            self.push(Kind::Paragraph, self.words(value), parent);
        }
    }

    /// A string without its quotes and escapes; anything else as it is written.
    fn words(&self, value: &RawValue) -> Excerpt {
        let raw = value.get();
        let start = raw.as_ptr().addr() - self.text.as_ptr().addr();
        let mut words = Excerpt::default();
        let Ok(decoded) = serde_json::from_str::<String>(raw) else {
            words.quote(raw, start);
            return words;
        };
        let mut at = start + 1;
        for c in decoded.chars() {
            let mut buffer = [0; 4];
            let length = match self.text.as_bytes()[at..] {
                [b'\\', b'u', ..] => r"\u0000".len() * c.len_utf16(),
                [b'\\', ..] => 2,
                _ => 0,
            };
            match length {
                0 => words.quote(c.encode_utf8(&mut buffer), at),
                _ => words.render(c.encode_utf8(&mut buffer), Extent::new(at, at + length)),
            }
            at += if length == 0 { c.len_utf8() } else { length };
        }
        words
    }
}

fn is_plain(value: &RawValue) -> bool {
    let text = value.get();
    !text.starts_with(['{', '[']) || text[1..text.len() - 1].trim().is_empty()
}

#[cfg(test)]
mod tests {
    use crate::structure::assert_sketches;

    #[test]
    fn objects_are_records_with_their_figures_as_written() {
        assert_sketches(&[
            (
                r#"{"id": 12345678901234567890, "\u8d27": [{"名": "墨\ud842\udfb7", "价": 6.50}], "标": ["甲"], "退": false}"#,
                "id=12345678901234567890|退=false\n #货\n  名=墨𠮷|价=6.50\n #标\n  甲",
            ),
            ("{\"a\":1}\n{\"a\":2}", "a=1\na=2"),
            ("[1] 见\"附录\"。", "[1] 见\"附录\"。"),
        ]);
    }
}
