//! Work is queued by size, each size on threads of its own, so that a large request never holds up a small one.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use tokio::sync::Semaphore;
use yunhan::{Judge, Judgement, Pair, Watcher};

use super::Problem;
use super::small::Batcher;

/// Requests of pairs up to this many bytes share batches.
pub const SMALL: usize = 16 << 10;
/// Other work up to this many bytes has a lane apart from larger work.
const MEDIUM: usize = 64 << 10;
/// What a pair costs besides its text, in bytes.
const OVERHEAD: usize = 24;

struct Lane {
    judge: Judge,
    /// Bytes of text that may wait or be worked on.
    room: Arc<Semaphore>,
    capacity: usize,
    running: Arc<Semaphore>,
}

pub struct Lanes {
    pub judge: Judge,
    small: Batcher,
    larger: [Lane; 2],
    /// Pairs done and to do, for each request that named itself with `?job=`.
    progress: Arc<Mutex<HashMap<String, (usize, usize)>>>,
}

/// Stops a request's work when the request is dropped, as it is when its client goes.
struct Interest {
    is_wanted: Arc<AtomicBool>,
    job: Option<String>,
    progress: Arc<Mutex<HashMap<String, (usize, usize)>>>,
}

impl Drop for Interest {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
        if let Some(job) = &self.job {
            self.progress.lock().unwrap().remove(job);
        }
    }
}

impl Lanes {
    pub fn new(judge: Judge) -> yunhan::Result<Self> {
        let threads = judge.install(rayon::current_num_threads);
        let lane = |capacity, running| {
            yunhan::Result::<_>::Ok(Lane {
                judge: judge.with_threads(threads)?,
                room: Arc::new(Semaphore::new(capacity)),
                capacity,
                running: Arc::new(Semaphore::new(running)),
            })
        };
        let larger = [
            lane(2 << 20, threads)?,
            lane(2 * yunhan::limit::REQUEST, 1)?,
        ];
        Ok(Self {
            small: Batcher::new(&judge, threads)?,
            larger,
            judge,
            progress: Arc::default(),
        })
    }

    /// Bytes of text that have been accepted and not yet finished, or for short pairs, not yet begun.
    pub fn waiting(&self) -> usize {
        self.small.waiting()
            + self
                .larger
                .iter()
                .map(|lane| lane.capacity - lane.room.available_permits())
                .sum::<usize>()
    }

    pub fn progress(&self, job: &str) -> (usize, usize) {
        self.progress
            .lock()
            .unwrap()
            .get(job)
            .copied()
            .unwrap_or_default()
    }

    /// Judges `pairs` with the labels and language of `like`.
    pub async fn judge(
        &self,
        pairs: Vec<Pair>,
        like: &Judge,
    ) -> Result<Vec<yunhan::Result<Judgement>>, Problem> {
        let size = |pair: &Pair| {
            [
                Some(&pair.text),
                Some(&pair.hypothesis),
                pair.text_events.as_ref(),
                pair.hypothesis_events.as_ref(),
            ]
            .iter()
            .flatten()
            .map(|part| part.len())
            .sum::<usize>()
        };
        match pairs.iter().map(|pair| size(pair) + OVERHEAD).sum() {
            bytes @ ..=SMALL => self.small.judge(pairs, bytes, like).await,
            bytes => {
                self.run(bytes, like, None, move |judge| Ok(judge.judge_all(&pairs)))
                    .await
            }
        }
    }

    /// Runs `work` on `bytes` of text in its lane, with the labels and language of `like`.
    pub async fn run<T: Send + 'static>(
        &self,
        bytes: usize,
        like: &Judge,
        job: Option<String>,
        work: impl FnOnce(&Judge) -> yunhan::Result<T> + Send + 'static,
    ) -> Result<T, Problem> {
        let lane = &self.larger[usize::from(bytes > MEDIUM)];
        let room = Arc::clone(&lane.room)
            .try_acquire_many_owned((bytes + 1024) as u32)
            .map_err(|_| Problem::Overloaded)?;
        let interest = Interest {
            is_wanted: Arc::new(AtomicBool::new(true)),
            job: job.clone(),
            progress: Arc::clone(&self.progress),
        };
        self.progress
            .lock()
            .unwrap()
            .extend(job.clone().map(|job| (job, (0, 0))));
        let running = Arc::clone(&lane.running)
            .acquire_owned()
            .await
            .map_err(|_| Problem::Overloaded)?;
        let (is_wanted, progress) = (Arc::clone(&interest.is_wanted), Arc::clone(&self.progress));
        let watcher = Watcher::new(move |done, total| {
            job.iter().for_each(|job| {
                progress
                    .lock()
                    .unwrap()
                    .get_mut(job)
                    .into_iter()
                    .for_each(|entry| *entry = (done, total))
            });
            is_wanted.load(Ordering::Relaxed)
        });
        let judge = lane
            .judge
            .with_labels(like.labels())?
            .with_language(like.language())
            .with_watcher(watcher);
        let finished = tokio::task::spawn_blocking(move || (work(&judge), room, running).0).await;
        Ok(finished.map_err(|_| Problem::Backend("the work failed".into()))??)
    }
}
