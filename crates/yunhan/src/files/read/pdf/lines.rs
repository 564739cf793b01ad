//! Puts glyphs into lines, and parts a line where a wide gap may be one between cells or columns.

use hayro_interpret::kurbo::Rect;

use super::gaps::{UNDERLINE, without_false_gutters};
use super::glyphs::Glyph;
use crate::structure::{Script, marker_length};

// All in ems.
/// Baselines this close are one.
const SAME_BASELINE: f32 = 0.22;
/// A superscript or a subscript lies at most this far from its line, and from the glyph beside it.
const SCRIPT_REACH: f32 = 0.65;
/// A gap this much wider than the line's usual one is a space.
const SPACE: f32 = 0.17;
/// A gap this wide may part cells.
const GUTTER: f32 = 0.75;
/// A clause's number hangs at most this far before its text.
const HANGING: f32 = 4.0;
/// Digits that differ this much in size are not of one number.
const RESIZED: f32 = 0.1;
/// A glyph printed again this close is only bold.
const OVERPRINT: f32 = 0.12;
/// A line at this height above the baseline strikes the text out.
const STRIKE: std::ops::Range<f32> = 0.2..0.5;

/// Glyphs on one baseline with no wide gap between them.
#[derive(Clone, Debug, Default)]
pub(super) struct Fragment {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub y: f32,
    pub size: f32,
    pub is_bold: bool,
    /// A line is drawn between it and the text above.
    pub is_ruled_off: bool,
}

impl Fragment {
    /// In ems.
    pub fn width(&self) -> f32 {
        (self.right - self.left) / self.size
    }

    /// Takes in the next fragment of its line.
    pub fn absorb(&mut self, next: &Self) {
        let is_digit = |c: char| c.is_ascii_digit();
        // A space alone may group the digits of one number.
        let are_figures = self.text.ends_with(is_digit) && next.text.starts_with(is_digit);
        self.text += if are_figures { "；" } else { " " };
        self.text += &next.text;
        (self.right, self.size) = (
            next.right,
            if next.width() > self.width() {
                next.size
            } else {
                self.size
            },
        );
        self.is_bold &= next.is_bold;
    }
}

/// The fragments of one line, from left to right.
pub(super) type Line = Vec<Fragment>;

