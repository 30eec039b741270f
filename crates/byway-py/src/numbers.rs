//! Python's numbers as exact decimals, and back.

use byway::{BigUint, Decimal, Number};
use pyo3::types::{PyFloat, PyInt, PyType};
use pyo3::{IntoPyObjectExt, prelude::*, sync::PyOnceLock};

use crate::errors::Result;

/// The exact value of any number that prints as a decimal, or `None` for positive infinity.
pub(crate) fn exact(number: &Bound<PyAny>) -> Result<Option<Decimal>> {
    if let Ok(float) = number.cast::<PyFloat>() {
        return Ok(float.value().exact()?);
    } else if number.is_instance_of::<PyInt>()
        && let Ok(integer) = number.extract::<i64>()
    {
        return Ok(Some(integer.into()));
    }
    let text = number.str()?;
    Ok(match text.to_str()? {
        "Infinity" => None,
        text => text.exact()?,
    })
}

/// A cost on its way to Python: an `int` if it is whole, else the nearest `float`.
pub(crate) struct Plain(pub(crate) Option<Decimal>);

/// Likewise, as a `decimal.Decimal`.
pub(crate) struct Exact(pub(crate) Option<Decimal>);

/// A count of any size, as an `int`.
pub(crate) struct Count(pub(crate) BigUint);

impl<'py> IntoPyObject<'py> for Count {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        py.get_type::<PyInt>().call_method1("from_bytes", (self.0.to_bytes_le(), "little"))
    }
}

impl<'py> IntoPyObject<'py> for Plain {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let Some(cost) = self.0 else { return f64::INFINITY.into_bound_py_any(py) };
        match cost.in_units(0).map(|whole| i64::try_from(whole).map_err(|_| whole)) {
            Some(Ok(small)) => small.into_bound_py_any(py),
            Some(Err(large)) => large.into_bound_py_any(py),
            None => cost.to_f64().into_bound_py_any(py),
        }
    }
}

impl<'py> IntoPyObject<'py> for Exact {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static DECIMAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let text = self.0.map_or_else(|| "inf".into(), |cost| cost.to_string());
        DECIMAL.import(py, "decimal", "Decimal")?.call1((text,))
    }
}
