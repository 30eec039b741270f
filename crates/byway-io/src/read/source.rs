//! Opens files, and undoes their compression and encoding.

use std::io::{BufReader, Cursor, Read};
use std::{fs::File, io, path::Path};

use byway_model::{Result, error};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{ReadOptions, xml};

/// Enough of a file to tell its format, even below a long licence.
const HEAD_LEN: usize = 1 << 16;

type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// A stream of bytes whose start can be looked at before it is read.
pub(super) struct Source<'a> {
    head: Cursor<Vec<u8>>,
    rest: Bytes<'a>,
}

impl<'a> Source<'a> {
    /// The contents of a file, or of standard input for `-`, decompressed.
    pub(super) fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") { Self::new(io::stdin()) } else { Self::new(File::open(path)?) }
    }

    /// `bytes`, decompressed.
    pub(super) fn new(bytes: impl Read + Send + 'a) -> Result<Self> {
        let raw = Self::peek(bytes)?;
        match raw.head() {
            [0x1f, 0x8b, ..] => {
                Self::peek(Unpacked("gzip", flate2::read::MultiGzDecoder::new(raw)))
            }
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, 0x41 | 0x72, ..] => {
                Self::peek(Unpacked("bzip2", bzip2::read::MultiBzDecoder::new(raw)))
            }
            [0xfd, b'7', b'z', b'X', b'Z', ..] => {
                Self::peek(Unpacked("xz", liblzma::read::XzDecoder::new_multi_decoder(raw)))
            }
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Self::peek(Unpacked("zstd", zstd::Decoder::new(raw)?))
            }
            _ => Ok(raw),
        }
    }

    /// The text as UTF-8, which is not checked: by its byte-order mark, else `--encoding`, else
    /// its XML declaration.
    pub(super) fn decoded(self, options: &ReadOptions) -> Result<Self> {
        let encoding = options.encoding.as_deref().map(encoding).transpose()?;
        let encoding = encoding.or_else(|| xml::declared_encoding(self.head()));
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding).bom_override(true).strip_bom(true).utf8_passthru(true);
        Self::peek(decoder.build(self))
    }

    /// For a reader that takes a few bytes at a time.
    pub(super) fn buffered(self) -> BufReader<Self> {
        BufReader::with_capacity(HEAD_LEN, self)
    }

    /// The first 64 KiB.
    pub(super) fn head(&self) -> &[u8] {
        self.head.get_ref()
    }

    /// Whether nothing follows the head.
    pub(super) fn is_all_head(&self) -> bool {
        self.head().len() < HEAD_LEN
    }

    fn peek(mut rest: impl Read + Send + 'a) -> Result<Self> {
        let mut head = Vec::new();
        rest.by_ref().take(HEAD_LEN as u64).read_to_end(&mut head)?;
        // A terminal would wait for more input if it were asked again.
        let rest: Bytes =
            if head.len() < HEAD_LEN { Box::new(io::empty()) } else { Box::new(rest) };
        Ok(Self { head: Cursor::new(head), rest })
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.head.read(buffer)? {
            0 => self.rest.read(buffer),
            len => Ok(len),
        }
    }
}

/// A decompressor whose errors name the compression.
struct Unpacked<R>(&'static str, R);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::new(
                io::ErrorKind::InvalidData,
                format!("the {} data is cut short or damaged ({error})", self.0),
            ),
        })
    }
}

/// The encoding with this name on the web, in Python or on Windows.
pub(super) fn encoding(name: &str) -> Result<&'static Encoding> {
    let lowercase = name.to_lowercase().replace('_', "-");
    let label = match lowercase.as_str() {
        "cp949" | "uhc" => "euc-kr",
        "cp932" => "shift-jis",
        "cp936" => "gbk",
        "cp950" => "big5",
        "cp874" => "windows-874",
        "latin-1" => "latin1",
        "mac-roman" | "macroman" => "macintosh",
        "utf-8-sig" => "utf-8",
        "utf16" | "utf-16-le" => "utf-16le",
        "utf-16-be" => "utf-16be",
        label => label,
    };
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        error!(
            "{} `{}` is unknown; examples are utf-8, cp1252, cp949, shift_jis and gbk",
            Encoding, name
        )
    })
}
