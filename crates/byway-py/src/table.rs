//! An answer, whose columns become arrays when they are asked for.

use std::path::PathBuf;

use byway::table::{Lists, Role, Value, Values};
use byway::write::{self, OutputFormat};
use byway::{Decimal, Id};
use byway_io::write::Map;
use byway_model::table::{Cell, Contents, Sheet};
use numpy::{IntoPyArray, PyArray1};
use pyo3::{IntoPyObjectExt, exceptions::PyKeyError, prelude::*, types::PyBytes, types::PyList};

use crate::errors::{Result, choice};
use crate::numbers::{Count, Exact, Plain};
use crate::threads::{watched, whole};

#[pyclass(frozen, module = "byway._native")]
pub(crate) struct Table(pub(crate) byway::Table);

/// What a value is, `node` or `plain`, and the value.
type Tagged<'py> = (&'static str, Bound<'py, PyAny>);

type Wkb<'py> = Option<Bound<'py, PyBytes>>;

#[pymethods]
impl Table {
    fn __len__(&self, py: Python) -> Result<usize> {
        whole(py, 0, || self.0.len())
    }

    fn names(&self) -> Vec<&str> {
        self.0.columns.iter().map(|column| column.name.as_str()).collect()
    }

    fn summary<'py>(&self, py: Python<'py>, exact: bool) -> PyResult<Vec<(&str, Tagged<'py>)>> {
        let tagged = |value: &Value| {
            let plain = match value {
                Value::Node(node) => return Ok(("node", node.into_bound_py_any(py)?)),
                Value::Amount(amount, _) if exact => Exact(*amount).into_bound_py_any(py),
                Value::Amount(amount, _) => Plain(*amount).into_bound_py_any(py),
                Value::Count(count) => Count(count.clone()).into_bound_py_any(py),
                Value::Flag(flag) => flag.into_bound_py_any(py),
                Value::Text(text) => text.into_bound_py_any(py),
            };
            PyResult::Ok(("plain", plain?))
        };
        self.0.summary.iter().map(|figure| Ok((&*figure.name, tagged(&figure.value)?))).collect()
    }

    /// `ids` are the functions that turn an array of nodes' indices, or of links', into their ids.
    fn column<'py>(
        &self,
        name: &str,
        exact: bool,
        ids: [Bound<'py, PyAny>; 2],
    ) -> Result<Bound<'py, PyAny>> {
        let ([node_ids, link_ids], py) = (&ids, ids[0].py());
        let values = whole(py, self.0.network.nodes.ids.len(), || self.0.column(name))?;
        Ok(match values.ok_or_else(|| PyKeyError::new_err(name.to_owned()))? {
            Values::Nodes(nodes) => node_ids.call1((PyArray1::from_slice(py, nodes),))?,
            Values::Links(links) => link_ids.call1((PyArray1::from_slice(py, links),))?,
            Values::NodeLists(routes) => lists(routes, node_ids)?,
            Values::LinkLists(routes) => lists(routes, link_ids)?,
            Values::Amounts(amounts) if exact => objects(py, amounts.iter().map(Exact))?,
            Values::Amounts(amounts) => {
                whole(py, amounts.len(), || amounts.to_floats())?.into_pyarray(py).into_any()
            }
            Values::Counts(counts) => {
                PyArray1::from_iter(py, counts.iter().map(|&count| count as i64)).into_any()
            }
            Values::Flags(flags) => PyArray1::from_slice(py, flags).into_any(),
            Values::Texts(texts) => objects(py, texts.iter())?,
        })
    }

    /// The names of the columns that tie each row to the user's data: names and attributes.
    fn attribute_names(&self, py: Python) -> Result<Vec<String>> {
        let network = &self.0.network;
        if network.links.attributes.is_empty() && network.nodes.names.is_empty() {
            return Ok(Vec::new());
        }
        let added =
            whole(py, 0, || Sheet::rows(&self.0))?.columns.into_iter().skip(self.0.columns.len());
        let flat = added.filter(|column| !matches!(column.contents, Contents::Routes(..)));
        Ok(flat.map(|column| column.name).collect())
    }

    /// One of those. Numbers are integers if they all can be, and a missing one is NaN.
    fn attribute<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let sheet = Sheet::rows(&self.0);
        let column = sheet.columns.iter().find(|column| column.name == name);
        let column = column.ok_or_else(|| PyKeyError::new_err(name.to_owned()))?;
        let cells = || (0..sheet.len).map(|row| column.cell(row));
        let integer = |cell| if let Cell::Number(number) = cell { number.integer() } else { None };
        let flag = |cell| if let Cell::Flag(flag) = cell { Some(flag) } else { None };
        match column.contents {
            Contents::LinkNumbers(..) => {
                Ok(match cells().map(integer).collect::<Option<Vec<_>>>() {
                    Some(integers) => integers.into_pyarray(py).into_any(),
                    None => {
                        let float = |cell: Cell| cell.number().map_or(f64::NAN, Decimal::to_f64);
                        PyArray1::from_iter(py, cells().map(float)).into_any()
                    }
                })
            }
            Contents::LinkFlags(..) => match cells().map(flag).collect::<Option<Vec<_>>>() {
                Some(flags) => Ok(flags.into_pyarray(py).into_any()),
                None => objects(py, cells().map(flag)),
            },
            _ => objects(
                py,
                cells().map(|cell| match cell {
                    Cell::Word(Id::Text(text)) if !text.is_empty() => Some(text),
                    _ => None,
                }),
            ),
        }
    }

    /// The geometry of each row as well-known binary, and its coordinate system.
    fn geometries<'py>(&self, py: Python<'py>) -> Result<(Vec<Wkb<'py>>, Option<String>)> {
        let map = whole(py, 0, || Map::of(&self.0))??;
        let rows = 0..if self.0.columns.is_empty() { 1 } else { self.0.len() };
        let wkb = rows.map(|row| map.wkb(row).map(|bytes| PyBytes::new(py, &bytes)));
        Ok((wkb.collect(), map.crs().and_then(|crs| crs.definition())))
    }

    /// The tail (0) or the head (1) of the link of each row.
    fn link_ends<'py>(&self, py: Python<'py>, side: usize) -> Result<Bound<'py, PyArray1<u32>>> {
        let links = &self.0.network.links.ends;
        let ends = [&links.tails, &links.heads][side];
        Ok(PyArray1::from_iter(py, self.row_links().iter().map(|&link| ends[link as usize])))
    }

    fn save(&self, py: Python, path: PathBuf, format: &str) -> Result<()> {
        let (table, format) = (self.0.clone(), choice("format", format)?);
        watched(py, usize::MAX, None, move |control| {
            // An error in place of further rows keeps an interrupted file from appearing.
            let stop = || control.check().err().map(|stop| Err(byway::FileError::new(stop)));
            Ok(write::save(&table, std::iter::from_fn(stop), format, &path)?)
        })
    }

    /// The name of a format, or else of the one that the suffix of `path` stands for.
    #[staticmethod]
    fn format_of(path: PathBuf, name: Option<&str>) -> Result<String> {
        Ok(name
            .map_or_else(|| Ok(OutputFormat::of_path(&path)?), |name| choice("format", name))?
            .to_string())
    }
}

