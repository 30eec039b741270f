//! Turns rows of cells into links, whichever format the rows came from.

mod cost;
mod finish;
mod marks;

use byway_model::geometry::Crs;
use byway_model::{Builder, Error, LinkId, Node, Result, error};

pub(super) use self::cost::{CostRule, own_cost_only};
pub(super) use self::finish::{Parsed, place_ends, surface_of};
use super::attributes::{AttributeRules, Attributes};
use super::columns::Columns;
use super::direction::{Direction, DirectionRule, Twins};
use super::field::{Field, Form};
use super::gmns::Uses;
use super::number::{Notation, Numeral};
use super::{ReadOptions, text::Part};

/// What each column of a row means for its link.
#[derive(Debug)]
pub(super) struct EdgeRules {
    pub(super) cost: CostRule,
    pub(super) direction: DirectionRule,
    pub(super) twins: Twins,
    pub(super) notation: Notation,
    /// Whether a row gives more than its ends, its direction and one cost.
    pub(super) detailed: bool,
    pub(super) id: Option<usize>,
    /// The cost from the second end to the first.
    reverse: Option<usize>,
    /// pgRouting's `cost` and `reverse_cost`, where a negative one means that there is no way.
    signs: Option<[usize; 2]>,
    uses: Option<Uses>,
    attributes: AttributeRules,
    columns: Columns,
    stated: Stated,
    /// The cost's unit, if the user names it.
    unit: Option<String>,
}

/// What a format says of all its links, apart from their columns.
#[derive(Clone, Debug, Default)]
pub(super) struct Stated {
    /// The columns that hold the ends, if any do.
    pub(super) ends: Option<[usize; 2]>,
    /// The column that is the cost unless the user chooses another.
    pub(super) cost: Option<usize>,
    /// The column that is that cost the other way.
    pub(super) reverse: Option<usize>,
    /// The column that holds each link's line.
    pub(super) geometry: Option<usize>,
    /// Whether the nodes have positions, between which links can be measured.
    pub(super) placed: bool,
    pub(super) directed: Option<bool>,
    pub(super) crs: Option<Crs>,
    /// Whether text that spells a number is still text.
    pub(super) typed: bool,
    /// Whether the rows are a table's features, which keep even the columns that are used.
    pub(super) features: bool,
    /// The columns whose first values are all directions.
    pub(super) directions: Vec<usize>,
    /// Those of them that say `F`, `T` and `B` for from the start, to the start and both.
    pub(super) lettered: Vec<usize>,
    /// The columns that hold a line's length in degrees, or on a distorted map.
    pub(super) false_lengths: Vec<usize>,
}

/// Some rows' links.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) builder: Builder,
    attributes: Attributes,
    /// The links that run against their row, in order.
    pub(super) backward: Vec<LinkId>,
    /// How many links are not for the traveller.
    barred: usize,
}

impl EdgeRules {
    pub(super) fn new(columns: &Columns, stated: Stated, options: &ReadOptions) -> Result<Self> {
        let is_saved = columns.is_saved() && stated.ends == columns.pair("from", "to");
        let ends = stated.ends.as_slice().as_flattened();
        let free = |column: &usize| !ends.contains(column);
        let id = if is_saved { columns.named(&["link"]) } else { columns.link_id().filter(free) };
        let is_foreign = !is_saved && stated.directed.is_none();
        let signs = columns.pair("cost", "reversecost").filter(|_| is_foreign);
        let (mut direction, twins) =
            DirectionRule::choose(columns, &stated, signs.is_some(), options)?;

        let mut used: Vec<_> = [id, direction.column()].into_iter().flatten().collect();
        let others =
            ["dirflag", "u", "v", "oneway"].iter().filter_map(|name| columns.named(&[name]));
        let others: Vec<_> = others.chain(marks::columns(columns)).collect();
        let known = [ends, &used, stated.geometry.as_slice(), &others].concat();
        let usual =
            stated.cost.or(columns.named(&["cost"]).filter(|_| is_saved || signs.is_some()));
        let cost = CostRule::choose(columns, &known, usual, &stated, options)?;
        if cost.column().is_some_and(|column| !free(&column)) {
            let name = cost.name(columns);
            return Err(error!("{} names `{}`, which holds an end of each link", Weight, name));
        }
        let partner = cost.column().and_then(|cost| cost::reverse_of(columns, cost));
        let reverse = stated.reverse.or(partner.filter(|_| stated.directed.is_none()));
        // A file that gives both directions keeps them, and the option is applied afterwards.
        if let Some(directed) = options.directed.filter(|_| stated.directed.is_none())
            && !is_saved
            && reverse.is_none()
            && signs.is_none()
        {
            direction = DirectionRule::all(directed);
        }

        used.extend(cost.column().into_iter().chain(reverse));
        let is_written = |&column: &usize| {
            ["link", "cost", "reverse_cost", "directed"].contains(&columns.names[column].as_str())
        };
        used.retain(|column| !stated.features || is_saved || is_written(column));
        used.extend(ends.iter().chain(&stated.geometry));
        // The third column of a bare list is its cost, even where hops are counted instead.
        used.extend(stated.cost.filter(|_| columns.names.len() == 3 && options.speed.is_none()));
        let attributes = AttributeRules::new(columns, &used, stated.typed, options.decimal);
        let uses = Uses::of(columns, options).filter(|_| !is_saved);
        Ok(Self {
            cost,
            direction,
            twins: if options.directed.is_some() { Twins::Allowed } else { twins },
            notation: Notation::of(options.decimal, [""])?,
            detailed: !attributes.is_empty()
                || id.or(reverse).or(stated.geometry).or(direction.column()).is_some(),
            id,
            reverse,
            signs,
            uses,
            attributes,
            columns: columns.clone(),
            stated,
            unit: options.unit.clone(),
        })
    }

