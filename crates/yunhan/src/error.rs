//! The library's one error type.

use std::fmt;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A text, row or file is not in a form that can be used.
    Input,
    /// The input is past a documented limit.
    Limit,
    /// An option has no meaning, or does not go with another.
    Usage,
    /// A model, its lexicons or its encoder could not be had.
    Model,
    /// The operating system refused a read or a write.
    Io,
    /// The caller asked for the work to stop.
    Cancelled,
}

/// An error with a message for people and, where known, the place it happened.
///
/// ```
/// let error = yunhan::Analysis::new("  ").unwrap_err();
/// assert_eq!(error.kind(), yunhan::ErrorKind::Input);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// An error of `kind` that says `message`.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn usage(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn model(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Model, message)
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same error, said to have happened at `place`: a file, a row or a field.
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {}", self.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, error)
    }
}

/// What `name` stands for among `choices`, or an error that lists them.
pub(crate) fn named<T: Copy>(name: &str, choices: &[(&str, T)]) -> Result<T> {
    choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name.trim())).map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        Error::usage(format_args!("“{name}” is not one of: {}", names.join(", ")))
    })
}
