//! What folding must leave apart, because only its case or its width tells it from something else.

/// After a figure: bits and not bytes, milli and not mega, moles and not metres, millions and not metres.
const UNITS: [&str; 15] = [
    "Kb", "Mb", "Gb", "Tb", "MBps", "GBps", "mW", "mWh", "mPa", "mHz", "mΩ", "mM", "nM", "Mg", "M",
];
/// Elements that would otherwise be compounds or abbreviations: Co is not CO.
const ELEMENTS: [&str; 11] = [
    "Co", "Ni", "Si", "Sn", "Hf", "Cs", "Os", "Pb", "Po", "Sc", "Nb",
];

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || c == 'Ω'
}

/// The length of the word at `at`, if one begins there that keeps its case. All are of half width already.
pub(super) fn cased_word(characters: &[char], at: usize) -> Option<usize> {
    /// In characters.
    const LONGEST: usize = 4;
    let before = characters[..at].iter().rev().take(2).find(|&&c| c != ' ');
    if !is_letter(characters[at]) || (at > 0 && is_letter(characters[at - 1])) {
        return None;
    }
    let word: String = characters[at..]
        .iter()
        .take(LONGEST + 1)
        .take_while(|&&c| is_letter(c))
        .collect();
    let length = word.chars().count();
    let after = characters.get(at + length);
    let is_unit = UNITS.contains(&word.as_str())
        && before.is_some_and(|c| c.is_numeric())
        && !after.is_some_and(|&c| c.is_numeric());
    // Co. is a company.
    (is_unit || (ELEMENTS.contains(&word.as_str()) && after != Some(&'.'))).then_some(length)
}

/// Whether the comma at `at` parts the figures of a list, as in 100，200，300, and not the thousands of one.
pub(super) fn parts_figures(characters: &[char], at: usize) -> bool {
    /// In characters: the figures, and the 分别为 before them.
    const REACH: usize = 24;
    let is_part = |c: &&char| c.is_ascii_digit() || [',', '，'].contains(c);
    let start = at
        - characters[..at]
            .iter()
            .rev()
            .take(REACH)
            .take_while(is_part)
            .count();
    let end = at
        + characters[at..]
            .iter()
            .take(REACH)
            .take_while(is_part)
            .count();
    let run = String::from_iter(&characters[start..end]);
    let groups: Vec<&str> = run.trim_matches([',', '，']).split([',', '，']).collect();
    let is_inside = at > 0
        && characters[at - 1].is_ascii_digit()
        && characters.get(at + 1).is_some_and(char::is_ascii_digit);
    if !is_inside
        || !groups
            .iter()
            .all(|group| group.len() == 3 && !group.starts_with('0'))
    {
        return false;
    }
    let [before, after] = [
        start.saturating_sub(REACH / 4)..start,
        end..characters.len().min(end + REACH / 4),
    ]
    .map(|range| String::from_iter(&characters[range]));
    let is_announced = ["分别", "依次"].iter().any(|word| before.contains(word))
        && !after.contains(['和', '、', '及', '与']);
    is_announced
        || (characters[at] == '，'
            && (groups.len() > 2 || groups.iter().all(|group| group.ends_with('0'))))
}

/// Whether the 参 at `at` is the financial three, which traditional script writes as 參.
pub(super) fn is_three(characters: &[char], at: usize) -> bool {
    let is_among = |place: Option<usize>, set: &str| {
        place
            .and_then(|place| characters.get(place))
            .is_some_and(|&c| set.contains(c))
    };
    let (before, after) = (at.checked_sub(1), Some(at + 1));
    is_among(after, "拾佰仟")
        || (is_among(after, "万亿元圆角分")
            && (is_among(before, "拾佰仟万零元币")
                || is_among(Some(at + 2), "壹贰肆伍陆柒捌玖零元")))
}
