//! Reads rows on a thread of its own, and hands over whatever has arrived.
//!
//! A file thus comes in large batches of bounded size, and a program that sends one line gets its answer at once.

use std::sync::{Arc, Condvar, Mutex};
use std::thread;

use serde_json::Value;
use yunhan::dataset::Row;

/// The reader waits once this many bytes are waiting.
const WAITING: usize = 160 << 10;

#[derive(Default)]
struct Queue {
    rows: Vec<Row>,
    bytes: usize,
    /// Set once the input has ended, well or badly.
    end: Option<yunhan::Result<()>>,
}

pub struct Feed(Arc<(Mutex<Queue>, Condvar)>);

fn size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Object(fields) => fields.values().map(size).sum(),
        _ => 8,
    }
}

impl Feed {
    pub fn new(mut rows: impl Iterator<Item = yunhan::Result<Row>> + Send + 'static) -> Self {
        let shared = Arc::new((Mutex::new(Queue::default()), Condvar::new()));
        let feed = Self(Arc::clone(&shared));
        thread::spawn(move || {
            let (queue, changed) = &*shared;
            let end = rows.try_for_each(|row| {
                let row = row?;
                let mut queue = changed
                    .wait_while(queue.lock().unwrap(), |queue| queue.bytes >= WAITING)
                    .unwrap();
                queue.bytes += 32 + row.fields.values().map(size).sum::<usize>();
                queue.rows.push(row);
                if queue.rows.len() == 1 {
                    changed.notify_all();
                }
                Ok(())
            });
            queue.lock().unwrap().end = Some(end);
            changed.notify_all();
        });
        feed
    }

    /// At least one row, or `None` at the end.
    pub fn next(&self) -> yunhan::Result<Option<Vec<Row>>> {
        let (queue, changed) = &*self.0;
        let mut queue = changed
            .wait_while(queue.lock().unwrap(), |queue| {
                queue.rows.is_empty() && queue.end.is_none()
            })
            .unwrap();
        if queue.rows.is_empty() {
            return queue.end.clone().unwrap_or(Ok(())).map(|()| None);
        }
        queue.bytes = 0;
        changed.notify_all();
        Ok(Some(std::mem::take(&mut queue.rows)))
    }
}
