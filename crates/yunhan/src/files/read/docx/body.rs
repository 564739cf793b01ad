//! Walks the paragraphs, runs and tables of a part.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::field::{Field, form_value};
use super::math;
use super::numbering::Numbering;
use super::package::{Element, Package, Relationships};
use super::styles::{Look, Styles};
use crate::files::read::symbol::SymbolFont;
use crate::structure::{Flow, Piece, Script, Unread, read_html, read_markdown};
use crate::text::decode;

/// A document embedded deeper than this is only named.
const DEEPEST: usize = 2;

pub(super) struct Body<'a> {
    pub package: &'a Package<'a>,
    pub relationships: &'a Relationships,
    pub styles: &'a Styles<'a>,
    pub numbering: Numbering<'a>,
    /// Those not yet read, by kind and id.
    pub notes: FxHashMap<(&'a str, &'a str), (Node<'a, 'a>, &'a Relationships)>,
    pub note_count: usize,
    /// The open fields, outermost first.
    pub fields: Vec<Field>,
    pub flow: Flow,
    /// How many documents this one is embedded in.
    pub nesting: usize,
    /// The embedded parts that have been read.
    pub chunks: Vec<&'a str>,
    pub has_page_number: bool,
}

/// The children of `node`, seen through the elements that only wrap others.
fn content<'a>(node: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    let mut found = Vec::new();
    for child in node.children() {
        match child.name() {
            "sdt"
                if tick_box(child).is_some()
                    && child.descendants().all(|inner| inner.name() != "p") =>
            {
                found.push(child)
            }
            "sdt" | "sdtContent" | "customXml" | "smartTag" | "ins" | "moveTo" | "dir" | "bdo" => {
                found.extend(content(child))
            }
            // Old readers get a copy of the same thing.
            "AlternateContent" => {
                found.extend(child.first_element_child().map(content).unwrap_or_default())
            }
            "del" | "moveFrom" | "" => {}
            _ => found.push(child),
        }
    }
    found
}

/// Whether a content control is ticked, if it is a tick box.
fn tick_box(control: Node) -> Option<bool> {
    Some(control.child("sdtPr")?.child("checkbox")?.switch("checked") == Some(true))
}

impl<'a> Body<'a> {
    pub fn blocks(&mut self, parent: Node<'a, 'a>) {
        for node in content(parent) {
            match node.name() {
                "p" => self.paragraph(node),
                "tbl" => self.table(node),
                "altChunk" => self.chunk(node),
                _ => {}
            }
        }
        self.flow.end_line();
    }

    /// The pieces of a text box or a note, which stand apart from the sentence that holds them.
    pub fn apart(&mut self, parent: Node<'a, 'a>, relationships: &'a Relationships) -> Vec<Piece> {
        let outer = std::mem::replace(&mut self.relationships, relationships);
        let (host, fields) = (
            std::mem::take(&mut self.flow),
            std::mem::take(&mut self.fields),
        );
        self.blocks(parent);
        (self.fields, self.relationships) = (fields, outer);
        std::mem::replace(&mut self.flow, host).finish()
    }

    fn skip(&mut self, unread: Unread) {
        self.flow.skip(unread, Default::default());
    }

    fn paragraph(&mut self, paragraph: Node<'a, 'a>) {
        let own = paragraph.child("pPr");
        // A table of contents only repeats the headings, with page numbers.
        let name = self.styles.name(own);
        if name
            .strip_prefix("toc")
            .is_some_and(|level| level.trim().parse::<u8>().is_ok())
        {
            self.fields.clear();
            return;
        }
        let look = self
            .styles
            .look(own.and_then(|own| own.value("pStyle")), Look::default());
        let mark = own.and_then(|own| own.child("rPr"));
        let is_gone = |mark: Node| {
            mark.child("del").or(mark.child("moveFrom")).is_some()
                || mark.switch("vanish") == Some(true)
        };
        // Without its mark, a paragraph runs on into the next.
        let runs_on = mark.is_some_and(is_gone);
        self.runs(paragraph, look);
        if runs_on {
            return;
        }
        let heading = self
            .styles
            .heading_level(own)
            .filter(|_| !self.flow.is_in_table());
        let numbered = self
            .numbering
            .next(own, self.styles)
            .filter(|(number, _)| !number.is_empty());
        self.flow.end_paragraph(heading, numbered);
    }

