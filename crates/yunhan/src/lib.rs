mod error;
pub mod event;
pub mod text;
pub mod value;
pub use error::{Error, ErrorKind, Result};
