//! Turns byte offsets into code-point offsets in constant time.

/// Bytes between two stored counts.
const STRIDE: usize = 128;

#[derive(Debug, Default)]
pub(super) struct Positions {
    /// The characters that begin before each stride.
    counts: Vec<u32>,
}

fn characters(bytes: &[u8]) -> usize {
    let is_continuation = |byte: &&u8| **byte & 0xc0 == 0x80;
    bytes.len() - bytes.iter().filter(is_continuation).count()
}

impl Positions {
    pub fn new(text: &str) -> Self {
        let mut counts = vec![0];
        for stride in text.as_bytes().chunks(STRIDE) {
            counts.push(counts[counts.len() - 1] + characters(stride) as u32);
        }
        Self { counts }
    }

    pub fn at(&self, text: &str, byte: usize) -> usize {
        let stride = byte / STRIDE;
        self.counts[stride] as usize + characters(&text.as_bytes()[stride * STRIDE..byte])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_offset_is_counted_across_strides() {
        let text = "a蕴é𠮷".repeat(64);
        let positions = Positions::new(&text);
        let starts = text.char_indices().map(|(byte, _)| byte);
        for (count, byte) in starts.chain([text.len()]).enumerate() {
            assert_eq!(positions.at(&text, byte), count);
        }
    }
}
