//! Turns a file's bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Text in another encoding is valid UTF-8 by chance far less often than this.
const VALID_PER_INVALID: usize = 4;
/// The detector sees this many bytes.
const SAMPLE: usize = 1 << 16;

/// The encoding of a file that begins with `head`. A byte-order mark overrides it when decoding.
pub(crate) fn encoding(head: &[u8]) -> &'static Encoding {
    // One damaged row would make the detector rule UTF-8 out, and so garble every other row.
    let (valid, invalid) = head.utf8_chunks().fold((0, 0), |(valid, invalid), chunk| {
        (
            valid
                + chunk
                    .valid()
                    .bytes()
                    .filter(|byte| !byte.is_ascii())
                    .count(),
            invalid + chunk.invalid().len(),
        )
    });
    if valid >= VALID_PER_INVALID * invalid {
        return encoding_rs::UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&head[..head.len().min(SAMPLE)], false);
    // The hint keeps a short GB file from passing for Korean, but would also take a short Big5 one for GB.
    let guess = |domain| detector.guess(domain, Utf8Detection::Allow);
    Some(guess(None))
        .filter(|&found| found == encoding_rs::BIG5)
        .unwrap_or_else(|| guess(Some(b"cn")))
}

/// The text of a file in UTF-8, UTF-16, GB18030 or Big5.
pub(crate) fn decode(bytes: &[u8]) -> crate::error::Result<String> {
    match encoding(bytes).decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(crate::error::Error::input(
            "this is not text in UTF-8, UTF-16, GB18030 or Big5; save it as UTF-8 text",
        )),
    }
}
