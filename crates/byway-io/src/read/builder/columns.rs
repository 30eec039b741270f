//! Links that come a column at a time.

use super::Builder;
use crate::{Error, Result, model::Amounts};

impl Builder {
    /// As [`Builder::add_integer_link`] for each row of three columns, but faster.
    pub fn add_integer_links(
        &mut self,
        [from, to]: [&[i64]; 2],
        costs: Amounts,
        two_way: bool,
    ) -> Result<()> {
        if from.len() != to.len() || from.len() != costs.len() {
            let (from, to, costs) = (from.len(), to.len(), costs.len());
            return Err(Error::new(format!(
                "there are {from} sources, {to} targets and {costs} costs, and each link needs one of each"
            )));
        }
        self.turn(two_way);
        self.node_keys.of_integers(from, &mut self.tails)?;
        self.node_keys.of_integers(to, &mut self.heads)?;
        if self.costs.is_empty() {
            self.costs = costs;
        } else {
            self.costs.append(costs);
        }
        Ok(())
    }
}
