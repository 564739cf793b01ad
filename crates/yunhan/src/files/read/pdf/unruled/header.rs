//! The names of the columns. They are often centred over figures that are not, and may stand over several.

use std::ops::Range;

use super::super::layout::Span;
use super::super::lines::{Fragment, Line};
use super::super::page::Cell;
use super::{INTERLEAVED, gap, has_figure};

const MOST_LINES: usize = 5;
/// A name stands over at most this many others.
const MOST_UNDER: usize = 12;
/// In ems: how far it may be from their middle.
const OFF_CENTRE: f32 = 1.5;

/// How many of a table's `lines` are its header.
pub(super) fn length(lines: &[Line]) -> usize {
    if has_figure(&lines[0]) {
        return 0;
    }
    let first_column = lines
        .iter()
        .map(|line| line[0].right)
        .fold(f32::MAX, f32::min);
    let has_stub = |line: &Line| line[0].left < first_column;
    let goes_on = |pair: &&[Line]| {
        let (above, own) = (&pair[0], &pair[1]);
        let subdivides = !has_stub(above) && above.len() + 1 < own.len();
        gap(above, own) < INTERLEAVED || (!has_figure(own) && (!has_stub(own) || subdivides))
    };
    1 + lines
        .windows(2)
        .take(MOST_LINES - 1)
        .take_while(goes_on)
        .count()
}

/// What stands over one column, from the top down. The last is its own name.
struct Stack(Vec<Fragment>);

impl Stack {
    fn span(&self) -> Span {
        let own = &self.0[self.0.len() - 1];
        (own.left, own.right)
    }
}

fn middle((left, right): Span) -> f32 {
    (left + right) / 2.0
}

/// Negative if they overlap.
fn distance(a: Span, b: Span) -> f32 {
    a.0.max(b.0) - a.1.min(b.1)
}

/// The `stacks` that the fragment `at` of `line` stands over: the most that it is centred on, or else one that it overlaps.
fn under(line: &Line, at: usize, stacks: &[Stack]) -> Option<Range<usize>> {
    let name = &line[at];
    let centre = |name: &Fragment| middle((name.left, name.right));
    let from = |border: Option<&Fragment>| {
        border.map(|other| {
            let border = (centre(other) + centre(name)) / 2.0;
            stacks.partition_point(|stack| middle(stack.span()) < border)
        })
    };
    let first = from(at.checked_sub(1).map(|before| &line[before])).unwrap_or(0);
    let end = from(line.get(at + 1)).unwrap_or(stacks.len());
    let is_below = |stack: &Stack| stack.0[0].y - name.y >= INTERLEAVED * name.size;
    let is_centred = |run: &Range<usize>| {
        let ends = [run.start, run.end - 1].map(|end| middle(stacks[end].span()));
        (middle(ends.into()) - centre(name)).abs() < OFF_CENTRE * name.size
            && stacks[run.clone()].iter().all(is_below)
    };
    let runs = (first..end)
        .flat_map(|start| (start + 2..=end.min(start + MOST_UNDER)).map(move |end| start..end));
    let overlaps = |&at: &usize| distance(stacks[at].span(), (name.left, name.right)) < 0.0;
    runs.filter(is_centred)
        .max_by_key(Range::len)
        .or_else(|| (first..end).find(overlaps).map(|at| at..at + 1))
}

fn stacks(lines: &[Line]) -> Vec<Stack> {
    let mut stacks: Vec<Stack> = Vec::new();
    for line in lines.iter().rev() {
        let runs: Vec<_> = (0..line.len()).map(|at| under(line, at, &stacks)).collect();
        for (name, run) in line.iter().zip(runs) {
            match run {
                Some(run) => run.for_each(|at| stacks[at].0.insert(0, name.clone())),
                None => stacks.push(Stack(vec![name.clone()])),
            }
        }
        stacks.sort_by(|a, b| a.span().0.total_cmp(&b.span().0));
    }
    stacks
}

/// The header `lines` as one row. A name that has nothing under it adds a column.
pub(super) fn cells(lines: &[Line], columns: &mut Vec<Span>) -> Option<Vec<Cell>> {
    let stacks = stacks(lines);
    if stacks.is_empty() {
        return None;
    }
    if stacks.len() == columns.len() {
        return Some(stacks.into_iter().map(|stack| Cell::of(stack.0)).collect());
    }
    let nearest = |span: Span, among: &[Span]| {
        let after = among.partition_point(|other| middle(*other) < middle(span));
        let near = after.saturating_sub(1)..among.len().min(after + 1);
        near.min_by(|&a, &b| distance(among[a], span).total_cmp(&distance(among[b], span)))
    };
    let names: Vec<Span> = stacks.iter().map(Stack::span).collect();
    let mut is_used = vec![false; names.len()];
    let mut named: Vec<(Span, Vec<Fragment>)> = Vec::new();
    for (column, &span) in columns.iter().enumerate() {
        let is_own = |&name: &usize| {
            distance(names[name], span) < 0.0 || nearest(names[name], columns) == Some(column)
        };
        let name = nearest(span, &names).filter(is_own);
        named.push((
            span,
            name.map_or_else(Vec::new, |name| stacks[name].0.clone()),
        ));
        name.into_iter().for_each(|name| is_used[name] = true);
    }
    let unused = stacks
        .into_iter()
        .zip(is_used)
        .filter(|(_, is_used)| !is_used);
    named.extend(unused.map(|(stack, _)| (stack.span(), stack.0)));
    named.sort_by(|a, b| middle(a.0).total_cmp(&middle(b.0)));
    *columns = named.iter().map(|(span, _)| *span).collect();
    Some(
        named
            .into_iter()
            .map(|(_, lines)| Cell::of(lines))
            .collect(),
    )
}
