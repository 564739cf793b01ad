//! The parts of a .docx file, and the relationships that name them (ECMA-376, part 2).

use std::cell::RefCell;
use std::io::{Cursor, Read};

use roxmltree::{Document, Node, ParsingOptions};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use crate::error::{Error, ErrorKind, Result};
use crate::files::zipped::check_unpacked_size;
use crate::limit;
use crate::text::decode;

pub(super) struct Package<'a> {
    archive: RefCell<ZipArchive<Cursor<&'a [u8]>>>,
}

pub(super) struct Relationship {
    /// The last step of its type: `styles`, `hyperlink`.
    pub kind: String,
    /// A part's name, or an outside address.
    pub target: String,
}

/// By id.
#[derive(Default)]
pub(super) struct Relationships(pub FxHashMap<String, Relationship>);

impl Relationships {
    pub fn of_kind(&self, kind: &str) -> Option<&str> {
        let found = self
            .0
            .values()
            .filter(|relationship| relationship.kind == kind);
        found.map(|relationship| relationship.target.as_str()).min()
    }

    /// What `node` refers to by the attribute `name`.
    pub fn target(&self, node: Node, name: &str) -> Option<&str> {
        let mut attributes = node.attributes();
        let id =
            attributes.find(|found| found.name() == name && self.0.contains_key(found.value()))?;
        Some(&self.0[id.value()].target)
    }
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        check_unpacked_size(bytes)?;
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(Error::unreadable)?;
        Ok(Self {
            archive: RefCell::new(archive),
        })
    }

    pub fn bytes(&self, part: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.archive
            .borrow_mut()
            .by_name(part)
            .ok()?
            .read_to_end(&mut bytes)
            .ok()?;
        Some(bytes)
    }

    pub fn checksum(&self, part: &str) -> Option<u32> {
        Some(self.archive.borrow_mut().by_name(part).ok()?.crc32())
    }

    pub fn text(&self, part: &str) -> Result<Option<String>> {
        self.bytes(part).map(|bytes| decode(&bytes)).transpose()
    }

    /// Those of `part`, or of the package itself for an empty name.
    pub fn relationships(&self, part: &str) -> Result<Relationships> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |at| at + 1));
        let Some(xml) = self.text(&format!("{folder}_rels/{name}.rels"))? else {
            return Ok(Relationships::default());
        };
        let read = |node: Node| {
            let target = match (node.attribute("TargetMode"), node.attribute("Target")?) {
                (Some("External"), address) => address.to_owned(),
                (_, path) => resolved(folder, path),
            };
            let kind = node.attribute("Type")?.rsplit('/').next()?.to_owned();
            Some((
                node.attribute("Id")?.to_owned(),
                Relationship { kind, target },
            ))
        };
        Ok(Relationships(
            parse(&xml)?.descendants().filter_map(read).collect(),
        ))
    }
}

fn resolved(folder: &str, path: &str) -> String {
    let start = if path.starts_with('/') { "" } else { folder };
    let mut steps: Vec<&str> = Vec::new();
    for step in start.split('/').chain(path.split('/')) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

pub(super) fn parse(xml: &str) -> Result<Document<'_>> {
    let too_large = |what| {
        Error::new(
            ErrorKind::Limit,
            format_args!("a .docx file may have at most {what}"),
        )
    };
    if depth(xml) > limit::XML_DEPTH {
        return Err(too_large(format!("{} levels of nesting", limit::XML_DEPTH)));
    }
    let options = ParsingOptions {
        nodes_limit: limit::XML_NODES,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(xml, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => {
            too_large(format!("{} XML nodes; divide it", limit::XML_NODES))
        }
        error => Error::unreadable(error).at("this .docx is damaged"),
    })
}

/// How deep the elements nest. The parser and the reader both recurse.
fn depth(xml: &str) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    for tag in xml.split('<').skip(1) {
        let is_empty = tag
            .split_once('>')
            .is_some_and(|(inside, _)| inside.ends_with('/'));
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !is_empty && !tag.starts_with(['?', '!']) {
            depth += 1;
            deepest = deepest.max(depth);
        }
    }
    deepest
}

/// Names are compared without their namespaces, which differ between the strict and the transitional form.
pub(super) trait Element<'a>: Sized {
    fn name(self) -> &'a str;
    fn child(self, name: &str) -> Option<Self>;
    fn get(self, attribute: &str) -> Option<&'a str>;

    /// The `val` of the child `name`.
    fn value(self, name: &str) -> Option<&'a str> {
        self.child(name)?.get("val")
    }

    fn number(self, name: &str) -> Option<usize> {
        self.value(name)?.parse().ok()
    }

    /// A property that is on unless its value turns it off.
    fn switch(self, name: &str) -> Option<bool> {
        Some(!matches!(
            self.child(name)?.get("val"),
            Some("0" | "false" | "off")
        ))
    }
}

impl<'a> Element<'a> for Node<'a, 'a> {
    fn name(self) -> &'a str {
        self.tag_name().name()
    }

    fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    fn get(self, attribute: &str) -> Option<&'a str> {
        Some(
            self.attributes()
                .find(|found| found.name() == attribute)?
                .value(),
        )
    }
}
