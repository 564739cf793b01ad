//! Word's .docx (ECMA-376), as it looks with its tracked changes accepted.

mod body;
mod field;
mod math;
mod numbering;
mod package;
#[cfg(test)]
pub(super) mod sample;
mod styles;
#[cfg(test)]
mod tests;

use roxmltree::{Document, Node};

use super::pdf::is_page_label;
use crate::error::Result;
use crate::structure::{Flow, Piece, Unread};
use body::Body;
use numbering::Numbering;
use package::{Element, Package, Relationships, parse};
use styles::Styles;

/// The kinds of part that are read besides the main one.
const KINDS: [&str; 6] = [
    "styles",
    "numbering",
    "footnotes",
    "endnotes",
    "header",
    "footer",
];

/// A part that the main one refers to.
struct Part<'a> {
    kind: &'a str,
    name: &'a str,
    xml: String,
    relationships: Relationships,
}

/// `None` if the zip file is no Word document. `nesting` counts the documents that it is embedded in.
pub(super) fn read(bytes: &[u8], nesting: usize) -> Result<Option<Vec<Piece>>> {
    let package = Package::open(bytes)?;
    let root = package.relationships("")?;
    let main = root
        .of_kind("officeDocument")
        .unwrap_or("word/document.xml");
    let Some(xml) = package.text(main)? else {
        return Ok(None);
    };
    let document = parse(&xml)?;
    let Some(content) = document.root_element().child("body") else {
        return Ok(None);
    };
    let relationships = package.relationships(main)?;
    let parts = parts(&package, &relationships)?;
    let parsed: Vec<Document> = parts
        .iter()
        .map(|part| parse(&part.xml))
        .collect::<Result<_>>()?;
    let roots = || parts.iter().zip(parsed.iter().map(Document::root_element));
    let root_of = |kind: &str| {
        roots()
            .find(|(part, _)| part.kind == kind)
            .map(|(_, root)| root)
    };
    let mut body = Body {
        package: &package,
        relationships: &relationships,
        styles: &root_of("styles").map(Styles::new).unwrap_or_default(),
        numbering: root_of("numbering").map(Numbering::new).unwrap_or_default(),
        notes: Default::default(),
        note_count: 0,
        fields: Vec::new(),
        flow: Flow::default(),
        nesting,
        chunks: Vec::new(),
        has_page_number: false,
    };
    for (part, root) in roots().filter(|(part, _)| part.kind.ends_with("notes")) {
        let keyed = |note| {
            Some((
                (Node::name(note), note.get("id")?),
                (note, &part.relationships),
            ))
        };
        body.notes.extend(root.children().filter_map(keyed));
    }
    body.blocks(content);

    // What stands on every page is read once, as a note that belongs to no clause.
    let references = content
        .descendants()
        .filter(|node| ["headerReference", "footerReference"].contains(&node.name()));
    let used: Vec<&str> = references
        .filter_map(|node| relationships.target(node, "id"))
        .collect();
    let mut said: Vec<String> = Vec::new();
    for (part, root) in roots().filter(|(part, _)| used.contains(&part.name)) {
        body.has_page_number = false;
        for piece in body.apart(root, &part.relationships) {
            let words = match &piece {
                Piece::Line(line) => line.words.text.clone(),
                other => format!("{other:?}"),
            };
            if !(said.contains(&words) || body.has_page_number && is_page_label(&words)) {
                said.push(words);
                body.flow.add(piece.into_note(super::MARGINS));
            }
        }
    }
    let comments = content
        .descendants()
        .filter(|node| node.name() == "commentReference");
    comments.for_each(|_| {
        body.flow
            .skip(Unread::aside("comments"), Default::default())
    });
    Ok(Some(body.flow.finish()))
}

fn parts<'a>(package: &Package, relationships: &'a Relationships) -> Result<Vec<Part<'a>>> {
    let mut wanted: Vec<(&str, &str)> = relationships
        .0
        .values()
        .map(|found| (&found.target[..], &found.kind[..]))
        .collect();
    wanted.retain(|(_, kind)| KINDS.contains(kind));
    wanted.sort_unstable();
    wanted.dedup_by_key(|(name, _)| *name);
    let mut parts = Vec::new();
    for (name, kind) in wanted {
        let relationships = package.relationships(name)?;
        parts.extend(package.text(name)?.map(|xml| Part {
            kind,
            name,
            xml,
            relationships,
        }));
    }
    Ok(parts)
}
