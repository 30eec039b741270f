//! Searches over Python's own objects, which hold the GIL because they call Python throughout.

use std::cell::RefCell;

use byway::states::{Fallible, Hashed, Reached, Rule};
use byway::{BigUint, Decimal, Stop};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::errors::{Raised, Result, invalid};
use crate::numbers::{self, Plain};

type Object<'py> = Bound<'py, PyAny>;
/// The cost, the same as exact text, the states and the position of each move.
type Route<'py> = (Plain, String, Vec<Object<'py>>, Vec<u32>);

/// One search. The library sees each state as its number in order of arrival.
#[pyclass(frozen, module = "byway._native")]
pub(crate) struct StateSpace {
    successors: Py<PyAny>,
    max_states: usize,
    numbers: Py<PyDict>,
    states: Py<PyList>,
}

/// The first exception from a function that the library takes to be infallible.
type Held = RefCell<Option<Raised>>;

#[pymethods]
impl StateSpace {
    #[new]
    fn new(py: Python, successors: Py<PyAny>, max_states: usize) -> Self {
        let (numbers, states) = (PyDict::new(py).unbind(), PyList::empty(py).unbind());
        Self { successors, max_states, numbers, states }
    }

    fn route<'py>(
        &self,
        start: Object<'py>,
        is_goal: Object<'py>,
        estimate: Option<Object<'py>>,
    ) -> Result<Option<Route<'py>>> {
        let (py, held) = (start.py(), Held::default());
        let (start, is_goal) = (self.number(start)?, self.goal(is_goal, &held));
        let mut space = self.space(py, &held);
        let found = match estimate {
            None => space.route(start, is_goal),
            Some(estimate) => space.guided_route(start, is_goal, |&state| {
                let left = || cost(&estimate.call1((self.state(py, state)?,))?);
                hold(left(), &held).unwrap_or_default()
            }),
        };
        let Some(route) = held.take().map_or(found, Err)? else { return Ok(None) };
        let states = route.states.iter().map(|&state| self.state(py, state));
        let states = states.collect::<Result<_>>()?;
        Ok(Some((Plain(Some(route.cost)), route.cost.to_string(), states, route.moves)))
    }

    fn count_routes(&self, start: Object, is_goal: Object) -> Result<BigUint> {
        let (py, held) = (start.py(), Held::default());
        let found =
            self.space(py, &held).count_routes(self.number(start)?, self.goal(is_goal, &held));
        Ok(held.take().map_or(found, Err)?.map(|(_, count)| count).unwrap_or_default())
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<Object>,
        within: Option<Object>,
    ) -> Result<Bound<'py, PyDict>> {
        let (limit, costs) = (within.as_ref().map_or(Ok(Decimal::MAX), cost)?, PyDict::new(py));
        for (state, cost) in self.reach(py, starts, limit)?.iter() {
            costs.set_item(self.state(py, state)?, Plain(Some(cost)))?;
        }
        Ok(costs)
    }

    fn farthest<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<Object>,
    ) -> Result<(Plain, Vec<Object<'py>>)> {
        let (cost, states) = self.reach(py, starts, Decimal::MAX)?.farthest().unzip();
        let states = states.into_iter().flatten().map(|state| self.state(py, state));
        Ok((Plain(cost), states.collect::<Result<_>>()?))
    }
}

impl StateSpace {
    fn space(
        &self,
        py: Python,
        held: &Held,
    ) -> byway::StateSpace<Hashed<usize>, impl Rule<usize, Cost = Decimal, Error = Raised>> {
        let moves = move |&state: &usize| held.take().map_or_else(|| self.moves(py, state), Err);
        byway::StateSpace::with(Hashed::default(), Fallible(moves)).max_states(self.max_states)
    }

    fn reach(
        &self,
        py: Python,
        starts: Vec<Object>,
        limit: Decimal,
    ) -> Result<Reached<Hashed<usize>, Decimal>> {
        let starts = starts.into_iter().map(|start| self.number(start));
        self.space(py, &Held::default())
            .distances_within(starts.collect::<Result<Vec<_>>>()?, limit)
    }

    fn goal(&self, is_goal: Object, held: &Held) -> impl FnMut(&usize) -> bool {
        move |&state| {
            let ask = || Ok(is_goal.call1((self.state(is_goal.py(), state)?,))?.is_truthy()?);
            hold(ask(), held).unwrap_or_default()
        }
    }

    fn moves(&self, py: Python, state: usize) -> Result<Vec<(usize, Decimal)>> {
        py.check_signals()?;
        let moves = self.successors.bind(py).call1((self.state(py, state)?,))?;
        let numbered = |item: PyResult<Object>| {
            let item = item?;
            let (next, price) = item.extract::<(Object, Object)>().map_err(|_| {
                invalid(format!("successors must give (state, cost) pairs, and gave {item:?}"))
            })?;
            Ok((self.number(next)?, cost(&price)?))
        };
        moves.try_iter()?.map(numbered).collect()
    }

    fn number(&self, state: Object) -> Result<usize> {
        let (numbers, states) = (self.numbers.bind(state.py()), self.states.bind(state.py()));
        if let Some(number) = numbers.get_item(&state)? {
            return Ok(number.extract()?);
        } else if states.len() >= self.max_states {
            // The library would only notice once an endless list of moves had ended.
            return Err(Stop::TooManyStates(self.max_states).into());
        }
        numbers.set_item(&state, states.len())?;
        states.append(state)?;
        Ok(states.len() - 1)
    }

    fn state<'py>(&self, py: Python<'py>, number: usize) -> Result<Object<'py>> {
        Ok(self.states.bind(py).get_item(number)?)
    }
}

fn cost(number: &Object) -> Result<Decimal> {
    Ok(numbers::exact(number)?.unwrap_or(Decimal::MAX))
}

fn hold<T>(result: Result<T>, held: &Held) -> Option<T> {
    result.map_err(|raised| _ = held.borrow_mut().get_or_insert(raised)).ok()
}
