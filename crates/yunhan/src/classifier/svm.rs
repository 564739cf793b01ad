//! LIBSVM's one-against-one RBF SVM, with a grid search and probabilities calibrated on its folds.

use libsvm_rs::probability::{multiclass_probability, sigmoid_predict, sigmoid_train};
use libsvm_rs::{KernelType, SvmNode, SvmParameter, SvmProblem, SvmType};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Example, Scaler};
use crate::feature::Features;
use crate::network::argmax;

const FOLDS: usize = 5;
/// The grid search sees at most this many examples.
const SUBSAMPLE: usize = 1500;
const LOG_COSTS: [i32; 6] = [-1, 1, 3, 5, 7, 10];
const LOG_GAMMAS: [i32; 6] = [-11, -9, -7, -5, -3, -1];

/// One class against another; a positive decision favours the first.
#[derive(Clone, Serialize, Deserialize)]
struct Machine {
    classes: (usize, usize),
    vectors: Vec<(f32, Vec<f32>)>,
    offset: f64,
    sigmoid: (f64, f64),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Svm {
    scaler: Scaler,
    classes: usize,
    pub cost: f64,
    pub gamma: f64,
    machines: Vec<Machine>,
}

#[derive(Clone, Copy)]
struct Point<'a> {
    values: &'a [f32],
    class: usize,
    fold: usize,
}

impl Svm {
    /// Searches for whichever of `cost` and `gamma` is not given.
    pub fn train(examples: &[Example], classes: usize, cost: Option<f64>, gamma: Option<f64>, seed: u64) -> Self {
        libsvm_rs::set_quiet(true);
        let scaler = Scaler::fit(examples);
        let scaled: Vec<Vec<f32>> = examples.iter().map(|example| scaler.apply(&example.features)).collect();
        let points: Vec<Point> = examples
            .iter()
            .zip(&scaled)
            .map(|(example, values)| Point { values, class: example.class(), fold: example.fold(seed, FOLDS) })
            .collect();
        let mut sample = points.clone();
        fastrand::Rng::with_seed(seed).shuffle(&mut sample);
        sample.truncate(SUBSAMPLE);
        let axis = |given: Option<f64>, powers: [i32; 6]| {
            given.map_or(powers.map(|power| 2_f64.powi(power)).to_vec(), |value| vec![value])
        };
        let grid: Vec<(f64, f64)> = axis(cost, LOG_COSTS)
            .into_iter()
            .flat_map(|cost| axis(gamma, LOG_GAMMAS).into_iter().map(move |gamma| (cost, gamma)))
            .collect();
        let trials: Vec<Vec<Vec<f64>>> = grid
            .par_iter()
            .with_max_len(1)
            .map(|&(cost, gamma)| held_out_decisions(&sample, classes, cost, gamma))
            .collect();
        let right = |decisions: &Vec<Vec<f64>>| {
            sample.iter().zip(decisions).filter(|(point, decisions)| vote(decisions, classes) == point.class).count()
        };
        let best = argmax(&trials.iter().map(right).collect::<Vec<_>>());
        let (cost, gamma) = grid[best];
        let mut machines = machines(&points, classes, cost, gamma);
        for (index, machine) in machines.iter_mut().enumerate() {
            let own = sample
                .iter()
                .zip(&trials[best])
                .filter(|(point, _)| [machine.classes.0, machine.classes.1].contains(&point.class));
            let (decisions, signs): (Vec<f64>, Vec<f64>) =
                own.map(|(point, decisions)| (decisions[index], sign(point.class == machine.classes.0))).unzip();
            machine.sigmoid = sigmoid_train(&decisions, &signs);
        }
        Self { scaler, classes, cost, gamma, machines }
    }

    pub(super) fn has_classes(&self, count: usize) -> bool {
        self.classes == count && self.machines.iter().map(|machine| machine.classes).eq(class_pairs(count))
    }

    pub(super) fn predict(&self, features: &Features) -> Vec<f32> {
        let values = self.scaler.apply(features);
        let mut pairwise = vec![vec![0.0; self.classes]; self.classes];
        for machine in &self.machines {
            let (first, second) = machine.classes;
            pairwise[first][second] =
                sigmoid_predict(machine.decide(&values, self.gamma), machine.sigmoid.0, machine.sigmoid.1)
                    .clamp(1e-7, 1.0 - 1e-7);
            pairwise[second][first] = 1.0 - pairwise[first][second];
        }
        let mut probabilities = vec![0.0; self.classes];
        multiclass_probability(self.classes, &pairwise, &mut probabilities);
        probabilities.into_iter().map(|probability| probability as f32).collect()
    }
}

fn sign(positive: bool) -> f64 {
    if positive { 1.0 } else { -1.0 }
}

fn class_pairs(classes: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..classes).flat_map(move |first| (first + 1..classes).map(move |second| (first, second)))
}

fn vote(decisions: &[f64], classes: usize) -> usize {
    let mut votes = vec![0; classes];
    class_pairs(classes)
        .zip(decisions)
        .for_each(|((first, second), &decision)| votes[if decision > 0.0 { first } else { second }] += 1);
    argmax(&votes)
}

/// Each point's decisions by the machines that did not see its fold.
fn held_out_decisions(points: &[Point], classes: usize, cost: f64, gamma: f64) -> Vec<Vec<f64>> {
    let rest = |fold| points.iter().copied().filter(|point| point.fold != fold).collect::<Vec<_>>();
    let by_fold: Vec<Vec<Machine>> = (0..FOLDS).map(|fold| machines(&rest(fold), classes, cost, gamma)).collect();
    points
        .iter()
        .map(|point| by_fold[point.fold].iter().map(|machine| machine.decide(point.values, gamma)).collect())
        .collect()
}

fn machines(points: &[Point], classes: usize, cost: f64, gamma: f64) -> Vec<Machine> {
    class_pairs(classes)
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(|pair| Machine::train(points, pair, cost, gamma))
        .collect()
}

impl Machine {
    fn train(points: &[Point], classes: (usize, usize), cost: f64, gamma: f64) -> Self {
        let [first, second] =
            [classes.0, classes.1].map(|class| points.iter().filter(|point| point.class == class).collect::<Vec<_>>());
        if first.is_empty() || second.is_empty() {
            return Self { classes, vectors: Vec::new(), offset: -sign(second.is_empty()), sigmoid: (-1.0, 0.0) };
        }
        let members = [first, second].concat();
        let nodes = |point: &&Point| {
            point.values.iter().zip(1..).map(|(&value, index)| SvmNode { index, value: value.into() }).collect()
        };
        let problem = SvmProblem {
            labels: members.iter().map(|point| sign(point.class == classes.0)).collect(),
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
            .map(|(&weight, nodes)| (weight as f32, nodes.iter().map(|node| node.value as f32).collect()));
        Self { classes, vectors: vectors.collect(), offset: model.rho[0], sigmoid: (-1.0, 0.0) }
    }

    fn decide(&self, values: &[f32], gamma: f64) -> f64 {
        let kernel = |vector: &[f32]| {
            (-gamma * f64::from(vector.iter().zip(values).map(|(a, b)| (a - b) * (a - b)).sum::<f32>())).exp()
        };
        self.vectors.iter().map(|(weight, vector)| f64::from(*weight) * kernel(vector)).sum::<f64>() - self.offset
    }
}