    /// The columns whose numbers are read in [`EdgeRules::notation`].
    pub(super) fn cost_columns(&self) -> Vec<usize> {
        let signs = self.signs.into_iter().flatten();
        self.cost.column().into_iter().chain(self.reverse).chain(signs).collect()
    }

    /// Adds the link in `row`, which has a cell for each column. `direction` overrides the rules.
    ///
    /// A caller that goes on to set the link's shape must reverse it if this returns `Backward`.
    #[inline(always)]
    pub(super) fn add(
        &self,
        row: &[Field],
        [from, to]: [Node; 2],
        direction: Option<Direction>,
        draft: &mut Draft,
    ) -> Result<Direction> {
        let direction = direction.map_or_else(|| self.direction.of(row), Ok)?;
        if self.detailed {
            return self.add_detailed(row, [from, to], direction, draft);
        }
        let cost = self.cost_in(row, self.cost.column())?;
        cost.push_to(draft.builder.join(from, to, direction == Direction::Both));
        Ok(direction)
    }

    #[inline(always)]
    fn cost_in(&self, row: &[Field], column: Option<usize>) -> Result<Numeral> {
        column.map_or(Ok(Numeral::ONE), |column| row[column].number(self.notation, "cost"))
    }

    #[inline(never)]
    fn add_detailed(
        &self,
        row: &[Field],
        [mut from, mut to]: [Node; 2],
        mut direction: Direction,
        draft: &mut Draft,
    ) -> Result<Direction> {
        let mut is_open = self.uses.as_ref().is_none_or(|uses| uses.allow(row));
        draft.barred += usize::from(!is_open);
        let is_shut = |column: usize| matches!(row[column].number(self.notation, ""), Ok(Numeral::Long(cost)) if cost.is_negative());
        match self.signs.map(|signs| signs.map(is_shut)) {
            Some([true, true]) => (direction, is_open) = (Direction::Forward, false),
            Some([false, true]) => direction = Direction::Forward,
            Some([true, false]) => direction = Direction::Backward,
            _ => {}
        }
        let reverse = self.reverse.filter(|&column| !row[column].is_missing());
        if reverse != self.reverse
            && direction == Direction::Both
            && self.direction.column().is_none()
        {
            return Err(Error::new(
                "the cost of the way back is blank: write inf if there is none",
            ));
        }
        let mut column = self.cost.column();
        if direction == Direction::Backward {
            (from, to, column) = (to, from, reverse.or(column));
            draft.backward.push(draft.builder.link_count() as LinkId);
        }

        let (builder, two_way) = (&mut draft.builder, direction == Direction::Both);
        let cost = if is_open { self.cost_in(row, column)? } else { Numeral::Infinite };
        cost.push_to(builder.join(from, to, two_way));
        if two_way && is_open && reverse.is_some() {
            builder.set_reverse_cost(self.cost_in(row, reverse)?.decimal());
        }
        match self.id.map(|column| row[column]) {
            Some(Field { form: Form::Integer(id), .. }) => builder.set_integer_link_id(id),
            Some(id) if id.is_blank() => builder.skip_link_id(),
            Some(id) => builder.set_link_id(&id.text()?),
            None => {}
        }
        self.attributes.add(row, &mut draft.attributes)?;
        Ok(direction)
    }
}

impl Part for Draft {
    fn append(&mut self, next: Self) -> Result<()> {
        let offset = self.builder.link_count() as LinkId;
        self.backward.extend(next.backward.iter().map(|link| offset + link));
        self.barred += next.barred;
        self.attributes.append(next.attributes)?;
        self.builder.append(next.builder)
    }
}
