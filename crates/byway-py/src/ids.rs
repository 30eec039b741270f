//! The ids that the library keeps for a network's nodes or links.

use byway::{Id, table::Values};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::{IntoPyObjectExt, prelude::*};

use crate::errors::Result;

#[pyclass(frozen, module = "byway._native")]
pub(crate) struct Ids {
    pub(crate) network: byway::Network,
    pub(crate) of_links: bool,
}

#[pymethods]
impl Ids {
    /// The index of the id that is this integer or text. A node may also go by name.
    fn find(&self, key: &Bound<PyAny>) -> Result<u32> {
        let index = match (key.extract::<i64>(), self.of_links) {
            (Ok(id), true) => self.network.link(id),
            (Ok(id), false) => self.network.node(id),
            (Err(_), true) => self.network.link(key.str()?.to_str()?),
            (Err(_), false) => self.network.named(key.str()?.to_str()?),
        };
        Ok(index?.0)
    }

    fn find_integers(&self, ids: PyReadonlyArray1<i64>) -> Result<Vec<u32>> {
        let find = if self.of_links { byway::Network::link } else { byway::Network::node };
        ids.as_array().iter().map(|&id| Ok(find(&self.network, id)?.0)).collect()
    }

    fn __len__(&self) -> usize {
        self.ids().len()
    }

    fn closest(&self, text: &str) -> Option<u32> {
        self.ids().find(&self.ids().closest(text)?)
    }

    /// An array of integers, or else of objects with `None` for no node.
    fn column<'py>(&self, indices: PyReadonlyArray1<'py, u32>) -> PyResult<Bound<'py, PyAny>> {
        let (py, ids, indices) = (indices.py(), self.ids(), indices.as_slice()?);
        let integer = |index| if let Id::Integer(id) = ids.get(index) { Some(id) } else { None };
        let is_integer = |&index: &u32| index != Values::NONE && integer(index).is_some();
        if indices.iter().all(is_integer) && (!indices.is_empty() || ids.are_integers()) {
            let integers = indices.iter().map(|&index| integer(index).unwrap_or_default());
            return Ok(PyArray1::from_iter(py, integers).into_any());
        }
        let objects = indices.iter().map(|&index| Ok(self.object(py, index)?.unbind()));
        Ok(objects.collect::<PyResult<Vec<_>>>()?.into_pyarray(py).into_any())
    }
}

impl Ids {
    fn ids(&self) -> &byway_model::Ids {
        let data = self.network.data();
        if self.of_links { &data.links.ids } else { &data.nodes.ids }
    }

    fn object<'py>(&self, py: Python<'py>, index: u32) -> PyResult<Bound<'py, PyAny>> {
        match (index != Values::NONE).then(|| self.ids().get(index)) {
            None => Ok(py.None().into_bound(py)),
            Some(Id::Integer(id)) => id.into_bound_py_any(py),
            Some(Id::Text(id)) => id.into_bound_py_any(py),
            Some(id) => id.to_string().into_bound_py_any(py),
        }
    }
}
