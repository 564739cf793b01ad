//! Lays out `eval`'s report as text: figures one a line, and each group of them as a table.

use serde_json::{Map, Value};

use crate::output::terminal::printable;

fn figure(value: &Value) -> String {
    match value {
        Value::Number(number) if number.is_f64() => {
            format!("{:.4}", number.as_f64().unwrap_or_default())
        }
        Value::Array(ends) => ends.iter().map(figure).collect::<Vec<_>>().join(" to "),
        Value::Object(parts) => parts
            .iter()
            .map(|(name, part)| format!("{name} {}", figure(part)))
            .collect::<Vec<_>>()
            .join(", "),
        Value::Null => "-".into(),
        other => printable(&crate::output::table::text(other)),
    }
}

pub fn text(report: &Value) -> String {
    let (mut figures, mut tables) = (String::new(), String::new());
    for (key, value) in report.as_object().into_iter().flatten() {
        let name = if key == "accuracy_interval" {
            "95% interval".into()
        } else {
            key.replace('_', " ")
        };
        match value {
            Value::Array(errors) if key == "errors" => tables.extend(errors.iter().map(mistake)),
            Value::Object(rows) if rows.values().all(Value::is_object) => {
                tables += &table(
                    if key == "confusion" {
                        "gold \\ predicted"
                    } else {
                        &name
                    },
                    rows,
                )
            }
            _ => figures += &format!("{name:<26} {}\n", figure(value)),
        }
    }
    figures + &tables
}

fn table(corner: &str, rows: &Map<String, Value>) -> String {
    let Some(columns) = rows.values().next().and_then(Value::as_object) else {
        return String::new();
    };
    let width = rows
        .keys()
        .map(|name| name.chars().count())
        .fold(corner.len(), usize::max);
    let line = |name: &str, cell: &dyn Fn(&str) -> String| {
        let cells = columns
            .keys()
            .map(|column| format!("  {:>1$}", cell(column), column.len().max(6)));
        format!("{:<width$}{}\n", printable(name), cells.collect::<String>())
    };
    let body = rows
        .iter()
        .map(|(name, row)| line(name, &|column| figure(&row[column])));
    format!(
        "\n{}{}",
        line(corner, &|column| column.replace('_', " ")),
        body.collect::<String>()
    )
}

fn mistake(error: &Value) -> String {
    let (said, lines) = match &error["claim"] {
        Value::Null => (
            &error["label"],
            [&error["text"], &error["hypothesis"], &error["reason"]],
        ),
        claim => (
            &claim["verdict"],
            [
                &claim["evidence"][0]["text"],
                &error["text"],
                &claim["findings"][0]["message"],
            ],
        ),
    };
    let lines = lines
        .into_iter()
        .filter(|line| !line.is_null())
        .map(|line| format!("  {}\n", figure(line)));
    format!(
        "\n{}: {} judged {}\n{}",
        figure(&error["id"]),
        figure(&error["gold"]),
        figure(said),
        lines.collect::<String>()
    )
}
