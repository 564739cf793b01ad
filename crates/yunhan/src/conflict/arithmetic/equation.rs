//! Equations that an answer writes out: 500,000 × 1.75% × 2 = 17,500.

use crate::span::Extent;
use crate::text::is_han;
use crate::value::{Number, Unit};

/// In characters: the longest unit or label after a number, as in 元/平方米.
const LONGEST_UNIT: usize = 5;
/// Operations within one another.
const DEEPEST: usize = 64;
/// How far ≈ reaches, in per cent.
const ROUGHLY: i64 = 5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Equation {
    pub left: Extent,
    /// The number after the sign, with its unit.
    pub right: Extent,
    /// What the left side comes to, in the right side's magnitude and unit.
    pub result: String,
    pub holds: bool,
}

#[derive(Clone, Copy)]
struct Term<'a> {
    /// Without its magnitude.
    digits: Number,
    /// The value of the last digit's place.
    step: Number,
    /// What 万 or % makes of it.
    magnitude: Number,
    unit: &'a str,
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Term(Term<'a>),
    Sign(char),
}

/// One way to take a number with its magnitude and unit.
type Reading<'a> = &'a dyn Fn(&Term) -> Option<Number>;

fn term(text: &str) -> Option<(Term<'_>, usize)> {
    let is_grouped = |at: usize| {
        text.as_bytes()[at + 1..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count()
            == 3
    };
    let is_inside = |(at, c): (usize, char)| {
        c.is_ascii_digit()
            || (c == ',' && is_grouped(at))
            || (c == '.' && text[at + 1..].starts_with(|c: char| c.is_ascii_digit()))
    };
    let length = text
        .char_indices()
        .take_while(|&entry| is_inside(entry))
        .count();
    let places = text[..length]
        .split_once('.')
        .map_or(0, |(_, fraction)| fraction.len());
    let step = Number::ONE.over(Number::whole(10_i128.checked_pow(places as u32)?))?;
    let digits = Number::whole(text[..length].replace([',', '.'], "").parse().ok()?).times(step)?;
    let mut rest = text[length..].trim_start_matches(' ');
    let magnitudes = [
        ('万', 10_000, 1),
        ('亿', 100_000_000, 1),
        ('%', 1, 100),
        ('‰', 1, 1000),
    ];
    let mut magnitude = Number::ONE;
    for (name, times, over) in magnitudes {
        if let Some(after) = rest.strip_prefix(name) {
            (magnitude, rest) = (magnitude.times(Number::fraction(times, over)?)?, after);
        }
    }
    let is_unit = |&(at, c): &(usize, char)| {
        let before_figure = || {
            rest[at + 1..]
                .trim_start()
                .starts_with(|c: char| c.is_ascii_digit() || c == '(')
        };
        is_han(c)
            || (c.is_ascii_alphabetic() && !(c == 'x' && before_figure()))
            || (c == '/' && !before_figure())
    };
    let unit = rest
        .char_indices()
        .take(LONGEST_UNIT)
        .take_while(is_unit)
        .map(|(_, c)| c.len_utf8())
        .sum();
    Some((
        Term {
            digits,
            step,
            magnitude,
            unit: &rest[..unit],
        },
        text.len() - rest.len() + unit,
    ))
}

/// Each unbroken run of numbers and signs.
fn runs(folded: &str) -> Vec<Vec<(Token<'_>, Extent)>> {
    let (mut runs, mut at) = (vec![Vec::new()], 0);
    while let Some(c) = folded[at..].chars().next() {
        let sign = |sign| Some((Token::Sign(sign), c.len_utf8()));
        let token = match c {
            '0'..='9' => term(&folded[at..]).map(|(term, length)| (Token::Term(term), length)),
            '×' | 'x' | '*' => sign('×'),
            '÷' | '/' => sign('÷'),
            '+' | '-' | '(' | ')' | '=' | '≈' => sign(c),
            _ => None,
        };
        let length = token.map_or(c.len_utf8(), |(_, length)| length);
        match token {
            Some((token, _)) => runs
                .last_mut()
                .expect("there is a run")
                .push((token, Extent::new(at, at + length))),
            None if " ¥$".contains(c) => {}
            None => runs.push(Vec::new()),
        }
        at += length;
    }
    runs
}

/// The value of all of `tokens`, where `value` reads each number.
fn evaluate(tokens: &[Token], value: Reading, depth: usize) -> Option<Number> {
    let mut level = 0;
    let mut outermost = [None; 2];
    for (at, token) in tokens.iter().enumerate() {
        match token {
            Token::Sign('(') => level += 1,
            Token::Sign(')') => level -= 1,
            Token::Sign(sign @ ('+' | '-')) if level == 0 => outermost[0] = Some((at, *sign)),
            Token::Sign(sign) if level == 0 => outermost[1] = Some((at, *sign)),
            _ => {}
        }
    }
    match (tokens, outermost[0].or(outermost[1])) {
        ([Token::Term(term)], _) => value(term),
        _ if depth > DEEPEST => None,
        (_, Some((at, sign))) => {
            let (a, b) = (
                evaluate(&tokens[..at], value, depth + 1)?,
                evaluate(&tokens[at + 1..], value, depth + 1)?,
            );
            match sign {
                '+' => a.plus(b),
                '-' => a.minus(b),
                '×' => a.times(b),
                _ => a.over(b),
            }
        }
        ([Token::Sign('('), inside @ .., Token::Sign(')')], None) => {
            evaluate(inside, value, depth + 1)
        }
        _ => None,
    }
}

fn unit_of(term: &Term) -> Option<Unit> {
    Unit::leading(term.unit)
        .map(|(unit, _)| unit)
        .filter(|unit| !unit.is_count())
}

/// Whether `left` comes to `right`, and what it comes to. `None` if its units leave that in doubt.
fn settle(left: &[Token], right: &Term, is_rough: bool) -> Option<(bool, Number)> {
    let in_full = |term: &Term| term.digits.times(term.magnitude);
    let in_base =
        |term: &Term| in_full(term)?.times(unit_of(term).map_or(Number::ONE, |unit| unit.size));
    // 6.5+2=8.5万元 leaves out the magnitude, and 12÷48×100=25% the sign.
    let readings: [Reading; 3] = [&in_full, &in_base, &|term| Some(term.digits)];
    let in_digits = |(read, result): (&Reading, Number)| {
        result.over(read(&Term {
            digits: Number::ONE,
            ..*right
        })?)
    };
    let results = readings
        .iter()
        .filter_map(|read| in_digits((read, evaluate(left, *read, 0)?)));
    let results: Vec<Number> = results.chain(evaluate(left, &in_full, 0)).collect();
    let slack = right
        .step
        .percent(50)?
        .max(right.digits.percent(if is_rough { ROUGHLY } else { 0 })?);
    let is_right = |result: &&Number| {
        result
            .minus(right.digits)
            .and_then(Number::abs)
            .is_some_and(|gap| gap <= slack)
    };
    if let Some(&result) = results.iter().find(is_right) {
        return Some((true, result));
    }
    let units = left.iter().filter_map(|token| {
        if let Token::Term(term) = token {
            unit_of(term)
        } else {
            None
        }
    });
    let mut units: Vec<Unit> = units.chain(unit_of(right)).collect();
    units.dedup();
    let converts = units.iter().any(|a| {
        units
            .iter()
            .any(|b| a.dimension == b.dimension && a.size != b.size)
    });
    let has_word = left.iter().any(|token| matches!(token, Token::Term(term) if term.unit.starts_with(['折', '成', '千', '百'])));
    (!converts && !has_word).then_some((false, *results.first()?))
}

/// The equations of `folded` whose left side is nothing but numbers and signs.
pub(crate) fn equations(folded: &str) -> Vec<Equation> {
    let runs = runs(folded);
    runs.iter()
        .flat_map(|run| [with_signs(folded, run), in_brackets(folded, run)].concat())
        .collect()
}

type Placed<'a> = (Token<'a>, Extent);

