//! Any bytes are rows or an error, whatever the file is called and whatever the rows are wanted for.
#![no_main]

use std::io::Cursor;

use yunhan::dataset::{Layout, Rows, Task};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.txt", "a.csv", "a.jsonl", "a.conllu"] {
        for task in [Task::Pairs, Task::Texts, Task::Answers] {
            let rows = Rows::new(Cursor::new(bytes.to_vec()), name, task, &Layout::default());
            for row in rows.into_iter().flatten().map_while(Result::ok) {
                let _ = (row.id(), row.pair(), row.answer(), row.labelled_answer());
            }
        }
    }
});
