//! Runs work without the GIL, in a way that Ctrl-C can stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::{thread, time::Duration};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use yunhan::Watcher;

/// Python sees signals only on its main thread, so the work goes to another while this one keeps asking.
pub fn interruptible<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(Watcher) -> yunhan::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (is_wanted, (sender, receiver)) = (Arc::new(AtomicBool::new(true)), mpsc::channel());
    let (watched, receiver) = (Arc::clone(&is_wanted), Mutex::new(receiver));
    thread::spawn(move || {
        sender
            .send(work(Watcher::new(move |_, _| {
                watched.load(Ordering::Relaxed)
            })))
            .is_ok()
    });
    loop {
        match py.detach(|| {
            receiver
                .lock()
                .unwrap()
                .recv_timeout(Duration::from_millis(50))
        }) {
            Ok(result) => return result.map_err(crate::exception),
            Err(mpsc::RecvTimeoutError::Timeout) => py
                .check_signals()
                .inspect_err(|_| is_wanted.store(false, Ordering::Relaxed))?,
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err(
                    "yunhan failed; please report the input",
                ));
            }
        }
    }
}
