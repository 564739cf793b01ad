//! Places: the gazetteer, aliases and containment.

use std::{borrow::Cow, fmt, sync::LazyLock};

use rustc_hash::FxHashMap;

use super::Comparison;

#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
enum Kind {
    City,
    Continent,
    Country,
    County,
    Province,
    Region,
}

struct Entry {
    name: &'static str,
    kind: Kind,
    parents: Vec<u16>,
    /// Every place that holds this one.
    ancestors: Vec<u16>,
}

struct Gazetteer {
    entries: Vec<Entry>,
    by_name: FxHashMap<Cow<'static, str>, Vec<u16>>,
}

static GAZETTEER: LazyLock<Gazetteer> = LazyLock::new(|| {
    let (mut entries, mut by_name) = (Vec::<Entry>::new(), FxHashMap::<_, Vec<u16>>::default());
    for (id, line) in include_str!("../../resources/places.tsv")
        .lines()
        .skip(1)
        .enumerate()
    {
        let [kind, parents, names] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("bad place: {line}")
        };
        let kind = kind.parse().expect("a place has a known kind");
        let parents: Vec<u16> = parents
            .split(',')
            .filter_map(|parent| parent.parse().ok())
            .collect();
        let ancestors = parents
            .iter()
            .flat_map(|&p| entries[usize::from(p)].ancestors.iter().copied().chain([p]))
            .collect();
        for name in names.split(' ') {
            by_name
                .entry(Cow::Borrowed(name))
                .or_default()
                .push(id as u16);
        }
        entries.push(Entry {
            name: names.split(' ').next().unwrap_or_default(),
            kind,
            parents,
            ancestors,
        });
    }
    let mut gazetteer = Gazetteer { entries, by_name };
    gazetteer.add_short_names();
    gazetteer.add_former_names();
    gazetteer
});

impl Gazetteer {
    /// 海南州 for 海南藏族自治州. The part that is kept has from two to four characters.
    fn add_short_names(&mut self) {
        for (entry, id) in self
            .entries
            .iter()
            .zip(0..)
            .filter(|(entry, _)| entry.name.ends_with("自治州"))
        {
            for length in 2..=4 {
                let short: String = entry.name.chars().take(length).chain(['州']).collect();
                self.by_name.entry(short.into()).or_insert_with(|| vec![id]);
            }
        }
    }

    fn add_former_names(&mut self) {
        for line in include_str!("../../resources/former-places.tsv")
            .lines()
            .skip(1)
        {
            let [relation, names, present] = line.split('\t').collect::<Vec<_>>()[..] else {
                panic!("bad former place: {line}")
            };
            let (outer, present) = present.split_once('/').unwrap_or(("", present));
            let is_meant = |&&id: &&u16| {
                let mut above = self.entries[usize::from(id)].ancestors.iter();
                outer.is_empty()
                    || above.any(|&above| self.entries[usize::from(above)].name == outer)
            };
            let found = self
                .by_name
                .get(present)
                .and_then(|ids| ids.iter().find(is_meant));
            let mut id = *found.unwrap_or_else(|| panic!("no place is called {present}"));
            if relation == "in" {
                let ancestors = [&self.entries[usize::from(id)].ancestors[..], &[id]].concat();
                let name = names.split(' ').next().unwrap_or_default();
                self.entries.push(Entry {
                    name,
                    kind: Kind::County,
                    parents: vec![id],
                    ancestors,
                });
                id = self.entries.len() as u16 - 1;
            }
            for name in names.split(' ') {
                self.by_name.entry(name.into()).or_insert_with(|| vec![id]);
            }
        }
    }
}

fn entry(id: u16) -> &'static Entry {
    &GAZETTEER.entries[usize::from(id)]
}

/// A place, or every place that an ambiguous name may mean.
///
/// ```
/// use yunhan::value::{Comparison, Value};
/// assert_eq!("南通市通州区".parse::<Value>()?.compare(&"江苏".parse()?), Comparison::Narrower);
/// assert_eq!("通州区".parse::<Value>()?.compare(&"江苏".parse()?), Comparison::Overlapping);
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Place(Vec<u16>);

