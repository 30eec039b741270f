//! Ordinary links that lie behind destination-only ones.
//!
//! Maps often mark the way into an estate and not the streets within it. Trips to those streets
//! must get there, so all that hangs from the ordinary network beside a destination-only link
//! counts as destination-only too.

use byway_model::NetworkData;
use fixedbitset::FixedBitSet;

use crate::network::components;

/// The links that are destination-only in effect.
pub(super) fn destination_only(network: &NetworkData, no_through: &FixedBitSet) -> FixedBitSet {
    let (links, marked) = (&*network.links.ends, &network.rules.destination_only);
    if marked.is_clear() {
        return FixedBitSet::new();
    }
    let ends = |link: usize| [links.tails[link] as usize, links.heads[link] as usize];
    let is_open = |link| !ends(link).iter().any(|&end| no_through.contains(end));
    let (regions, ordinary) = rayon::join(
        || components(links, false, is_open),
        || components(links, true, |link| is_open(link) && !marked.contains(link)),
    );

    // The main network of each region is its largest strong component of ordinary links.
    let (sizes, mut main) = (ordinary.sizes(), vec![None; regions.count]);
    for (&region, &part) in regions.of_vertex.iter().zip(&ordinary.of_vertex) {
        let main = main[region as usize].get_or_insert(part);
        if sizes[part as usize] > sizes[*main as usize] {
            *main = part;
        }
    }
    let is_behind = |&node: &usize| {
        !no_through.contains(node)
            && main[regions.of_vertex[node] as usize] != Some(ordinary.of_vertex[node])
    };
    let pieces = components(links, false, |link| ends(link).iter().all(is_behind));
    let piece_of =
        |link| ends(link).into_iter().find(is_behind).map(|end| pieces.of_vertex[end] as usize);
    let beside_marked: FixedBitSet = marked.ones().filter_map(piece_of).collect();
    let is_beside = |link| piece_of(link).is_some_and(|piece| beside_marked.contains(piece));
    (0..links.len()).filter(|&link| marked.contains(link) || is_beside(link)).collect()
}
