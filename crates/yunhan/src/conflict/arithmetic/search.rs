//! A short search for the working behind an amount.
//!
//! With enough operands and steps anything can be reached. So the search widens a round at a time,
//! counts how many other figures as round as the claimed one it reaches too, and gives up once a
//! match could well be chance.

use rustc_hash::{FxHashMap, FxHashSet};
use strum::VariantArray;

use super::quantity::{Operation, Quantity, ends};
use super::{Operand, Origin, Reached, Working, calendar};
use crate::value::{Amount, Bound, Dimension};

/// The share of like figures that may have been reached when a working is found. `training.answers.figures` measures
/// how often a wrong figure then gets one.
const MOST_CHANCE: f64 = 0.025;
/// Up to this share, a match is no working, and yet tells a figure from one that nothing leads to.
const PLAUSIBLE_CHANCE: f64 = 0.3;
/// With no more operands than this in all, one step is always a working, and more steps are up to this share.
const FEW_OPERANDS: usize = 4;
const CHANCE_OF_FEW: f64 = 0.12;
/// Like figures lie within this factor of the claimed one.
const NEIGHBOURHOOD: f64 = 3.0;
/// How far 约 or a rounding reaches, as a share of its figure.
pub(crate) const ROUGHLY: f64 = 0.04;
/// What floating point may lose of an exact result.
const EXACTLY: f64 = 1e-9;
/// A whole number of fewer digits is exact unless it says otherwise.
const MAY_BE_ROUNDED: f64 = 100.0;

/// How many of the nearest operands each round takes, and in how many steps. Each reaches a little more than the last.
const ROUNDS: [(usize, usize); 18] = [
    (2, 1),
    (3, 1),
    (4, 1),
    (6, 1),
    (3, 2),
    (8, 1),
    (11, 1),
    (4, 2),
    (15, 1),
    (5, 2),
    (22, 1),
    (7, 2),
    (4, 3),
    (40, 1),
    (10, 2),
    (6, 3),
    (18, 2),
    (9, 3),
];

/// How unlikely the operand is to be meant that is number `place` from its `origin`. Set by hand on the tuning split.
fn remoteness(origin: Origin, place: usize) -> usize {
    let (first, each) = match origin {
        Origin::Claim => (0, 1),
        Origin::Question => (2, 1),
        Origin::Outcome => (3, 2),
        Origin::Evidence => (4, 1),
        Origin::Answer => (5, 2),
        Origin::Source => (14, 1),
    };
    first + each * place
}

#[derive(Clone)]
enum Made {
    /// As it is written, from these operands.
    Given(String, Vec<usize>),
    By(Operation, usize, usize),
}

#[derive(Clone)]
struct Node {
    quantity: Quantity,
    /// One bit for each leaf that it uses.
    leaves: u64,
    /// The first of its operands' origins.
    origin: Origin,
    made: Made,
}

/// The claimed figure, and the figures like it that have been reached.
struct Target {
    quantity: Quantity,
    /// Like figures are multiples of this.
    grid: f64,
    tolerance: f64,
    reached: FxHashSet<i64>,
}

impl Target {
    fn new(quantity: Quantity, amount: &Amount) -> Self {
        let step = amount.step.to_f64() * quantity.size;
        let divides = |grid: &f64| is_near(quantity.value / grid, (quantity.value / grid).round());
        let grids =
            (0..12).flat_map(|power| [1.0, 5.0].map(|digit| digit * 10_f64.powi(power) * step));
        // A figure of one digit has too few like it to count.
        let grid = grids
            .take_while(|grid| divides(grid) && 4.0 * grid <= quantity.value)
            .last()
            .unwrap_or(step);
        let is_whole = amount.step.to_f64() == 1.0 && quantity.dimension != Dimension::Ratio;
        let tolerance = match amount.bound {
            Bound::About | Bound::Nearly => {
                (grid / 2.0).min(ROUGHLY * quantity.value).max(step / 2.0)
            }
            _ if is_whole && quantity.written() < MAY_BE_ROUNDED => 0.0,
            _ if grid > 5.0 * step => 0.0,
            _ => (step / 2.0).min(ROUGHLY * quantity.value),
        };
        Self {
            quantity,
            grid,
            tolerance,
            reached: FxHashSet::default(),
        }
    }

    /// Notes what `found` comes to, and says how far that is from the claimed figure if it is that.
    fn miss(&mut self, found: Quantity) -> Option<f64> {
        let (value, claimed) = (found.beside(self.quantity)?, self.quantity.value);
        let place = (value / self.grid).round();
        let miss = (value - place * self.grid).abs();
        if !(claimed / NEIGHBOURHOOD..=claimed * NEIGHBOURHOOD).contains(&value)
            || miss > self.tolerance + EXACTLY * value
        {
            return None;
        }
        let is_claimed = is_near(place * self.grid, claimed);
        if !is_claimed {
            self.reached.insert(place as i64);
        }
        is_claimed.then_some(if is_near(value, claimed) { 0.0 } else { miss })
    }

