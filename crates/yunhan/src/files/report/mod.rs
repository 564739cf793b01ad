//! Reports as one HTML file with no script, which loads nothing.

mod aligned;
mod check;
mod diff;
mod marks;
mod view;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use check::check_report;
pub use diff::diff_report;

use crate::finding::Finding;
use crate::language::Language;

fn page(title: &str, body: Markup, language: Language) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(language.pick("en", "zh")) {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width";
            meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
            title { (title) }
            style { (PreEscaped(include_str!("report.css"))) }
            h1 { (title) }
            (body)
        }
    };
    page.into_string() + "\n"
}

fn tag(class: &str, text: &str) -> Markup {
    html! { span.tag.(class) { (text) } " " }
}

fn reasons(findings: &[Finding], language: Language) -> Markup {
    html! { @for finding in findings { p.why { (finding.phrase.get(language)) } } }
}

/// A notice of what was `skipped` in the document called `name`, if anything was.
fn not_read(name: &str, skipped: &[String], language: Language) -> Markup {
    let notes: Vec<String> = skipped
        .iter()
        .map(|note| language.translate(note))
        .collect();
    html! {
        @if !notes.is_empty() {
            p.card.unsupported { (name) " — " (language.pick("read, except for ", "已读取，但不含")) (notes.join("; ")) }
        }
    }
}
