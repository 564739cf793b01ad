//! Any text is checked against any other, and reported on, without a panic and with every span inside it.
#![no_main]

use std::sync::LazyLock;

use yunhan::Judge;
use yunhan::document::{Answer, Source, check_report, diff_report};

static JUDGE: LazyLock<Judge> = LazyLock::new(Judge::fast);

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (source, reply) = text.split_once('\0').unwrap_or((text, text));
    let question = reply.lines().next().map(str::to_owned);
    let answer = Answer {
        text: reply.into(),
        sources: vec![Source::new("1", source)],
        question,
    };
    if let Ok(check) = JUDGE.check(&answer, 0.5) {
        for span in check
            .claims
            .iter()
            .flat_map(|claim| claim.faults.iter().chain([&claim.span]))
        {
            assert_eq!(
                reply
                    .chars()
                    .take(span.end)
                    .skip(span.start)
                    .collect::<String>(),
                span.text
            );
        }
        check_report(&[(String::new(), Ok((answer, check)))], JUDGE.language());
    }
    if let Ok(changes) = JUDGE.diff(source, reply) {
        diff_report(source, reply, &changes, JUDGE.language());
    }
});