impl Place {
    /// The place called `name`. One-character abbreviations are listed with a `~` before them.
    pub(super) fn named(name: &str) -> Option<Self> {
        GAZETTEER.by_name.get(name).cloned().map(Self)
    }

    /// Whether it can be called a `division`. Counties become districts and cities, but a province is never one.
    pub(super) fn may_be(&self, division: &str) -> bool {
        let fits = |&id: &u16| {
            (entry(id).kind == Kind::Province) == (division == "省")
                || entry(id).name.ends_with(division)
        };
        !["省", "市", "县", "州"].contains(&division) || self.0.iter().any(fits)
    }

    /// The readings of `inner` that lie in this place.
    pub(super) fn narrowed_to(&self, inner: &Self) -> Option<Self> {
        let inside = |id: &u16| {
            entry(*id)
                .ancestors
                .iter()
                .any(|ancestor| self.0.contains(ancestor))
        };
        Some(Self(inner.0.iter().copied().filter(inside).collect()))
            .filter(|place| !place.0.is_empty())
    }

    pub(super) fn compare(&self, other: &Self) -> Comparison {
        if self.0.iter().any(|id| other.0.contains(id)) {
            return Comparison::Equal;
        }
        // Readings of an ambiguous name that disagree prove nothing either way.
        let readings = self
            .0
            .iter()
            .flat_map(|&a| other.0.iter().map(move |&b| compare_entries(a, b)));
        readings
            .reduce(|a, b| if a == b { a } else { Comparison::Overlapping })
            .unwrap_or(Comparison::Unknown)
    }
}

fn compare_entries(a: u16, b: u16) -> Comparison {
    // Regions overlap and their members are listed loosely, so only a sister region rules one out.
    let outside = |region: u16, id: u16| {
        let sister = |&other: &u16| {
            entry(other).kind == Kind::Region && entry(other).parents == entry(region).parents
        };
        entry(region).kind != Kind::Region || entry(id).ancestors.iter().any(sister)
    };
    // A country may straddle two continents, and a region may be named for a place outside it.
    let nested_names = || {
        entry(a)
            .name
            .chars()
            .take(2)
            .eq(entry(b).name.chars().take(2))
            && entry(a).kind != entry(b).kind
            && [a, b]
                .iter()
                .any(|&id| ![Kind::Province, Kind::City, Kind::County].contains(&entry(id).kind))
    };
    let disputed = |x: u16, y: u16| {
        entry(y).name == "中国"
            && entry(x)
                .ancestors
                .iter()
                .chain([&x])
                .any(|&id| entry(id).name.starts_with("台湾"))
    };
    if entry(a).ancestors.contains(&b) {
        Comparison::Narrower
    } else if entry(b).ancestors.contains(&a) {
        Comparison::Wider
    } else if outside(a, b)
        && outside(b, a)
        && !nested_names()
        && !disputed(a, b)
        && !disputed(b, a)
    {
        Comparison::Incompatible
    } else {
        Comparison::Unknown
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = |&id: &u16| {
            let chain = std::iter::successors(Some(entry(id)), |place| {
                place
                    .parents
                    .iter()
                    .map(|&parent| entry(parent))
                    .find(|parent| ![Kind::Region, Kind::Continent].contains(&parent.kind))
            });
            let mut names: Vec<_> = chain.map(|place| place.name).collect();
            names.reverse();
            names.join("/")
        };
        f.write_str(&self.0.iter().map(path).collect::<Vec<_>>().join(" | "))
    }
}

#[cfg(test)]
mod tests {
    use crate::value::Comparison::*;
    use crate::value::assert_compare;

    #[test]
    fn places_compare_by_containment() {
        assert_compare(&[
            ("北平", Equal, "北京市"),
            ("江西德安", Narrower, "中国"),
            ("巴黎", Narrower, "欧洲"),
            ("南通市通州区", Incompatible, "北京市通州区"),
            ("通州区", Overlapping, "北京"),
        ]);
    }
}
