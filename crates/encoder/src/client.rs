//! Requests to the hub: through the right proxy, after redirects, again when it is busy, and with secrets kept.

use std::thread::sleep;
use std::time::Duration;

use ureq::http::{Method, Request, Response, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy};

use crate::cache::setting;
use crate::error::{At, Error, Result};

const PATIENCE: Duration = Duration::from_secs(10);
/// A transfer is cut after this long and taken up where it stopped, so that a stalled one cannot hang.
const STINT: Duration = Duration::from_secs(60);
const MOST_REDIRECTS: usize = 10;
/// Seconds to wait before each further try, unless `Retry-After` says how many.
const PAUSES: [u64; 5] = [1, 2, 4, 8, 16];
const LONGEST_PAUSE: u64 = 60;

pub(crate) struct Client {
    agent: Agent,
    /// Without a user or a password, so that messages may show it.
    pub endpoint: String,
    /// The `user:password@` that `HF_ENDPOINT` had.
    login: String,
}

/// The scheme, host and port.
fn origin(url: &str) -> &str {
    let host = url.find("://").map_or(0, |at| at + "://".len());
    &url[..url[host..]
        .find(['/', '?'])
        .map_or(url.len(), |at| host + at)]
}

/// Where a redirect from `url` to `location` leads.
fn resolved(url: &str, location: &str) -> String {
    let before = match location {
        _ if location.starts_with("http://") || location.starts_with("https://") => "",
        _ if location.starts_with("//") => url.split_inclusive(':').next().unwrap_or_default(),
        _ if location.starts_with('/') => origin(url),
        _ => url.trim_end_matches(|c| c != '/'),
    };
    format!("{before}{location}")
}

/// As curl has it, a proxy for the scheme comes before one for all. ureq by itself has them the other way round.
fn proxy(endpoint: &str) -> Result<Option<Proxy>> {
    let either_case = |name: &str| setting(&name.to_lowercase()).or_else(|| setting(name));
    let name = if endpoint.starts_with("https") {
        "HTTPS_PROXY"
    } else {
        "HTTP_PROXY"
    };
    let Some(address) = either_case(name) else {
        return Ok(Proxy::try_from_env());
    };
    let own = Proxy::new(&address).at(name)?;
    let mut builder = Proxy::builder(own.protocol())
        .host(own.host())
        .port(own.port());
    if let Some(user) = own.username() {
        builder = builder
            .username(user)
            .password(own.password().unwrap_or_default());
    }
    for host in either_case("NO_PROXY").unwrap_or_default().split(',') {
        builder = builder.no_proxy(host.trim());
    }
    builder.build().map(Some).at(name)
}

pub(crate) fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

impl Client {
    pub fn new() -> Result<Self> {
        let given = setting("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into());
        let refusal = || {
            Error::new(
                "HF_ENDPOINT is not a URL such as https://hub.example.com; a password in it must be percent-encoded",
            )
        };
        let (scheme, rest) = given
            .trim_end_matches('/')
            .split_once("://")
            .ok_or_else(refusal)?;
        let (login, place) = rest.split_at(rest.rfind('@').map_or(0, |at| at + 1));
        if login.contains(['/', '?', '#']) || given.parse::<Uri>().is_err() {
            return Err(refusal());
        }
        let endpoint = format!("{scheme}://{place}");
        let config = Agent::config_builder()
            .proxy(proxy(&endpoint)?)
            .tls_config(
                TlsConfig::builder()
                    .root_certs(RootCerts::PlatformVerifier)
                    .build(),
            )
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_recv_response(Some(STINT / 2))
            .timeout_recv_body(Some(STINT));
        Ok(Self {
            agent: config.build().into(),
            endpoint,
            login: login.to_owned(),
        })
    }

    /// The first response on the way from `url` that is no redirect, or `is_enough`. It asks for the bytes `from` on.
    pub fn follow(
        &self,
        method: &Method,
        url: &str,
        from: u64,
        is_enough: fn(&Response<Body>) -> bool,
    ) -> std::result::Result<Response<Body>, ureq::Error> {
        let mut url = url.to_owned();
        for _ in 0..MOST_REDIRECTS {
            let response = self.patiently(method, &url, from)?;
            match header(&response, "location") {
                Some(location) if response.status().is_redirection() && !is_enough(&response) => {
                    url = resolved(&url, location)
                }
                _ if response.status().as_u16() >= 400 => {
                    return Err(ureq::Error::StatusCode(response.status().as_u16()));
                }
                _ => return Ok(response),
            }
        }
        Err(ureq::Error::TooManyRedirects)
    }

    fn patiently(
        &self,
        method: &Method,
        url: &str,
        from: u64,
    ) -> std::result::Result<Response<Body>, ureq::Error> {
        for pause in PAUSES {
            let response = self.once(method, url, from)?;
            if ![429, 503].contains(&response.status().as_u16()) {
                return Ok(response);
            }
            let asked = header(&response, "retry-after").and_then(|seconds| seconds.parse().ok());
            sleep(Duration::from_secs(
                asked.unwrap_or(pause).min(LONGEST_PAUSE),
            ));
        }
        self.once(method, url, from)
    }

    fn once(
        &self,
        method: &Method,
        url: &str,
        from: u64,
    ) -> std::result::Result<Response<Body>, ureq::Error> {
        let mut request = Request::builder().method(method).uri(url);
        if from > 0 {
            request = request.header("range", format!("bytes={from}-"));
        }
        // The store that the hub redirects to gets neither secret.
        if origin(url) == origin(&self.endpoint) {
            match setting("HF_TOKEN") {
                Some(token) if self.login.is_empty() => {
                    request = request.header("authorization", format!("Bearer {}", token.trim()))
                }
                _ => request = request.uri(url.replacen("://", &format!("://{}", self.login), 1)),
            }
        }
        self.agent.run(request.body(())?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redirect_may_be_relative() {
        for (location, expected) in [
            ("http://store.example/x?y", "http://store.example/x?y"),
            ("//store.example/x", "https://store.example/x"),
            ("/api/x", "https://hub.example:8/api/x"),
            ("x", "https://hub.example:8/a/x"),
        ] {
            assert_eq!(resolved("https://hub.example:8/a/b", location), expected);
        }
    }
}
