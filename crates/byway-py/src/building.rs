//! Making a network from a file, from arrays or from rules.

use std::path::PathBuf;

use byway_model::{Amounts, Builder, Ids, NetworkData};

use byway::{Moves, ReadOptions};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::{prelude::*, types::PyDict};

use crate::errors::{Raised, Result, choice, invalid, spelled};
use crate::threads::{watched, whole};
use crate::{network::Network, numbers};

/// [`ReadOptions`] in a dictionary, in which any may be absent.
#[derive(FromPyObject)]
pub(crate) struct Options<'py>(Bound<'py, PyDict>);

impl<'py> Options<'py> {
    pub(crate) fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> Result<Option<T>> {
        let Some(value) = self.0.get_item(name)? else { return Ok(None) };
        value.extract().map_err(|_| invalid(format!("{name} cannot be {value:?}")))
    }
}

impl TryFrom<Options<'_>> for ReadOptions {
    type Error = Raised;

    fn try_from(options: Options) -> Result<Self> {
        Ok(Self {
            weight: options.get("weight")?,
            hops: options.get("hops")?.unwrap_or_default(),
            directed: options.get("directed")?,
            direction: options.get("direction")?,
            speed: options.get("speed")?,
            unit: options.get("unit")?,
            join_within: options.get("join_within")?,
            join_crossings: options.get("join_crossings")?.unwrap_or_default(),
            layer: options.get("layer")?,
            sheet: options.get("sheet")?,
            crs: options.get("crs")?,
            source_column: options.get("source_column")?,
            target_column: options.get("target_column")?,
            header: options.get("header")?,
            format: options
                .get::<String>("input_format")?
                .map(|name| choice("input_format", &name))
                .transpose()?,
            encoding: options.get("encoding")?,
            delimiter: options.get("delimiter")?,
            decimal: options.get("decimal")?,
            comment: options.get("comment")?,
            nodes: options.get("nodes")?,
            scenario_column: options.get("scenario_column")?,
            turns: options.get("turns")?,
            no_turns: options.get("no_turns")?.unwrap_or_default(),
            profile: options
                .get::<String>("profile")?
                .map(|name| choice("profile", &name))
                .transpose()?,
            moves: match options.get("moves")? {
                Some(4) => Moves::Straight,
                Some(8) | None => Moves::Diagonal,
                Some(moves) => return Err(invalid(format!("moves is 4 or 8, not {moves}"))),
            },
            max_nodes: options.get("max_nodes")?,
            ..Self::default()
        })
    }
}

#[pyfunction]
pub(crate) fn read(py: Python, path: PathBuf, options: Options) -> Result<Network> {
    let options = options.try_into()?;
    watched(py, usize::MAX, None, move |_| Ok(Network(byway::Network::read(path, &options)?)))
}

#[pymethods]
impl Network {
    /// What the reader wants its user to know.
    fn notes(&self) -> Vec<String> {
        self.0.data().metadata.notes.iter().map(|note| spelled(note, &Default::default())).collect()
    }
}

/// Text ids in node order. A network is built on their ranks, and then takes them as its ids.
#[pyclass(frozen, module = "byway._native")]
#[derive(Clone)]
pub(crate) struct NodeOrder {
    ids: Ids,
    ranks: Vec<i64>,
}

#[pymethods]
impl NodeOrder {
    /// The order of `texts`, unless one is blank or two are the same id.
    #[staticmethod]
    fn of(py: Python, texts: Vec<String>) -> Result<Option<Self>> {
        whole(py, texts.len(), || {
            let mut builder = Builder::new();
            texts.iter().try_for_each(|text| builder.add_node(text).map(drop)).ok()?;
            let ids = builder.finish().ok()?.nodes.ids.clone();
            let ranks = texts.iter().map(|text| ids.find(text).map(i64::from));
            let ranks = ranks.collect::<Option<_>>()?;
            (ids.len() == texts.len()).then_some(Self { ids, ranks })
        })
    }

    fn ranks<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_slice(py, &self.ranks)
    }
}

/// The network in `data`, whose ids are ranks in `order` if there is one.
pub(crate) fn named(mut data: NetworkData, order: Option<&NodeOrder>) -> Network {
    if let Some(order) = order {
        data.nodes.ids.clone_from(&order.ids);
    }
    Network(data.into())
}

#[derive(FromPyObject)]
pub(crate) enum Weights<'py> {
    Integers(PyReadonlyArray1<'py, i64>),
    Floats(PyReadonlyArray1<'py, f64>),
    Others(Vec<Bound<'py, PyAny>>),
}

impl Weights<'_> {
    fn amounts(&self, py: Python) -> Result<Amounts> {
        let unusable = |row: usize, weight: &dyn std::fmt::Debug| {
            invalid(format!(
                "the weight at position {row} is {weight:?}, which is no usable number"
            ))
        };
        match self {
            Self::Integers(integers) => {
                let integers = integers.as_slice().map_err(PyErr::from)?;
                Ok(py.detach(|| Amounts::from_integers(integers)))
            }
            Self::Floats(floats) => {
                let floats = floats.as_slice().map_err(PyErr::from)?;
                let amounts = whole(py, floats.len(), || Amounts::from_floats(floats))?;
                amounts.map_err(|row| unusable(row, &floats[row]))
            }
            Self::Others(others) => {
                let exact = |(row, other)| numbers::exact(other).map_err(|_| unusable(row, other));
                others.iter().enumerate().map(exact).collect()
            }
        }
    }
}

/// `columns` are the sources, the targets, and nodes that may have no link.
#[pyfunction]
pub(crate) fn from_edges(
    py: Python,
    columns: [PyReadonlyArray1<i64>; 3],
    weights: Option<Weights>,
    directed: bool,
    order: Option<&NodeOrder>,
) -> Result<Network> {
    let column = |index: usize| columns[index].as_slice().map_err(PyErr::from);
    let (sources, targets, nodes) = (column(0)?, column(1)?, column(2)?);
    let (costs, weight) = match weights {
        Some(weights) => (weights.amounts(py)?, "weight"),
        None => (Amounts::new(vec![1_u32; sources.len()], 0), "hops"),
    };
    whole(py, sources.len() + nodes.len(), || {
        let mut builder = Builder::new();
        nodes.iter().try_for_each(|&node| builder.add_integer_node(node).map(drop))?;
        builder.add_integer_links([sources, targets], costs, !directed)?;
        let mut data = builder.finish()?;
        data.metadata.set_weight(weight);
        data.metadata.format = "arrays".into();
        Ok(named(data, order))
    })?
}
