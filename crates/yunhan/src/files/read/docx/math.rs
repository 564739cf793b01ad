//! Equations (ECMA-376, part 1, 22.1) on one line.

use roxmltree::Node;

use super::package::Element;
use crate::structure::Script;

pub(super) fn linear(node: Node) -> String {
    let part = |name: &str| node.child(name).map(linear).unwrap_or_default();
    let property = |name: &str| {
        node.children()
            .find(|child| child.name().ends_with("Pr"))?
            .value(name)
    };
    let scripts = || {
        format!(
            "{}{}",
            Script::Lowered.spell(&part("sub")),
            raised(&part("sup"))
        )
    };
    let each = |name: &str| {
        node.children()
            .filter(|child| child.name() == name)
            .map(linear)
            .collect::<Vec<_>>()
    };
    match node.name() {
        "t" => node.text().unwrap_or_default().to_owned(),
        "del" | "moveFrom" => String::new(),
        "f" => format!("{}/{}", grouped(part("num")), grouped(part("den"))),
        "sSup" | "sSub" | "sSubSup" => part("e") + &scripts(),
        "sPre" => scripts() + &part("e"),
        "rad" => format!("{}√{}", raised(&part("deg")), grouped(part("e"))),
        "nary" => format!(
            "{}{}{}",
            property("chr").unwrap_or("∫"),
            scripts(),
            grouped(part("e"))
        ),
        "d" => {
            let inside = each("e").join(property("sepChr").unwrap_or("|"));
            format!(
                "{}{inside}{}",
                property("begChr").unwrap_or("("),
                property("endChr").unwrap_or(")")
            )
        }
        "func" => format!("{} {}", part("fName"), part("e")),
        "limLow" | "limUpp" => format!("{}({})", part("e"), part("lim")),
        "m" => each("mr").join("；"),
        "mr" | "eqArr" => each("e").join("，"),
        _ => {
            let mut text = String::new();
            for child in node.children() {
                // 2 and 1/3 is not 21/3.
                if child.name() == "f" && text.ends_with(|c: char| c.is_ascii_digit()) {
                    text.push('又');
                }
                text += &linear(child);
            }
            text
        }
    }
}

fn raised(text: &str) -> String {
    match Script::Raised.spell(text) {
        spelled if spelled == text && !text.is_empty() => format!("^({text})"),
        spelled => spelled.into_owned(),
    }
}

fn grouped(text: String) -> String {
    if text.contains(['+', '-', '−', '×', '/', '=']) {
        format!("({text})")
    } else {
        text
    }
}
