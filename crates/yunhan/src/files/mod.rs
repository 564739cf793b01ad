//! Readers of rows and documents, and reports.

pub mod read;
pub mod report;
pub mod rows;
mod workbook;
mod zipped;
