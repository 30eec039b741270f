//! Maps of cells, against the same networks with their links listed.

use byway::{Index, Moves, Network};
use byway_model::NetworkData;
use fastrand::Rng;

#[test]
fn closures_on_a_grid_are_those_of_its_links() {
    for mut rng in (0..300).map(Rng::with_seed) {
        let is_open = Vec::from_iter((0..36).map(|cell| cell < 2 || rng.u8(..5) > 0));
        let moves = if rng.bool() { Moves::Straight } else { Moves::Diagonal };
        let data = NetworkData::of_grid([6, 6], moves, |[x, y]| is_open[x + 6 * y]).unwrap();
        let mut some =
            |count, of: usize| Vec::from_iter((0..count).map(|_| Index(rng.u32(..of as u32))));
        let (links, nodes) = (some(8, data.links.len()), some(3, data.node_count()));
        let ends = [some(4, data.node_count()), nodes[..1].into()].concat();
        let [listed, grid] = [NetworkData { grid: None, ..data.clone() }, data].map(|data| {
            Network::from(data)
                .without_links(links.clone())
                .unwrap()
                .without_nodes(nodes.clone())
                .unwrap()
        });
        let facts = |network: &Network| {
            let info = network.info();
            (info.components, info.strong_components, info.exact, info.scraps)
        };
        assert_eq!(facts(&grid), facts(&listed));
        for (&from, &to) in ends.iter().flat_map(|from| ends.iter().map(move |to| (from, to))) {
            let [found, best] = [&grid, &listed].map(|network| network.route(from, to).unwrap());
            assert_eq!(found.as_ref().map(|route| route.cost()), best.map(|route| route.cost()));
            let taken = found.iter().flat_map(|route| route.link_indices());
            assert!(taken.into_iter().all(|&link| !links.contains(&Index(link))));
        }
    }
}
