//! `yunhan train`.

use std::io::Write;
use std::path::PathBuf;

use yunhan::{Group, Model, Recipe};

use crate::batch::Checkpoint;
use crate::failure::{Result, Status, note};
use crate::options::{Reading, Resources};
use crate::output::Destination;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yunhan train --recipe wust-es --input RITE_dev_mc.xml --lexicons lexicons --output wust-es.model
  yunhan train --recipe accurate --input labelled.csv --output ours.model")]
pub struct Arguments {
    /// length, overlap, wust, wust-sls, wust-es, fast or accurate
    #[arg(long, value_name = "NAME")]
    recipe: Recipe,
    /// Files of labelled pairs
    #[arg(long, short, value_name = "FILE", num_args = 1.., required = true)]
    input: Vec<PathBuf>,
    /// The model file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Groups in place of the recipe's: length, overlap, statistical, lexical, syntactic, event, alignment, edits, encoder
    #[arg(long, value_name = "GROUP,...", value_delimiter = ',')]
    features: Option<Vec<Group>>,
    /// The weight of nodes against edges in graph similarity [default: 0.6]
    #[arg(long)]
    beta: Option<f64>,
    /// The SVM's C [default: found by grid search]
    #[arg(long)]
    cost: Option<f64>,
    /// The SVM's gamma [default: found by grid search]
    #[arg(long)]
    gamma: Option<f64>,
    /// Seeds folds, subsamples and initial weights
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let (mut recipe, mut options) = (arguments.recipe, arguments.resources.options()?);
    recipe.features = arguments.features.unwrap_or(recipe.features);
    recipe.rules = options.rules.take().unwrap_or(recipe.rules);
    (recipe.beta, recipe.cost, recipe.gamma, recipe.seed) = (
        arguments.beta.unwrap_or(recipe.beta),
        arguments.cost,
        arguments.gamma,
        arguments.seed,
    );
    let mut destination = Destination::open(
        Some(&arguments.output),
        &arguments
            .input
            .iter()
            .map(PathBuf::as_path)
            .collect::<Vec<_>>(),
    )?;
    let (set, mut done) = (
        arguments.reading.labelled(&arguments.input)?,
        Checkpoint::default(),
    );
    set.failures
        .iter()
        .try_for_each(|(id, error)| done.fail(id, error))?;
    let bar;
    (bar, options.watcher) = super::progress_bar();
    let training = Model::train(recipe, &set.pairs, &options)?;
    bar.finish_and_clear();
    training
        .failures
        .iter()
        .try_for_each(|(index, error)| done.fail(&set.pairs[*index].id, error))?;
    destination.truncate(0)?;
    destination.write_all(&training.model.to_bytes())?;
    destination.finish()?;
    let recipe = training.model.recipe();
    let svm = recipe
        .cost
        .zip(recipe.gamma)
        .map(|(cost, gamma)| format!(", cost {cost}, gamma {gamma}"))
        .unwrap_or_default();
    let used = set.pairs.len() - training.failures.len();
    note(format_args!(
        "trained {} on {used} pairs ({} skipped, {} failed){svm}",
        recipe.name, set.skipped, done.failed
    ));
    Ok(done.status)
}
