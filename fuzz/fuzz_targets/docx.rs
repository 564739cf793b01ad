//! Any markup in a .docx is a document or an error. A NUL parts the body from each of the other parts.
#![no_main]

#[path = "../../crates/yunhan/src/files/read/docx/sample.rs"]
mod sample;

libfuzzer_sys::fuzz_target!(|markup: &str| {
    let mut parts = markup.split('\0');
    let body = parts.next().unwrap_or_default();
    let kinds = ["numbering", "styles", "footnotes", "aFChunk"];
    let parts: Vec<_> = kinds.into_iter().zip(parts).collect();
    let _ = yunhan::document::Document::from_bytes(&sample::docx(body, &parts), "a.docx");
});