pub(super) fn median(mut values: Vec<f32>) -> f32 {
    values.sort_unstable_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

/// From the top down. `rules` are horizontal, and in order down the page.
pub(super) fn lines(mut glyphs: Vec<Glyph>, rules: &[Rect]) -> Vec<Line> {
    glyphs.sort_by(|a, b| a.y.total_cmp(&b.y));
    let mut rows: Vec<Vec<Glyph>> = Vec::new();
    for glyph in glyphs {
        match rows
            .last_mut()
            .filter(|row| glyph.y - row[0].y <= SAME_BASELINE * glyph.size.min(row[0].size))
        {
            Some(row) => row.push(glyph),
            None => rows.push(vec![glyph]),
        }
    }
    rows.iter_mut().for_each(tidy);
    for index in 0..rows.len() {
        for host in [
            index + 1,
            index + 2,
            index.wrapping_sub(1),
            index.wrapping_sub(2),
        ] {
            if let Ok([row, host]) = rows.get_disjoint_mut([index, host]) {
                attach_scripts(row, host);
            }
        }
    }
    let fragments = |mut row: Vec<Glyph>| {
        strike(&mut row, rules);
        without_false_gutters(fragments(&row), rules)
    };
    let mut lines: Vec<Line> = rows
        .into_iter()
        .map(fragments)
        .filter(|line| !line.is_empty())
        .collect();
    rule_off(&mut lines, rules);
    lines
}

fn rule_off(lines: &mut [Line], rules: &[Rect]) {
    /// More lines than this between two rows are a drawing.
    const MOST: usize = 64;
    let below = |y: f32| rules.partition_point(|rule| (rule.center().y as f32) < y);
    for at in 1..lines.len() {
        let above = &lines[at - 1][0];
        let first = below(above.y + UNDERLINE.end * above.size);
        for own in &mut lines[at] {
            let between = rules.get(first..below(own.y - own.size / 2.0));
            let mut between = between.into_iter().flatten().take(MOST);
            own.is_ruled_off = between
                .any(|rule| (rule.x0..rule.x1).contains(&f64::from(own.left + own.size / 2.0)));
        }
    }
}

/// Sorts a row, and makes one bold glyph of those that are printed over each other.
fn tidy(row: &mut Vec<Glyph>) {
    /// How many glyphs back a copy is sought.
    const NEAR: usize = 3;
    row.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut kept: Vec<Glyph> = Vec::with_capacity(row.len());
    for glyph in row.drain(..) {
        let is_copy = |other: &&mut Glyph| {
            other.character == glyph.character
                && glyph.x - other.x < (OVERPRINT * glyph.size).min(glyph.width / 2.0)
        };
        match kept.iter_mut().rev().take(NEAR).find(is_copy) {
            Some(first) => first.is_bold = true,
            None => kept.push(glyph),
        }
    }
    *row = kept;
}

/// Moves into `host` the runs of `row` that are its superscripts or subscripts.
fn attach_scripts(row: &mut Vec<Glyph>, host: &mut Vec<Glyph>) {
    /// A run that is raised but no smaller has at most this many glyphs.
    const LONGEST_UNSHRUNK: usize = 4;
    let (mut kept, mut moved) = (Vec::new(), Vec::new());
    for run in row.chunk_by(|a, b| b.x - a.right() < SCRIPT_REACH * a.size) {
        let (first, last) = (run[0], run[run.len() - 1]);
        let at = host.partition_point(|glyph| glyph.x + glyph.width / 2.0 < first.x);
        let before = at
            .checked_sub(1)
            .map(|at| &host[at])
            .filter(|glyph| first.x - glyph.right() < SCRIPT_REACH * glyph.size);
        let after = host
            .get(at)
            .filter(|glyph| glyph.x - last.right() < SCRIPT_REACH * glyph.size);
        let overlaps = after.is_some_and(|glyph| glyph.x + glyph.width / 2.0 < last.right());
        let base = before.or(after).filter(|base| {
            let is_lesser = first.size < 0.9 * base.size
                || (run.len() <= LONGEST_UNSHRUNK && host.len() > row.len());
            !overlaps
                && is_lesser
                && first.size > 0.3 * base.size
                && (first.y - base.y).abs() <= SCRIPT_REACH * base.size
        });
        match base {
            Some(base) => {
                let script = match (base.y - first.y) / base.size {
                    rise if rise > SAME_BASELINE => Script::Raised,
                    rise if rise < 0.0 && first.size < base.size => Script::Lowered,
                    _ => Script::Level,
                };
                moved.extend(run.iter().map(|&glyph| Glyph {
                    script,
                    y: base.y,
                    size: base.size,
                    ..glyph
                }));
            }
            None => kept.extend(run),
        }
    }
    if !moved.is_empty() {
        *row = kept;
        host.extend(moved);
        host.sort_by(|a, b| a.x.total_cmp(&b.x));
    }
}

/// Takes out the glyphs that a line runs through from the first to the last.
fn strike(row: &mut [Glyph], rules: &[Rect]) {
    /// More lines than this through one row are a drawing.
    const MOST: usize = 16;
    let Some(&Glyph { y, size, .. }) = row.first() else {
        return;
    };
    let first = rules.partition_point(|rule| (rule.center().y as f32) < y - STRIKE.end * size);
    for rule in rules[first..]
        .iter()
        .take(MOST)
        .take_while(|rule| (rule.center().y as f32) < y - STRIKE.start * size)
    {
        let (left, right) = (rule.x0 as f32, rule.x1 as f32);
        let is_near = |a: f32, b: f32| (a - b).abs() < SAME_BASELINE * size;
        let start = row.iter().position(|glyph| is_near(glyph.x, left));
        let end = row.iter().rposition(|glyph| is_near(glyph.right(), right));
        if let Some((start, end)) = start.zip(end).filter(|(start, end)| start <= end) {
            // What was struck leaves no gap behind.
            row[start..=end]
                .iter_mut()
                .for_each(|glyph| glyph.character = '\0');
        }
    }
}

fn fragments(row: &[Glyph]) -> Line {
    let gaps = row
        .windows(2)
        .map(|pair| (pair[1].x - pair[0].right()) / pair[0].size);
    let gaps: Vec<f32> = gaps.filter(|&gap| gap < GUTTER).collect();
    // Justified or spaced-out text has a gap after every glyph.
    let usual_gap = if gaps.len() > 3 {
        median(gaps).max(0.0)
    } else {
        0.0
    };
    let mut groups: Vec<Vec<Glyph>> = Vec::new();
    let mut has_space = false;
    for &glyph in row {
        if glyph.character.is_whitespace() {
            has_space = true;
            continue;
        }
        let Some((group, last)) = groups
            .last_mut()
            .and_then(|group| group.last().copied().map(|last| (group, last)))
        else {
            groups.push(vec![glyph]);
            continue;
        };
        let gap = (glyph.x - last.right()) / glyph.size.min(last.size) - usual_gap;
        let are_latin = [last, glyph]
            .iter()
            .all(|glyph| glyph.character.is_ascii_graphic());
        if gap > GUTTER {
            groups.push(vec![glyph]);
        } else {
            // A note's number is not part of the figure that the note begins with.
            let are_two_numbers = [last, glyph]
                .iter()
                .all(|glyph| glyph.character.is_ascii_digit() && glyph.script == Script::Level)
                && (glyph.size - last.size).abs() > RESIZED * last.size;
            let is_spaced = (has_space && gap + usual_gap > SPACE / 2.0)
                || (gap > SPACE && are_latin)
                || are_two_numbers;
            group.extend(is_spaced.then_some(Glyph {
                character: ' ',
                script: Script::Level,
                ..glyph
            }));
            group.push(glyph);
        }
        has_space = false;
    }
    let mut line: Line = groups
        .iter()
        .map(|group| fragment(group))
        .filter(|fragment| !fragment.text.is_empty())
        .collect();
    if let [number, text, ..] = &line[..]
        && number.width() < HANGING + 2.0
        && text.left - number.right < HANGING * text.size
        && is_number_of(&number.text, &text.text)
    {
        let text = line.remove(1);
        line[0].text = format!("{} {}", line[0].text, text.text);
        (line[0].right, line[0].size, line[0].is_bold) = (text.right, text.size, text.is_bold);
    }
    line
}

/// 3.1 is a clause's number before a sentence, and a figure before a short cell.
fn is_number_of(number: &str, text: &str) -> bool {
    /// In characters.
    const SHORTEST_CLAUSE: usize = 6;
    let is_bare = number.ends_with(|c: char| c.is_ascii_digit());
    marker_length(&format!("{number} {text}")) == Some(number.len())
        && !(is_bare && text.chars().count() < SHORTEST_CLAUSE)
}

fn fragment(glyphs: &[Glyph]) -> Fragment {
    let mut text = String::new();
    for run in glyphs.chunk_by(|a, b| a.script == b.script) {
        let characters: String = run
            .iter()
            .map(|glyph| glyph.character)
            .filter(|&c| c != '\0')
            .collect();
        text += &run[0].script.spell(&characters);
    }
    let mut letters = glyphs
        .iter()
        .filter(|glyph| glyph.character.is_alphabetic())
        .peekable();
    Fragment {
        text,
        left: glyphs[0].x,
        right: glyphs[glyphs.len() - 1].right(),
        y: glyphs[glyphs.len() / 2].y,
        size: median(glyphs.iter().map(|glyph| glyph.size).collect()),
        is_bold: letters.peek().is_some() && letters.all(|glyph| glyph.is_bold),
        is_ruled_off: false,
    }
}

/// A line as one fragment.
pub(super) fn joined(line: &[Fragment]) -> Fragment {
    let mut whole = line.first().cloned().unwrap_or_default();
    line.iter().skip(1).for_each(|next| whole.absorb(next));
    whole
}
