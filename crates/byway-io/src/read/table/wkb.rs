//! Points and lines in well-known binary, as GeoParquet stores them.

/// The same geometry as WKT, without heights or measures, if `bytes` are a point or lines.
pub(super) fn to_wkt(mut bytes: &[u8]) -> Option<String> {
    let shape = Shape::take(&mut bytes)?;
    let wkt = match shape.kind {
        1 => format!("POINT {}", shape.points(1, &mut bytes)?),
        2 => format!("LINESTRING {}", shape.line(&mut bytes)?),
        5 => {
            let parts =
                (0..shape.count(&mut bytes)?).map(|_| Shape::take(&mut bytes)?.line(&mut bytes));
            format!("MULTILINESTRING {}", bracketed(parts)?)
        }
        _ => return None,
    };
    bytes.is_empty().then_some(wkt)
}

/// The header of one geometry.
struct Shape {
    little_endian: bool,
    kind: u32,
    dimensions: usize,
}

impl Shape {
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let order = *bytes.split_off_first().filter(|&&order| order <= 1)?;
        let shape = Self { little_endian: order == 1, kind: 0, dimensions: 2 };
        let code = shape.count(bytes)?;
        // Further dimensions show in the thousands, or in PostGIS's dialect in the top bits.
        let (flags, code) = (code >> 30, code & ((1 << 30) - 1));
        let further = flags.count_ones() + (code / 1000).count_ones();
        (code < 4000).then_some(Self {
            kind: code % 1000,
            dimensions: 2 + further as usize,
            ..shape
        })
    }

    fn count(&self, bytes: &mut &[u8]) -> Option<u32> {
        self.word(bytes).map(u32::from_le_bytes)
    }

    fn line(&self, bytes: &mut &[u8]) -> Option<String> {
        self.points(self.count(bytes)?, bytes)
    }

    fn points(&self, count: u32, bytes: &mut &[u8]) -> Option<String> {
        bracketed((0..count).map(|_| {
            let [x, y] = [self.word(bytes)?, self.word(bytes)?].map(f64::from_le_bytes);
            bytes.split_off(..8 * (self.dimensions - 2))?;
            Some(format!("{x} {y}"))
        }))
    }

    /// The next bytes, with the least significant first.
    fn word<const N: usize>(&self, bytes: &mut &[u8]) -> Option<[u8; N]> {
        let mut word: [u8; N] = bytes.split_off(..N)?.try_into().ok()?;
        if !self.little_endian {
            word.reverse();
        }
        Some(word)
    }
}

fn bracketed(items: impl Iterator<Item = Option<String>>) -> Option<String> {
    let items: Vec<String> = items.collect::<Option<_>>()?;
    Some(if items.is_empty() { "EMPTY".into() } else { format!("({})", items.join(", ")) })
}