impl Table {
    pub(crate) fn of(answer: impl Into<byway::Table>) -> Self {
        Self(answer.into())
    }

    fn row_links(&self) -> &[u32] {
        if let Some(Values::Links(links)) = self.0.playing(Role::Subject) { links } else { &[] }
    }
}

/// A list of ids for each route. Routes overlap a great deal, so they share one object for each id.
fn lists<'py>(routes: &Lists<u32>, ids_of: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, indices) = (ids_of.py(), || routes.iter().flatten().map(|&index| index as usize));
    // One more than the position of each index among the distinct ones.
    let mut positions = vec![0; indices().max().map_or(0, |greatest| greatest + 1)];
    let mut distinct = Vec::new();
    indices().for_each(|index| {
        if positions[index] == 0 {
            distinct.push(index as u32);
            positions[index] = distinct.len() as u32;
        }
    });
    let ids: Vec<Bound<PyAny>> =
        ids_of.call1((distinct.into_pyarray(py),))?.call_method0("tolist")?.extract()?;
    let id = |&index: &u32| &ids[positions[index as usize] as usize - 1];
    // Making lists sets off the garbage collector, which would read every one already filled.
    let lists = Vec::from_iter(routes.iter().map(|_| PyList::empty(py)));
    for (list, route) in lists.iter().zip(routes.iter()) {
        list.set_slice(0, 0, PyList::new(py, route.iter().map(id))?.as_any())?;
    }
    objects(py, lists.into_iter())
}

fn objects<'py>(
    py: Python<'py>,
    values: impl Iterator<Item = impl IntoPyObject<'py>>,
) -> PyResult<Bound<'py, PyAny>> {
    let objects = values.map(|value| value.into_py_any(py)).collect::<PyResult<Vec<_>>>()?;
    Ok(objects.into_pyarray(py).into_any())
}
