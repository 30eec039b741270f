//! Data frames, which the table reader takes as it would a file.

use byway::model::{Point, Surface, Texts};
use byway::read::{self, Builder, Series};
use numpy::PyReadonlyArray1;
use pyo3::{prelude::*, pybacked::PyBackedStr};

use crate::building::{NodeOrder, Options, named};
use crate::errors::{Raised, Result};
use crate::{network::Network, threads::watched};

#[derive(FromPyObject)]
pub(crate) enum Values<'py> {
    Integers(PyReadonlyArray1<'py, i64>),
    Floats(PyReadonlyArray1<'py, f64>),
    Texts(Vec<PyBackedStr>),
}

/// Columns, each with its name.
#[derive(FromPyObject)]
pub(crate) struct Frame<'py>(Vec<(String, Values<'py>)>);

impl TryFrom<Frame<'_>> for read::Frame {
    type Error = Raised;

    fn try_from(Frame(columns): Frame) -> Result<Self> {
        let series = |values| match values {
            Values::Integers(array) => Series::Integers(array.as_array().to_vec()),
            Values::Floats(array) => Series::Floats(array.as_array().to_vec()),
            Values::Texts(texts) => Series::Texts(Texts::from_iter(texts)),
        };
        Ok(Self::new(columns.into_iter().map(|(name, values)| (name, series(values))).collect())?)
    }
}

/// The columns of the links' ends, and of their own ids.
#[pyfunction]
pub(crate) fn id_columns(frame: Frame, options: Options) -> Result<([usize; 2], Option<usize>)> {
    Ok(read::Frame::try_from(frame)?.id_columns(&options.try_into()?)?)
}

/// `nodes` may have no link, and each may have a position.
#[pyfunction]
pub(crate) fn from_frame(
    py: Python,
    frame: Frame,
    options: Options,
    nodes: Vec<(i64, Option<Point>)>,
    order: Option<Py<NodeOrder>>,
    in_degrees: Option<bool>,
) -> Result<Network> {
    let (frame, options) = (read::Frame::try_from(frame)?, options.try_into()?);
    let surface = in_degrees.map(|degrees| if degrees { Surface::Earth } else { Surface::Plane });
    let order = order.map(|order| order.get().clone());
    watched(py, usize::MAX, None, move |_| {
        let mut builder = Builder::new();
        for (id, position) in nodes {
            let node = builder.add_integer_node(id)?;
            position.into_iter().for_each(|position| builder.set_position(node, position));
        }
        let mut inventory = frame.links(builder, surface, &options)?;
        inventory.atlas.provenance.format = "frame".into();
        Ok(named(inventory, order.as_ref()))
    })
}
