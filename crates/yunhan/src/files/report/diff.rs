//! The report of a diff: the changes, then the two versions side by side.

use html_escape::encode_text;

use super::{Mark, document, not_read, page, reasons, tag};
use crate::document::{Change, ChangeKind, Edit};
use crate::language::Language;
use crate::structure::Structure;

/// One HTML page for the `changes` between two versions.
///
/// ```
/// let (old, new) = ("押金为500元。", "押金为800元。");
/// let changes = yunhan::Judge::fast().diff(old, new)?;
/// assert!(yunhan::document::diff_report(old, new, &changes, Default::default()).contains("<ins>800元</ins>"));
/// # Ok::<(), yunhan::Error>(())
/// ```
pub fn diff_report(old: &str, new: &str, changes: &[Change], language: Language) -> String {
    let counts = ChangeKind::ALL.map(|kind| {
        tag(
            kind.name(),
            &format!(
                "{} {}",
                changes
                    .iter()
                    .filter(|change| change.change == kind)
                    .count(),
                kind.spelled_out(language)
            ),
        )
    });
    let cards = |title: &str, reworded: bool| {
        let wanted = changes
            .iter()
            .enumerate()
            .filter(|(_, change)| (change.change == ChangeKind::Reworded) == reworded);
        let cards: String = wanted
            .map(|(index, change)| card(index, change, language))
            .collect();
        if cards.is_empty() {
            cards
        } else {
            format!("<h2>{title}</h2>{cards}")
        }
    };
    let marks = |side: &str| {
        let spans = changes.iter().enumerate().filter_map(|(index, change)| {
            Some((
                index,
                change.change,
                if side == "o" {
                    &change.old
                } else {
                    &change.new
                }
                .as_ref()?,
            ))
        });
        spans
            .map(|(index, kind, span)| {
                Mark::link(
                    span,
                    kind.name(),
                    &format!("{side}{index}"),
                    &format!("c{index}"),
                )
            })
            .collect()
    };
    let versions = [
        (language.pick("Old", "旧版"), old),
        (language.pick("New", "新版"), new),
    ];
    let skipped =
        versions.map(|(name, text)| not_read(name, &Structure::parse(text).skipped(), language));
    let body = format!(
        "<p class=\"counts\">{}</p>{}{}{}<div class=\"sides\"><div class=\"pane\">{}</div><div class=\"pane\">{}</div></div>",
        counts.concat(),
        skipped.concat(),
        cards(language.pick("Changes of substance", "实质变动"), false),
        cards(language.pick("Rewordings", "措辞改写"), true),
        document(language.pick("Old", "旧版"), old, marks("o")),
        document(language.pick("New", "新版"), new, marks("n")),
    );
    page(
        language.pick("Version comparison", "版本对比"),
        &body,
        language,
    )
}

fn card(index: usize, change: &Change, language: Language) -> String {
    let side = |side: &str| {
        let runs = change.edits.iter().map(|edit| match (edit, side) {
            (Edit::Kept(text), _) => encode_text(text).into_owned(),
            (Edit::Deleted(text), "o") => format!("<del>{}</del>", encode_text(text)),
            (Edit::Inserted(text), "n") => format!("<ins>{}</ins>", encode_text(text)),
            _ => String::new(),
        });
        let text: String = runs.collect();
        if text.is_empty() {
            "<p></p>".into()
        } else {
            format!(
                "<p lang=\"zh\">{text} <a class=\"where\" href=\"#{side}{index}\">{}</a></p>",
                language.pick("show", "查看")
            )
        }
    };
    format!(
        "<div class=\"card {}\" id=\"c{index}\"><p>{} <span class=\"where\">{}</span></p><div class=\"sides\">{}{}</div><p class=\"why\">{}</p>{}</div>\n",
        change.change.name(),
        tag("", change.change.spelled_out(language)),
        encode_text(&change.place()),
        side("o"),
        side("n"),
        encode_text(&change.reason),
        reasons(&change.findings),
    )
}
