//! Putting a builder's parts together, and making the network of them.

use byway_core::graph::EdgeList;
use fixedbitset::FixedBitSet;

use super::{Builder, Node};
use crate::{
    Amounts, AttributeValues, Error, Ids, Links, NetworkData, Nodes, Result, Roles, Texts,
};

impl Builder {
    /// The network, with blank metadata and on a plane.
    pub fn finish(mut self) -> Result<NetworkData> {
        let (keys, declared) = (std::mem::take(&mut self.node_keys), self.declared.clone());
        let nodes = keys.number(&mut self.node_columns(), declared)?;
        let (node_count, link_count) = (nodes.len(), self.tails.len());
        if node_count.max(link_count) > EdgeList::LIMIT {
            return Err(Error::new(format!("there are over {} nodes or links", EdgeList::LIMIT)));
        }

        let mut two_way = FixedBitSet::with_capacity(link_count);
        self.direction_changes.push(link_count);
        for &[start, end] in self.direction_changes.as_chunks().0 {
            two_way.insert_range(start..end);
        }
        let mut no_through = FixedBitSet::with_capacity(node_count);
        no_through.extend(self.no_through.iter().map(|&node| node as usize));
        self.zones.sort_unstable();
        self.zones.dedup();
        self.attributes.iter_mut().for_each(|column| _ = column.values.pad(link_count));
        if !self.shapes.is_empty() {
            (self.shapes.len()..link_count).for_each(|_| self.shapes.push([]));
        }
        let reverse_costs =
            self.reverse_costs.iter().any(|&(link, cost)| cost != self.costs.get(link));
        let reverse_costs = reverse_costs.then(|| {
            let mut costs: Vec<_> = self.costs.iter().collect();
            self.reverse_costs.iter().for_each(|&(link, cost)| costs[link] = cost);
            Amounts::from_iter(costs)
        });
        let ids =
            (self.link_ids.len() == link_count).then(|| self.link_keys.distinct(&self.link_ids));
        let ends =
            EdgeList { vertex_count: node_count, tails: self.tails, heads: self.heads, two_way };
        let links = Links {
            ids: ids.flatten().unwrap_or(Ids::run(1, link_count)),
            ends: ends.into(),
            costs: self.costs.into(),
            reverse_costs,
            shapes: self.shapes,
            attributes: self.attributes,
        };
        let names = by_node(&self.names.0, node_count, "", |row| self.names.1.get(row));
        let positions =
            by_node(&self.positions.0, node_count, [f64::NAN; 2], |row| self.positions.1[row]);
        let nodes =
            Nodes { ids: nodes, names: names.into_iter().collect(), positions: positions.into() };
        let roles = Roles { no_through, zones: self.zones, zone_ids: None }.into();
        Ok(NetworkData {
            nodes: nodes.into(),
            links: links.into(),
            roles,
            ..NetworkData::default()
        })
    }

    /// Adds all that `part` holds, so that parts of a file can be read side by side.
    pub fn append(&mut self, mut part: Self) -> Result<()> {
        let keys = std::mem::take(&mut part.node_keys);
        self.node_keys.absorb(&keys, &mut part.node_columns())?;
        self.added.extend(part.added);
        self.positions.0.extend(part.positions.0);
        self.positions.1.extend(part.positions.1);
        for (row, &node) in part.names.0.iter().enumerate() {
            self.set_name(Node(node), part.names.1.get(row));
        }
        self.no_through.extend(part.no_through);
        self.zones.extend(part.zones);

        let offset = self.tails.len();
        if self.link_ids.len() == offset {
            self.link_keys.absorb(&part.link_keys, &mut [&mut part.link_ids])?;
            self.link_ids.extend(part.link_ids);
        }
        for column in part.attributes {
            let empty = || match column.values {
                AttributeValues::Texts(_) => AttributeValues::Texts(Texts::default()),
                AttributeValues::Numbers(_) => AttributeValues::Numbers(Amounts::default()),
            };
            if let Some(values) = self.attribute(&column.name, offset, empty) {
                values.append(column.values);
            }
        }
        self.reverse_costs
            .extend(part.reverse_costs.iter().map(|&(link, cost)| (offset + link, cost)));
        for row in 0..part.shapes.len() {
            self.shape(offset + row, part.shapes.get(row).iter().copied());
        }
        self.set_direction(false);
        self.direction_changes.extend(part.direction_changes.iter().map(|link| offset + link));
        self.tails.extend(part.tails);
        self.heads.extend(part.heads);
        self.costs.append(part.costs);
        Ok(())
    }

    /// Every column that holds the keys of nodes.
    fn node_columns(&mut self) -> [&mut [u32]; 7] {
        [
            &mut self.tails,
            &mut self.heads,
            &mut self.added,
            &mut self.positions.0,
            &mut self.names.0,
            &mut self.no_through,
            &mut self.zones,
        ]
    }
}

/// A value for each node, taken from the last row that names it, or none at all.
fn by_node<T: Clone>(
    rows: &[u32],
    node_count: usize,
    blank: T,
    value: impl Fn(usize) -> T,
) -> Vec<T> {
    let mut values = vec![blank; if rows.is_empty() { 0 } else { node_count }];
    rows.iter().enumerate().for_each(|(row, &node)| values[node as usize] = value(row));
    values
}
