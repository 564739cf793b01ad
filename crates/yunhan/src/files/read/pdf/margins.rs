//! Page numbers, and the headers and footers that stand on every page.

use rustc_hash::FxHashMap;

use super::lines::Line;
use super::page::Page;

/// The share of a page's height, at its top and at its bottom, in which they are sought.
const MARGIN: f32 = 0.14;
/// In ems, from the nearest line of the body.
const LEAST_DISTANCE: f32 = 1.9;

/// Whether `text`, its figures aside, is only what stands around a page number: 第 页, - -, Page of.
pub(in crate::files::read) fn is_page_label(text: &str) -> bool {
    let rest = text.to_lowercase().replace("page", "").replace("of", "");
    rest.chars().all(|c| {
        c.is_numeric() || c.is_whitespace() || "第页頁共码-—–－/／·|，,：:；()（）".contains(c)
    })
}

fn first_figure(text: &str) -> Option<i64> {
    text.split(|c: char| !c.is_ascii_digit())
        .find(|figure| !figure.is_empty())?
        .parse()
        .ok()
}

/// The lines of `page` that stand in its margins, clear of the rest.
fn marginal(page: &Page) -> Vec<usize> {
    let y = |index: usize| page.lines[index][0].y;
    let is_clear = |own: usize, inner: usize| {
        page.lines
            .get(inner)
            .is_none_or(|_| (y(own) - y(inner)).abs() > LEAST_DISTANCE * page.lines[own][0].size)
    };
    let count = page.lines.len();
    // A header or a footer has one line or two.
    let top =
        (0..count.min(2)).rfind(|&last| y(last) < MARGIN * page.height && is_clear(last, last + 1));
    let bottom = (count.saturating_sub(2)..count).find(|&first| {
        y(first) > (1.0 - MARGIN) * page.height && is_clear(first, first.wrapping_sub(1))
    });
    top.into_iter()
        .flat_map(|last| 0..=last)
        .chain(bottom.into_iter().flat_map(|first| first..count))
        .collect()
}

/// Takes them out of `pages`, and returns each header and footer once.
pub(super) fn remove(pages: &mut [Page]) -> Vec<String> {
    /// In points: how far the same header may stand from page to page.
    const DRIFT: f32 = 8.0;
    let margins: Vec<Vec<usize>> = pages.iter().map(marginal).collect();
    // A figure that rises with the page is part of what repeats.
    let pattern = |text: &str, page: usize| match text
        .split(|c: char| !c.is_ascii_digit())
        .rfind(|figure| !figure.is_empty())
    {
        Some(figure) if !is_page_label(text) => text.replace(
            figure,
            &(first_figure(figure).unwrap_or(0) - page as i64).to_string(),
        ),
        _ => (first_figure(text).unwrap_or(0) - page as i64).to_string(),
    };
    let mut heights = FxHashMap::<String, Vec<f32>>::default();
    for (number, (page, lines)) in pages.iter().zip(&margins).enumerate() {
        for fragment in lines.iter().flat_map(|&line| &page.lines[line]) {
            heights
                .entry(fragment.text.clone())
                .or_default()
                .push(fragment.y);
            if first_figure(&fragment.text).is_some() {
                heights
                    .entry(format!("#{}", pattern(&fragment.text, number)))
                    .or_default()
                    .push(fragment.y);
            }
        }
    }
    let repeats = |key: &str, y: f32| {
        heights.get(key).is_some_and(|ys| {
            ys.iter()
                .filter(|&&other| (other - y).abs() < DRIFT)
                .nth(1)
                .is_some()
        })
    };
    let mut running: Vec<String> = Vec::new();
    for (number, (page, lines)) in pages.iter_mut().zip(&margins).enumerate() {
        for &index in lines {
            let is_alone = page.lines[index].len() == 1;
            let mut line: Line = std::mem::take(&mut page.lines[index]);
            line.retain(|fragment| {
                let text = &fragment.text;
                let figure = first_figure(text);
                let counts_pages =
                    figure.is_some() && repeats(&format!("#{}", pattern(text, number)), fragment.y);
                let is_number = is_page_label(text)
                    && figure.is_some()
                    && (counts_pages
                        || text.contains(['页', '頁'])
                        || (is_alone && figure == Some(number as i64 + 1)));
                let is_running = !is_number
                    && !text.contains('。')
                    && (counts_pages || repeats(text, fragment.y));
                let words = if counts_pages {
                    text.trim_matches(|c: char| is_page_label(c.encode_utf8(&mut [0; 4])))
                } else {
                    text
                };
                if is_running && !running.iter().any(|known| known == words) {
                    running.push(words.to_owned());
                }
                !is_number && !is_running
            });
            page.lines[index] = line;
        }
        page.lines.retain(|line| !line.is_empty());
    }
    running
}