    fn chance(&self) -> f64 {
        let places = self.quantity.value * (NEIGHBOURHOOD - 1.0 / NEIGHBOURHOOD) / self.grid;
        self.reached.len() as f64 / places
    }
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= EXACTLY * b.abs()
}

pub(super) fn derive(amount: &Amount, operands: &[Operand]) -> Option<Reached> {
    let derive = |end| {
        derive_one(
            Target::new(Quantity::at(end, amount), amount),
            amount,
            operands,
        )
    };
    let (working, chance) = match (amount.bound, ends(amount)) {
        (Bound::UpTo(_), [low, high]) => {
            let ((low, low_chance), (high, high_chance)) = (derive(low)?, derive(high)?);
            let working = Working {
                expression: format!("{}~{}", low.expression, high.expression),
                operands: [low.operands, high.operands].concat(),
            };
            (working, low_chance * high_chance)
        }
        (_, [figure, _]) => derive(figure)?,
    };
    Some(if chance <= MOST_CHANCE {
        Reached::Surely(working)
    } else {
        Reached::Perhaps
    })
}

/// A working, and the share of like figures that had been reached when it was found.
fn derive_one(mut target: Target, amount: &Amount, operands: &[Operand]) -> Option<(Working, f64)> {
    if target.quantity.value == 0.0 {
        return None;
    }
    let leaves = leaves(amount, operands);
    for (most, steps) in ROUNDS {
        let mut nodes = leaves[..most.min(leaves.len())].to_vec();
        let found = search(&mut nodes, steps, &mut target);
        if target.chance() > PLAUSIBLE_CHANCE {
            return None;
        }
        if let Some(found) = found {
            // Figures that only stand in other claims are as often about other things.
            let is_borrowed = matches!(nodes[found].origin, Origin::Outcome | Origin::Answer);
            let is_likely = steps == 1 || (target.chance() <= CHANCE_OF_FEW && !is_borrowed);
            let is_forced = leaves.len() <= FEW_OPERANDS && is_likely;
            let chance = if is_forced { 0.0 } else { target.chance() };
            return Some((working(&nodes, found), chance));
        }
    }
    None
}

/// Each quantity that the operands give, once, the likeliest to be meant first.
fn leaves(claimed: &Amount, operands: &[Operand]) -> Vec<Node> {
    let mut given: Vec<(Quantity, Origin, Working)> = Vec::new();
    let own = |expression, operands| Working {
        expression,
        operands,
    };
    // A monthly fee comes to so much 每年.
    if let Some(basis) = claimed
        .per
        .filter(|basis| basis.unit.dimension == Dimension::Duration)
    {
        let period = Quantity::new(basis.count.to_f64(), basis.unit);
        given.push((
            period,
            Origin::Claim,
            own(format!("{}{}", basis.count, basis.unit.name), Vec::new()),
        ));
    }
    for (index, operand) in operands.iter().enumerate() {
        let Some(amount) = operand.figure.value.amount() else {
            continue;
        };
        let [low, high] = ends(amount);
        for end in [low, high]
            .into_iter()
            .take(if low == high { 1 } else { 2 })
        {
            let spelling = match amount.bound {
                Bound::Exactly => operand.figure.spelling.clone(),
                _ => Amount::exactly(end, amount.step, amount.unit).to_string(),
            };
            given.push((
                Quantity::at(end, amount),
                operand.origin,
                own(spelling, vec![index]),
            ));
        }
    }
    given.splice(..0, totals(&given));
    given.extend(calendar::periods(operands));
    given.retain(|(quantity, ..)| quantity.value > 0.0);
    let mut places = FxHashMap::<Origin, usize>::default();
    let ranked = |entry: (Quantity, Origin, Working)| {
        let place = *places
            .entry(entry.1)
            .and_modify(|place| *place += 1)
            .or_default();
        (remoteness(entry.1, place), entry)
    };
    let mut given: Vec<_> = given.into_iter().map(ranked).collect();
    given.sort_by_key(|(remoteness, _)| *remoteness);
    let mut nodes: Vec<Node> = Vec::new();
    for (_, (quantity, origin, working)) in given {
        let is_same = |node: &&mut Node| {
            (node.quantity.value, node.quantity.dimension) == (quantity.value, quantity.dimension)
        };
        if let Some(known) = nodes.iter_mut().find(is_same) {
            known.quantity.per = known.quantity.per.or(quantity.per);
        } else if nodes.len() < u64::BITS as usize {
            let made = Made::Given(working.expression, working.operands);
            nodes.push(Node {
                quantity,
                leaves: 1 << nodes.len(),
                origin,
                made,
            });
        }
    }
    nodes
}

