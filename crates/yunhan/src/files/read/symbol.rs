//! Fonts whose letters are other signs: in Symbol an m is μ, and in Wingdings 2 an R is ☑.

/// The Symbol font's characters from 0x20 and from 0xA0, as Adobe's encoding has them.
const SYMBOL_LOW: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~";
const SYMBOL_HIGH: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑";
/// Symbol fonts are also mapped from here, in the private use area.
const PRIVATE: u32 = 0xf000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SymbolFont {
    Symbol,
    Wingdings,
    Wingdings2,
    /// A font of pictograms that has no table here.
    Other,
}

impl SymbolFont {
    /// `name` may have a subset's prefix, as in a PDF: `ABCDEF+Wingdings2`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name
            .rsplit('+')
            .next()?
            .to_lowercase()
            .replace([' ', '-'], "");
        Some(
            match name.trim_end_matches("regular").trim_end_matches("mt") {
                "symbol" | "opensymbol" | "standardsymbolsps" => Self::Symbol,
                "wingdings" => Self::Wingdings,
                "wingdings2" => Self::Wingdings2,
                "wingdings3" | "webdings" => Self::Other,
                _ => return None,
            },
        )
    }

    /// What `c` looks like in this font, or the replacement character if that is not known.
    pub fn shown(self, c: char) -> char {
        let code = match u32::from(c) {
            code @ 0xf020..=0xf0ff => code - PRIVATE,
            code @ 0x21..=0xff => code,
            _ => return c,
        };
        let from = |first: u32, signs: &str| signs.chars().nth((code - first) as usize);
        let sign = match (self, code) {
            (_, 0x20) => Some(' '),
            (Self::Symbol, ..0x7f) => from(0x20, SYMBOL_LOW),
            (Self::Symbol, 0xa0..) => from(0xa0, SYMBOL_HIGH),
            (Self::Wingdings, 0x6f..=0x72 | 0xa8) | (Self::Wingdings2, 0x2a | 0xa3) => Some('☐'),
            (Self::Wingdings, 0x78) => Some('☒'),
            (Self::Wingdings, 0x6c) | (Self::Wingdings2, 0x98) => Some('●'),
            (Self::Wingdings, 0x6d | 0xa1) | (Self::Wingdings2, 0x99) => Some('○'),
            (Self::Wingdings, 0x6e) | (Self::Wingdings2, 0xa2) => Some('■'),
            (Self::Wingdings, 0xa4) => Some('◉'),
            (Self::Wingdings, 0x75..=0x77 | 0x9f | 0xa7 | 0xb2 | 0xd8) => Some('•'),
            (Self::Wingdings, 0x81..=0x8a) => from(0x81, "①②③④⑤⑥⑦⑧⑨⑩"),
            (Self::Wingdings, 0xdf..=0xe2) => from(0xdf, "←→↑↓"),
            (Self::Wingdings, 0xe7..=0xea) => from(0xe7, "←→↑↓"),
            (Self::Wingdings, 0xfb..=0xfe) => from(0xfb, "✗✓☒☑"),
            (Self::Wingdings2, 0x4f..=0x54) => from(0x4f, "✗✓☒☑☒☒"),
            (Self::Wingdings2, 0x6a..=0x73) => from(0x6a, "①②③④⑤⑥⑦⑧⑨⑩"),
            _ => None,
        };
        sign.unwrap_or(char::REPLACEMENT_CHARACTER)
    }
}

#[cfg(test)]
mod tests {
    use super::SymbolFont;

    #[test]
    fn letters_become_the_signs_that_they_show() {
        for (font, stored, shown) in [
            (
                "Symbol",
                "mW\u{f0b1}\u{f0a3}\u{f0b3}\u{f0b4}\u{f0b0}\u{f02d}\u{f0d6}5",
                "μΩ±≤≥×°−√5",
            ),
            (
                "BAAAAA+Wingdings-Regular",
                "\u{f0fe}\u{f0a8}\u{f021}",
                "☑☐\u{fffd}",
            ),
            ("Wingdings 2", "R£", "☑☐"),
        ] {
            let font = SymbolFont::named(font).unwrap();
            assert_eq!(
                stored.chars().map(|c| font.shown(c)).collect::<String>(),
                shown
            );
        }
    }
}
