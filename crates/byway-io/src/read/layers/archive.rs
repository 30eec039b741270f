//! Zip archives, which are unpacked only so far as their size makes likely.

use std::io::{self, Cursor, Read, Write};

use byway_model::{Error, Result};
use zip::ZipArchive;

/// No real table packs this well, unless it is small.
const BEST_RATIO: u64 = 250;
const SMALL: u64 = 16 << 20;
const LARGEST: u64 = 1 << 30;

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The bytes that may yet be unpacked.
    room: u64,
}

impl<'a> Archive<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        Ok(Self { zip, room: (BEST_RATIO * bytes.len() as u64).clamp(SMALL, LARGEST) })
    }

    pub(super) fn names(&self) -> Vec<String> {
        let name = |index| self.zip.name_for_index(index).and_then(|name| name.ok());
        (0..self.zip.len()).map(|index| name(index).unwrap_or_default().into()).collect()
    }

    /// The first bytes of one file.
    pub(super) fn head<const N: usize>(&mut self, index: usize) -> Option<[u8; N]> {
        let mut head = [0; N];
        self.zip.by_index(index).ok()?.read_exact(&mut head).ok().map(|()| head)
    }

    /// Unpacks one file into `out`.
    pub(super) fn unpack(&mut self, index: usize, out: &mut impl Write) -> Result<()> {
        let too_large = || {
            Error::new(format!(
                "the archive unpacks to over {BEST_RATIO} times its size or 1 GiB, which is the limit"
            ))
        };
        let file = self.zip.by_index(index).map_err(damaged)?;
        if file.size() > self.room {
            return Err(too_large());
        }
        let len = io::copy(&mut file.take(self.room + 1), out).map_err(damaged)?;
        self.room = self.room.checked_sub(len).ok_or_else(too_large)?;
        Ok(())
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the zip archive is cut short or damaged ({cause})"))
}