fn count(tokens: &[Placed], signs: &str) -> usize {
    tokens
        .iter()
        .filter(|(token, _)| matches!(token, Token::Sign(sign) if signs.contains(*sign)))
        .count()
}

/// 8×2=16元.
fn with_signs(folded: &str, run: &[Placed]) -> Vec<Equation> {
    let sides: Vec<_> = run.split(|token| count(&[*token], "=≈") > 0).collect();
    let equation = |pair: &[&[Placed]]| {
        let (mut left, [right, rest @ ..]) = (pair[0], pair[1]) else {
            return None;
        };
        // The whole equation may stand in brackets, after a figure of its own.
        while count(left, "(") > count(left, ")") {
            left = &left[1..];
        }
        let is_lone = count(&rest[..rest.len().min(1)], "+-×÷") == 0;
        let equation =
            Equation::new(folded, left, right, count(run, "≈") > 0).filter(|_| is_lone)?;
        // In 押金+运费8×2 a word stands between the run and the rest of its sum.
        let clause = folded[..equation.left.start]
            .rsplit([',', ':', ';', '。', '=', '('])
            .next()
            .unwrap_or_default();
        (equation.holds || !clause.contains(['+', '×', '÷', '-', '加', '减', '乘', '除']))
            .then_some(equation)
    };
    sides.windows(2).filter_map(equation).collect()
}

