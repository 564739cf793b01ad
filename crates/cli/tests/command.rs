//! The command, as a user or a script runs it.

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use common::{folder, rows, run, yunhan};

const PAIR: &str = "{\"text\": \"票价为5元。\", \"hypothesis\": \"票价为8元。\"}\n";

#[test]
fn one_pair_gives_the_relation_its_probability_and_the_reason() {
    let (status, output, _) = run(
        folder(&[]).path(),
        "judge 票价为5元。 票价为8元。 --explain",
    );
    assert!(
        status == 0
            && output.starts_with("C (contradiction) 0.9")
            && output.contains("“5元” against “8元”")
            && output.contains("[票价 Th]"),
        "{output}"
    );
}

#[test]
fn exit_statuses_say_what_happened() {
    let folder = folder(&[
        ("a.txt", "票价为5元。"),
        ("b.txt", "票价为8元。"),
        ("rows.jsonl", &format!("{PAIR}{{broken\n{PAIR}")),
    ]);
    for (arguments, status) in [
        ("check --source a.txt --answer a.txt", 0),
        ("check --source a.txt --answer b.txt", 1),
        ("check --source a.txt --answer b.txt --fail-on none", 0),
        ("diff a.txt b.txt", 1),
        ("diff a.txt b.txt --fail-on added", 0),
        ("judge --input rows.jsonl", 2),
        ("judge --input missing.csv", 3),
        ("judge 甲 乙 --model a.txt", 3),
        ("judge 甲 乙 --format svg", 3),
        ("judge 甲", 3),
        ("judge --input rows.jsonl --output ./rows.jsonl", 3),
    ] {
        assert_eq!(run(folder.path(), arguments).0, status, "{arguments}");
    }
    let judged = rows(&run(folder.path(), "judge --input rows.jsonl").1);
    assert!(judged[1]["id"] == 2 && judged[1]["error"].is_string() && judged[2]["label"] == "C");
}

#[test]
fn with_no_network_the_error_names_the_ways_out() {
    let folder = folder(&[]);
    let mut command = yunhan(folder.path(), "judge 甲 乙 --model accurate");
    let output = command
        .env("HF_HOME", folder.path())
        .env_remove("HF_HUB_CACHE")
        .env("HF_HUB_OFFLINE", "1")
        .output()
        .unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(3)
            && ["HF_ENDPOINT", "--encoder DIR", "--model fast"]
                .iter()
                .all(|way| error.contains(way)),
        "{error}"
    );
}

#[test]
fn spreadsheets_keep_the_users_columns_and_run_no_formula() {
    let folder = folder(&[(
        "in.csv",
        "编号,前提,假设,label,备注\nA7,票价为5元。,票价为8元。,N,=1+1\n",
    )]);
    let csv = run(
        folder.path(),
        "judge --input in.csv --format csv --labels two",
    )
    .1;
    assert!(csv.starts_with("\u{feff}id,前提,假设,input_label,备注,label,probability,p(Y),p(N),rules,reason,error\r\nA7,票价为5元。,票价为8元。,N,'=1+1,N,"), "{csv}");
    run(folder.path(), "judge --input in.csv --output out.xlsx");
    let again = &rows(&run(folder.path(), "judge --input out.xlsx").1)[0];
    assert!(
        again["id"] == "A7" && again["备注"] == "=1+1" && again["label"] == "C",
        "{again}"
    );
}

#[test]
fn a_model_is_trained_run_and_scored_on_rite_files() {
    let pair = |id: usize| {
        let (label, hypothesis) = if id.is_multiple_of(2) {
            ("Y", "他住在北京。")
        } else {
            ("N", "天气转凉了。")
        };
        format!(
            "<pair id=\"{id}\" label=\"{label}\"><t1>他{id}岁起住在北京。</t1><t2>{hypothesis}</t2></pair>"
        )
    };
    let folder = folder(&[(
        "rite.xml",
        &format!(
            "<dataset type=\"bc\">{}</dataset>",
            (1..=20).map(pair).collect::<String>()
        ),
    )]);
    assert_eq!(
        run(
            folder.path(),
            "train --recipe wust-es --beta 0.5 --input rite.xml --output m"
        )
        .0,
        0
    );
    assert_eq!(
        run(
            folder.path(),
            "judge --model m --input rite.xml --format rite --output run.txt"
        )
        .0,
        0
    );
    for scored in ["--model m", "--run run.txt"] {
        let report = &rows(
            &run(
                folder.path(),
                &format!("eval {scored} --input rite.xml --format jsonl"),
            )
            .1,
        )[0];
        assert!(
            report["accuracy"] == 1.0 && report["confusion"]["N"]["N"] == 10,
            "{report}"
        );
    }
}

