//! Values: how they are read, and how they compare.

use std::time::Instant;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use yunhan::Analysis;
use yunhan::value::Comparison::{self, *};
use yunhan::value::{Number, Value};

fn value(text: &str) -> Value {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

const COMPARED: &[(&str, Comparison, &str)] = &[
    ("1.2亿", Equal, "12000万"),
    ("捌仟陆佰元", Equal, "8600元"),
    ("26万5", Equal, "26.5万元"),
    ("两万三千亿元", Equal, "2.3万亿元"),
    ("１２，３４５", Equal, "一万二千三百四十五"),
    ("三成五", Equal, "35%"),
    ("八五折", Equal, "85%"),
    ("万分之五", Equal, "0.05%"),
    ("翻两番", Equal, "4倍"),
    ("增长了两倍", Equal, "增长到3倍"),
    ("增加了5个", Unknown, "增加到5个"),
    ("5个百分点", Unknown, "5%"),
    ("48.62亿元", Narrower, "48.6亿元"),
    ("48.62亿元", Incompatible, "48.7亿元"),
    ("304辆", Incompatible, "300辆"),
    ("49872名", Narrower, "将近5万人"),
    ("430万元", Narrower, "四百多万元"),
    ("400万元", Incompatible, "四百多万元"),
    ("60分", Incompatible, "超过60分"),
    ("60分", Narrower, "60分及以上"),
    ("34天", Incompatible, "三四天"),
    ("至少5人", Overlapping, "不足8人"),
    ("4万元", Narrower, "3至5万元"),
    ("一米八三", Equal, "183厘米"),
    ("六元五角", Equal, "6.5元"),
    ("三斤二两", Equal, "1600克"),
    ("15亩", Equal, "1公顷"),
    ("一个半小时", Equal, "90分钟"),
    ("212华氏度", Equal, "100℃"),
    ("每小时36公里", Equal, "10米每秒"),
    ("每斤3.5元", Equal, "7元/公斤"),
    ("5美元", Incompatible, "5欧元"),
    ("5美元", Unknown, "35元"),
    ("5公里", Unknown, "5公斤"),
    ("2024-03-05", Equal, "二〇二四年三月五日"),
    ("25/12/2020", Equal, "2020年12月25日"),
    ("03/04/2020", Unknown, "2020年3月4日"),
    ("周一到周五晚上9点", Incompatible, "工作日晚上10点"),
    ("3.4米", Narrower, "三米多高"),
    ("5mW", Incompatible, "5MW"),
    ("康熙三年", Equal, "1664年"),
    ("2023年Q3", Equal, "2023年7月到9月"),
    ("1986年", Narrower, "上世纪八十年代"),
    ("1986年", Incompatible, "19世纪"),
    ("1100年", Narrower, "北宋"),
    ("公元前260年", Incompatible, "公元260年"),
    ("晚上差一刻八点", Equal, "19:45"),
    ("上午10点", Narrower, "上午9点到11点"),
    ("周六", Narrower, "周末"),
    ("去年3月", Incompatible, "去年下半年"),
    ("去年", Unknown, "2023年"),
    ("北平", Equal, "北京市"),
    ("江西德安", Narrower, "中国"),
    ("巴黎", Narrower, "欧洲"),
    ("南通市通州区", Incompatible, "北京市通州区"),
    ("通州区", Overlapping, "北京"),
];

#[test]
fn values_compare_by_meaning_and_mirror_when_swapped() {
    let wrong = COMPARED.iter().filter_map(|&(a, expected, b)| {
        let found = (value(a).compare(&value(b)), value(b).compare(&value(a)));
        (found != (expected, expected.mirror())).then(|| format!("{a} against {b}: {found:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_comparison_is_reflexive_and_mirrors() {
    let values: Vec<Value> = COMPARED.iter().flat_map(|case| [value(case.0), value(case.2)]).collect();
    for a in &values {
        assert_eq!(a.compare(a), Equal, "{a}");
        values.iter().for_each(|b| assert_eq!(a.compare(b), b.compare(a).mirror(), "{a} against {b}"));
    }
}

fn read(text: &str, today: Option<&str>) -> Vec<String> {
    let analysis = Analysis::with(text, None, today.map(|day| day.parse().unwrap())).unwrap();
    analysis.reading().values.into_iter().map(|value| format!("{} {}", value.kind, value.normal)).collect()
}

#[test]
fn words_and_names_are_not_amounts() {
    for text in ["万一下雨，我们一起走。", "客户十分满意。", "千万别忘了。", "他住在南京路。", "这是一个三角形。"]
    {
        assert_eq!(read(text, None), [""; 0], "{text}");
    }
    assert_eq!(
        read("请到3号窗口安装Python 3.10和v2.1.3。", None),
        ["identifier 3号", "identifier 3.10", "identifier v2.1.3"]
    );
}

#[test]
fn context_gives_units_and_dates() {
    assert_eq!(read("单位：万元。收入120，支出80。", None), ["amount 1200000元", "amount 800000元"]);
    assert_eq!(
        read("2020年2月28日出发，次日到达，次年返回。", None),
        ["time 2020-02-28", "time 2020-02-29", "time 2021"]
    );
    assert_eq!(read("去年开工，上周三验收。", None), ["time year-1", "time monday-5"]);
    assert_eq!(read("去年开工，上周三验收。", Some("2024-03-05")), ["time 2023", "time 2024-02-28"]);
}

#[test]
fn long_runs_of_numerals_take_linear_time() {
    for unit in ["9", "万", "一", "1,", "1.", "第", "1-", "十点", "a1", "每", "北京"] {
        let seconds = |count| {
            let (text, started) = (unit.repeat(count), Instant::now());
            Analysis::new(&text).unwrap();
            started.elapsed().as_secs_f64()
        };
        // Ten times the text would take a hundred times as long if the time were quadratic.
        let (short, long) = (seconds(2_000), seconds(20_000));
        assert!(long < 40.0 * short + 0.5, "{unit}: {short} s, then {long} s");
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

const JUMBLE: &str = "[0-9零一二两三十百千万亿点分之多半约近到至年月日时成折倍元米每负第周前后.:/%-]{1,14}";
