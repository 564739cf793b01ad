//! How sure it is that two differing values are of the same thing, so that they cannot both hold.
//!
//! No one test decides this: another subject, measure, period or occasion each shows in its own
//! way. A small network weighs the signs. `training/slots.py` fits it to labelled pairs.

use std::sync::OnceLock;

use super::signs;
use crate::align::{Alignment, ValuePair};
use crate::feature::FeatureVector;
use crate::tagger::dot;

struct HiddenUnit {
    output: f32,
    bias: f32,
    weights: Vec<f32>,
}

/// Reads a table with a column for each hidden unit, and a named row for the output, the bias and
/// each of `signs`.
fn read(table: &str, signs: &[String]) -> Result<Vec<HiddenUnit>, String> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    let rows: Vec<(&str, &str)> = lines.filter_map(|line| line.split_once('\t')).collect();
    let row = |name: &str| -> Result<Vec<f32>, String> {
        let (_, weights) = rows
            .iter()
            .find(|row| row.0 == name)
            .ok_or(format!("no weights for “{name}”"))?;
        weights
            .split(' ')
            .map(|weight| {
                weight
                    .parse()
                    .map_err(|_| format!("a bad weight for “{name}”"))
            })
            .collect()
    };
    let (outputs, biases) = (row("output")?, row("bias")?);
    let by_sign = signs
        .iter()
        .map(|name| row(name))
        .collect::<Result<Vec<_>, _>>()?;
    if rows.len() != by_sign.len() + 2 {
        return Err("weights for a sign that is not computed".into());
    }
    let unit = |index: usize| HiddenUnit {
        output: outputs[index],
        bias: biases[index],
        weights: by_sign.iter().map(|row| row[index]).collect(),
    };
    Ok((0..outputs.len()).map(unit).collect())
}

pub(super) fn sureness(alignment: &Alignment, pair: &ValuePair) -> f32 {
    static NETWORK: OnceLock<Vec<HiddenUnit>> = OnceLock::new();
    let network = NETWORK.get_or_init(|| {
        let names = FeatureVector::names(|vector| signs::put(alignment, pair, vector));
        read(include_str!("../../resources/sureness.tsv"), &names)
            .expect("sureness.tsv fits the signs")
    });
    let mut vector = FeatureVector::default();
    signs::put(alignment, pair, &mut vector);
    let activation = |unit: &HiddenUnit| (unit.bias + dot(&unit.weights, &vector.values)).max(0.0);
    let logit: f32 = network
        .iter()
        .map(|unit| unit.output * activation(unit))
        .sum();
    1.0 / (1.0 + (-logit).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_matched_to_signs_by_name() {
        let table = "# A comment.\noutput\t1 2\nbias\t0 0\nb\t3 4\na\t5 6\n";
        let load = |signs: &[&str]| {
            read(
                table,
                &signs.iter().map(|&name| name.into()).collect::<Vec<_>>(),
            )
        };
        assert_eq!(load(&["a", "b"]).unwrap()[1].weights, [6.0, 4.0]);
        assert_eq!(load(&["a", "c"]).err().unwrap(), "no weights for “c”");
        assert!(load(&["a"]).is_err());
    }
}
