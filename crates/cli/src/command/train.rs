//! `yunhan train`.

use std::io::Write;
use std::path::{Path, PathBuf};

use yunhan::dataset::Task;
use yunhan::training::Adaptation;
use yunhan::{Group, Judge, Model, Options, Recipe};

use crate::batch::Checkpoint;
use crate::failure::{Failure, Result, Status, note};
use crate::options::{Reading, Resources};
use crate::output::Destination;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yunhan train --recipe wust-es --input RITE_dev_mc.xml --lexicons lexicons --output wust-es.model
  yunhan train --recipe accurate --input labelled.csv --output ours.model
  yunhan train --recipe accurate --input answers.jsonl --output ours.model")]
pub struct Arguments {
    /// length, overlap, wust, wust-sls, wust-es, fast or accurate
    #[arg(long, value_name = "NAME")]
    recipe: Recipe,
    /// Files of labelled pairs, or of answers with labelled claims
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
    let inputs: Vec<&Path> = arguments.input.iter().map(PathBuf::as_path).collect();
    let mut destination = Destination::open(Some(&arguments.output), &inputs)?;
    let (answers, pairs): (Vec<PathBuf>, Vec<PathBuf>) = arguments
        .input
        .iter()
        .cloned()
        .partition(|path| arguments.reading.has_claims(path));
    let (mut options, mut done) = (arguments.resources.options()?, Checkpoint::default());
    let mut model = match pairs.is_empty() {
        true => arguments.built_in(&options)?,
        false => arguments.of_pairs(&pairs, options.clone(), &mut done)?,
    };
    if !answers.is_empty() {
        options.rules = None;
        model = arguments.adapted(&Judge::new(model, &options)?, &answers, &mut done)?;
    }
    destination.truncate(0)?;
    destination.write_all(&model.to_bytes())?;
    destination.finish()?;
    Ok(done.status)
}

impl Arguments {
    /// With no pairs to learn from, pairs are judged as the built-in model of the recipe's name judges them.
    fn built_in(&self, options: &Options) -> Result<Model> {
        let is_changed = self.features.is_some()
            || options.rules.is_some()
            || options.lexicons.is_some()
            || self.beta.or(self.cost).or(self.gamma).is_some();
        if !["accurate", "fast"].contains(&self.recipe.name.as_str()) {
            return Err(Failure::new(
                "labelled answers need --recipe accurate or fast",
            ));
        }
        if is_changed {
            return Err(Failure::new(
                "--features, --rules, --lexicons, --beta, --cost and --gamma need labelled pairs among the inputs",
            ));
        }
        Ok(Model::named(&self.recipe.name)?)
    }

    fn of_pairs(
        &self,
        files: &[PathBuf],
        mut options: Options,
        done: &mut Checkpoint,
    ) -> Result<Model> {
        let mut recipe = self.recipe.clone();
        recipe.features = self.features.clone().unwrap_or(recipe.features);
        recipe.rules = options.rules.take().unwrap_or(recipe.rules);
        recipe.beta = self.beta.unwrap_or(recipe.beta);
        (recipe.cost, recipe.gamma, recipe.seed) = (self.cost, self.gamma, self.seed);
        let set = self.reading.labelled(files)?;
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
        let recipe = training.model.recipe();
        let svm = recipe
            .cost
            .zip(recipe.gamma)
            .map(|(cost, gamma)| format!(", cost {cost}, gamma {gamma}"));
        let used = set.pairs.len() - training.failures.len();
        note(format_args!(
            "trained {} on {used} pairs ({} skipped, {} failed){}",
            recipe.name,
            set.skipped,
            done.failed,
            svm.unwrap_or_default()
        ));
        if let Some([before, after]) = training.accuracy {
            compare(&[("pairs right", before, after)]);
        }
        Ok(training.model)
    }

    fn adapted(&self, judge: &Judge, files: &[PathBuf], done: &mut Checkpoint) -> Result<Model> {
        let (mut answers, failed) = (Vec::new(), done.failed);
        for row in self.reading.rows(files, Task::Answers)? {
            match row.labelled_answer() {
                Ok(answer) => answers.push(answer),
                Err(error) => done.fail(&row.id(), &error)?,
            }
        }
        let Adaptation {
            model,
            before,
            after,
            failures,
            ..
        } = judge.adapt(&answers, self.seed)?;
        failures
            .iter()
            .try_for_each(|(index, error)| done.fail(&answers[*index].id, error))?;
        note(format_args!(
            "trained check on {} answers ({} failed)",
            answers.len() - failures.len(),
            done.failed - failed
        ));
        compare(&[
            (
                "true claims flagged",
                before.true_claims_flagged,
                after.true_claims_flagged,
            ),
            ("faults caught", before.faults_caught, after.faults_caught),
            (
                "faithful answers cleared",
                before.answers_cleared,
                after.answers_cleared,
            ),
            (
                "faulty answers stopped",
                before.answers_stopped,
                after.answers_stopped,
            ),
        ]);
        if before == after {
            note("these answers taught it nothing, so it checks as it did");
        }
        Ok(model)
    }
}

fn compare(figures: &[(&str, f64, f64)]) {
    note(format_args!("{:<26} before  after", "cross-validated"));
    for (name, before, after) in figures {
        note(format_args!("{name:<26} {before:.3}   {after:.3}"));
    }
}
