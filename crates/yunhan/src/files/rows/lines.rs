//! A file's lines as text, whatever its encoding and line ends.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, ErrorKind, Result};
use crate::limit;
use crate::text;

pub(super) struct Line {
    pub text: String,
    /// Why it cannot be used; the lines around it still can.
    pub fault: Option<Error>,
}

pub(super) struct Lines {
    input: Box<dyn BufRead + Send>,
    /// Lines that were looked at and put back.
    ahead: VecDeque<Line>,
    after_carriage_return: bool,
    is_transcoded: bool,
}

impl Lines {
    pub fn new(mut input: impl BufRead + Send + 'static) -> Result<Self> {
        let encoding =
            Some(text::encoding(input.fill_buf()?)).filter(|&encoding| encoding != UTF_8);
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(input);
        Ok(Self {
            input: Box::new(BufReader::with_capacity(1 << 16, decoder)),
            ahead: VecDeque::new(),
            after_carriage_return: false,
            is_transcoded: encoding.is_some(),
        })
    }

    pub fn put_back(&mut self, lines: Vec<Line>) {
        lines
            .into_iter()
            .rev()
            .for_each(|line| self.ahead.push_front(line));
    }

    /// Passes over blank lines, and looks at the next.
    pub fn first_with_text(&mut self) -> Result<Option<String>> {
        let line = self
            .find(|line| !line.as_ref().is_ok_and(Line::is_blank))
            .transpose()?;
        let text = line.as_ref().map(|line| line.text.clone());
        self.put_back(line.into_iter().collect());
        Ok(text)
    }

    /// All that is left, for formats that are not made of lines.
    pub fn rest(self) -> Result<String> {
        let mut text = String::new();
        for line in self {
            let line = line?;
            line.fault.clone().map_or(Ok(()), Err)?;
            text.extend([if line.is_blank() { "" } else { &line.text }, "\n"]);
        }
        Ok(text)
    }

    fn read(&mut self) -> Result<Option<Line>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            let Some(&first) = buffer.first() else {
                return Ok((!bytes.is_empty()).then(|| self.line(bytes)));
            };
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            // Past the limit a line is only skipped, so that memory stays flat.
            bytes.extend_from_slice(
                &buffer[..if bytes.len() > limit::REQUEST {
                    0
                } else {
                    length
                }],
            );
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(self.line(bytes)));
            }
        }
    }

    fn line(&self, bytes: Vec<u8>) -> Line {
        let undecodable = || Error::input("this row has bytes that are not in the file's encoding");
        if bytes.len() > limit::REQUEST {
            let fault = Error::new(
                ErrorKind::Limit,
                format_args!(
                    "a line may have at most {} MB; write one row a line",
                    limit::REQUEST >> 20
                ),
            );
            return Line {
                text: String::from_utf8_lossy(&bytes[..64]).into_owned(),
                fault: Some(fault),
            };
        }
        match String::from_utf8(bytes) {
            Ok(text) => Line {
                fault: (self.is_transcoded && text.contains('\u{fffd}')).then(undecodable),
                text,
            },
            Err(error) => Line {
                text: String::from_utf8_lossy(error.as_bytes()).into_owned(),
                fault: Some(undecodable()),
            },
        }
    }
}

impl Line {
    /// A Markdown fence, which comes along when a table is copied from a chat, counts as blank.
    pub fn is_blank(&self) -> bool {
        let is_fence = self
            .text
            .strip_prefix("```")
            .is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic()));
        is_fence
            || self.fault.is_none()
                && self
                    .text
                    .trim_matches(|c: char| c.is_whitespace() || c == '\u{1a}' || c == '\u{feff}')
                    .is_empty()
    }
}

impl Iterator for Lines {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        self.ahead
            .pop_front()
            .map(Ok)
            .or_else(|| self.read().transpose())
    }
}
