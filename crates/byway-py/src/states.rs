//! Searches over Python's own objects, which hold the GIL because they call Python throughout.

use byway::Decimal;
use byway::states::{Cost, Hashed, Reached, StateRoute};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyDict};

use crate::errors::Result;
use crate::numbers::{Count, Plain};
use crate::price::Price;
use crate::rule::{Function, Held, Object, State};

/// The cost, the same as exact text, the states and the position of each move.
type Route<'py> = (Plain, String, Vec<Object<'py>>, Vec<u32>);
type Detour<'py> = (Object<'py>, Option<Route<'py>>);
type Space<'a, 'py> = byway::StateSpace<Hashed<State<'a, 'py>>, Function<'py>>;

#[pyclass(frozen, module = "byway._native")]
pub(crate) struct StateSpace {
    successors: Py<PyAny>,
    has_costs: bool,
    max_states: usize,
}

#[pymethods]
impl StateSpace {
    #[new]
    fn new(successors: Py<PyAny>, has_costs: bool, max_states: usize) -> Self {
        Self { successors, has_costs, max_states }
    }

    fn route<'py>(
        &self,
        starts: Vec<Object<'py>>,
        goal: Object<'py>,
        estimate: Option<Object<'py>>,
    ) -> Result<Option<Route<'py>>> {
        let (held, py) = (&Held::default(), goal.py());
        let (starts, is_goal) = (states(starts, held)?, test_for(goal, held)?);
        let found = match estimate {
            None => self.space(py).route_from(starts, is_goal),
            Some(estimate) => self.space(py).guided_route_from(starts, is_goal, |state| {
                let left = || Price::of(&estimate.call1((&state.object,))?);
                held.unless_raised(left).unwrap_or(Price::ZERO)
            }),
        };
        Ok(held.or(found)?.map(route))
    }

    fn route_between<'py>(
        &self,
        starts: Vec<Object<'py>>,
        goals: Vec<Object<'py>>,
        predecessors: Object<'py>,
    ) -> Result<Option<Route<'py>>> {
        let (held, py) = (&Held::default(), predecessors.py());
        let back = Function { function: predecessors, has_costs: self.has_costs };
        let found = self.space(py).route_between(states(starts, held)?, states(goals, held)?, back);
        Ok(held.or(found)?.map(route))
    }

    fn count_routes<'py>(&self, starts: Vec<Object<'py>>, goal: Object<'py>) -> Result<Count> {
        let (held, py) = (&Held::default(), goal.py());
        let found = self.space(py).count_routes_from(states(starts, held)?, test_for(goal, held)?);
        Ok(Count(held.or(found)?.map_or_default(|(_, count)| count)))
    }

    fn closures<'py>(
        &self,
        starts: Vec<Object<'py>>,
        goal: Object<'py>,
    ) -> Result<Option<Vec<Detour<'py>>>> {
        let (held, py) = (&Held::default(), goal.py());
        let found = self.space(py).closures(states(starts, held)?, test_for(goal, held)?);
        Ok(held.or(found)?.map(|closures| {
            let detours = closures.detours.into_iter();
            detours.map(|detour| (detour.closed.object, detour.route.map(route))).collect()
        }))
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<Object<'py>>,
        within: Option<Object>,
    ) -> Result<Bound<'py, PyDict>> {
        let limit = within.as_ref().map_or(Ok(Price::INFINITE), Price::of)?;
        let (held, costs) = (&Held::default(), PyDict::new(py));
        let mut last = (Price::ZERO, 0.into_bound_py_any(py)?);
        for (state, cost) in self.reach(py, starts, limit, held)?.iter() {
            if cost != last.0 {
                last = (cost, Plain(Some(cost.into())).into_bound_py_any(py)?);
            }
            costs.set_item(state.object, &last.1)?;
        }
        Ok(costs)
    }

    fn farthest<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<Object<'py>>,
    ) -> Result<(Plain, Vec<Object<'py>>)> {
        let held = &Held::default();
        let (cost, states) = self.reach(py, starts, Price::INFINITE, held)?.farthest().unzip();
        let states = states.into_iter().flatten().map(|state| state.object);
        Ok((Plain(cost.map(Decimal::from)), states.collect()))
    }
}

impl StateSpace {
    fn space<'a, 'py>(&self, py: Python<'py>) -> Space<'a, 'py> {
        let function = self.successors.bind(py).clone();
        let rule = Function { function, has_costs: self.has_costs };
        Space::with(Hashed::default(), rule).max_states(self.max_states)
    }

    fn reach<'a, 'py>(
        &self,
        py: Python<'py>,
        starts: Vec<Object<'py>>,
        limit: Price,
        held: &'a Held,
    ) -> Result<Reached<Hashed<State<'a, 'py>>, Price>> {
        held.or(self.space(py).distances_within(states(starts, held)?, limit))
    }
}

fn states<'a, 'py>(objects: Vec<Object<'py>>, held: &'a Held) -> Result<Vec<State<'a, 'py>>> {
    objects.into_iter().map(|object| held.state(object)).collect()
}

/// `goal` is a test or a state.
fn test_for<'a, 'py>(
    goal: Object<'py>,
    held: &'a Held,
) -> Result<impl Fn(&State<'a, 'py>) -> bool> {
    let wanted = (!goal.is_callable()).then(|| held.state(goal.clone())).transpose()?;
    Ok(move |state: &State<'a, 'py>| match &wanted {
        Some(wanted) => state == wanted,
        None => held.unless_raised(|| Ok(goal.call1((&state.object,))?.is_truthy()?)) == Some(true),
    })
}

fn route<'py>(route: StateRoute<State<'_, 'py>, Price>) -> Route<'py> {
    let (cost, states) = (Decimal::from(route.cost), route.states.into_iter());
    (Plain(Some(cost)), cost.to_string(), states.map(|state| state.object).collect(), route.moves)
}