    fn runs(&mut self, parent: Node<'a, 'a>, look: Look) {
        for node in content(parent) {
            let start = self.flow.words().text.len();
            match node.name() {
                "r" => self.run(node, look),
                "sdt" => self.show(
                    if tick_box(node) == Some(true) {
                        "☑"
                    } else {
                        "☐"
                    },
                    Look::default(),
                ),
                "oMath" | "oMathPara" => self.show(&math::linear(node), Look::default()),
                "hyperlink" => {
                    self.runs(node, look);
                    if let Some(target) = self.relationships.target(node, "id") {
                        self.flow.link_from(start, target);
                    }
                }
                "fldSimple" => {
                    let instruction = node.get("instr").unwrap_or_default().to_owned();
                    let result = node.first_element_child().map(|_| start);
                    self.fields.push(Field {
                        instruction,
                        result,
                    });
                    self.runs(node, look);
                    self.end_field(look);
                }
                _ => {}
            }
        }
    }

    fn run(&mut self, run: Node<'a, 'a>, look: Look) {
        let own = run.child("rPr");
        let look = self
            .styles
            .look(own.and_then(|own| own.value("rStyle")), look);
        let look = own.map_or(look, |own| look.with(own));
        let plain = Look { font: None, ..look };
        for node in content(run) {
            match node.name() {
                "t" if look.is_hidden => self.skip(Unread::aside("hidden text")),
                "t" => self.show(node.text().unwrap_or_default(), look),
                "noBreakHyphen" => self.show("-", plain),
                "tab" | "ptab" => self.show("\t", plain),
                "br" | "cr"
                    if !look.is_hidden
                        && node.get("type").is_none_or(|kind| kind == "textWrapping") =>
                {
                    self.flow.break_line()
                }
                "sym" => {
                    let code = node
                        .get("char")
                        .and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
                    let font = node.get("font").and_then(SymbolFont::named);
                    self.show(
                        &code.unwrap_or(char::REPLACEMENT_CHARACTER).to_string(),
                        Look { font, ..look },
                    );
                }
                "ruby" => node
                    .child("rubyBase")
                    .into_iter()
                    .for_each(|base| self.runs(base, look)),
                "fldChar" => self.field_mark(node, plain),
                "instrText" => {
                    let field = self.fields.last_mut();
                    field
                        .into_iter()
                        .for_each(|field| field.instruction += node.text().unwrap_or_default());
                }
                "footnoteReference" | "endnoteReference" if !look.is_hidden && !look.is_struck => {
                    self.note(node)
                }
                "drawing" | "pict" | "object" if !look.is_hidden => self.drawing(node),
                _ => {}
            }
        }
    }

    fn show(&mut self, text: &str, look: Look) {
        // Text before a field's result is part of its instruction.
        if look.is_hidden
            || look.is_struck
            || self
                .fields
                .last()
                .is_some_and(|field| field.result.is_none())
        {
            return;
        }
        if self.fields.last().is_some_and(Field::is_page_number) {
            self.has_page_number = true;
            return;
        }
        let shown: String = text
            .chars()
            .map(|c| look.font.map_or(c, |font| font.shown(c)))
            .collect();
        if shown.contains(char::REPLACEMENT_CHARACTER) {
            self.skip(Unread::content(Unread::CHARACTERS, text.as_bytes()));
        }
        (self.flow.is_bold, self.flow.script) = (look.is_bold, look.script);
        self.flow.write(&shown);
        self.flow.script = Script::Level;
    }

    fn field_mark(&mut self, mark: Node, look: Look) {
        match mark.get("fldCharType") {
            Some("begin") => {
                if let Some(value) = mark.child("ffData").and_then(form_value) {
                    self.show(&value, look);
                }
                self.fields.push(Field::default());
            }
            Some("separate") => {
                let start = self.flow.words().text.len();
                self.fields
                    .last_mut()
                    .into_iter()
                    .for_each(|field| field.result = Some(start));
            }
            _ => self.end_field(look),
        }
    }

    fn end_field(&mut self, look: Look) {
        let Some(field) = self.fields.pop() else {
            return;
        };
        self.has_page_number |= field.is_page_number();
        let has_result = field
            .result
            .is_some_and(|start| start != self.flow.words().text.len());
        if let Some((start, target)) = field.result.zip(field.link()) {
            self.flow.link_from(start, target);
        } else if let Some(shown) = field.shown().filter(|_| !has_result) {
            self.show(&shown, look);
        }
    }

    fn note(&mut self, reference: Node<'a, 'a>) {
        let kind = reference.name().trim_end_matches("Reference");
        let Some((note, relationships)) = reference
            .get("id")
            .and_then(|id| self.notes.remove(&(kind, id)))
        else {
            return;
        };
        self.note_count += 1;
        let name = self.note_count.to_string();
        self.flow.words().glue(&format!("[^{name}]"));
        let pieces = self.apart(note, relationships);
        self.flow
            .defer(pieces.into_iter().map(|piece| piece.into_note(&name)));
    }

