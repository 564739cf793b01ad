//! The files of the page, which are built in.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

pub fn routes<State: Clone + Send + Sync + 'static>() -> Router<State> {
    let files = files!(
        "index.html",
        "page.css",
        "page.js",
        "dom.js",
        "drafts.js",
        "examples.js",
        "files.js",
        "judgement.js",
        "language.js",
        "panel.js",
        "report.js",
        "service.js",
        "words.js"
    );
    files
        .into_iter()
        .fold(Router::new(), |router, (name, content)| {
            let (path, kind) = match name.rsplit('.').next() {
                Some("html") => ("/".to_owned(), "text/html; charset=utf-8"),
                Some("css") => (format!("/{name}"), "text/css; charset=utf-8"),
                _ => (format!("/{name}"), "text/javascript; charset=utf-8"),
            };
            router.route(
                &path,
                get(move || async move { ([(header::CONTENT_TYPE, kind)], content) }),
            )
        })
}
