//! Lines as lists of shared vertices, with an R-tree of the segments between them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use byway_core::NONE;
use byway_core::graph::{EdgeList, Groups};
use byway_model::Lists;
use byway_model::geometry::{BoxIndex, Point, bounds};
use foldhash::HashMap;
use rayon::prelude::*;

use crate::well_known::Position;

/// Lines whose heights differ by more than this pass over each other.
const CLEARANCE: f64 = 2.0;

/// Two vertices, the lower number first.
pub(super) type Segment = [u32; 2];

pub(super) struct Mesh {
    pub(super) vertices: Vec<Position>,
    /// Whether each vertex lies over or under an earlier one.
    pub(super) is_stacked: Vec<bool>,
    /// The vertices of each line. A line of no length has one.
    pub(super) lines: Lists<u32>,
    /// Each segment once, with the first line that has it.
    pub(super) segments: Vec<(Segment, u32)>,
    /// The ends of segments at each vertex, as twice the segment plus the side.
    incidence: Groups,
    pub(super) tree: BoxIndex,
}

/// Changes that make lines meet.
#[derive(Default)]
pub(super) struct Edits {
    /// The new place of a vertex.
    pub(super) moves: HashMap<u32, Position>,
    /// New vertices on a segment, each with how far along it is.
    pub(super) cuts: HashMap<Segment, Vec<(f64, Position)>>,
}

/// The segments that the searches of one job may yet find. Real maps need few, and a tangle or a
/// wrong unit would take quadratic time.
pub(super) struct Budget(AtomicUsize);

impl Budget {
    /// The segments that a search has `found`, unless they are more than are left.
    pub(super) fn spend(&self, found: impl Iterator<Item = u32>) -> Option<Vec<u32>> {
        let found = Vec::from_iter(found);
        self.0.try_update(Relaxed, Relaxed, |left| left.checked_sub(found.len())).ok()?;
        Some(found)
    }
}

impl Mesh {
    /// Welds the points that have the same coordinates, and are on one level.
    pub(super) fn new(all: &Lists<Position>) -> Self {
        let (mut vertices, mut is_stacked, mut below) =
            (Vec::<Position>::new(), Vec::new(), Vec::new());
        let mut topmost: HashMap<[u64; 2], u32> = HashMap::default();
        let mut weld = |&[x, y, z]: &Position| {
            // Adding zero makes -0 and 0 one place.
            let position = [x + 0.0, y + 0.0, z];
            let top = topmost.entry([position[0], position[1]].map(f64::to_bits)).or_insert(NONE);
            let stack =
                std::iter::successors(Some(*top), |&vertex| below.get(vertex as usize).copied());
            let mut stack = stack.take_while(|&vertex| vertex != NONE).take(16);
            stack.find(|&vertex| on_one_level(z, vertices[vertex as usize][2])).unwrap_or_else(
                || {
                    is_stacked.push(*top != NONE);
                    below.push(std::mem::replace(top, vertices.len() as u32));
                    vertices.push(position);
                    *top
                },
            )
        };
        let (mut lines, mut segments) = (Lists::default(), Vec::new());
        for (number, line) in (0..).zip(all.iter()) {
            let mut line: Vec<_> = line.iter().map(&mut weld).collect();
            line.dedup();
            segments.extend(line.array_windows().map(|&[a, b]| ([a.min(b), a.max(b)], number)));
            lines.push(line);
        }
        segments.par_sort_unstable();
        segments.dedup_by_key(|segment| segment.0);

        let incidence =
            || Groups::new(vertices.len(), segments.iter().flat_map(|it| it.0).collect());
        let corners = |(ends, _): &(Segment, u32)| {
            bounds(&ends.map(|vertex| vertices[vertex as usize]).map(|[x, y, _]| [x, y]))
        };
        let tree = || BoxIndex::new(segments.iter().map(corners));
        let (incidence, tree) = rayon::join(incidence, tree);
        Self { vertices, is_stacked, lines, segments, incidence, tree }
    }

    /// The mesh of the lines after `edits`.
    pub(super) fn edited(self, mut edits: Edits) -> Self {
        if edits.moves.is_empty() && edits.cuts.is_empty() {
            return self;
        }
        edits.cuts.values_mut().for_each(|cuts| cuts.sort_by(|a, b| a.0.total_cmp(&b.0)));
        let place = |vertex: u32| edits.moves.get(&vertex).copied().unwrap_or(self.at(vertex));
        let redraw = |line: &[u32]| {
            let mut positions = vec![place(line[0])];
            for &[a, b] in line.array_windows() {
                let (start, cuts) = (positions.len(), edits.cuts.get(&[a.min(b), a.max(b)]));
                positions.extend(cuts.into_iter().flatten().map(|cut| cut.1));
                if a > b {
                    positions[start..].reverse();
                }
                positions.push(place(b));
            }
            positions
        };
        let lines = self.lines.iter().map(redraw).collect();
        drop(self);
        Self::new(&lines)
    }

    pub(super) fn at(&self, vertex: u32) -> Position {
        self.vertices[vertex as usize]
    }

    pub(super) fn point(&self, vertex: u32) -> Point {
        let [x, y, _] = self.at(vertex);
        [x, y]
    }

    pub(super) fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.incidence
            .members(vertex)
            .map(|end| self.segments[end as usize / 2].0[1 - end as usize % 2])
    }

    pub(super) fn budget(&self) -> Budget {
        Budget(AtomicUsize::new(100 * self.segments.len() + 10_000_000))
    }

    /// The place that is a `share` of the way along `segment`, to nine decimal places.
    pub(super) fn along(&self, segment: Segment, share: f64) -> Position {
        let [a, b] = segment.map(|vertex| self.at(vertex));
        match share {
            ..=0.0 => a,
            1.0.. => b,
            _ => std::array::from_fn(|i| ((a[i] + share * (b[i] - a[i])) * 1e9).round() / 1e9),
        }
    }

    /// The segments of the `chosen` lines, each in the direction in which it is drawn.
    pub(super) fn steps(&self, chosen: impl Fn(usize) -> bool) -> EdgeList {
        let mut steps = EdgeList { vertex_count: self.vertices.len(), ..EdgeList::default() };
        for (_, line) in self.lines.iter().enumerate().filter(|(number, _)| chosen(*number)) {
            line.array_windows().for_each(|&[a, b]| steps.push(a, b, true));
        }
        steps
    }
}

/// An unknown height is on every level.
pub(super) fn on_one_level(a: f64, b: f64) -> bool {
    (a - b).is_nan() || (a - b).abs() <= CLEARANCE
}
