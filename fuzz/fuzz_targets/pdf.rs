//! Any text and lines, anywhere on a few pages, are laid out. Each six bytes draw one thing.
#![no_main]

#[path = "../../crates/yunhan/src/files/read/pdf/sample.rs"]
mod sample;

const TEXTS: [&str; 12] = [
    "1",
    "20",
    "1,234",
    "5.",
    "(3)",
    "第一条",
    "合计",
    "。",
    "and",
    "注:",
    " ",
    "逾期交货的应当支付违约金。",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut pages = vec![String::new()];
    for &[kind, x, y, a, b, c] in bytes.as_chunks().0 {
        let (x, y) = (f32::from(x) * 2.5, f32::from(y) * 3.0);
        let drawn = match kind % 8 {
            0 => sample::rule(x, y, f32::from(a) * 2.5, 0.0),
            1 => sample::rule(x, y, 0.0, f32::from(a) * 3.0),
            2 if a < 32 => {
                pages.push(String::new());
                continue;
            }
            _ => {
                let text = TEXTS[usize::from(a) % TEXTS.len()].repeat(1 + usize::from(b / 100));
                sample::show(&text, x, y, if c < 32 { f32::from(c) } else { 10.0 })
            }
        };
        pages.last_mut().unwrap().push_str(&drawn);
    }
    let _ = yunhan::document::Document::from_bytes(&sample::pdf(&pages), "a.pdf");
});
