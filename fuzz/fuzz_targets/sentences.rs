//! Sentences come in order, and each points into the original text.
#![no_main]

use yunhan::text::{Text, sentences};

libfuzzer_sys::fuzz_target!(|original: &str| {
    let text = Text::new(original);
    let found = sentences(text.folded());
    assert!(found.windows(2).all(|pair| pair[0].end <= pair[1].start));
    for span in found.into_iter().map(|extent| text.span(extent)) {
        assert_eq!(
            span.text,
            original
                .chars()
                .take(span.end)
                .skip(span.start)
                .collect::<String>()
        );
    }
});
