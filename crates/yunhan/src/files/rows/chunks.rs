//! Sources, as retrievers and their frameworks hand them over.

use serde_json::Value;

use crate::document::Source;
use crate::error::{Error, Result};

/// Where a chunk keeps its text: our own name, then LangChain's, then Haystack's and most search services'.
const TEXT: [&str; 3] = ["text", "page_content", "content"];
/// Where a chunk is wrapped: by LlamaIndex's `NodeWithScore`, and by LangChain's `dumpd`.
const WRAPPERS: [&str; 2] = ["node", "kwargs"];
const IDS: [&str; 2] = ["id", "id_"];

/// The sources that `given` holds: a text, a chunk with its text under `text`, `page_content` or `content`, or a list
/// of those. A chunk with no `id` is called by its position, from 1.
pub(super) fn sources(given: &Value) -> Result<Vec<Source>> {
    // A table holds a list as its JSON, or as pandas writes it. But [1] is a text.
    let cell = given.as_str().filter(|cell| cell.starts_with('['));
    let listed = cell.and_then(|cell| {
        serde_json::from_str(cell)
            .ok()
            .or_else(|| python_list(cell))
    });
    let is_of_chunks = |list: &&Value| {
        list.as_array()
            .is_some_and(|items| items.iter().all(|item| text(item).is_some()))
    };
    match listed.as_ref().filter(is_of_chunks).unwrap_or(given) {
        Value::Array(chunks) => chunks
            .iter()
            .zip(1..)
            .map(|(chunk, number)| source(chunk, number))
            .collect(),
        chunk => Ok(vec![source(chunk, 1)?]),
    }
}

fn unwrapped(chunk: &Value) -> &Value {
    WRAPPERS
        .iter()
        .find_map(|key| chunk.get(key))
        .unwrap_or(chunk)
}

fn text(chunk: &Value) -> Option<&str> {
    chunk.as_str().or_else(|| {
        TEXT.iter()
            .find_map(|key| unwrapped(chunk).get(key)?.as_str())
    })
}

fn source(chunk: &Value, number: usize) -> Result<Source> {
    let refusal = || {
        Error::input(
            "source must be a string, or a list of strings or of objects with text, page_content or content",
        )
    };
    let id = match IDS
        .iter()
        .filter_map(|key| unwrapped(chunk).get(key))
        .find(|id| !id.is_null())
    {
        Some(Value::String(id)) => id.clone(),
        Some(id) => id.to_string(),
        None => number.to_string(),
    };
    Ok(Source::new(id, text(chunk).ok_or_else(refusal)?))
}

fn python_list(cell: &str) -> Option<Value> {
    let items = cell
        .strip_prefix("['")?
        .strip_suffix("']")?
        .split("', '")
        .flat_map(|part| part.split("'\n '"));
    let unescaped = |item: &str| {
        item.replace("\\n", "\n")
            .replace("\\t", "\t")
            .replace("\\u3000", "\u{3000}")
            .replace("\\'", "'")
    };
    Some(items.map(unescaped).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn chunks_are_read_in_the_shape_of_each_framework() {
        let tool_result = r#"[{"航班": "MU1"}]"#;
        for (given, expected) in [
            (json!("[1]"), vec![("1", "[1]")]),
            (json!(tool_result), vec![("1", tool_result)]),
            (json!([]), vec![]),
            (json!("[]"), vec![]),
            (json!("['甲', '乙']"), vec![("1", "甲"), ("2", "乙")]),
            (
                json!([{"id": null, "page_content": "甲", "metadata": {}}, {"id": 7, "content": "乙"}]),
                vec![("1", "甲"), ("7", "乙")],
            ),
            (
                json!([{"node": {"id_": "n", "text": "甲"}, "score": 0.3}]),
                vec![("n", "甲")],
            ),
        ] {
            let expected: Vec<Source> = expected
                .into_iter()
                .map(|(id, text)| Source::new(id, text))
                .collect();
            assert_eq!(sources(&given).unwrap(), expected, "{given}");
        }
        assert!(sources(&json!([{"body": "甲"}])).is_err());
    }
}
