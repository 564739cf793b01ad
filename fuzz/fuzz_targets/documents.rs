//! Any bytes are a document or an error, whatever the file is called.
#![no_main]

use yunhan::document::Document;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.md", "a.html", "a.csv"] {
        if let Ok(document) = Document::from_bytes(bytes, name) {
            assert!(document.text.chars().count() <= yunhan::limit::DOCUMENT);
        }
    }
});
