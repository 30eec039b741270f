//! Opens a file and tells what kind it is.

use std::{io::Cursor, path::Path};

use byway_model::{Error, Result, error};

use super::{InputFormat, ReadOptions, layers::workbook, source::Source, table::Purpose};

/// A file whose format is known.
pub(super) struct Input<'a> {
    /// Its contents, which are decoded if they are text.
    pub(super) source: Source<'a>,
    /// `None` stands for a text table of some kind.
    pub(super) format: Option<InputFormat>,
    /// Where it is, so that the files that go with it can be found.
    pub(super) path: Option<&'a Path>,
}

impl<'a> Input<'a> {
    /// Opens a file, or standard input for `-`.
    pub(super) fn open(path: &'a Path, options: &ReadOptions) -> Result<Self> {
        let input = Self::new(Source::open(path)?, &name_of(path), options)?;
        Ok(Self { path: Some(path).filter(|&path| path != Path::new("-")), ..input })
    }

    /// The suffix of `name` may tell the format.
    pub(super) fn new(source: Source<'a>, name: &str, options: &ReadOptions) -> Result<Self> {
        // These formats say how to read a table, which may be in any kind of file.
        let is_layout = |format| {
            matches!(format, InputFormat::Table | InputFormat::Counted | InputFormat::Matrix)
        };
        let format = match options.format {
            Some(format) if !is_layout(format) => Some(format),
            stated => InputFormat::of_bytes(source.head())?.or(stated),
        };
        if format.is_some_and(InputFormat::is_binary) {
            return Ok(Self { source, format, path: None });
        }
        let source = source.decoded(options)?;
        let head = source.head();
        let zeros = head.iter().take(200).filter(|&&byte| byte == 0).count();
        if head.trim_ascii().is_empty() && source.is_all_head() {
            return Err(Error::new("the file is empty"));
        } else if zeros > head.len().min(200) / 5 {
            return Err(error!(
                "this is not text; if it is UTF-16, pass {} or utf-16be",
                Encoding.of("utf-16le")
            ));
        }
        let format = if format.is_some() { format } else { InputFormat::of_text(head, name)? };
        Ok(Self { source, format, path: None })
    }
}

impl Input<'_> {
    /// The input, in which the text of one sheet stands for a workbook, and that sheet's name.
    pub(super) fn or_sheet(
        self,
        purpose: &Purpose,
        options: &ReadOptions,
    ) -> Result<(Self, Option<String>)> {
        if self.format != Some(InputFormat::Workbook) {
            return Ok((self, None));
        }
        let (text, name) = workbook::read(self.source, purpose, options)?;
        Ok((
            Self { source: Source::new(Cursor::new(text))?, format: None, path: self.path },
            Some(name),
        ))
    }
}

/// Calls `read` on a file that goes with a network, and with the options that apply to it too.
pub(super) fn open_beside<'a, T>(
    path: &'a Path,
    options: &ReadOptions,
    read: impl FnOnce(Input<'a>, &ReadOptions) -> Result<T>,
) -> Result<T> {
    let ReadOptions { encoding, decimal, comment, sheet, layer, .. } = options.clone();
    let (file, part) = file_and_part(path);
    let options =
        ReadOptions { encoding, decimal, comment, sheet, layer, part, ..Default::default() };
    let read = Input::open(file, &options).and_then(|input| read(input, &options));
    read.map_err(|error| error.in_file(name_of(path)))
}

/// The file at `path`, and the layer or sheet in it if the path is like `town.gpkg:flood`.
pub(crate) fn file_and_part(path: &Path) -> (&Path, Option<String>) {
    match path.to_str().and_then(|text| text.rsplit_once(':')) {
        Some((file, part)) if !path.exists() && Path::new(file).is_file() => {
            (Path::new(file), Some(part.into()))
        }
        _ => (path, None),
    }
}

/// The name by which messages call the file at `path`.
pub(super) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}
