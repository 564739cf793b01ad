//! What a paragraph or a run has from its own properties and from its styles.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::package::Element;
use crate::files::read::symbol::SymbolFont;
use crate::structure::Script;

/// A longer chain of styles is a loop.
const LONGEST_CHAIN: usize = 16;

#[derive(Default)]
pub(super) struct Styles<'a>(FxHashMap<&'a str, Node<'a, 'a>>);

/// How a run's text is shown.
#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    pub is_hidden: bool,
    pub is_struck: bool,
    pub is_bold: bool,
    pub script: Script,
    pub font: Option<SymbolFont>,
}

impl Look {
    /// With the run properties `own` laid over it.
    pub fn with(self, own: Node) -> Self {
        /// Half-points that text must be raised by to be a superscript.
        const RAISED: i32 = 6;
        let script = match own.value("vertAlign") {
            Some("superscript") => Script::Raised,
            Some("subscript") => Script::Lowered,
            Some(_) => Script::Level,
            None if own.value("position").and_then(|by| by.parse().ok()) >= Some(RAISED) => {
                Script::Raised
            }
            None => self.script,
        };
        let struck = [own.switch("strike"), own.switch("dstrike")]
            .into_iter()
            .flatten()
            .max();
        let font = own
            .child("rFonts")
            .and_then(|fonts| fonts.get("ascii").or(fonts.get("hAnsi")));
        Self {
            is_hidden: own.switch("vanish").unwrap_or(self.is_hidden),
            is_struck: struck.unwrap_or(self.is_struck),
            is_bold: own.switch("b").unwrap_or(self.is_bold),
            script,
            font: font.map_or(self.font, SymbolFont::named),
        }
    }
}

impl<'a> Styles<'a> {
    pub fn new(root: Node<'a, 'a>) -> Self {
        Self(
            root.children()
                .filter_map(|style| Some((style.get("styleId")?, style)))
                .collect(),
        )
    }

    /// The style `id` and those that it is based on, nearest first.
    fn chain(&self, id: Option<&str>) -> impl Iterator<Item = Node<'a, 'a>> {
        let named = |id: &str| self.0.get(id).copied();
        std::iter::successors(id.and_then(named), move |style| {
            named(style.value("basedOn")?)
        })
        .take(LONGEST_CHAIN)
    }

    /// `look` with the run properties of the style `id`.
    pub fn look(&self, id: Option<&str>, look: Look) -> Look {
        let properties: Vec<Node> = self
            .chain(id)
            .filter_map(|style| style.child("rPr"))
            .collect();
        properties.into_iter().rev().fold(look, Look::with)
    }

    /// A paragraph's own properties and then its styles'.
    pub fn properties<'b>(&self, own: Option<Node<'b, 'b>>) -> impl Iterator<Item = Node<'b, 'b>>
    where
        'a: 'b,
    {
        let inherited = self.of_style(own.and_then(|own| own.value("pStyle")));
        own.into_iter().chain(inherited.collect::<Vec<_>>())
    }

    pub fn of_style(&self, id: Option<&str>) -> impl Iterator<Item = Node<'a, 'a>> {
        self.chain(id).filter_map(|style| style.child("pPr"))
    }

    /// The name of a paragraph's style in lower case. Built-in styles have English names in every language.
    pub fn name(&self, own: Option<Node>) -> String {
        let id = own.and_then(|own| own.value("pStyle"));
        let name = self.chain(id).next().and_then(|style| style.value("name"));
        name.or(id).unwrap_or_default().to_lowercase()
    }

    /// From 1, if the paragraph is a heading.
    pub fn heading_level(&self, own: Option<Node>) -> Option<u8> {
        /// The outline level of body text.
        const BODY: usize = 9;
        let name = self.name(own);
        let by_name = || {
            name.replace("title", "heading1")
                .strip_prefix("heading")?
                .trim()
                .parse()
                .ok()
        };
        match self
            .properties(own)
            .find_map(|properties| properties.number("outlineLvl"))
        {
            Some(level) => (level < BODY).then(|| level as u8 + 1),
            None => by_name(),
        }
    }
}
