//! Hands a network file to the reader of its format.

use std::{io::Read, path::Path};

use byway_model::{NetworkData, Result, error};

use super::graphs::{gml, graphml};
use super::open::{Input, name_of};
use super::{
    InputFormat, ReadOptions, dimacs, gmns, matrix_market, moving_ai, osm, overrides, table, tntp,
};
use super::{edges::Parsed, source::Source};

/// Reads the network in a file, or on standard input if `path` is `-`.
pub fn read_network(path: &Path, options: &ReadOptions) -> Result<NetworkData> {
    let name = name_of(path);
    let network = Input::open(path, options).and_then(|input| read(input, &name, options));
    network.map_err(|error| error.in_file(name))
}

/// Reads a network from `bytes`. `name` appears in messages, and its suffix may tell the format.
pub fn read_network_from(
    bytes: impl Read + Send,
    name: &str,
    options: &ReadOptions,
) -> Result<NetworkData> {
    let input = Source::new(bytes).and_then(|source| Input::new(source, name, options));
    input.and_then(|input| read(input, name, options)).map_err(|error| error.in_file(name))
}

fn read(input: Input, name: &str, options: &ReadOptions) -> Result<NetworkData> {
    options.check()?;
    let (format, path, mut completed) = (input.format, input.path, options.clone());
    let mut parsed = read_links(input, &mut completed)?;
    parsed.network.metadata.files.splice(..0, path.map(Into::into));
    let is_osm = matches!(format, Some(InputFormat::Osm | InputFormat::Pbf));
    if options.profile.is_some() && !is_osm && !gmns::names_uses(&parsed.network) {
        return Err(error!(
            "{} is only for OpenStreetMap, and for tables with `allowed_uses`: leave it out",
            Profile
        ));
    }
    let mut network = overrides::apply(parsed, &completed)?;
    let metadata = &mut network.metadata;
    metadata.title =
        Path::new(name).file_name().map_or(name.into(), |name| name.display().to_string());
    if metadata.format.is_empty() {
        metadata.format = format.unwrap_or(InputFormat::Table).to_string();
    }
    metadata.options.extend(options.described());
    Ok(network)
}

fn read_links(input: Input, options: &mut ReadOptions) -> Result<Parsed> {
    let Input { source, format, path } = input;
    if options.speed.is_some() && matches!(format, Some(InputFormat::Osm | InputFormat::Pbf)) {
        options.weight.get_or_insert("length".into());
    }
    Ok(match format {
        Some(InputFormat::Dimacs) => dimacs::read_links(source, options)?.into(),
        Some(InputFormat::MovingAi) => moving_ai::read_grid(source, options)?.into(),
        Some(InputFormat::Tntp) => tntp::read_links(source, options)?,
        Some(InputFormat::MatrixMarket) => matrix_market::read_links(source, options)?.into(),
        Some(InputFormat::GraphMl) => graphml::read(source.buffered(), options)?,
        Some(InputFormat::Gml) => gml::read(source.buffered(), options)?,
        Some(InputFormat::Osm) => osm::read_xml(source.buffered(), options)?.into(),
        Some(InputFormat::Pbf) => osm::read_pbf(source, options)?.into(),
        _ => table::read_links(Input { source, format, path }, options)?,
    })
}
