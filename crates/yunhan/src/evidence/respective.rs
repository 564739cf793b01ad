//! Spells out 分别, which the encoder does not follow: 甲和乙分别获得金牌和银牌 is 甲获得金牌,乙获得银牌.

use crate::span::Extent;
use crate::text::segment;

const LINKS: [&str; 5] = ["、", "和", "与", "及", "以及"];
const CLAUSE_ENDS: [char; 4] = [',', ';', '。', ':'];

/// The items of a list in folded text, parted only where a link is a word of its own.
fn items(list: &str) -> Vec<&str> {
    let words = segment(list, Extent::new(0, list.len()));
    let (mut items, mut start) = (Vec::new(), 0);
    for link in words
        .iter()
        .filter(|word| LINKS.contains(&&list[word.extent]))
    {
        items.push(&list[start..link.extent.start]);
        start = link.extent.end;
    }
    items.push(&list[start..]);
    items
}

fn clause(text: &str) -> Option<String> {
    let (subjects, rest) = text.split_once("分别")?;
    let verb = segment(rest, Extent::new(0, rest.len()))
        .first()
        .filter(|word| word.tag.starts_with(['v', 'p']))?
        .extent
        .end;
    let verb = rest.len() - rest[verb..].trim_start_matches('了').len();
    let (subjects, objects) = (items(subjects), items(&rest[verb..]));
    if subjects.len() < 2
        || subjects.len() != objects.len()
        || subjects.iter().chain(&objects).any(|item| item.is_empty())
    {
        return None;
    }
    // The 的收入 of the last subject is that of each.
    let last = subjects[subjects.len() - 1];
    let shared = last
        .find('的')
        .filter(|_| !subjects[0].contains('的'))
        .map_or("", |at| &last[at..]);
    let each = |(subject, object): (&&str, &&str)| {
        format!(
            "{}{shared}{}{object}",
            subject.trim_end_matches(shared),
            &rest[..verb]
        )
    };
    Some(
        subjects
            .iter()
            .zip(&objects)
            .map(each)
            .collect::<Vec<_>>()
            .join(","),
    )
}

pub(super) fn spelled_out(text: &str) -> String {
    // A comma between digits ends no clause.
    let is_end = |&(at, _): &(usize, &str)| {
        !text[at..].strip_prefix(',').is_some_and(|rest| {
            rest.starts_with(|c: char| c.is_ascii_digit())
                && text[..at].ends_with(|c: char| c.is_ascii_digit())
        })
    };
    let (mut spelled, mut done) = (String::new(), 0);
    for (at, mark) in text
        .match_indices(CLAUSE_ENDS)
        .filter(is_end)
        .chain([(text.len(), "")])
    {
        spelled += clause(&text[done..at])
            .as_deref()
            .unwrap_or(&text[done..at]);
        spelled += mark;
        done = at + mark.len();
    }
    spelled
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_subject_gets_its_own_object() {
        for (text, spelled) in [
            (
                "去年,南馆和北馆的藏书分别为1,200册和900册。",
                "去年,南馆的藏书为1,200册,北馆的藏书为900册。",
            ),
            ("两馆分别设有咖啡厅和书店。", "两馆分别设有咖啡厅和书店。"),
        ] {
            assert_eq!(super::spelled_out(text), spelled);
        }
    }
}
