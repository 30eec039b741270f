//! What each byte means in a kind of text.

/// Is passed over between cells.
pub(super) const PADDING: u8 = 1;
/// Ends a cell.
pub(super) const STOP: u8 = 2;
/// Ends a row.
pub(super) const LINE_END: u8 = 4;
/// Starts a comment line.
pub(super) const COMMENT: u8 = 8;

/// Spaces and tabs, and the bytes that old exports leave behind text.
const BLANKS: &[u8] = b" \t\0\x1a";

/// How lines are cut into cells.
#[derive(Clone, Debug)]
pub(in crate::read) struct Dialect {
    pub(super) classes: [u8; 256],
    /// The byte that ends each cell, or `None` where any run of blanks does.
    pub(in crate::read) delimiter: Option<u8>,
    pub(in crate::read) tight: Tight,
}

/// What a line is that starts with a comment mark and no space, such as `#1,2,5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Tight {
    Comment,
    Row,
    /// A comment, unless it has this many cells, when it could be either.
    Doubtful(usize),
}

impl Dialect {
    /// Cells with `delimiter` between them, or else blanks. Lines may start with `comments`.
    pub(in crate::read) fn new(delimiter: Option<u8>, comments: &[u8]) -> Self {
        let mut dialect = Self { classes: [0; 256], delimiter, tight: Tight::Comment };
        dialect.set(comments, COMMENT);
        dialect.set(BLANKS, if delimiter.is_some() { PADDING } else { PADDING | STOP });
        dialect.set(delimiter.as_slice(), STOP);
        dialect.set(b"\r\n", STOP | LINE_END);
        dialect
    }

    /// Cells between blanks, among which `marks` count too.
    pub(in crate::read) fn spaced_by(marks: &[u8], comments: &[u8]) -> Self {
        let mut dialect = Self::new(None, comments);
        dialect.set(marks, PADDING | STOP);
        dialect
    }

    fn set(&mut self, bytes: &[u8], class: u8) {
        bytes.iter().for_each(|&byte| self.classes[usize::from(byte)] = class);
    }
}
