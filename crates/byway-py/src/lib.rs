//! `byway._native`: the library, for the Python package to wrap.
//!
//! Nodes and links are indices here. The package turns them into its users' own ids.

mod building;
mod cluster;
mod command;
mod errors;
mod frame;
mod ids;
mod line;
mod network;
mod numbers;
mod places;
mod price;
mod queries;
mod rule;
mod scan;
mod states;
mod table;
mod threads;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        building::{NodeOrder, from_edges, read},
        cluster::Job,
        command::run_command,
        frame::{from_frame, id_columns},
        ids::Ids,
        line::NumberLine,
        network::Network,
        places::{Places, Zones},
        scan::{Demand, Scenarios},
        states::StateSpace,
        table::Table,
        threads::{forget_threads, set_threads},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const REVERSE: &str = byway_io::read::Frame::REVERSE;
    #[pymodule_export]
    const SAMPLE_ROWS: usize = byway_io::read::Frame::SAMPLE_ROWS;
    #[pymodule_export]
    const MAX_STATES: usize = byway::states::DEFAULT_MAX_STATES;
}