/// The sum of what the other claims come to, where three or more in a row end in the same kind of amount.
fn totals(given: &[(Quantity, Origin, Working)]) -> Vec<(Quantity, Origin, Working)> {
    let outcomes: Vec<_> = given
        .iter()
        .filter(|entry| entry.1 == Origin::Outcome)
        .collect();
    let runs = outcomes
        .chunk_by(|a, b| a.0.dimension == b.0.dimension)
        .filter(|run| run.len() > 2);
    let total = |run: &[&(Quantity, Origin, Working)]| {
        let terms: Vec<&str> = run
            .iter()
            .rev()
            .map(|entry| entry.2.expression.as_str())
            .collect();
        let working = Working {
            expression: format!("({})", terms.join("+")),
            operands: run
                .iter()
                .flat_map(|entry| entry.2.operands.clone())
                .collect(),
        };
        let value = run.iter().map(|entry| entry.0.value).sum();
        (Quantity { value, ..run[0].0 }, Origin::Outcome, working)
    };
    runs.map(total).collect()
}

/// Adds to the leaves in `nodes` what takes fewer than `steps` steps, and the best way to `target` in that many.
fn search(nodes: &mut Vec<Node>, steps: usize, target: &mut Target) -> Option<usize> {
    let mut by_steps = Vec::with_capacity(steps);
    by_steps.push(0..nodes.len());
    for taken in 1..steps {
        let mut made = Vec::new();
        combine(nodes, &by_steps, taken, |node| made.push(node));
        by_steps.push(nodes.len()..nodes.len() + made.len());
        nodes.extend(made);
    }
    let is_worked_out =
        |node: &Node| matches!(&node.made, Made::Given(_, operands) if operands.len() > 1);
    let whole = (0..by_steps[0].end)
        .find(|&leaf| is_worked_out(&nodes[leaf]) && target.miss(nodes[leaf].quantity).is_some());
    let mut best: Option<(f64, Node)> = None;
    combine(nodes, &by_steps, steps, |node| {
        let is_count = matches!(
            node.made,
            Made::By(Operation::WholeTimes | Operation::BegunTimes, ..)
        );
        if !is_count
            && let Some(miss) = target.miss(node.quantity)
            && best.as_ref().is_none_or(|(least, _)| miss < *least)
        {
            best = Some((miss, node));
        }
    });
    whole.or_else(|| {
        nodes.push(best?.1);
        Some(nodes.len() - 1)
    })
}

/// Gives `take` each result of exactly `steps` steps. A long working must use something of the question or the answer.
fn combine(
    nodes: &[Node],
    by_steps: &[std::ops::Range<usize>],
    steps: usize,
    mut take: impl FnMut(Node),
) {
    let has_asker = nodes
        .first()
        .is_some_and(|first| first.origin < Origin::Evidence);
    for left in (0..steps).rev() {
        for a in by_steps[left].clone() {
            for b in by_steps[steps - 1 - left].clone() {
                let (x, y) = (&nodes[a], &nodes[b]);
                let origin = x.origin.min(y.origin);
                if x.leaves & y.leaves != 0
                    || (steps > 1 && has_asker && origin >= Origin::Evidence)
                {
                    continue;
                }
                // The rarer operations only begin a working.
                let operations = if steps > 2 {
                    &Operation::VARIANTS[..4]
                } else {
                    Operation::VARIANTS
                };
                for &operation in operations {
                    let is_repeat = operation == Operation::Plus
                        && a < b
                        && x.quantity.dimension == y.quantity.dimension
                        && steps > 1;
                    if !is_repeat && let Some(quantity) = operation.apply(x.quantity, y.quantity) {
                        take(Node {
                            quantity,
                            leaves: x.leaves | y.leaves,
                            origin,
                            made: Made::By(operation, a, b),
                        });
                    }
                }
            }
        }
    }
}

fn working(nodes: &[Node], node: usize) -> Working {
    let (operation, a, b) = match &nodes[node].made {
        Made::Given(expression, operands) => {
            return Working {
                expression: expression.clone(),
                operands: operands.clone(),
            };
        }
        &Made::By(operation, a, b) => (operation, a, b),
    };
    let side = |side: usize, is_right: bool| {
        let mut working = working(nodes, side);
        if let Made::By(inner, ..) = nodes[side].made
            && operation != Operation::Plus
            && if inner.is_sum() {
                is_right || !operation.is_sum()
            } else {
                is_right && !operation.is_sum()
            }
        {
            working.expression = format!("({})", working.expression);
        }
        working
    };
    let (left, right) = (side(a, false), side(b, true));
    let is_fall = nodes[a].quantity.value < nodes[b].quantity.value;
    Working {
        expression: operation.spelled(&left.expression, &right.expression, is_fall),
        operands: [left.operands, right.operands].concat(),
    }
}
