//! Shows an answer to a person: as a page with a map, or in a terminal.
//!
//! It knows no query. The table's own description says what to lead with and what each column is.

pub mod html;
mod naming;
mod spelling;
pub mod terminal;
