//! Simple LaTeX figures, as converters of PDF and language models write them: `$1 2 . 5 \%$`.

use super::is_escaped;
use crate::span::Extent;
use crate::structure::script::Script;

/// In bytes. Nothing longer is a simple figure.
const LONGEST: usize = 400;
const DELIMITERS: [(&str, &str); 4] = [("$$", "$$"), ("$", "$"), (r"\(", r"\)"), (r"\[", r"\]")];
/// Commands that only choose a font for their argument.
const FONTS: &str =
    "boldsymbol boxed mathbf mathit mathrm mathsf operatorname pmb text textbf textrm unit";
/// Commands that only space or size what is around them.
const SILENT: &str = ", ; : ! big bf displaystyle left qquad quad right rm scriptstyle";
const SYMBOLS: &str = "%% $$ && __ ## {{ }} times× div÷ cdot· pm± sim~ approx≈ le≤ leq≤ leqslant≤ ge≥ geq≥ geqslant≥ \
    ne≠ neq≠ lt< gt> circ° degree° permil‰ infty∞ to→ rightarrow→ alphaα betaβ gammaγ deltaδ DeltaΔ lambdaλ muμ \
    upmuμ piπ rhoρ sigmaσ phiφ varphiφ PhiΦ omegaω OmegaΩ thetaθ etaη";

/// The formulas of `text` in order, each with how it reads. One that is not understood reads as it is written.
pub(super) fn formulas(text: &str) -> Vec<(Extent, String)> {
    let mut found: Vec<(Extent, String)> = Vec::new();
    for (at, _) in text.match_indices(['$', '\\']) {
        if found.last().is_none_or(|(last, _)| at >= last.end) && !is_escaped(text, at) {
            let formula = formula(&text[at..]);
            found.extend(formula.map(|(length, read)| (Extent::new(at, at + length), read)));
        }
    }
    found
}

fn formula(text: &str) -> Option<(usize, String)> {
    let (opener, closer) = DELIMITERS
        .iter()
        .find(|(opener, _)| text.starts_with(opener))?;
    let rest = &text[opener.len()..text.floor_char_boundary(LONGEST)];
    let inside = &rest[..rest.find(closer)?];
    let length = opener.len() + inside.len() + closer.len();
    let is_command = |(at, _)| {
        !is_escaped(inside, at) && inside[at + 1..].starts_with(|c: char| c.is_ascii_alphabetic())
    };
    let has_commands = inside.match_indices('\\').any(is_command);
    // $5 to $8 are prices, and \[1\] and \(1\) are escaped brackets.
    let is_marked = opener.starts_with('$')
        || (*opener == r"\(" && (inside.contains(['^', '=']) || inside.starts_with(' ')));
    let is_word = |letters: &[u8]| letters.iter().all(u8::is_ascii_alphabetic);
    let is_plain = is_marked
        && !inside.trim().is_empty()
        && inside
            .replace(r"\%", "")
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || " .,+-=<>()/^_{}".contains(c))
        && !inside.as_bytes().windows(3).any(is_word);
    let is_price = *opener == "$" && text[length..].starts_with(|c: char| c.is_ascii_digit());
    let is_broken = inside.contains(['|', '。', '`'])
        || inside.contains("\n\n")
        || (*opener == "$" && inside.contains('\n'));
    ((has_commands || is_plain) && !is_price && !is_broken).then(|| {
        let read = Latex { rest: inside }.sequence();
        (length, read.unwrap_or_else(|| text[..length].to_owned()))
    })
}

struct Latex<'a> {
    rest: &'a str,
}

impl Latex<'_> {
    /// Up to the end, or to the brace that closes a group.
    fn sequence(&mut self) -> Option<String> {
        let mut read = String::new();
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() || self.rest.starts_with('}') {
                return Some(read);
            }
            let is_fraction = self.rest.starts_with(r"\frac");
            // 2\frac{1}{3} is not 21/3.
            if is_fraction && read.ends_with(|c: char| c.is_ascii_digit()) {
                read.push('又');
            }
            read += &self.atom()?;
        }
    }

    fn atom(&mut self) -> Option<String> {
        let mut characters = self.rest.trim_start().chars();
        let c = characters.next()?;
        self.rest = characters.as_str();
        Some(match c {
            '{' => {
                let group = self.sequence()?;
                self.rest = self.rest.strip_prefix('}')?;
                group
            }
            '^' => match self.atom()?.as_str() {
                "°" => "°".to_owned(),
                power => Script::Raised.spell(power).into_owned(),
            },
            '_' => Script::Lowered.spell(&self.atom()?).into_owned(),
            '\\' => self.command()?,
            '~' => String::new(),
            _ => c.to_string(),
        })
    }

    fn command(&mut self) -> Option<String> {
        let letters = self
            .rest
            .bytes()
            .take_while(u8::is_ascii_alphabetic)
            .count();
        let name;
        (name, self.rest) = self.rest.split_at_checked(letters.max(1))?;
        if name == " " || SILENT.split(' ').any(|silent| silent == name) {
            return Some(String::new());
        }
        if FONTS.split(' ').any(|font| font == name) {
            return self.atom();
        }
        if ["frac", "dfrac", "tfrac"].contains(&name) {
            let bracketed = |part: String| match part.contains(['+', '-', '×', '/']) {
                true => format!("({part})"),
                false => part,
            };
            return Some(format!(
                "{}/{}",
                bracketed(self.atom()?),
                bracketed(self.atom()?)
            ));
        }
        let symbols = SYMBOLS
            .split(' ')
            .filter_map(|entry| entry.strip_prefix(name));
        symbols
            .into_iter()
            .find(|symbol| symbol.chars().count() == 1)
            .map(str::to_owned)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn simple_figures_are_read_and_the_rest_is_kept() {
        for (text, read) in [
            (r"$2 5 ^ { \circ } \mathrm { C }$", Some("25°C")),
            (r"\(\frac{1}{4}\)", Some("1/4")),
            ("$$\n3 \\times 4 = 12\n$$", Some("3×4=12")),
            (r"$\leq 5 \mu g$", Some("≤5μg")),
            (r"$\sqrt{2}$", Some(r"$\sqrt{2}$")),
            ("$5 to $8", None),
            ("##0$$ ##2$$", None),
            (r"\[1\]", None),
        ] {
            let found = super::formulas(text);
            assert_eq!(found.first().map(|found| found.1.as_str()), read, "{text}");
        }
    }
}
