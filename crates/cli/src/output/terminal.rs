//! Text for people at a terminal.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use yunhan::{Finding, Reading};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const OPEN: Style = AnsiColor::Yellow.on_default().bold();
pub const QUIET: Style = Style::new().dimmed();

/// Users' text without the control characters that would move the cursor or recolour the screen.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub is_coloured: bool,
}

impl Pen {
    pub fn paint(self, style: Style, text: impl Display) -> String {
        let text = printable(&text.to_string());
        if self.is_coloured {
            format!("{style}{text}{style:#}")
        } else {
            text
        }
    }

    /// An indented line for each finding.
    pub fn findings(self, findings: &[Finding]) -> String {
        let line = |finding: &Finding| {
            format!(
                "  {} {}\n",
                self.paint(QUIET, format_args!("{}:", finding.rule.name())),
                printable(&finding.message)
            )
        };
        findings.iter().map(line).collect()
    }

    /// A line for each event in bracket notation, then one for each value.
    pub fn reading(self, reading: &Reading, indent: &str) -> String {
        let events = reading
            .events
            .iter()
            .map(|event| printable(&event.brackets));
        let values = reading.values.iter().map(|value| {
            self.paint(
                QUIET,
                format_args!("{} {} = {}", value.kind, value.span.text, value.normal),
            )
        });
        events
            .chain(values)
            .map(|line| format!("{indent}{line}\n"))
            .collect()
    }
}
