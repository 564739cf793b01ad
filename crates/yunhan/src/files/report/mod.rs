//! Reports as one HTML file with no script, which loads nothing.

mod check;
mod diff;

use html_escape::encode_text;

pub use check::check_report;
pub use diff::diff_report;

use crate::language::Language;

fn page(title: &str, body: &str, language: Language) -> String {
    format!(
        "<!doctype html>\n<html lang=\"{}\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\
         <title>{title}</title><style>{}</style><h1>{title}</h1>\n{body}</html>\n",
        language.pick("en", "zh"),
        include_str!("report.css"),
    )
}

fn tag(class: &str, text: &str) -> String {
    format!("<span class=\"tag {class}\">{text}</span>")
}

/// A stretch of characters to wrap in an element.
struct Mark {
    start: usize,
    end: usize,
    open: String,
    close: &'static str,
}

impl Mark {
    /// A coloured stretch called `id` that leads to `target`.
    fn link(span: &crate::span::Span, class: &str, id: &str, target: &str) -> Self {
        Self {
            start: span.start,
            end: span.end,
            open: format!("<a class=\"mark {class}\" id=\"{id}\" href=\"#{target}\">"),
            close: "</a>",
        }
    }
}

/// `text`, escaped, with its `marks`. One that overlaps an earlier one keeps only what is left of it, and its id.
fn marked(text: &str, mut marks: Vec<Mark>) -> String {
    marks.sort_by_key(|mark| mark.start);
    let (mut html, mut characters, mut done) = (String::new(), text.chars(), 0);
    let mut take = |end: usize| {
        let part: String = characters.by_ref().take(end.saturating_sub(done)).collect();
        done = done.max(end);
        encode_text(&part).into_owned()
    };
    for mark in marks {
        html.extend([&take(mark.start), &mark.open, &take(mark.end), mark.close]);
    }
    html + &take(usize::MAX)
}

fn document(name: &str, text: &str, marks: Vec<Mark>) -> String {
    format!(
        "<h2>{}</h2><div class=\"text\" lang=\"zh\">{}</div>",
        encode_text(name),
        marked(text, marks)
    )
}

fn reasons(findings: &[crate::finding::Finding]) -> String {
    findings
        .iter()
        .map(|finding| format!("<p class=\"why\">{}</p>", encode_text(&finding.message)))
        .collect()
}

/// A notice of what was `skipped` in the document called `name`, if anything was.
fn not_read(name: &str, skipped: &[String], language: Language) -> String {
    if skipped.is_empty() {
        return String::new();
    }
    let notice = format!(
        "{name} — {} {}",
        language.pick("not read:", "未读取："),
        skipped.join("; ")
    );
    format!("<p class=\"card unsupported\">{}</p>", encode_text(&notice))
}
