//! Hands a network file to the reader of its format, and applies the options that all share.

use std::{io::Read, path::Path};

use super::{
    InputFormat, ReadOptions, geojson,
    graphs::{gml, graphml},
    osm,
    source::{Source, name_of},
};
use crate::{
    Error, Result,
    model::{Amounts, Input, Inventory, Provenance},
};

/// Reads the network in a file, or on standard input if `path` is `-`.
pub fn read_network(path: &Path, options: &ReadOptions) -> Result<Input> {
    let name = name_of(path);
    let input = Source::open(path).and_then(|source| read(source, &name, options));
    let mut input = input.map_err(|error| error.in_file(&name))?;
    if path != Path::new("-") {
        provenance(&mut input).files.insert(0, path.into());
    }
    Ok(input)
}

/// Reads a network from `bytes`. `name` appears in messages, and its suffix may tell the format.
pub fn read_network_from(
    bytes: impl Read + Send,
    name: &str,
    options: &ReadOptions,
) -> Result<Input> {
    let input = Source::new(bytes).and_then(|source| read(source, name, options));
    input.map_err(|error| error.in_file(name))
}

fn read(source: Source, name: &str, options: &ReadOptions) -> Result<Input> {
    if options.hops && options.weight.is_some() {
        return Err(Error::new("--weight and --hops cannot both give the cost"));
    }
    let (source, format) = recognise(source, name, options)?;
    let network: Result<Inventory> = match format {
        Some(InputFormat::GraphMl) => graphml::read(source.buffered(), options),
        Some(InputFormat::Gml) => gml::read(source.buffered(), options),
        Some(InputFormat::GeoJson) => geojson::read(source.buffered(), options),
        Some(InputFormat::Osm) => osm::read_xml(source.buffered(), options),
        Some(InputFormat::Pbf) => osm::read_pbf(source, options),
        Some(InputFormat::Table) | None => Err(Error::new("cannot read tables")),
        _ => Err(Error::new(format!("cannot read {} bytes", source.head().len()))),
    };
    let mut network = network?;
    apply(options, &mut network)?;
    let mut input = Input::Links(Box::new(network));
    let provenance = provenance(&mut input);
    provenance.title =
        Path::new(name).file_name().map_or(name.into(), |name| name.display().to_string());
    provenance.format = format.unwrap_or(InputFormat::Table).to_string();
    Ok(input)
}

/// The format, which is `None` for a table of some kind, and the source decoded if it is text.
pub(super) fn recognise<'a>(
    source: Source<'a>,
    name: &str,
    options: &ReadOptions,
) -> Result<(Source<'a>, Option<InputFormat>)> {
    let format = options.format.or(InputFormat::of_bytes(source.head())?);
    if let Some(InputFormat::Parquet | InputFormat::Pbf) = format {
        return Ok((source, format));
    }
    let source = source.decoded(options)?;
    let head = source.head();
    if head.trim_ascii().is_empty() && source.is_all_head() {
        return Err(Error::new("the file is empty"));
    } else if head.iter().take(200).filter(|&&byte| byte == 0).count() > head.len().min(200) / 5 {
        return Err(Error::new(
            "this is not text; if it is UTF-16, pass --encoding utf-16le or utf-16be",
        ));
    }
    let format = if format.is_some() { format } else { InputFormat::of_text(head, name)? };
    Ok((source, format))
}

/// Applies the options that mean the same in every format.
fn apply(options: &ReadOptions, network: &mut Inventory) -> Result<()> {
    let links = &mut network.links;
    if let Some(limit) = options.max_nodes.filter(|&limit| links.node_count as u64 > limit) {
        return Err(Error::new(format!(
            "there are {} nodes, and --max-nodes allows {limit}",
            links.node_count
        )));
    }
    if let Some(directed) = options.directed {
        links.two_way.set_range(.., !directed);
    }
    if options.hops {
        network.costs = Amounts::new(vec![1_u32; links.len()], 0);
        network.atlas.provenance.weight = "hops".into();
    }
    Ok(())
}

fn provenance(input: &mut Input) -> &mut Provenance {
    match input {
        Input::Links(network) => &mut network.atlas.provenance,
        Input::Grid(grid) => &mut grid.provenance,
    }
}
