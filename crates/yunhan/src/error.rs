//! The library's one error type.

use std::{fmt, sync::Arc};

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

type Cause = dyn std::error::Error + Send + Sync;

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

/// What the caller can do about an [`Error`]. Each interface says it in its own terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Say which columns of a file hold which fields.
    NameColumns,
    /// Say which sheet of a workbook is meant.
    ChooseSheet,
    /// Say what a file's numeric labels mean.
    OrderLabels,
    /// Give the folder of lexicons that the model was trained with.
    GiveLexicons,
    /// Give the order of the encoder's labels.
    OrderEncoderLabels,
    /// Use a mirror of the hub, a folder that holds the encoder, or a model that needs none.
    ProvideEncoder,
    /// Fetch the encoder again, which replaces a damaged copy.
    FetchEncoder,
}

/// An error with a message for people and, where known, the place it happened.
///
/// The message is complete by itself. Where another error caused it, that is its
/// [`source`](std::error::Error::source).
///
/// ```
/// let error = yunhan::Analysis::new("  ").unwrap_err();
/// assert_eq!(error.kind(), yunhan::ErrorKind::Input);
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    remedy: Option<Remedy>,
    cause: Option<Arc<Cause>>,
}

impl Error {
    /// An error of `kind` that says `message`.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
            remedy: None,
            cause: None,
        }
    }

    /// An error of `kind` that says what `cause` says.
    pub(crate) fn caused_by(kind: ErrorKind, cause: impl Into<Box<Cause>>) -> Self {
        let cause: Arc<Cause> = cause.into().into();
        Self {
            cause: Some(Arc::clone(&cause)),
            ..Self::new(kind, cause)
        }
    }

    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// An input that another library refused.
    pub(crate) fn unreadable(cause: impl Into<Box<Cause>>) -> Self {
        Self::caused_by(ErrorKind::Input, cause)
    }

    pub(crate) fn usage(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn model(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Model, message)
    }

    /// The same error, with `more` said after it.
    pub(crate) fn and(self, more: impl fmt::Display) -> Self {
        Self {
            message: format!("{}; {more}", self.message),
            ..self
        }
    }

    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        Self {
            remedy: Some(remedy),
            ..self
        }
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What the caller can do about it, where a setting would mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy
    }

    /// The same error, said to have happened at `place`: a file, a row or a field.
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self {
            message: format!("{place}: {}", self.message),
            ..self
        }
    }
}

/// Causes cannot be compared, but the message repeats what they say.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.message == other.message
    }
}

impl Eq for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.cause.as_deref()?)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::caused_by(ErrorKind::Io, error)
    }
}

/// What `name` stands for among `choices`, or an error that lists them.
pub(crate) fn named<T: Copy>(name: &str, choices: &[(&str, T)]) -> Result<T> {
    let chosen = choices
        .iter()
        .find(|(choice, _)| choice.eq_ignore_ascii_case(name.trim()));
    chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(choice, _)| choice).collect();
        Error::usage(format_args!("“{name}” is not one of: {}", names.join(", ")))
    })
}

/// The variant called `name`, or an error that lists them all.
pub(crate) fn variant_named<T>(name: &str) -> Result<T>
where
    T: Copy + strum::VariantArray + Into<&'static str>,
{
    let choices: Vec<(&str, T)> = T::VARIANTS.iter().map(|&one| (one.into(), one)).collect();
    named(name, &choices)
}

#[cfg(test)]
mod tests {
    use std::error::Error as _;
    use std::io;

    use super::*;

    #[test]
    fn a_place_keeps_the_kind_the_remedy_and_the_cause() {
        let cause = io::Error::new(io::ErrorKind::NotFound, "gone");
        let error = Error::from(cause)
            .with_remedy(Remedy::FetchEncoder)
            .at("a.txt");
        assert_eq!(error.to_string(), "a.txt: gone");
        assert_eq!(
            (error.kind(), error.remedy()),
            (ErrorKind::Io, Some(Remedy::FetchEncoder))
        );
        let cause = error.source().unwrap().downcast_ref::<io::Error>().unwrap();
        assert_eq!(cause.kind(), io::ErrorKind::NotFound);
    }

    #[test]
    fn a_wrong_name_lists_the_right_ones() {
        let choices = [("en", 1), ("zh", 2)];
        assert_eq!(named(" ZH", &choices), Ok(2));
        assert_eq!(
            named("fr", &choices).unwrap_err().to_string(),
            "“fr” is not one of: en, zh"
        );
    }
}