#[test]
fn another_program_gets_each_answer_before_it_sends_the_next_line() {
    let folder = folder(&[]);
    let mut child = yunhan(folder.path(), "judge --input -")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    for id in 1..=3 {
        input.write_all(PAIR.as_bytes()).unwrap();
        assert_eq!(rows(&output.next().unwrap().unwrap())[0]["id"], id);
    }
    drop(output);
    input.write_all(PAIR.as_bytes()).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(
        ended.status.success() && ended.stderr.is_empty(),
        "a closed pipe is no error"
    );
}

#[test]
fn a_killed_run_leaves_the_old_file_and_resumes_to_the_same_bytes() {
    let input: String = (0..12_000)
        .map(|n| PAIR.replace('5', &n.to_string()))
        .collect();
    let folder = folder(&[("in.jsonl", &input), ("out.csv", "old")]);
    let (path, arguments) = (
        |name| folder.path().join(name),
        "judge --input in.jsonl --output out.csv",
    );
    let mut child = yunhan(folder.path(), arguments).spawn().unwrap();
    while fs::read_to_string(path("out.csv.partial.journal"))
        .map_or(0, |journal| journal.lines().count())
        < 4
    {
        assert!(
            child.try_wait().unwrap().is_none(),
            "the run ended before it could be killed"
        );
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(fs::read_to_string(path("out.csv")).unwrap(), "old");
    fs::OpenOptions::new()
        .append(true)
        .open(path("out.csv.partial"))
        .unwrap()
        .write_all(b"9,torn")
        .unwrap();
    assert!(
        run(folder.path(), &format!("{arguments} --resume --labels two"))
            .2
            .contains("another input, model or options")
    );
    assert_eq!(run(folder.path(), &format!("{arguments} --resume")).0, 0);
    assert!(
        fs::read_to_string(path("out.csv")).unwrap()
            == run(folder.path(), "judge --input in.jsonl --format csv").1
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_batch_of_answers_takes_rag_names_and_ends_with_a_summary() {
    let row = r#"{"user_input": "票价是多少？", "retrieved_contexts": ["周一闭馆。", "票价为5元。"], "response": "8元。"}"#;
    let (status, output, summary) = run(
        folder(&[("rag.jsonl", row)]).path(),
        "check --input rag.jsonl",
    );
    assert_eq!(
        (
            status,
            &rows(&output)[0]["claims"][0]["evidence"][0]["source"]
        ),
        (1, &"2".into())
    );
    assert!(summary.contains("1 contradicted"), "{summary}");
}

#[test]
fn text_cannot_drive_the_terminal_or_a_drawing() {
    let folder = folder(&[]);
    assert!(
        !run(folder.path(), "events 他买了\u{1b}[2J三本书。")
            .1
            .contains('\u{1b}')
    );
    assert!(
        !run(folder.path(), "events 他买了《<script>》。 --format svg")
            .1
            .contains("<script")
    );
    assert!(
        run(folder.path(), "events 他买了书。 --format dot")
            .1
            .contains("\"买\" -> \"他\" [label=A]")
    );
}

#[test]
fn an_error_names_the_option_that_mends_it() {
    let folder = folder(&[
        (
            "names.csv",
            "原文,改写\n他住在北京的一间公寓里。,他住在北京市的公寓。\n",
        ),
        (
            "numbers.csv",
            "text,hypothesis,label\n他来了。,他到了。,0\n",
        ),
    ]);
    for (arguments, option) in [
        ("judge --input names.csv", "--columns"),
        ("eval --input numbers.csv", "--label-order"),
    ] {
        let (status, _, error) = run(folder.path(), arguments);
        assert!(status == 3 && error.contains(option), "{error}");
    }
}