/// 16元（8×2）. Only money is refuted so, since 20寸（55×40×20） gives a size.
fn in_brackets(folded: &str, run: &[Placed]) -> Vec<Equation> {
    let [
        right @ (Token::Term(term), at),
        (Token::Sign('('), _),
        left @ ..,
        (Token::Sign(')'), _),
    ] = run
    else {
        return Vec::new();
    };
    let is_money = unit_of(term).is_some_and(|unit| unit.is_currency());
    let is_sum = count(left, "+×") > 0 && count(left, "=≈") == 0;
    let equation = Equation::new(
        folded,
        left,
        right,
        folded[..at.start].trim_end().ends_with('约'),
    );
    equation
        .filter(|equation| is_sum && (equation.holds || is_money))
        .into_iter()
        .collect()
}

impl Equation {
    fn new(folded: &str, left: &[Placed], right: &Placed, is_rough: bool) -> Option<Self> {
        // In 单价+8×2 the run begins with a sign, and has no value.
        let ([first, _, .., last], &(Token::Term(right), at)) = (left, right) else {
            return None;
        };
        let tokens: Vec<Token> = left.iter().map(|(token, _)| *token).collect();
        let (holds, result) = settle(&tokens, &right, is_rough)?;
        let magnitude =
            folded[at].trim_start_matches(|c: char| c.is_ascii_digit() || ".,".contains(c));
        let unit = Unit::leading(right.unit).map_or(0, |(_, length)| length);
        let suffix = &magnitude[..magnitude.len() - right.unit.len() + unit];
        let rounded = (result.to_f64() * 1e4).round() / 1e4;
        Some(Self {
            left: first.1.join(last.1),
            right: Extent::new(at.start, at.end - right.unit.len() + unit).trim(folded),
            result: format!("{rounded}{}", suffix.trim()),
            holds,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Text;

    #[test]
    fn an_equation_is_refuted_only_where_it_is_read_whole() {
        for (text, expected) in [
            ("利息为 300,000 × 1.45% × 3 = 13,050元。", "holds"),
            ("利息为 300,000 × 1.45% × 3 = 13,500元。", "13050元"),
            ("（12－4）×2.5元＝20元", "holds"),
            ("3万 × 2 = 6万元", "holds"),
            ("6.5+2=8.5万元", "holds"),
            ("6.5万+2万=9.5万元", "8.5万元"),
            ("12÷48=25%", "holds"),
            ("100÷3≈33.3", "holds"),
            ("45分钟×4=3小时", "holds"),
            ("共72元（18元/人×4人=72元）", "holds"),
            ("共72元（18元 × 4）", "holds"),
            ("共74元（18元 × 4）", "72元"),
            ("限20寸（55×40×20）", ""),
            ("80元×8折=64元", ""),
            ("押金+运费8×2=66元", ""),
            ("1÷0=5，n=12", ""),
        ] {
            let found = equations(Text::new(text).folded());
            let said = |equation: &Equation| {
                if equation.holds {
                    "holds".into()
                } else {
                    equation.result.clone()
                }
            };
            assert_eq!(
                found.iter().map(said).collect::<String>(),
                expected,
                "{text}"
            );
        }
    }
}
