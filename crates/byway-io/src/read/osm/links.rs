//! Turns the stretches of ways into links, with a cost each way.

use core::fmt::NumBuffer;

use byway_model::{Attribute, AttributeValues, Builder, Decimal, LinkId, NetworkData};
use byway_model::{Result, Step, Texts, error, geometry::Point};

use super::{file::Located, stretches::Stretch, tags::Travel, turns::Arc};
use crate::read::ReadOptions;

/// What a link costs.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    Seconds,
    Metres,
}

impl Measure {
    pub(super) fn choose(options: &ReadOptions) -> Result<Self> {
        match options.weight.as_deref().map(str::to_lowercase).as_deref() {
            None | Some("time" | "travel_time" | "seconds") => Ok(Self::Seconds),
            Some("length" | "distance" | "metres" | "meters") => Ok(Self::Metres),
            Some(other) => Err(error!(
                "OpenStreetMap has no cost `{}`: pass {} or {}",
                other,
                Weight.of("time"),
                Weight.of("length")
            )),
        }
    }

    /// The cost to three decimal places, or `None` where the way is impassable.
    fn of(self, stretch: &Stretch, travel: Travel) -> Option<Decimal> {
        let cost = match self {
            Self::Seconds => stretch.duration.unwrap_or(stretch.metres * 3.6 / travel.kmh),
            Self::Metres => stretch.metres,
        };
        let thousandths = (cost * 1e3).round() as i64;
        (!stretch.way.passage.is_impassable).then(|| Decimal::new(thousandths.into(), -3))
    }
}

/// A stretch in one direction or both.
pub(super) struct Link<'a> {
    pub stretch: &'a Stretch<'a>,
    /// Whether it runs against its way.
    is_reversed: bool,
    forward: Travel,
    backward: Option<Travel>,
}

/// The links in the order of their ids. If `directed`, each direction is a link of its own.
///
/// Highways come first, with one id from junction to junction, so that no barrier, ferry or track
/// moves their ids.
pub(super) fn number<'a>(stretches: &'a [Stretch], directed: bool) -> Vec<Link<'a>> {
    let (mut main, mut auxiliary) = (Vec::with_capacity(stretches.len()), Vec::new());
    for stretch in stretches {
        let mut add = |is_reversed, forward, backward| {
            let link = Link { stretch, is_reversed, forward, backward };
            let is_main = !stretch.is_split_off && link.travel().any(|it| !it.is_auxiliary);
            if is_main { main.push(link) } else { auxiliary.push(link) }
        };
        match stretch.way.passage.travel {
            [Some(along), against @ Some(_)] if !directed => add(false, along, against),
            [along, against] => {
                along.into_iter().for_each(|travel| add(false, travel, None));
                against.into_iter().for_each(|travel| add(true, travel, None));
            }
        }
    }
    main.append(&mut auxiliary);
    main
}

/// The tables of nodes and links.
pub(super) fn tabulate(links: &[Link], located: &Located, measure: Measure) -> Result<NetworkData> {
    let shapes = || links.iter().map(|link| link.line(located)).collect();
    let (network, (shapes, attributes)) =
        rayon::join(|| connect(links, located, measure), || (shapes(), attributes(links)));
    let mut network = network?;
    (network.links.shapes, network.links.attributes) = (shapes, attributes);
    Ok(network)
}

fn connect(links: &[Link], located: &Located, measure: Measure) -> Result<NetworkData> {
    let mut builder = Builder::new();
    for link @ &Link { stretch, forward, backward, .. } in links {
        let [from, to] = link.ends().map(|index| {
            let node = builder.integer_end(stretch.way.nodes[index])?;
            builder.set_position(node, stretch.position(index, located));
            Result::Ok(node)
        });
        builder.connect(from?, to?, measure.of(stretch, forward), backward.is_some());
        if let Some(backward) = backward.filter(|backward| backward.kmh != forward.kmh) {
            builder.set_reverse_cost(measure.of(stretch, backward));
        }
    }
    builder.finish()
}

fn attributes(links: &[Link]) -> Vec<Attribute> {
    let mut columns = ["way", "name", "ref", "highway"].map(|name| (name, Texts::default()));
    let mut digits = NumBuffer::new();
    for way in links.iter().map(|link| link.stretch.way) {
        let row =
            [way.id.format_into(&mut digits), &way.name, &way.reference, way.passage.class.name];
        columns.iter_mut().zip(row).for_each(|((_, texts), text)| texts.push(text));
    }
    let attribute = |(name, texts): (&str, _)| Attribute {
        name: name.into(),
        values: AttributeValues::Texts(texts),
    };
    columns.map(attribute).into()
}

impl<'a> Link<'a> {
    pub(super) fn is_destination_only(&self) -> bool {
        self.travel().any(|travel| travel.is_destination_only)
    }

    /// The directions in which it can be travelled, given its id.
    pub(super) fn arcs(&self, link: LinkId) -> impl Iterator<Item = Arc<'a>> {
        let (way, [tail, head]) = (self.stretch.way, self.ends());
        let is_loop = way.nodes[tail] == way.nodes[head];
        let arc = |ends, backward| Arc { way, ends, step: Step { link, backward } };
        let count = if way.passage.is_impassable { 0 } else { self.travel().count() };
        [arc([tail, head], false), arc([head, tail], !is_loop)].into_iter().take(count)
    }

    fn line(&self, located: &Located) -> impl Iterator<Item = Point> {
        let [tail, head] = self.ends();
        let index = move |step| if self.is_reversed { tail - step } else { tail + step };
        (0..=tail.abs_diff(head)).map(move |step| self.stretch.position(index(step), located))
    }

    /// The indexes of its tail and its head in the way.
    fn ends(&self) -> [usize; 2] {
        let [first, last] = self.stretch.ends;
        if self.is_reversed { [last, first] } else { [first, last] }
    }

    fn travel(&self) -> impl Iterator<Item = Travel> {
        [self.forward].into_iter().chain(self.backward)
    }
}
