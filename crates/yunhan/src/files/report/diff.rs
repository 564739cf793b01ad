//! The report of a diff: the two versions clause beside clause, with what is unchanged folded away.

use maud::{Markup, html};

use super::aligned::{Band, bands};
use super::marks::{Link, Marks};
use super::view::View;
use super::{not_read, page, reasons, tag};
use crate::document::{Change, ChangeKind, Edit};
use crate::language::Language;

/// One HTML page for the `changes` between two versions.
///
/// ```
/// let (old, new) = ("押金为500元。", "押金为800元。");
/// let changes = yunhan::Judge::fast().diff(old, new)?;
/// assert!(yunhan::document::diff_report(old, new, &changes, Default::default()).contains("<ins>800元</ins>"));
/// # Ok::<(), yunhan::Error>(())
/// ```
pub fn diff_report(old: &str, new: &str, changes: &[Change], language: Language) -> String {
    let views = [old, new].map(|text| View::new(text, language));
    let names = [language.pick("Old", "旧版"), language.pick("New", "新版")];
    let marks = [0, 1].map(|side| {
        let link = |(index, change): (usize, &Change)| {
            let span = [&change.old, &change.new][side].as_ref()?;
            Some(Link::new(
                span,
                change.change.name(),
                format!("{}{index}", ["o", "n"][side]),
                format!("c{index}"),
            ))
        };
        Marks::new(
            changes.iter().enumerate().filter_map(link).collect(),
            Vec::new(),
        )
    });
    let bands = bands(&views, changes);
    let stops = bands.iter().filter(|band| !band.changes.is_empty()).count();
    let (mut stop, mut is_told) = (0, vec![false; changes.len()]);
    let mut draw = |band: &Band| {
        let sides = html! { div.sides { @for side in 0..2 { (views[side].blocks(band.sides[side].clone(), &marks[side])) } } };
        if band.changes.is_empty() {
            return html! { details open[changes.is_empty()] { summary { (language.pick("Unchanged", "未变动")) (addresses(&views[1], band)) } (sides) } };
        }
        stop += 1;
        html! {
            section.band id={ "s" (stop) } {
                (steps(stop, stops, language))
                (sides)
                @for &index in &band.changes {
                    // A change that moved, or that spans several clauses, is told once.
                    @if std::mem::replace(&mut is_told[index], true) {
                        p.why { a href={ "#c" (index) } { (language.pick("Part of a change above", "属于上文的一处变动")) } }
                    } @else {
                        (card(index, &changes[index], language))
                    }
                }
            }
        }
    };
    let drawn: Vec<Markup> = bands.iter().map(&mut draw).collect();
    let body = html! {
        (summary(old == new, changes, language))
        @for side in 0..2 { (not_read(names[side], &views[side].document.skipped(), language)) }
        @if stops > 0 { p { a href="#s1" { (language.pick("Go to the first change", "转到第一处变动")) } } }
        div.sides.names { h2 { (names[0]) } h2 { (names[1]) } }
        @for band in drawn { (band) }
        @for index in (0..changes.len()).filter(|&index| !is_told[index]) { (card(index, &changes[index], language)) }
    };
    page(
        language.pick("Version comparison", "版本对比"),
        body,
        language,
    )
}

fn summary(is_identical: bool, changes: &[Change], language: Language) -> Markup {
    let count = |kind| {
        changes
            .iter()
            .filter(|change| change.change == kind)
            .count()
    };
    html! {
        @if is_identical {
            p.card.supported { (language.pick("The two versions are identical.", "两个版本完全相同。")) }
        } @else if changes.is_empty() {
            p.card.supported { (language.pick("The two versions say the same. At most their layout, numbering or order differs.", "两个版本内容相同，至多排版、编号或次序有别。")) }
        } @else {
            p.counts { @for kind in ChangeKind::ALL { (tag(kind.name(), &format!("{} {}", count(kind), kind.spelled_out(language)))) } }
        }
    }
}

/// The first and the last numbered heading of an unchanged stretch.
fn addresses(new: &View, band: &Band) -> String {
    let headings = new.document.blocks[band.sides[1].clone()]
        .iter()
        .filter(|block| matches!(block.kind, crate::structure::Kind::Heading));
    let mut numbers = headings
        .filter_map(|block| Some(block.number.as_ref()?.text.as_str()))
        .filter(|number| !number.is_empty());
    match (numbers.next(), numbers.next_back()) {
        (Some(first), Some(last)) => format!(" · {first} – {last}"),
        (Some(only), None) => format!(" · {only}"),
        _ => String::new(),
    }
}

fn steps(stop: usize, stops: usize, language: Language) -> Markup {
    html! {
        nav {
            @if stop > 1 { a rel="prev" href={ "#s" (stop - 1) } { (language.pick("↑ Previous", "↑ 上一处")) } }
            span { (stop) " / " (stops) }
            @if stop < stops { a rel="next" href={ "#s" (stop + 1) } { (language.pick("↓ Next", "↓ 下一处")) } }
        }
    }
}

fn card(index: usize, change: &Change, language: Language) -> Markup {
    let is_edited = change.old.is_some()
        && change.new.is_some()
        && change
            .edits
            .iter()
            .any(|edit| !matches!(edit, Edit::Kept(_)));
    html! {
        div.card.(change.change.name()) id={ "c" (index) } {
            p { (tag("", change.change.spelled_out(language))) span.where { (change.place()) } " " (change.phrase.get(language)) }
            @if is_edited {
                p lang="zh" {
                    @for edit in &change.edits {
                        @match edit {
                            Edit::Kept(text) => (text),
                            Edit::Deleted(text) => del { (text) },
                            Edit::Inserted(text) => ins { (text) },
                        }
                    }
                }
            }
            (reasons(&change.findings, language))
        }
    }
}
