//! Folds and segments sentences for the recipes in `training/`, so that they see what the library will see.
//!
//! Each input line is `[text, already segmented by spaces, events in bracket notation]`. Each output line is
//! `[folded, [[start, end, tag], ...], [[[start, end, role], ...], ...]]` in code points of the folded text,
//! with an event's predicate first.

use std::io::{self, BufRead, Write};

use yunhan::event::read_brackets;
use yunhan::text::{Extent, Text, segment, tag_as_given};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    for line in io::stdin().lock().lines() {
        let (text, segmented, notation): (String, bool, String) = serde_json::from_str(&line?)?;
        let text = Text::new(&text);
        let folded = text.folded();
        let entry = |at: Extent, id| [folded[..at.start].chars().count(), folded[..at.end].chars().count(), id];
        let words =
            if segmented { tag_as_given(folded) } else { segment(folded, Extent { start: 0, end: folded.len() }) };
        let words: Vec<_> = words.iter().map(|word| entry(word.extent, word.tag_id())).collect();
        let events = read_brackets(&text, &notation)?;
        let events = events.iter().map(|event| {
            let arguments = event.arguments.iter().map(|argument| entry(argument.extent, argument.role as usize));
            [entry(event.predicate, 0)].into_iter().chain(arguments).collect::<Vec<_>>()
        });
        writeln!(output, "{}", serde_json::json!([folded, words, events.collect::<Vec<_>>()]))?;
    }
    Ok(output.flush()?)
}