    /// Reads the text boxes of a drawing, and names what else it holds.
    fn drawing(&mut self, drawing: Node<'a, 'a>) {
        for node in content(drawing) {
            let mut targets = ["embed", "id", "link", "dm"]
                .into_iter()
                .filter_map(|name| self.relationships.target(node, name));
            if node.name() == "txbxContent" {
                let pieces = self.apart(node, self.relationships);
                self.flow.defer(pieces);
            } else if let Some(words) = node.get("string").filter(|_| node.name() == "textpath") {
                match node.ancestors().any(|above| above.name() == "hdr") {
                    true => self.skip(Unread::aside("watermarks")),
                    false => self.flow.defer(read_markdown(words)),
                }
            } else if let Some(part) = targets.next().filter(|_| node.name() != "hlinkClick") {
                let what = if node.name() == "OLEObject" {
                    "embedded objects"
                } else {
                    Unread::PICTURES
                };
                let digest = self
                    .package
                    .checksum(part)
                    .unwrap_or_else(|| crc32fast::hash(part.as_bytes()));
                self.skip(Unread {
                    what: what.into(),
                    digest: Some(digest),
                });
            } else {
                self.drawing(node);
            }
        }
    }

    fn table(&mut self, table: Node<'a, 'a>) {
        self.flow.start_table();
        for row in content(table).into_iter().filter(|row| row.name() == "tr") {
            let own = row.child("trPr");
            let has = |name| own.and_then(|own| own.switch(name)) == Some(true);
            if has("del") {
                continue;
            }
            self.flow.start_row(has("tblHeader"));
            if let Some(columns) = own
                .and_then(|own| own.number("gridBefore"))
                .filter(|&columns| columns > 0)
            {
                self.flow.start_cell(columns, 1, false);
            }
            let cells: Vec<Node> = content(row)
                .into_iter()
                .filter(|cell| cell.name() == "tc")
                .collect();
            let property = |cell: Node<'a, 'a>, name| cell.child("tcPr")?.child(name);
            let continues = |cell, name| {
                property(cell, name).is_some_and(|merge| merge.get("val") != Some("restart"))
            };
            for merged in cells.chunk_by(|_, &next| continues(next, "hMerge")) {
                let span = |&cell: &Node<'a, 'a>| {
                    cell.child("tcPr")
                        .and_then(|own| own.number("gridSpan"))
                        .unwrap_or(1)
                };
                let columns = merged.iter().map(span).fold(0, usize::saturating_add);
                match continues(merged[0], "vMerge") {
                    _ if property(merged[0], "cellDel").is_some() => continue,
                    true => self.flow.continue_cell(columns),
                    false => self.flow.start_cell(columns, 1, false),
                }
                merged.iter().for_each(|&cell| self.blocks(cell));
            }
        }
        self.flow.end_table();
    }

    /// A file that is kept whole inside the document, and shown in its place.
    fn chunk(&mut self, chunk: Node) {
        let Some(part) = self
            .relationships
            .target(chunk, "id")
            .filter(|part| !self.chunks.contains(part))
        else {
            return;
        };
        self.chunks.push(part);
        let bytes = self.package.bytes(part).unwrap_or_default();
        let pieces = match part
            .rsplit('.')
            .next()
            .unwrap_or_default()
            .to_lowercase()
            .as_str()
        {
            _ if bytes.starts_with(b"PK") && self.nesting < DEEPEST => {
                super::read(&bytes, self.nesting + 1).ok().flatten()
            }
            _ if bytes.starts_with(b"MIME-") || bytes.starts_with(b"From:") => {
                mail_body(&bytes).map(|page| read_html(&page))
            }
            "mht" | "mhtml" => mail_body(&bytes).map(|page| read_html(&page)),
            "htm" | "html" | "xhtml" => decode(&bytes).ok().map(|page| read_html(&page)),
            "txt" => decode(&bytes).ok().map(|text| read_markdown(&text)),
            _ => None,
        };
        self.flow.defer(pieces.unwrap_or_else(|| {
            vec![Piece::Unread(
                Unread::content("embedded objects", &bytes),
                Default::default(),
            )]
        }));
        self.flow.end_line();
    }
}

/// The page of a web archive, which is what most converters from HTML embed.
fn mail_body(archive: &[u8]) -> Option<String> {
    Some(
        mail_parser::MessageParser::new()
            .parse(archive)?
            .body_html(0)?
            .into_owned(),
    )
}
