//! The `.dbf` table of a shapefile: a list of fields, and then records of one length.

use std::ops::Range;

use byway_model::{Error, Result, error, plain_integer};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::read::field::{Field, Form};
use crate::read::{ReadOptions, records::Records, source::encoding};

const ENTRY_LEN: usize = 32;

pub(super) struct Dbase<'a> {
    /// The name, the type and the place in a record of each field.
    fields: Vec<(String, u8, Range<usize>)>,
    records: Vec<&'a [u8]>,
    encoding: &'static Encoding,
}

impl<'a> Dbase<'a> {
    /// `code_page` is what the `.cpg` file says.
    pub(super) fn new(
        bytes: &'a [u8],
        code_page: Option<String>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let damaged = || Error::new("the shapefile's .dbf file is cut short or damaged");
        let head: &[u8; ENTRY_LEN] = bytes.first_chunk().ok_or_else(damaged)?;
        let number =
            |at: Range<usize>| head[at].iter().rfold(0, |sum, &byte| sum << 8 | usize::from(byte));
        let (count, start, width) = (number(4..8), number(8..10), number(10..12));
        // A code page may be spelled `UTF-8`, `1252` or `ANSI 1252`.
        let declared = code_page.and_then(|name| {
            let numbered = format!("cp{}", name.trim_start_matches("ANSI "));
            encoding(&name).or_else(|_| encoding(&numbered)).ok()
        });
        let usual = if [0x03, 0x57, 0x58, 0x59].contains(&head[29]) { WINDOWS_1252 } else { UTF_8 };
        let named = options.encoding.as_deref().map(encoding).transpose()?;
        let mut table = Self {
            fields: Vec::new(),
            records: Vec::new(),
            encoding: named.or(declared).unwrap_or(usual),
        };

        // Each record starts with a mark of whether it has been deleted.
        let (entries, mut end) = (bytes.get(ENTRY_LEN..start).ok_or_else(damaged)?, 1);
        let (entries, _) = entries.as_chunks::<ENTRY_LEN>();
        for entry in entries.iter().take_while(|entry| entry[0] != b'\r') {
            let name = entry[..11].split(|&byte| byte == 0).next().unwrap_or_default();
            let name = table.encoding.decode_without_bom_handling(name).0.trim().into();
            table.fields.push((name, entry[11], end..end + usize::from(entry[16])));
            end += usize::from(entry[16]);
        }
        let body = bytes[start..].get(..count.saturating_mul(width)).filter(|_| end <= width);
        table.records = body.ok_or_else(damaged)?.chunks(width).collect();
        Ok(table)
    }

    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    /// Gives the row being read the values of one record, and is false if that has been deleted.
    pub(super) fn add_row(&self, row: usize, records: &mut Records) -> Result<bool> {
        let record = self.records[row];
        for (name, kind, place) in self.fields.iter().filter(|_| record[0] != b'*') {
            let bytes = record[place.clone()].trim_ascii();
            let text = self.encoding.decode_without_bom_handling_and_without_replacement(bytes);
            let text = text.ok_or_else(|| {
                let (row, encoding) = (row + 1, self.encoding.name());
                error!(
                    "feature {}: the text is not in {}: name its encoding with {}",
                    row, encoding, Encoding
                )
            })?;
            let field = match (kind, text.trim_matches(['\0', ' '])) {
                // Stars stand for no number, and zeros for no date.
                (b'N' | b'F', text) if text.bytes().all(|byte| byte == b'*') => Field::default(),
                (b'D', "00000000") => Field::default(),
                (b'N' | b'F', text) => {
                    let is_padded = text.contains('.') && !text.contains(['e', 'E']);
                    let text = if is_padded {
                        text.trim_end_matches('0').trim_end_matches('.')
                    } else {
                        text
                    };
                    Field {
                        bytes: text.as_bytes(),
                        form: plain_integer(text).map_or(Form::Numeral, Form::Integer),
                    }
                }
                (b'L', "T" | "t" | "Y" | "y") => Form::Flag(true).into(),
                (b'L', "F" | "f" | "N" | "n") => Form::Flag(false).into(),
                (b'L', _) => Field::default(),
                (_, text) => text.into(),
            };
            records.set_field(name, field);
        }
        Ok(record[0] != b'*')
    }
}
