//! The report of a check: the answer and its claims beside the sources.

use maud::{Markup, html};

use super::marks::{Link, Marks};
use super::view::View;
use super::{not_read, page, reasons, tag};
use crate::document::{Answer, Check, Claim, Counts, Evidence, Verdict};
use crate::error::Error;
use crate::finding::Effect;
use crate::language::Language;

/// A row's name, with its answer and check or the reason that it has none.
type Reported = (String, Result<(Answer, Check), Error>);

/// One HTML page for any number of answers, each with its name and its check, or why it could not be checked.
///
/// ```
/// use yunhan::document::{Answer, Source, check_report};
/// let answer = Answer { text: "周一闭馆。<script></script>".into(), sources: vec![Source::new("1", "周一闭馆。")], question: None };
/// let check = yunhan::Judge::fast().check(&answer, 0.5)?;
/// assert!(check_report(&[(String::new(), Ok((answer, check)))], Default::default()).contains("&lt;script&gt;"));
/// # Ok::<(), yunhan::Error>(())
/// ```
pub fn check_report(checks: &[Reported], language: Language) -> String {
    let mut all = Counts::default();
    let checked = checks.iter().filter_map(|entry| entry.1.as_ref().ok());
    checked
        .flat_map(|(_, check)| &check.claims)
        .for_each(|claim| all.add(claim.verdict));
    let body = html! {
        @if checks.len() > 1 { p.counts { (counts(&all, language)) } }
        @for (number, (name, result)) in checks.iter().enumerate() {
            section {
                @if checks.len() > 1 { h2 { (name) } }
                @match result {
                    Ok((answer, check)) => (Section::new(number, answer, check, language).draw()),
                    Err(error) => p.card.conflict { (language.translate(&error.to_string())) },
                }
            }
        }
    };
    page(language.pick("Answer check", "回答核查"), body, language)
}

fn percent(name: &str, share: f64) -> String {
    format!("{name} {:.0}%", 100.0 * share)
}

fn counts(counts: &Counts, language: Language) -> Markup {
    html! {
        @for verdict in Verdict::ALL { (tag(verdict.name(), &format!("{} {}", counts.of(verdict), verdict.spelled_out(language)))) }
        @if let Some(score) = counts.score() { (tag("", &percent(language.pick("score", "得分"), score))) }
    }
}

/// One answer's part of the page.
struct Section<'a> {
    number: usize,
    answer: &'a Answer,
    check: &'a Check,
    view: View,
    sources: Vec<View>,
    language: Language,
}

impl<'a> Section<'a> {
    fn new(number: usize, answer: &'a Answer, check: &'a Check, language: Language) -> Self {
        let sources = answer
            .sources
            .iter()
            .map(|source| View::new(&source.text, language))
            .collect();
        Self {
            number,
            answer,
            check,
            view: View::new(&answer.text, language),
            sources,
            language,
        }
    }

    fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.check.claims.iter().filter(|claim| {
            claim.verdict != Verdict::NoClaim || claim.wrong_citations().next().is_some()
        })
    }

    fn card_id(&self, claim: &Claim) -> String {
        format!("c{}-{}", self.number, claim.span.start)
    }

    fn evidence_id(&self, evidence: &Evidence) -> String {
        format!(
            "e{}-{}-{}",
            self.number, evidence.source_index, evidence.span.start
        )
    }

    fn draw(&self) -> Markup {
        let (check, language) = (self.check, self.language);
        let link = |claim: &Claim| {
            Link::new(
                &claim.span,
                claim.verdict.name(),
                format!("a{}", self.card_id(claim)),
                self.card_id(claim),
            )
        };
        let marks = Marks::new(
            self.claims().map(link).collect(),
            self.claims().flat_map(faults).collect(),
        );
        let verdict = format!(
            "{} · {}",
            check.spelled_out(language),
            percent(language.pick("risk", "风险"), check.risk)
        );
        html! {
            p.counts { (tag(if check.faithful { "verdict supported" } else { "verdict contradicted" }, &verdict)) (counts(&check.counts, language)) }
            @for (id, skipped) in &check.skipped { (not_read(id, skipped, language)) }
            (not_read(language.pick("Answer", "回答"), &self.view.document.skipped(), language))
            div.sides {
                div.pane {
                    @if let Some(question) = self.answer.question.as_ref().filter(|question| !question.trim().is_empty()) {
                        h2 { (language.pick("Question", "问题")) }
                        div.text lang="zh" { p { (question) } }
                    }
                    h2 { (language.pick("Answer", "回答")) }
                    (self.view.whole(&marks))
                    @for claim in self.claims() { (self.card(claim)) }
                }
                div.pane {
                    @if self.sources.is_empty() { h2 { (language.pick("There are no sources.", "没有来源。")) } }
                    @for (position, source) in self.answer.sources.iter().enumerate() {
                        h2 { (language.pick("Source ", "来源 ")) (source.id) }
                        (self.sources[position].whole(&self.marks_of(position)))
                    }
                }
            }
        }
    }

    fn marks_of(&self, source: usize) -> Marks {
        let shown = self.claims().flat_map(|claim| {
            claim
                .telling_evidence()
                .map(move |evidence| (claim, evidence))
        });
        let mut shown: Vec<_> = shown
            .filter(|(_, evidence)| evidence.source_index == source)
            .collect();
        // Where a passage serves several claims, a conflict shows.
        shown.sort_by_key(|(_, evidence)| {
            (
                evidence.verdict != Verdict::Contradicted,
                evidence.verdict != Verdict::Supported,
            )
        });
        let link = |(claim, evidence): (&Claim, &Evidence)| {
            Link::new(
                &evidence.span,
                evidence.verdict.name(),
                self.evidence_id(evidence),
                self.card_id(claim),
            )
        };
        let findings = self.claims().flat_map(|claim| &claim.findings);
        let objections = findings.filter(|finding| {
            finding.effect != Effect::Confirms
                && finding.source.as_ref() == Some(&self.answer.sources[source].id)
        });
        Marks::new(
            shown.into_iter().map(link).collect(),
            objections.map(|finding| finding.text.clone()).collect(),
        )
    }

    fn card(&self, claim: &Claim) -> Markup {
        let language = self.language;
        html! {
            div.card.(claim.verdict.name()) id=(self.card_id(claim)) {
                p {
                    (tag("", &percent(claim.verdict.spelled_out(language), claim.probability)))
                    (self.view.quote(&claim.span, &Marks::new(Vec::new(), faults(claim).collect())))
                }
                (reasons(&claim.findings, language))
                @for citation in claim.wrong_citations() {
                    p.why { (tag("unsupported", language.pick("wrong citation", "引用有误"))) (citation.complaint(language)) }
                }
                @for evidence in claim.telling_evidence() {
                    p.why {
                        @if evidence.verdict == Verdict::Unsupported {
                            (language.pick("Nearest passage, ", "最接近的原文，"))
                        } @else if evidence.verdict != claim.verdict {
                            (tag(evidence.verdict.name(), evidence.verdict.spelled_out(language)))
                        }
                        a href={ "#" (self.evidence_id(evidence)) } {
                            (evidence.source) ": " (self.sources[evidence.source_index].quote(&evidence.span, &Marks::default()))
                        }
                    }
                }
            }
        }
    }
}

fn faults(claim: &Claim) -> impl Iterator<Item = crate::span::Span> {
    claim
        .faults
        .iter()
        .chain(claim.wrong_citations().map(|citation| &citation.span))
        .cloned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Source;

    #[test]
    fn markup_is_drawn_and_a_row_is_quoted_with_its_columns() {
        let sources = vec![Source::new(
            "1",
            "## 票价\n| 票种 | 价格 |\n| --- | --- |\n| 成人票 | 80元 |\n\n![地图](a.png)",
        )];
        let answer = Answer {
            text: "- **成人票**价格为90元[3]。".into(),
            sources,
            question: None,
        };
        let check = crate::judge::Judge::fast().check(&answer, 0.5).unwrap();
        let page = check_report(&[(String::new(), Ok((answer, check)))], Language::Chinese);
        let body = page.split_once("</style>").unwrap().1;
        assert!(!body.contains(['|', '*']) && !body.contains("##"), "{body}");
        for part in [
            "<h3>票价</h3>",
            "<th>票种</th>",
            "<li ",
            "<b>价格</b> 80元",
            "\"fault\">90元",
            "[3]没有对应的来源",
            "图片：1",
            "不忠实",
        ] {
            assert!(body.contains(part), "{part} in {body}");
        }
    }
}
