//! Who may use the service.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, header, uri::Authority};
use axum::middleware::Next;
use axum::response::Response;
use subtle::ConstantTimeEq;

use super::{Problem, Shared};
use crate::failure::{Failure, Result};

/// The page loads only its own files. Reports, which it shows in a frame, carry their styles inline.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-src blob:; frame-ancestors 'self'; base-uri 'none'";

pub struct Guard {
    key: Option<String>,
    names: Vec<String>,
}

impl Guard {
    pub fn new(key: Option<String>, names: Vec<String>) -> Result<Self> {
        if key.as_ref().is_some_and(|key| key.trim().is_empty()) {
            return Err(Failure::new(
                "the API key is empty; give one, or leave --api-key and YUNHAN_API_KEY unset",
            ));
        }
        Ok(Self { key, names })
    }

    /// Another site can point a domain of its own at this address. It cannot own an address, or a name with no dot.
    fn is_own_name(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else {
            return false;
        };
        let name = authority.host().trim_matches(['[', ']']);
        name.parse::<IpAddr>().is_ok()
            || name.eq_ignore_ascii_case("localhost")
            || self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
            || (!name.contains('.') && self.is_open())
    }

    /// Whether it listens beyond loopback, where containers reach it by a bare name.
    fn is_open(&self) -> bool {
        self.names
            .last()
            .and_then(|host| host.parse::<IpAddr>().ok())
            .is_some_and(|address| !address.is_loopback())
    }
}

fn text(request: &Request, name: header::HeaderName) -> Option<&str> {
    request
        .headers()
        .get(name)
        .map(|value| value.to_str().unwrap_or("?"))
}

pub async fn require_own_site(
    State(service): Shared,
    request: Request,
    next: Next,
) -> std::result::Result<Response, Problem> {
    let host = text(&request, header::HOST);
    if host.is_some_and(|host| !service.guard.is_own_name(host)) {
        return Err(Problem::Forbidden(
            "this service does not answer to that host name; start it with --allow-host NAME",
        ));
    }
    if text(&request, header::ORIGIN).is_some_and(|origin| {
        origin
            .split_once("://")
            .zip(host)
            .is_none_or(|((_, site), host)| !site.eq_ignore_ascii_case(host))
    }) {
        return Err(Problem::Forbidden(
            "pages of other sites may not use this service",
        ));
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}

pub async fn require_key(
    State(service): Shared,
    request: Request,
    next: Next,
) -> std::result::Result<Response, Problem> {
    let given = request
        .headers()
        .get(header::AUTHORIZATION)
        .and_then(|value| str::from_utf8(value.as_bytes()).ok())
        .and_then(|value| value.split_once(' '))
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    match &service.guard.key {
        Some(key)
            if !given.is_some_and(|(_, given)| given.as_bytes().ct_eq(key.as_bytes()).into()) =>
        {
            Err(Problem::Unauthorized)
        }
        _ => Ok(next.run(request).await),
    }
}
