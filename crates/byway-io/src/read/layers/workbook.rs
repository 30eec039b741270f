//! Excel workbooks. A sheet becomes the CSV text that it shows, and so is read by the same rules.

use std::io::{self, Cursor, Read};
use std::{fmt::Display, panic, panic::AssertUnwindSafe};

use byway_model::table::push_quoted;
use byway_model::{Error, Result, Setting, escape::escape};
use calamine::{Data, DataType, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};

use super::{archive::Archive, choose};
use crate::read::{ReadOptions, source::Source, table::Purpose};

/// The most bytes of text that a sheet may come to, and the most cells in an old `.xls` file.
const LARGEST: usize = 1 << 28;
const MOST_OLD_CELLS: usize = 1 << 24;

/// The text of the sheet that is wanted, and its name.
pub(in crate::read) fn read(
    mut source: Source,
    purpose: &Purpose,
    options: &ReadOptions,
) -> Result<(Vec<u8>, String)> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    let read = || {
        let mut book = Book::open(&bytes)?;
        let sheets = book.sheets();
        let names: Vec<_> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
        let mut likely = Vec::new();
        for (index, sheet) in sheets.iter().enumerate() {
            if (sheet.typ, sheet.visible) == (SheetType::WorkSheet, SheetVisible::Visible) {
                book.each_cell(&sheet.name, |_, _| {
                    likely.push(index);
                    Ok(false)
                })?;
            }
        }
        let name = &names[choose(&names, &likely, Setting::Sheet, purpose, options)?];
        let mut text = Csv { mark: options.decimal.unwrap_or('.'), ..Csv::default() };
        book.each_cell(name, |place, value| text.push(place, value).map(|()| true))?;
        Ok((text.padded()?, name.clone()))
    };
    panic::catch_unwind(AssertUnwindSafe(read)).map_err(|_| damaged("its decoder gave up"))?
}

enum Book<'a> {
    New(Box<Xlsx<Cursor<&'a [u8]>>>),
    Old(Box<Xls<Cursor<&'a [u8]>>>),
}

impl<'a> Book<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(b"PK") {
            let mut options = XlsOptions::default();
            options.max_cells = MOST_OLD_CELLS;
            return Ok(Self::Old(
                Xls::new_with_options(Cursor::new(bytes), options).map_err(damaged)?.into(),
            ));
        }
        // The decoder would unpack any amount, and would not notice all damage.
        let mut archive = Archive::new(bytes)?;
        (0..archive.names().len()).try_for_each(|index| archive.unpack(index, &mut io::sink()))?;
        Ok(Self::New(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?.into()))
    }

    fn sheets(&self) -> Vec<calamine::Sheet> {
        match self {
            Self::New(book) => book.sheets_metadata().into(),
            Self::Old(book) => book.sheets_metadata().into(),
        }
    }

    /// Calls `visit` on each cell with a value, by row and column, for as long as it is true.
    fn each_cell(
        &mut self,
        sheet: &str,
        mut visit: impl FnMut([usize; 2], &Data) -> Result<bool>,
    ) -> Result<()> {
        match self {
            Self::New(book) => {
                let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
                while let Some(cell) = cells.next_cell().map_err(damaged)? {
                    let ((row, column), value) =
                        (cell.get_position(), Data::from(cell.get_value().clone()));
                    if !value.is_empty() && !visit([row as usize, column as usize], &value)? {
                        break;
                    }
                }
            }
            Self::Old(book) => {
                let range = book.worksheet_range(sheet).map_err(damaged)?;
                let top = range.start().map_or(0, |(row, _)| row as usize);
                for (row, column, value) in range.used_cells() {
                    if !visit([top + row, column], value)? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Rows that are not yet equally long.
#[derive(Default)]
struct Csv {
    text: Vec<u8>,
    /// Where each row starts in `text`, and the column of its last cell.
    rows: Vec<(usize, usize)>,
    /// The first column that has a value, since those to its left are no part of the table.
    margin: Option<usize>,
    mark: char,
}

impl Csv {
    fn push(&mut self, [row, column]: [usize; 2], value: &Data) -> Result<()> {
        const LAST: [usize; 2] = [1 << 20, 1 << 14];
        let is_next =
            self.rows.last().is_none_or(|last| (self.rows.len() - 1, last.1) < (row, column));
        if !is_next || row >= LAST[0] || column >= LAST[1] {
            return Err(damaged("a cell is out of place"));
        } else if self.text.len() > LARGEST {
            return Err(too_large());
        }
        self.rows.resize(row + 1, (self.text.len(), 0));
        self.text.extend(std::iter::repeat_n(b',', column - self.rows[row].1));
        (self.rows[row].1, self.margin) = (column, Some(self.margin.unwrap_or(column).min(column)));
        let text = match value {
            Data::DateTime(moment) => {
                let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
                let date = if moment.as_f64() < 1.0 {
                    String::new()
                } else {
                    format!("{year}-{month:02}-{day:02} ")
                };
                format!("{date}{hour:02}:{minute:02}:{second:02}")
            }
            Data::Float(number) => {
                number.to_string().replace('.', self.mark.encode_utf8(&mut [0; 4]))
            }
            other => other.to_string(),
        };
        match text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
            true => self.text.extend(text.bytes()),
            false => push_quoted(&escape(&text), &mut self.text),
        }
        Ok(())
    }

    fn padded(self) -> Result<Vec<u8>> {
        let (margin, last) =
            (self.margin.unwrap_or(0), self.rows.iter().map(|row| row.1).max().unwrap_or(0));
        let (mut padded, ends) =
            (Vec::new(), self.rows.iter().skip(1).map(|row| row.0).chain([self.text.len()]));
        for (&(start, column), end) in self.rows.iter().zip(ends) {
            if start < end {
                padded.extend(&self.text[start + margin..end]);
                padded.extend(std::iter::repeat_n(b',', last - column));
            }
            padded.push(b'\n');
            if padded.len() > LARGEST {
                return Err(too_large());
            }
        }
        Ok(padded)
    }
}

fn too_large() -> Error {
    Error::new(format!("the sheet comes to over {} MiB of text, which is the limit", LARGEST >> 20))
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!("the workbook is locked, cut short or damaged ({cause})"))
}
