//! Short pairs from many requests share batches, one batch to a thread.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex};

use tokio::sync::oneshot;
use yunhan::{Judge, Judgement, Labels, Language, Pair};

use super::Problem;

/// Bytes of text that may wait: some seconds' work for the accurate model.
const QUEUE: usize = 512 << 10;
/// So many requests fit in the queue even if each is as large as may be.
pub const SURELY_QUEUED: usize = QUEUE / super::lanes::SMALL;
/// Bytes of text that a thread takes at once.
const BATCH: usize = 2200;

type Results = Vec<yunhan::Result<Judgement>>;

struct Ticket {
    pairs: Vec<Pair>,
    settings: (Labels, Language),
    bytes: usize,
    reply: oneshot::Sender<Results>,
}

#[derive(Default)]
struct Queue {
    tickets: VecDeque<Ticket>,
    bytes: usize,
    /// Bytes that the threads are working on.
    in_hand: usize,
}

#[derive(Clone, Default)]
pub struct Batcher(Arc<(Mutex<Queue>, Condvar)>);

impl Batcher {
    pub fn new(judge: &Judge, threads: usize) -> yunhan::Result<Self> {
        let batcher = Self::default();
        for _ in 0..threads {
            let (batcher, together, alone) =
                (batcher.clone(), judge.clone(), judge.with_threads(1)?);
            std::thread::spawn(move || {
                loop {
                    let (tickets, is_idle) = batcher.take(threads);
                    let bytes: usize = tickets.iter().map(|ticket| ticket.bytes).sum();
                    // With nothing else to do, every thread helps with the one request. A panic fails only its batch.
                    let _ = catch_unwind(AssertUnwindSafe(|| {
                        answer(if is_idle { &together } else { &alone }, tickets)
                    }));
                    batcher.0.0.lock().unwrap().in_hand -= bytes;
                }
            });
        }
        Ok(batcher)
    }

    /// This thread's share of what waits, and whether that is all the work there is.
    fn take(&self, threads: usize) -> (Vec<Ticket>, bool) {
        let (queue, changed) = &*self.0;
        let mut queue = changed
            .wait_while(queue.lock().unwrap(), |queue| queue.tickets.is_empty())
            .unwrap();
        let (share, settings) = (
            ((queue.bytes + queue.in_hand) / threads).min(BATCH),
            queue.tickets[0].settings,
        );
        let (mut taken, mut bytes) = (Vec::new(), 0);
        while let Some(ticket) = queue.tickets.pop_front_if(|ticket| {
            ticket.settings == settings && (bytes == 0 || bytes + ticket.bytes / 2 <= share)
        }) {
            bytes += ticket.bytes;
            taken.push(ticket);
        }
        (queue.bytes, queue.in_hand) = (queue.bytes - bytes, queue.in_hand + bytes);
        if !queue.tickets.is_empty() {
            changed.notify_one();
        }
        (taken, queue.tickets.is_empty() && queue.in_hand == bytes)
    }

    pub fn waiting(&self) -> usize {
        self.0.0.lock().unwrap().bytes
    }

    pub async fn judge(
        &self,
        pairs: Vec<Pair>,
        bytes: usize,
        judge: &Judge,
    ) -> Result<Results, Problem> {
        let (reply, results) = oneshot::channel();
        {
            let mut queue = self.0.0.lock().unwrap();
            if queue.bytes + bytes > QUEUE {
                return Err(Problem::Overloaded);
            }
            queue.bytes += bytes;
            queue.tickets.push_back(Ticket {
                pairs,
                settings: (judge.labels(), judge.language()),
                bytes,
                reply,
            });
        }
        self.0.1.notify_one();
        results
            .await
            .map_err(|_| Problem::Backend("the work failed".into()))
    }
}

fn answer(judge: &Judge, mut tickets: Vec<Ticket>) -> Option<()> {
    tickets.retain(|ticket| !ticket.reply.is_closed());
    let (labels, language) = tickets.first()?.settings;
    let counts: Vec<usize> = tickets.iter().map(|ticket| ticket.pairs.len()).collect();
    let pairs: Vec<Pair> = tickets
        .iter_mut()
        .flat_map(|ticket| std::mem::take(&mut ticket.pairs))
        .collect();
    let mut results = judge
        .with_labels(labels)
        .ok()?
        .with_language(language)
        .judge_all(&pairs)
        .into_iter();
    for (ticket, count) in tickets.into_iter().zip(counts) {
        let _ = ticket.reply.send(results.by_ref().take(count).collect());
    }
    Some(())
}
