//! The adapters that yunhan merges into its encoder, as safetensors. They have a crate of their own so that each
//! crate stays under the registry's 10 MB.
#![deny(missing_docs)]

/// For judging pairs. `training/adapter` makes it.
pub static PAIRS: &[u8] = include_bytes!("../adapter.safetensors");

/// For reading claims against whole sources, on top of [`PAIRS`]. `training/reader` makes it.
pub static READER: &[u8] = include_bytes!("../reader.safetensors");
