//! Values that differ in any digit, sign, prefix or unit are never equal, unless by a conversion in the table.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Comparison, Value};

/// Each with what it measures, and its size as a power of ten and a factor.
const UNITS: [(&str, &str, i32, i128); 26] = [
    ("g", "mass", 0, 1),
    ("mg", "mass", -3, 1),
    ("µg", "mass", -6, 1),
    ("μg", "mass", -6, 1),
    ("㎏", "mass", 3, 1),
    ("斤", "mass", 2, 5),
    ("GB", "data", 9, 8),
    ("Gb", "data", 9, 1),
    ("MB", "data", 6, 8),
    ("Mb", "data", 6, 1),
    ("Mb/s", "rate", 6, 1),
    ("MB/s", "rate", 6, 8),
    ("Mbps", "rate", 6, 1),
    ("mΩ", "resistance", -3, 1),
    ("MΩ", "resistance", 6, 1),
    ("kΩ", "resistance", 3, 1),
    ("mW", "power", -3, 1),
    ("MW", "power", 6, 1),
    ("mPa", "pressure", -3, 1),
    ("MPa", "pressure", 6, 1),
    ("元", "yuan", 0, 1),
    ("万元", "yuan", 4, 1),
    ("元日币", "yen", 0, 1),
    ("%", "ratio", -2, 1),
    ("‰", "ratio", -3, 1),
    ("个基点", "points", 0, 1),
];
const SIGNS: [(&str, i128); 5] = [("", 1), ("-", -1), ("−", -1), ("﹣", -1), ("负", -1)];
const POWERS: [(&str, i32); 4] = [("", 0), ("×10³", 3), ("×10⁻³", -3), ("×10⁶", 6)];

type Parts = (usize, i128, usize, usize);

fn parts() -> impl Strategy<Value = Parts> {
    (
        0..SIGNS.len(),
        prop::sample::select(vec![1, 5, 8, 15, 106, 1000, 5000]),
        0..POWERS.len(),
        0..UNITS.len(),
    )
}

/// How it is written, and what it comes to.
fn amount((sign, figure, power, unit): Parts) -> (String, (&'static str, i128)) {
    let ((sign, side), (power, exponent), (unit, measure, size, factor)) =
        (SIGNS[sign], POWERS[power], UNITS[unit]);
    let exact = side * figure * factor * 10_i128.pow((exponent + size + 9) as u32);
    (format!("{sign}{figure}{power}{unit}"), (measure, exact))
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn only_the_same_amount_is_equal(own in parts(), other in parts(), changed in 1_u8..16) {
        let takes = |bit: u8| changed >> bit & 1 == 1;
        let near = (
            if takes(0) { other.0 } else { own.0 },
            if takes(1) { other.1 } else { own.1 },
            if takes(2) { other.2 } else { own.2 },
            if takes(3) { other.3 } else { own.3 },
        );
        let ((a, exact_a), (b, exact_b)) = (amount(own), amount(near));
        // The 万 of a unit cannot follow a power.
        prop_assume!(![&a, &b].iter().any(|text| text.contains('×') && text.contains('万')));
        let [x, y] = [&a, &b].map(|text| text.parse::<Value>().unwrap());
        prop_assert_eq!(x.compare(&y) == Comparison::Equal, exact_a == exact_b, "{} and {}", a, b);
    }
}

#[test]
fn values_are_read_whole() {
    for (text, normal) in [
        ("贰万參仟元", "23000元"),
        ("2 500 000人", "2500000人"),
        ("四到六百元", "[400, 600]元"),
        ("三点五分钟", "3.5分钟"),
        ("六个月以上二年以下", "[0.5, 2]年"),
        ("36²", "36²"),
        ("幺幺零", "110"),
        ("夜里1点", "01:00"),
        ("4月30日晚上12点", "XXXX-05-01 00:00"),
        ("大后年", "year+3"),
        ("八六年", "1986"),
        ("2008.09-2012.07", "2008-09/2012-07"),
        ("第十二个五年规划", "十二五"),
    ] {
        assert_eq!(
            text.parse::<Value>()
                .map(|value| value.to_string())
                .ok()
                .as_deref(),
            Some(normal),
            "{text}"
        );
    }
}

#[test]
fn look_alikes_are_not_equal() {
    for (a, b, comparison) in [
        ("农历八月十五日", "8月15日", Comparison::Overlapping),
        ("海南州", "海南省", Comparison::Incompatible),
        ("宣武区", "北京", Comparison::Narrower),
        ("⻓春", "长春", Comparison::Equal),
    ] {
        assert_eq!(
            a.parse::<Value>().unwrap().compare(&b.parse().unwrap()),
            comparison,
            "{a}"
        );
    }
}
