//! The report of a check: the answer and its claims beside the sources.

use html_escape::encode_text;

use super::{Mark, document, marked, not_read, page, reasons, tag};
use crate::document::{Answer, Check, Claim, Counts, Verdict};
use crate::error::Error;
use crate::language::Language;

/// A row's name, with its answer and check or the reason that it has none.
type Reported = (String, Result<(Answer, Check), Error>);

/// One HTML page for any number of answers, each with its name and its check, or why it could not be checked.
///
/// ```
/// use yunhan::document::{Answer, Source, check_report};
/// let answer = Answer { text: "<b>周一</b>闭馆。".into(), sources: vec![Source::new("1", "周一闭馆。")], question: None };
/// let check = yunhan::Judge::fast().check(&answer, 0.5)?;
/// assert!(check_report(&[(String::new(), Ok((answer, check)))], Default::default()).contains("&lt;b&gt;"));
/// # Ok::<(), yunhan::Error>(())
/// ```
pub fn check_report(checks: &[Reported], language: Language) -> String {
    let mut all = Counts::default();
    checks
        .iter()
        .filter_map(|entry| entry.1.as_ref().ok())
        .flat_map(|(_, check)| &check.claims)
        .for_each(|claim| all.add(claim.verdict));
    let sections = checks.iter().enumerate().map(|(number, (name, result))| {
        let name = if checks.len() > 1 {
            format!("<h2>{}</h2>", encode_text(name))
        } else {
            String::new()
        };
        match result {
            Ok((answer, check)) => format!(
                "<section>{name}{}{}</section>\n",
                if checks.len() > 1 {
                    counts(&check.counts, language)
                } else {
                    String::new()
                },
                sides(number, answer, check, language)
            ),
            Err(error) => {
                format!(
                    "<section>{name}<p class=\"card conflict\">{}</p></section>\n",
                    encode_text(&error.to_string())
                )
            }
        }
    });
    page(
        language.pick("Answer check", "回答核查"),
        &(counts(&all, language) + &sections.collect::<String>()),
        language,
    )
}

fn counts(counts: &Counts, language: Language) -> String {
    let tags = Verdict::ALL.map(|verdict| {
        tag(
            verdict.name(),
            &format!("{} {}", counts.of(verdict), verdict.spelled_out(language)),
        )
    });
    let score = counts.score().map(|score| {
        tag(
            "",
            &format!("{} {:.0}%", language.pick("score", "得分"), 100.0 * score),
        )
    });
    format!(
        "<p class=\"counts\">{}{}</p>",
        tags.concat(),
        score.unwrap_or_default()
    )
}

fn sides(number: usize, answer: &Answer, check: &Check, language: Language) -> String {
    let claims = check
        .claims
        .iter()
        .enumerate()
        .filter(|(_, claim)| claim.verdict != Verdict::NoClaim);
    let marks = claims.clone().map(|(index, claim)| {
        let target = if claim.evidence.is_empty() {
            format!("c{number}-{index}")
        } else {
            format!("e{number}-{index}-0")
        };
        Mark::link(
            &claim.span,
            claim.verdict.name(),
            &format!("a{number}-{index}"),
            &target,
        )
    });
    let question = answer
        .question
        .as_deref()
        .map(|question| document(language.pick("Question", "问题"), question, Vec::new()));
    let cards: String = claims
        .clone()
        .map(|(index, claim)| card(&format!("{number}-{index}"), claim, language))
        .collect();
    let sources = answer.sources.iter().enumerate().map(|(source, text)| {
        let evidence = claims.clone().flat_map(|(index, claim)| {
            claim
                .evidence
                .iter()
                .enumerate()
                .map(move |(rank, evidence)| (index, rank, evidence))
        });
        let mut evidence: Vec<_> = evidence
            .filter(|found| found.2.source_index == source)
            .collect();
        // Where a passage serves several claims, a conflict shows.
        evidence.sort_by_key(|&(_, rank, evidence)| {
            (rank > 0, evidence.verdict != Verdict::Contradicted)
        });
        let marks = evidence.into_iter().map(|(index, rank, evidence)| {
            Mark::link(
                &evidence.span,
                if rank == 0 {
                    evidence.verdict.name()
                } else {
                    "no_claim"
                },
                &format!("e{number}-{index}-{rank}"),
                &format!("c{number}-{index}"),
            )
        });
        let name = format!("{} {}", language.pick("Source", "来源"), text.id);
        document(&name, &text.text, marks.collect())
    });
    format!(
        "{}<div class=\"sides\"><div class=\"pane\">{}{}{cards}</div><div class=\"pane\">{}</div></div>",
        check
            .skipped
            .iter()
            .map(|(id, skipped)| not_read(id, skipped, language))
            .collect::<String>(),
        question.unwrap_or_default(),
        document(
            language.pick("Answer", "回答"),
            &answer.text,
            marks.collect()
        ),
        sources.collect::<String>(),
    )
}

fn card(id: &str, claim: &Claim, language: Language) -> String {
    let at_fault = claim
        .findings
        .iter()
        .map(|finding| &finding.hypothesis)
        .chain(claim.unmatched.iter().filter(|_| claim.findings.is_empty()));
    let faults = at_fault.filter_map(|span| {
        Some(Mark {
            start: span.start.checked_sub(claim.span.start)?,
            end: span.end - claim.span.start,
            open: "<span class=\"fault\">".into(),
            close: "</span>",
        })
    });
    let evidence = claim
        .evidence
        .iter()
        .enumerate()
        .filter(|&(rank, evidence)| rank < 2 || evidence.verdict != claim.verdict)
        .map(|(rank, evidence)| {
            let dissent = if evidence.verdict == claim.verdict {
                String::new()
            } else {
                tag(
                    evidence.verdict.name(),
                    evidence.verdict.spelled_out(language),
                )
            };
            format!(
                "<p class=\"why\">{dissent} <a href=\"#e{id}-{rank}\">{}: {}</a></p>",
                encode_text(&evidence.source),
                encode_text(&evidence.span.text)
            )
        });
    format!(
        "<div class=\"card {}\" id=\"c{id}\"><p>{} {}</p>{}{}</div>",
        claim.verdict.name(),
        tag(
            "",
            &format!(
                "{} {:.0}%",
                claim.verdict.spelled_out(language),
                100.0 * claim.probability
            )
        ),
        marked(&claim.span.text, faults.collect()),
        reasons(&claim.findings),
        evidence.collect::<String>(),
    )
}
