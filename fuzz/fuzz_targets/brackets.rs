//! The first line is a text and the rest its events. Whatever reads can be written and judged.
#![no_main]

use std::sync::LazyLock;

use yunhan::{Judge, Pair, event::read_brackets, text::Text};

static JUDGE: LazyLock<Judge> = LazyLock::new(Judge::fast);

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((original, notation)) = input.split_once('\n') else {
        return;
    };
    let text = Text::new(original);
    let Ok(events) = read_brackets(&text, notation) else {
        return;
    };
    events
        .iter()
        .for_each(|event| assert!(!event.to_brackets(&text).is_empty()));
    let mut pair = Pair::new(original, original);
    pair.text_events = Some(notation.into());
    assert_eq!(JUDGE.judge_all(&[pair]).len(), 1);
});
