//! Fits the SVM, with a grid search and probabilities calibrated on its folds.

use libsvm_rs::probability::sigmoid_train;
use libsvm_rs::{KernelType, SvmNode, SvmParameter, SvmProblem, SvmType};
use rayon::prelude::*;

use super::example::{Example, fit_scaler};
use crate::model::Recipe;
use crate::model::svm::{Machine, Svm, class_pairs};
use crate::tagger::argmax;

const FOLDS: usize = 5;

/// The grid search sees at most this many examples.
const SUBSAMPLE: usize = 1500;

/// Powers of two. The grid takes in the paper's own point, 10 and -9.
const LOG_COSTS: [i32; 6] = [-1, 1, 3, 5, 7, 10];

const LOG_GAMMAS: [i32; 6] = [-11, -9, -7, -5, -3, -1];

/// The plain logistic function of a decision.
const UNCALIBRATED: (f64, f64) = (-1.0, 0.0);

#[derive(Clone, Copy)]
struct Point<'a> {
    values: &'a [f32],
    class: usize,
    fold: usize,
}

/// Searches for whichever of the recipe's cost and gamma is not given.
pub(super) fn train(examples: &[Example], classes: usize, recipe: &Recipe) -> Svm {
    libsvm_rs::set_quiet(true);
    let scaler = fit_scaler(examples);
    let scaled: Vec<Vec<f32>> = examples
        .iter()
        .map(|example| scaler.apply(&example.features))
        .collect();
    let points: Vec<Point> = examples
        .iter()
        .zip(&scaled)
        .map(|(example, values)| Point {
            values,
            class: example.class(),
            fold: example.fold(recipe.seed, FOLDS),
        })
        .collect();
    let mut sample = points.clone();
    fastrand::Rng::with_seed(recipe.seed).shuffle(&mut sample);
    sample.truncate(SUBSAMPLE);
    let Trial {
        cost,
        gamma,
        decisions,
    } = search(&sample, classes, recipe);
    let mut machines = machines(&points, classes, cost, gamma);
    for (index, machine) in machines.iter_mut().enumerate() {
        let (first, second) = machine.classes;
        let own = sample
            .iter()
            .zip(&decisions)
            .filter(|(point, _)| [first, second].contains(&point.class));
        let (decisions, signs): (Vec<f64>, Vec<f64>) = own
            .map(|(point, decisions)| (decisions[index], sign(point.class == first)))
            .unzip();
        machine.sigmoid = sigmoid_train(&decisions, &signs);
    }
    Svm {
        scaler,
        classes,
        cost,
        gamma,
        machines,
    }
}

/// One point of the grid.
struct Trial {
    cost: f64,
    gamma: f64,
    /// For each point of the sample, each machine's decision when it was held out.
    decisions: Vec<Vec<f64>>,
}

fn search(sample: &[Point], classes: usize, recipe: &Recipe) -> Trial {
    let axis = |given: Option<f64>, powers: [i32; 6]| {
        given.map_or(powers.map(|power| 2_f64.powi(power)).to_vec(), |value| {
            vec![value]
        })
    };
    let mut grid = Vec::new();
    for cost in axis(recipe.cost, LOG_COSTS) {
        grid.extend(
            axis(recipe.gamma, LOG_GAMMAS)
                .into_iter()
                .map(|gamma| (cost, gamma)),
        );
    }
    let trial = |(cost, gamma)| Trial {
        cost,
        gamma,
        decisions: held_out_decisions(sample, classes, cost, gamma),
    };
    let mut trials: Vec<Trial> = grid.into_par_iter().with_max_len(1).map(trial).collect();
    let right = |trial: &Trial| {
        sample
            .iter()
            .zip(&trial.decisions)
            .filter(|(point, decisions)| vote(decisions, classes) == point.class)
            .count()
    };
    trials.swap_remove(argmax(&trials.iter().map(right).collect::<Vec<_>>()))
}

fn sign(positive: bool) -> f64 {
    if positive { 1.0 } else { -1.0 }
}

fn vote(decisions: &[f64], classes: usize) -> usize {
    let mut votes = vec![0; classes];
    class_pairs(classes)
        .zip(decisions)
        .for_each(|((first, second), &decision)| {
            votes[if decision > 0.0 { first } else { second }] += 1
        });
    argmax(&votes)
}

/// Each point's decisions by the machines that did not see its fold.
fn held_out_decisions(points: &[Point], classes: usize, cost: f64, gamma: f64) -> Vec<Vec<f64>> {
    let rest = |fold| {
        points
            .iter()
            .copied()
            .filter(|point| point.fold != fold)
            .collect::<Vec<_>>()
    };
    let by_fold: Vec<Vec<Machine>> = (0..FOLDS)
        .map(|fold| machines(&rest(fold), classes, cost, gamma))
        .collect();
    points
        .iter()
        .map(|point| {
            by_fold[point.fold]
                .iter()
                .map(|machine| machine.decide(point.values, gamma))
                .collect()
        })
        .collect()
}

fn machines(points: &[Point], classes: usize, cost: f64, gamma: f64) -> Vec<Machine> {
    class_pairs(classes)
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(|pair| machine(points, pair, cost, gamma))
        .collect()
}

fn machine(points: &[Point], classes: (usize, usize), cost: f64, gamma: f64) -> Machine {
    let [first, second] = [classes.0, classes.1].map(|class| {
        points
            .iter()
            .filter(|point| point.class == class)
            .collect::<Vec<_>>()
    });
    if first.is_empty() || second.is_empty() {
        return Machine {
            classes,
            vectors: Vec::new(),
            offset: -sign(second.is_empty()),
            sigmoid: UNCALIBRATED,
        };
    }
    let members = [first, second].concat();
    let nodes = |point: &&Point| {
        point
            .values
            .iter()
            .zip(1..)
            .map(|(&value, index)| SvmNode {
                index,
                value: value.into(),
            })
            .collect()
    };
    let problem = SvmProblem {
        labels: members
            .iter()
            .map(|point| sign(point.class == classes.0))
            .collect(),
        instances: members.iter().map(nodes).collect(),
    };
    let parameter = SvmParameter {
        svm_type: SvmType::CSvc,
        kernel_type: KernelType::Rbf,
        c: cost,
        gamma,
        ..SvmParameter::default()
    };
    let model = libsvm_rs::train::svm_train(&problem, &parameter);
    let vectors = model.sv_coef[0]
        .iter()
        .zip(&model.sv)
        .map(|(&weight, nodes)| {
            (
                weight as f32,
                nodes.iter().map(|node| node.value as f32).collect(),
            )
        });
    Machine {
        classes,
        vectors: vectors.collect(),
        offset: model.rho[0],
        sigmoid: UNCALIBRATED,
    }
}
