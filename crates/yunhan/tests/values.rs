//! Values: how they are read, and how they compare.

use std::time::Instant;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use yunhan::Analysis;
use yunhan::value::Comparison::*;
use yunhan::value::{Number, Value};

fn value(text: &str) -> Value {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn read(text: &str, today: Option<&str>) -> Vec<String> {
    let analysis = Analysis::with(text, None, today.map(|day| day.parse().unwrap())).unwrap();
    analysis
        .reading()
        .values
        .into_iter()
        .map(|value| format!("{} {}", value.kind, value.normal))
        .collect()
}

#[test]
fn words_and_names_are_not_amounts() {
    for text in [
        "万一下雨，我们一起走。",
        "客户十分满意。",
        "千万别忘了。",
        "他住在南京路。",
        "这是一个三角形。",
    ] {
        assert_eq!(read(text, None), [""; 0], "{text}");
    }
    assert_eq!(
        read("请到3号窗口安装Python 3.10和v2.1.3。", None),
        ["identifier 3号", "identifier 3.10", "identifier v2.1.3"]
    );
}

#[test]
fn context_gives_units_and_dates() {
    assert_eq!(
        read("单位：万元。收入120，支出80。", None),
        ["amount 1200000元", "amount 800000元"]
    );
    assert_eq!(
        read("2020年2月28日出发，次日到达，次年返回。", None),
        ["time 2020-02-28", "time 2020-02-29", "time 2021"]
    );
    assert_eq!(
        read("去年开工，上周三验收。", None),
        ["time year-1", "time monday-5"]
    );
    assert_eq!(
        read("去年开工，上周三验收。", Some("2024-03-05")),
        ["time 2023", "time 2024-02-28"]
    );
}

#[test]
fn long_runs_of_numerals_take_linear_time() {
    for unit in [
        "9", "万", "一", "1,", "1.", "第", "1-", "十点", "a1", "每", "北京",
    ] {
        let seconds = |count| {
            let (text, started) = (unit.repeat(count), Instant::now());
            Analysis::new(&text).unwrap();
            started.elapsed().as_secs_f64()
        };
        // Ten times the text would take a hundred times as long if the time were quadratic.
        let (short, long) = (seconds(2_000), seconds(20_000));
        assert!(
            long < 40.0 * short + 0.5,
            "{unit}: {short} s, then {long} s"
        );
    }
}

/// `number` below 10^12 in words, with the ten `digits` and the `units` for 10, 100 and 1000.
fn spelled(number: u64, digits: &str, units: &str) -> String {
    let (mut text, mut gap) = (String::new(), false);
    for place in (0..12).rev() {
        let digit = (number / 10_u64.pow(place) % 10) as usize;
        if digit > 0 {
            text.extend(
                gap.then_some('零')
                    .into_iter()
                    .chain(digits.chars().nth(digit))
                    .chain(units.chars().nth((place as usize + 3) % 4)),
            );
        }
        gap = digit == 0 && !text.is_empty();
        if place > 0 && place % 4 == 0 && !(number / 10_u64.pow(place)).is_multiple_of(10_000) {
            text.push(if place == 4 { '万' } else { '亿' });
        }
    }
    text
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_number_reads_back_in_every_style(digits in "[1-9][0-90]{0,5}0{0,3}[0-9]{0,3}") {
        let number: u64 = digits.parse().unwrap();
        let grouped: String = digits.chars().enumerate().flat_map(|(i, c)| (i > 0 && (digits.len() - i) % 3 == 0).then_some(',').into_iter().chain([c])).collect();
        let wide: String = digits.chars().filter_map(|c| char::from_u32(c as u32 + 0xfee0)).collect();
        let mixed = format!("{}.{:04}万", number / 10_000, number % 10_000);
        for text in [grouped, wide, mixed, spelled(number, "零一二三四五六七八九", "十百千"), spelled(number, "零壹贰叁肆伍陆柒捌玖", "拾佰仟")] {
            let Value::Amount(amount) = value(&format!("{text}欧元")) else { panic!("{text}") };
            prop_assert_eq!(amount.figure(), Number::whole(number.into()), "{}", text);
        }
    }

    #[test]
    fn units_convert_both_ways(figure in 1..100_000_u64, (large, factor, small) in prop::sample::select(vec![
        ("公里", 1000, "米"), ("吨", 2000, "斤"), ("公顷", 15, "亩"), ("小时", 3600, "秒"), ("升", 1000, "毫升"), ("千瓦", 1000, "瓦"), ("GB", 1000, "MB"),
    ])) {
        let (a, b) = (value(&format!("{figure}{large}")), value(&format!("{}{small}", figure * factor)));
        prop_assert_eq!((a.compare(&b), b.compare(&a)), (Equal, Equal));
    }

    #[test]
    fn any_jumble_compares_without_a_panic(a in JUMBLE, b in JUMBLE) {
        let (a, b) = (Analysis::new(&a).unwrap(), Analysis::new(&b).unwrap());
        for (x, y) in a.mentions().iter().flat_map(|x| b.mentions().iter().map(move |y| (&x.value, &y.value))) {
            prop_assert_eq!(x.compare(y), y.compare(x).mirror(), "{} against {}", x, y);
        }
    }
}

const JUMBLE: &str =
    "[0-9零一二两三十百千万亿点分之多半约近到至年月日时成折倍元米每负第周前后.:/%-]{1,14}";
