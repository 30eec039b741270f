//! What people call links, nodes and rows: by their streets and towns, where the network has any.

use std::sync::OnceLock;

use crate::geometry::{Ruler, is_known};
use crate::table::{Role, Table, Values};
use crate::{Access, AttributeValues, LinkId, NetworkData, NodeId, Texts};

/// Something without a name is called after a street this many links away, or a few more.
const REACH: usize = 8;
/// Only the most prominent towns are landmarks.
pub const MOST_TOWNS: usize = 1000;

/// What something is called.
#[derive(Clone, Debug, Default)]
pub struct Name {
    /// What people know it as. The links of one road share it.
    pub title: String,
    /// Where it is, such as `near Mosta`, if the title leaves that open.
    pub whereabouts: String,
    /// Its id, such as `link 3`, unless the title is that.
    pub id: String,
    /// The title and whereabouts as a sentence has them.
    pub phrase: String,
}

/// The names in one network.
pub struct Gazetteer<'a> {
    network: &'a NetworkData,
    /// The links' columns `name` and `ref`, where it has them.
    columns: [Option<&'a Texts>; 2],
    /// By node: up to two streets that meet there, or else a blank and the nearest street.
    streets: OnceLock<Vec<[&'a str; 2]>>,
}

impl Name {
    fn new(title: String, phrase: String, near: Option<String>, id: String) -> Self {
        let phrase = near.iter().fold(phrase, |phrase, near| format!("{phrase} {near}"));
        Self { title, whereabouts: near.unwrap_or_default(), id, phrase }
    }

    /// The phrase, with the id if it lacks that.
    pub fn cited(&self) -> String {
        let Self { phrase, id, .. } = self;
        if phrase.starts_with(id) { phrase.clone() } else { format!("{phrase} ({id})") }
    }

    /// All but the title, on one line.
    pub fn note(&self) -> String {
        let parts = [&self.whereabouts, &self.id].map(String::as_str);
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
    }
}

impl<'a> Gazetteer<'a> {
    /// The names in `network`.
    pub fn new(network: &'a NetworkData) -> Self {
        let column = |name| match network.links.attribute(name)? {
            AttributeValues::Texts(texts) => Some(texts),
            AttributeValues::Numbers(_) => None,
        };
        let columns = ["name", "ref"].map(column);
        Self { network, columns, streets: OnceLock::new() }
    }

    /// The name of a link's road, or else a reference such as `A1`. A bare number would mislead.
    pub fn street(&self, link: LinkId) -> Option<&'a str> {
        let [name, reference] = self.columns.map(|texts| Some(texts?.get(link as usize)));
        let name = name.filter(|&name| !name.is_empty() && Some(name) != reference);
        name.or(reference.filter(|it| it.contains(char::is_alphabetic)))
    }

    /// The streets that a route takes, in order.
    pub fn streets(&self, links: impl IntoIterator<Item = LinkId>) -> Vec<&'a str> {
        let mut streets = Vec::from_iter(links.into_iter().filter_map(|link| self.street(link)));
        streets.dedup();
        streets
    }

    /// A node's own name or id, if that is a word.
    pub fn word(&self, node: NodeId) -> Option<String> {
        let is_nearest =
            self.network.place(node).is_some_and(|it| matches!(it.access, Access::Nearest(_)));
        let name = self.network.nodes.name(node).or(is_nearest.then_some("the nearest facility"));
        name.map(str::to_owned).or_else(|| {
            let id = self.network.nodes.ids.get(node).to_string();
            let is_position = id.starts_with("geo:") || id.starts_with("xy:");
            (id.contains(char::is_alphabetic) && !is_position).then_some(id)
        })
    }

    /// A node or a place.
    pub fn node(&self, node: NodeId) -> Name {
        let (id, place) = (self.network.nodes.ids.get(node).to_string(), self.network.place(node));
        let cited = if place.is_some() { id.clone() } else { format!("node {id}") };
        if let Some(word) = self.word(node) {
            let id = if word == id { String::new() } else { cited };
            return Name::new(word.clone(), word, None, id);
        }
        let streets = match place.map(|place| &place.access) {
            None => self.streets_at(node),
            Some(&Access::Node(node)) => self.streets_at(node),
            Some(Access::Links(on)) => match self.street(on[0].0) {
                Some(street) => [street, ""],
                None => ["", self.street_near(on[0].0)],
            },
            Some(_) => [""; 2],
        };
        let (title, phrase) = match streets {
            // In a sentence, a bare number is not left to be taken for a cost.
            ["", ""] => return Name::new(id, cited, self.near(node), String::new()),
            ["", near] => (format!("Off {near}"), format!("a point off {near}")),
            [only, ""] => (only.into(), only.into()),
            [one, other] => {
                (format!("{one} / {other}"), format!("the corner of {one} and {other}"))
            }
        };
        Name::new(title, phrase, self.near(node), cited)
    }

    /// A link, as it runs between these ends.
    pub fn link(&self, link: LinkId, ends: [NodeId; 2], runs_both_ways: bool) -> Name {
        let (id, words) =
            (format!("link {}", self.network.links.ids.get(link)), ends.map(|end| self.word(end)));
        let are_words = words.iter().all(Option::is_some);
        let [from, to] = [0, 1].map(|end| {
            words[end].clone().unwrap_or_else(|| self.network.nodes.ids.get(ends[end]).to_string())
        });
        let between = format!("{from} {} {to}", if runs_both_ways { '↔' } else { '→' });
        let near = self.near(ends[0]).filter(|_| !are_words);
        match self.street(link).ok_or_else(|| self.street_near(link)) {
            Ok(street) if are_words => {
                Name { whereabouts: between, ..Name::new(street.into(), street.into(), None, id) }
            }
            Ok(street) => Name::new(street.into(), street.into(), near, id),
            Err(other) if other.is_empty() || are_words => {
                Name::new(between.clone(), format!("{id} ({between})"), near, id)
            }
            Err(other) => {
                let kind = if self.is_ferry(link) { "ferry from" } else { "road off" };
                let [title, phrase] =
                    ["Unnamed", "an unnamed"].map(|it| format!("{it} {kind} {other}"));
                Name::new(title, phrase, near, id)
            }
        }
    }

    /// A link, from its tail to its head.
    pub fn own_link(&self, link: LinkId) -> Name {
        let (all, index) = (&self.network.links.ends, link as usize);
        self.link(link, [all.tails[index], all.heads[index]], all.two_way.contains(index))
    }

    /// What one row of `table` is about, which may be two links or the two ends of a trip.
    pub fn row(&self, table: &Table, row: usize) -> Vec<Name> {
        use Values::{Links, Nodes, Texts};
        let roles = [Role::Subject, Role::Partner, Role::From, Role::To];
        match roles.map(|role| table.playing(role)) {
            [Some(Links(first)), Some(Links(second)), ..] => {
                [first[row], second[row]].map(|link| self.own_link(link)).into()
            }
            [Some(Links(links)), _, Some(Nodes(from)), Some(Nodes(to))] => {
                vec![self.link(links[row], [from[row], to[row]], table.runs_both_ways(links[row]))]
            }
            [Some(Nodes(nodes)), ..] => vec![self.node(nodes[row])],
            [Some(Texts(names)), ..] => {
                vec![Name { title: names.get(row).into(), ..Name::default() }]
            }
            [.., Some(Nodes(from)), Some(Nodes(to))] => {
                vec![self.node(from[row]), self.node(to[row])]
            }
            _ => Vec::new(),
        }
    }

    fn is_ferry(&self, link: LinkId) -> bool {
        let classes = self.network.links.attribute("highway");
        matches!(classes, Some(AttributeValues::Texts(all)) if all.get(link as usize) == "ferry")
    }

    fn street_near(&self, link: LinkId) -> &'a str {
        let ends = self.network.links.ends.ends(link);
        let [[a, b], [c, d]] = [ends.source, ends.target].map(|end| self.streets_at(end));
        [a, c, b, d].into_iter().find(|name| !name.is_empty()).unwrap_or_default()
    }

    fn streets_at(&self, node: NodeId) -> [&'a str; 2] {
        if self.columns.iter().all(Option::is_none) {
            return [""; 2];
        }
        self.streets.get_or_init(|| self.find_streets())[node as usize]
    }

    fn find_streets(&self) -> Vec<[&'a str; 2]> {
        let links = &self.network.links.ends;
        let ends = |link: usize| [links.tails[link], links.heads[link]].map(|end| end as usize);
        let (mut streets, mut unnamed) = (vec![[""; 2]; self.network.node_count()], Vec::new());
        for link in (0..links.len()).filter(|&link| !self.is_ferry(link as LinkId)) {
            let Some(street) = self.street(link as LinkId) else {
                unnamed.push(ends(link));
                continue;
            };
            for end in ends(link) {
                if let Some(slot) = streets[end].iter_mut().find(|it| ["", street].contains(it)) {
                    *slot = street;
                }
            }
        }
        for _ in 0..REACH {
            for [near, far] in unnamed.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
                if streets[far] == [""; 2] {
                    streets[far][1] =
                        streets[near].into_iter().find(|it| !it.is_empty()).unwrap_or("");
                }
            }
        }
        streets
    }

    /// Such as `near Mosta`, if any town is known.
    fn near(&self, node: NodeId) -> Option<String> {
        let metadata =
            Some(&self.network.metadata).filter(|metadata| !metadata.towns.is_empty())?;
        let position = self.network.nodes.positions.get(node as usize).filter(|it| is_known(it))?;
        let (ruler, towns) =
            (Ruler::at(*position, metadata), metadata.towns.iter().take(MOST_TOWNS));
        let nearest = towns.min_by_key(|town| ruler.metres_to(town.position).to_bits())?;
        Some(format!("near {}", nearest.name))
    }
}
