//! Reads a request's body within the limits on size, time and memory.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::HttpBody;
use axum::extract::{FromRequest, Request};
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;
use tokio::sync::OwnedSemaphorePermit;
use yunhan::limit;

use super::{PATIENCE, Problem, Service};

/// A client that trickles its body gets this long in all.
const LONGEST: Duration = Duration::from_secs(120);
/// Bodies up to this size are read even when the room for large ones is used up.
const SMALL: usize = 64 << 10;

pub struct Body {
    pub bytes: Vec<u8>,
    /// Held for as long as the request is.
    _room: Vec<OwnedSemaphorePermit>,
}

impl FromRequest<Arc<Service>> for Body {
    type Rejection = Problem;

    async fn from_request(request: Request, service: &Arc<Service>) -> Result<Self, Problem> {
        let (mut incoming, started) = (request.into_body(), Instant::now());
        let mut refusal =
            (incoming.size_hint().lower() > limit::REQUEST as u64).then_some(Problem::TooLarge);
        let (mut bytes, mut room, mut seen) = (Vec::new(), Vec::new(), 0);
        // A refused body is still read for a while, since most clients see no answer until they have sent it all.
        let patience = |refusal: &Option<Problem>| {
            if refusal.is_some() {
                PATIENCE / 10
            } else {
                PATIENCE
            }
        };
        while seen < 4 * limit::REQUEST {
            let data = match tokio::time::timeout(patience(&refusal), incoming.frame()).await {
                Ok(None) => break,
                Ok(Some(Ok(frame))) if started.elapsed() < LONGEST => {
                    frame.into_data().unwrap_or_default()
                }
                Ok(Some(Err(error))) => return Err(Problem::Malformed(error.to_string())),
                _ => return Err(refusal.unwrap_or(Problem::Stalled)),
            };
            seen += data.len();
            let permit = Arc::clone(&service.room).try_acquire_many_owned(if seen > SMALL {
                data.len() as u32
            } else {
                0
            });
            match permit
                .ok()
                .filter(|_| refusal.is_none() && seen <= limit::REQUEST)
            {
                Some(permit) => {
                    room.push(permit);
                    bytes.extend_from_slice(&data);
                }
                None => {
                    (refusal, bytes, room) = (
                        refusal.or(Some(if seen > limit::REQUEST {
                            Problem::TooLarge
                        } else {
                            Problem::Overloaded
                        })),
                        Vec::new(),
                        Vec::new(),
                    )
                }
            }
        }
        refusal.map_or(Ok(Self { bytes, _room: room }), Err)
    }
}

impl Body {
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        serde_json::from_slice(
            self.bytes
                .strip_prefix("\u{feff}".as_bytes())
                .unwrap_or(&self.bytes),
        )
        .map_err(|error| match error.is_data() {
            true => Problem::Validation(error.to_string()),
            false => Problem::Malformed(format!("not valid JSON: {error}")),
        })
    }
}
