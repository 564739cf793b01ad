//! NTCIR RITE's XML and run files.

use quick_xml::{Reader, events::Event};
use serde_json::Value;

use super::labels::resolve;
use super::{Fields, Records};
use crate::error::{Error, Result};
use crate::label::Label;

pub(super) fn records(xml: &str) -> Result<Records> {
    let mut reader = Reader::from_str(xml);
    // One published file has a bare & in its text.
    reader.config_mut().allow_dangling_amp = true;
    let (mut records, mut pair, mut open) = (Vec::new(), None::<Fields>, None);
    loop {
        let event = reader.read_event().map_err(|error| {
            let line = xml.as_bytes()[..reader.error_position() as usize]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count()
                + 1;
            Error::unreadable(error).at(format_args!("line {line}: not valid XML"))
        })?;
        let mut append = |text: &str| {
            if let Some(Value::String(field)) = open
                .as_ref()
                .and_then(|name: &String| pair.as_mut()?.get_mut(name))
            {
                field.push_str(text);
            }
        };
        match event {
            Event::Text(text) => append(&text),
            Event::CData(text) => append(&text),
            Event::GeneralRef(name) => {
                append(&html_escape::decode_html_entities(&format!("&{};", &*name)))
            }
            Event::Start(element) if element.name().as_ref().eq_ignore_ascii_case("pair") => {
                let attribute = |found: quick_xml::events::attributes::Attribute| {
                    (
                        found.key.as_ref().to_owned(),
                        html_escape::decode_html_entities(&found.value).into(),
                    )
                };
                pair = Some(element.attributes().flatten().map(attribute).collect());
            }
            Event::Start(element) if open.is_none() => {
                open = pair.as_mut().map(|fields| {
                    fields.insert(element.name().as_ref().to_owned(), "".into());
                    element.name().as_ref().to_owned()
                });
            }
            Event::End(element) if element.name().as_ref().eq_ignore_ascii_case("pair") => {
                let trimmed = |(key, value): (String, Value)| {
                    (key, value.as_str().unwrap_or_default().trim().into())
                };
                records.extend(
                    pair.take()
                        .map(|fields| Ok((fields.into_iter().map(trimmed).collect(), None))),
                );
            }
            Event::End(element) if open.as_deref() == Some(element.name().as_ref()) => open = None,
            Event::Eof => break,
            _ => {}
        }
    }
    records.extend(
        pair.map(|fields| Ok((fields, Some(Error::input("the file ends inside this pair"))))),
    );
    if records.is_empty() && !xml.contains("<dataset") {
        return Err(Error::input(
            "this XML has no <pair> elements, as RITE's has",
        ));
    }
    Ok(Box::new(records.into_iter()))
}

/// Reads a RITE run file, whose lines are `id label confidence`.
///
/// ```
/// assert_eq!(yunhan::dataset::read_run(b"1 Y 0.9\n")?, [("1".to_owned(), yunhan::Label::Yes)]);
/// # Ok::<(), yunhan::Error>(())
/// ```
pub fn read_run(bytes: &[u8]) -> Result<Vec<(String, Label)>> {
    let text = crate::text::decode(bytes)?;
    let lines: Vec<(usize, Vec<&str>)> = text
        .split(['\n', '\r'])
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .filter(|fields| !fields.is_empty())
        .enumerate()
        .collect();
    let names: Vec<String> = lines
        .iter()
        .map(|(_, fields)| fields.get(1).copied().unwrap_or_default().to_owned())
        .collect();
    let entry = |((index, fields), label): (&(usize, Vec<&str>), Option<Label>)| match label {
        Some(label) => Ok((fields[0].to_owned(), label)),
        None => Err(Error::input(format_args!(
            "row {}: a run's line is `id label confidence`",
            index + 1
        ))),
    };
    lines.iter().zip(resolve(&names)).map(entry).collect()
}
