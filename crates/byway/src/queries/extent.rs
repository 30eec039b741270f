//! How far apart nodes can be.

use byway_core::extent::{diameter, eccentricities};
use byway_core::{graph::Components, with_graph};
use byway_io::model::{Amounts, Column, Decimal, Id, Question, Table, Value, Values};

use crate::{Network, Result};

/// The nodes that a question of extent is about. Closed nodes are always left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Members {
    /// All of them.
    #[default]
    All,
    /// The largest set within which links lead from every node to every other.
    LargestComponent,
}

/// The greatest cost between two nodes.
#[derive(Debug)]
pub struct Diameter {
    network: Network,
    ends: Option<[u32; 2]>,
    /// That cost, or `None` if some pair has no route.
    pub cost: Option<Decimal>,
}

/// Each node's greatest cost to another.
#[derive(Debug)]
pub struct Eccentricities {
    network: Network,
    nodes: Vec<u32>,
    costs: Amounts,
    /// The greatest of them, or `None` if some pair has no route.
    pub diameter: Option<Decimal>,
    /// The least of them, or `None` if no node reaches all.
    pub radius: Option<Decimal>,
}

impl Network {
    /// The greatest cost between two nodes, found without a search from each.
    ///
    /// ```
    /// use byway::Members;
    /// let islands = byway::Network::two_way([("a", "b", 2), ("b", "c", 2), ("x", "y", 9)])?;
    /// assert_eq!(islands.diameter(Members::All)?.cost, None);
    /// assert_eq!(islands.diameter(Members::LargestComponent)?.cost, Some(4.into()));
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn diameter(&self, members: Members) -> Result<Diameter> {
        with_graph!(self.graph()?, graph => {
            let found = diameter(graph, &self.members(members), &self.control)?;
            let cost = found.and_then(|(cost, _)| self.engine.decimal(graph, cost));
            Ok(Diameter { network: self.clone(), ends: found.map(|(_, ends)| ends), cost })
        })
    }

    /// Each node's greatest cost to another, which is `None` unless it reaches them all.
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "b", 2), ("b", "c", 3)])?;
    /// let found = lane.eccentricities(byway::Members::All)?;
    /// assert_eq!((found.radius, found.diameter), (Some(3.into()), Some(5.into())));
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn eccentricities(&self, members: Members) -> Result<Eccentricities> {
        let nodes = self.members(members);
        with_graph!(self.graph()?, graph => {
            let costs = eccentricities(graph, &nodes, &self.control)?;
            let [diameter, radius] = [costs.iter().max(), costs.iter().min()].map(|cost| self.engine.decimal(graph, *cost?));
            Ok(Eccentricities { network: self.clone(), nodes, costs: self.engine.amounts(graph, costs), diameter, radius })
        })
    }

    fn members(&self, members: Members) -> Vec<u32> {
        let open = (0..self.node_count() as u32).filter(|&node| self.is_open(node));
        match members {
            Members::All => open.collect(),
            Members::LargestComponent => {
                let largest =
                    with_graph!(self.engine.stored(), graph => Components::strong(graph).largest());
                // A closed node stands alone, and so could tie with open ones that do.
                if largest.len() > 1 { largest } else { open.take(1).collect() }
            }
        }
    }
}

impl Diameter {
    /// A pair that is this far apart, or that has no route.
    pub fn ends(&self) -> Option<[Id<'_>; 2]> {
        self.ends.map(|ends| ends.map(|end| self.network.node_id(end)))
    }
}

impl Eccentricities {
    /// Each node and its eccentricity, in node order.
    pub fn iter(&self) -> impl Iterator<Item = (Id<'_>, Option<Decimal>)> {
        self.nodes.iter().map(|&node| self.network.node_id(node)).zip(self.costs.iter())
    }
}

impl From<Diameter> for Table {
    fn from(Diameter { network, ends, cost }: Diameter) -> Self {
        let end = |side: usize| Value::Node(ends.map(|ends| ends[side]));
        let summary = vec![("diameter", Value::Amount(cost)), ("from", end(0)), ("to", end(1))];
        network.table(Question::Diameter, summary, Vec::new())
    }
}

impl From<Eccentricities> for Table {
    fn from(Eccentricities { network, nodes, costs, diameter, radius }: Eccentricities) -> Self {
        let summary =
            vec![("diameter", Value::Amount(diameter)), ("radius", Value::Amount(radius))];
        let columns = vec![
            Column::new("node", Values::Nodes(nodes)),
            Column::new("eccentricity", Values::Amounts(costs)),
        ];
        network.table(Question::Eccentricity, summary, columns)
    }
}
