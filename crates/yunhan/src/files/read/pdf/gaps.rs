//! Wide gaps that part no cells: a blank to fill in, the room between tick boxes, and the spaces of a justified line.

use hayro_interpret::kurbo::Rect;

use super::lines::{Fragment, Line};

// All in ems.
/// How much the spaces of a justified line may differ.
const UNEVEN: f32 = 0.05;
/// Where a line lies below the baseline if it underlines.
pub(super) const UNDERLINE: std::ops::Range<f32> = -0.05..0.3;
/// How far from the words on either side a blank's line may end.
const BESIDE: f32 = 0.6;
/// Tick boxes further apart than this are in different cells.
const BETWEEN_OPTIONS: f32 = 3.0;
const BOXES: [char; 5] = ['□', '☐', '☑', '☒', '■'];
/// More lines than this under one row are a drawing.
const MOST_RULES: usize = 64;

/// `rules` are horizontal, and in order down the page.
pub(super) fn without_false_gutters(line: Line, rules: &[Rect]) -> Line {
    let mut joined = Line::new();
    for (at, fragment) in line.iter().enumerate() {
        let is_false = |last: &&mut Fragment| {
            is_space(&line, at - 1)
                || are_options(last, fragment)
                || is_blank(last, fragment, rules)
        };
        match joined.last_mut().filter(is_false) {
            Some(last) => last.absorb(fragment),
            None => joined.push(fragment.clone()),
        }
    }
    joined
}

/// A narrow column may set words as far apart as cells, but it sets them all alike.
fn is_space(line: &Line, after: usize) -> bool {
    let gap = |at: usize| (line[at + 1].left - line[at].right) / line[at].size;
    let is_between_words = |at: usize| {
        at + 1 < line.len()
            && line[at]
                .text
                .ends_with(|c: char| c.is_ascii_alphabetic() || c == ',')
            && !line[at + 1].text.contains(' ')
            && line[at + 1]
                .text
                .starts_with(|c: char| c.is_ascii_lowercase())
    };
    let is_like =
        |other: usize| is_between_words(other) && (gap(other) - gap(after)).abs() < UNEVEN;
    is_between_words(after) && (is_like(after + 1) || after.checked_sub(1).is_some_and(is_like))
}

fn are_options(last: &Fragment, next: &Fragment) -> bool {
    let is_option = |text: &str| text.contains(BOXES) && text.contains(char::is_alphanumeric);
    is_option(&last.text)
        && is_option(&next.text)
        && next.left - last.right < BETWEEN_OPTIONS * next.size
}

/// Whether the gap is underlined. A table's line begins before the text above it, and a blank's does not.
fn is_blank(last: &Fragment, next: &Fragment, rules: &[Rect]) -> bool {
    let below = |ems: f32| {
        rules.partition_point(|rule| (rule.center().y as f32) < next.y + ems * next.size)
    };
    let under = &rules[below(UNDERLINE.start)..below(UNDERLINE.end).max(below(UNDERLINE.start))];
    under.iter().take(MOST_RULES).any(|rule| {
        let (from, to, beside) = (rule.x0 as f32, rule.x1 as f32, BESIDE * next.size);
        (last.left + beside..last.right + beside).contains(&from) && to > next.left - beside
    })
}
