//! A network from the arrays that `inputs/arrays.py` saves, for peers that count in 32 bits.

use anyhow::Result;

use crate::task::Facts;

pub(crate) struct Arcs {
    first: Vec<u32>,
    heads_and_costs: Vec<(u32, u32)>,
}

impl Arcs {
    pub(crate) fn load(network: &Facts) -> Result<Self> {
        let bytes = |name| std::fs::read(network.folder.join(name));
        let (first, heads, costs) = (bytes("first")?, bytes("heads")?, bytes("costs")?);
        let costs = costs.as_chunks().0.iter().map(|&cost| f64::from_ne_bytes(cost) as u32);
        Ok(Self {
            first: integers(&first).collect(),
            heads_and_costs: integers(&heads).zip(costs).collect(),
        })
    }

    /// The head and cost of each arc out of `node`, ordered by head.
    pub(crate) fn leaving(&self, node: u32) -> impl Iterator<Item = (u32, u32)> + use<'_> {
        let [start, end] = [node, node + 1].map(|node| self.first[node as usize] as usize);
        self.heads_and_costs[start..end].iter().copied()
    }

    /// The tail, head and cost of every arc.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, u32, u32)> {
        let tails = 0..self.first.len() as u32 - 1;
        tails.flat_map(|tail| self.leaving(tail).map(move |(head, cost)| (tail, head, cost)))
    }
}

fn integers(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|&integer| u32::from_ne_bytes(integer))
}
