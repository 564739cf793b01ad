//! A checked answer, for people at a terminal.

use anstyle::Style;
use yunhan::Language;
use yunhan::document::{Check, Claim, Counts, Verdict};

use super::terminal::{BAD, GOOD, OPEN, Pen, QUIET, printable};

pub fn summary(counts: &Counts, language: Language) -> String {
    let parts = Verdict::ALL
        .map(|verdict| format!("{} {}", counts.of(verdict), verdict.spelled_out(language)));
    parts.join(", ")
        + &counts
            .score()
            .map(|score| format!("; {} {score:.2}", language.pick("score", "得分")))
            .unwrap_or_default()
}

pub fn text(check: &Check, pen: Pen, language: Language) -> String {
    let claims: String = check
        .claims
        .iter()
        .map(|claim| lines(claim, pen, language))
        .collect();
    let verdict = pen.paint(
        if check.faithful { GOOD } else { BAD },
        check.spelled_out(language),
    );
    let risk = language.pick("risk", "风险");
    format!(
        "{claims}{verdict} ({risk} {:.2}): {}\n",
        check.risk,
        summary(&check.counts, language)
    )
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Supported => GOOD,
        Verdict::Contradicted => BAD,
        Verdict::Unsupported => OPEN,
        Verdict::NoClaim => QUIET,
    }
}

fn lines(claim: &Claim, pen: Pen, language: Language) -> String {
    let verdict = pen.paint(
        style(claim.verdict),
        format_args!("[{}]", claim.verdict.spelled_out(language)),
    );
    let mut text = format!("{verdict} {}\n", printable(&claim.span.text));
    if !claim.faults.is_empty() {
        let words: Vec<&str> = claim.faults.iter().map(|span| span.text.as_str()).collect();
        text += &format!(
            "  {} {}\n",
            pen.paint(QUIET, language.pick("at fault:", "问题所在：")),
            printable(&words.join("、"))
        );
    }
    text += &pen.findings(&claim.findings);
    for citation in claim.wrong_citations() {
        text += &format!(
            "  {} {}\n",
            pen.paint(OPEN, "citation:"),
            printable(&citation.complaint(language))
        );
    }
    for evidence in claim.telling_evidence() {
        let remark = match evidence.verdict {
            Verdict::Unsupported => pen.paint(QUIET, language.pick("nearest, ", "最接近：")),
            verdict if verdict != claim.verdict => {
                pen.paint(style(verdict), verdict.spelled_out(language)) + " "
            }
            _ => String::new(),
        };
        text += &format!(
            "  {remark}{}\n",
            pen.paint(
                QUIET,
                format_args!("{}: {}", evidence.source, evidence.span.text)
            )
        );
    }
    text
}
