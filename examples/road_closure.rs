//! What does it cost to close each road on the way from the harbour to the mill?

use byway::{Close, Network, ReadOptions};

fn main() -> byway::Result<()> {
    print!("{}", report()?);
    Ok(())
}

fn report() -> byway::Result<String> {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/data/roads.csv");
    let town = Network::read(file, &ReadOptions::default())?;
    let detours = town.detour_routes("Harbour", "Mill", Close::Links)?;
    let lines = detours.iter().map(|detour| match detour.extra.zip(detour.route) {
        Some((extra, route)) => {
            format!("link {}: {extra} minutes more, by {route}\n", detour.closed)
        }
        None => format!("link {}: no way round\n", detour.closed),
    });
    Ok(lines.collect())
}

#[test]
fn the_ford_replaces_the_bridge() {
    let detour = "link 3: 11 minutes more, by Harbour → Station → Ford → Farm → Mill";
    assert_eq!(report().unwrap().lines().nth(2), Some(detour));
}
