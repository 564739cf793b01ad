//! Numbers for a classifier, each computed beside its name.

use std::fmt::Display;

/// Features in the order that they are put.
///
/// Code that fills one must put the same names in the same order for every input. Then any one
/// input gives the names, and the rest need not pay for them.
#[derive(Default)]
pub(crate) struct FeatureVector {
    pub values: Vec<f32>,
    names: Option<Vec<String>>,
}

impl FeatureVector {
    pub fn put(&mut self, name: impl Display, value: impl Into<f32>) {
        self.values.push(value.into());
        if let Some(names) = &mut self.names {
            names.push(name.to_string());
        }
    }

    /// The names that `fill` puts.
    pub fn names(fill: impl FnOnce(&mut Self)) -> Vec<String> {
        let mut vector = Self {
            values: Vec::new(),
            names: Some(Vec::new()),
        };
        fill(&mut vector);
        vector.names.unwrap_or_default()
    }
}

/// Where each of the `wanted` names stands among the `computed` ones, or the first that is missing.
pub(crate) fn columns<'a>(
    wanted: impl IntoIterator<Item = &'a str>,
    computed: &[String],
) -> Result<Vec<usize>, &'a str> {
    wanted
        .into_iter()
        .map(|name| computed.iter().position(|known| known == name).ok_or(name))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_find_their_features_by_name() {
        let names = FeatureVector::names(|vector| {
            vector.put("length", 3.0);
            vector.put("negated", true);
        });
        assert_eq!(columns(["negated", "length"], &names), Ok(vec![1, 0]));
        assert_eq!(columns(["length", "colour"], &names), Err("colour"));
    }
}
