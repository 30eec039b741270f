//! Hands a network file to the reader of its format, and applies the options that all share.

use std::{io::Read, path::Path};

use super::{
    InputFormat, ReadOptions, dimacs, geojson,
    graphs::{gml, graphml},
    matrix_market, moving_ai,
    nodes::read_nodes,
    open::{name_of, recognise},
    osm,
    source::Source,
    table, tntp,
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
    if options.profile.is_some() && !matches!(format, Some(InputFormat::Osm | InputFormat::Pbf)) {
        return Err(Error::new("--profile is only for OpenStreetMap XML and PBF: leave it out"));
    }
    let mut input = match format {
        Some(InputFormat::MovingAi) => Input::Grid(moving_ai::read_grid(source, options)?),
        _ => {
            let mut network = read_links(source, format, options)?;
            apply(options, &mut network)?;
            Input::Links(Box::new(network))
        }
    };
    let provenance = provenance(&mut input);
    provenance.title =
        Path::new(name).file_name().map_or(name.into(), |name| name.display().to_string());
    provenance.format = format.unwrap_or(InputFormat::Table).to_string();
    Ok(input)
}

fn read_links(
    source: Source,
    format: Option<InputFormat>,
    options: &ReadOptions,
) -> Result<Inventory> {
    match format {
        Some(InputFormat::Dimacs) => dimacs::read_links(source, options),
        Some(InputFormat::Tntp) => tntp::read_links(source, options),
        Some(InputFormat::MatrixMarket) => matrix_market::read_links(source, options),
        Some(InputFormat::GraphMl) => graphml::read(source.buffered(), options),
        Some(InputFormat::Gml) => gml::read(source.buffered(), options),
        Some(InputFormat::GeoJson) => geojson::read(source.buffered(), options),
        Some(InputFormat::Osm) => osm::read_xml(source.buffered(), options),
        Some(InputFormat::Pbf) => osm::read_pbf(source, options),
        _ => table::read_links(source, format, options),
    }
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
    options.nodes.as_ref().map_or(Ok(()), |path| read_nodes(path, &mut network.atlas, options))
}

fn provenance(input: &mut Input) -> &mut Provenance {
    match input {
        Input::Links(network) => &mut network.atlas.provenance,
        Input::Grid(grid) => &mut grid.provenance,
    }
}
