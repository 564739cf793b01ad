//! Fields that show something of their own instead of a stored result (ECMA-376, part 1, 17.16).

use roxmltree::Node;

use super::package::Element;
use crate::files::read::symbol::SymbolFont;

/// A field that has begun.
#[derive(Default)]
pub(super) struct Field {
    pub instruction: String,
    /// Its result has begun, at this byte of the line.
    pub result: Option<usize>,
}

/// What the tick box or the drop-down list of a form shows.
pub(super) fn form_value(data: Node) -> Option<String> {
    if let Some(tick_box) = data.child("checkBox") {
        let is_ticked = tick_box.switch("checked").or(tick_box.switch("default")) == Some(true);
        return Some(if is_ticked { "☑" } else { "☐" }.to_owned());
    }
    let list = data.child("ddList")?;
    let mut entries = list.children().filter(|entry| entry.name() == "listEntry");
    let chosen = entries.nth(
        list.number("result")
            .or(list.number("default"))
            .unwrap_or(0),
    )?;
    Some(chosen.get("val")?.to_owned())
}

impl Field {
    /// Its name in upper case, and the rest of its instruction.
    fn parts(&self) -> (String, &str) {
        let instruction = self.instruction.trim();
        let (name, rest) = instruction
            .split_once([' ', '\\'])
            .map_or((instruction, ""), |(name, _)| {
                instruction.split_at(name.len())
            });
        (name.to_uppercase(), rest.trim())
    }

    /// Its result changes with the layout, and says nothing.
    pub fn is_page_number(&self) -> bool {
        ["PAGE", "NUMPAGES", "SECTIONPAGES"].contains(&self.parts().0.as_str())
    }

    pub fn link(&self) -> Option<&str> {
        let (name, rest) = self.parts();
        rest.strip_prefix('"')?
            .split('"')
            .next()
            .filter(|_| name == "HYPERLINK")
    }

    /// What it shows if it has no result.
    pub fn shown(&self) -> Option<String> {
        let (name, rest) = self.parts();
        match name.as_str() {
            "MACROBUTTON" => Some(rest.split_once(' ')?.1.to_owned()),
            "SYMBOL" => {
                let code = char::from_u32(rest.split(' ').next()?.parse().ok()?)?;
                let font = rest.split('"').nth(1).and_then(SymbolFont::named);
                Some(font.map_or(code, |font| font.shown(code)).to_string())
            }
            // A tick drawn over a box, as Chinese Word makes one.
            "EQ" if rest.contains('□') && rest.contains(['√', '✓']) => Some("☑".to_owned()),
            "EQ" => {
                let arguments = rest.split_once('(')?.1.strip_suffix(')')?;
                // Otherwise one sign stands over another, as a circle or pinyin does, and the last is the text.
                match rest.to_lowercase().starts_with(r"\f") {
                    true => Some(arguments.replace(',', "/")),
                    false => arguments.rsplit(',').next().map(str::to_owned),
                }
            }
            _ => None,
        }
    }
}
