//! Square tables, in which the cell at row A and column B is about going from A to B.

use byway_model::{Amounts, Builder, Decimal, Error, Ids, NetworkData, Result, Trips, error};
use foldhash::HashSet;

use super::sample::is_whole;
use super::{Row, TableReader, header::TITLE_ROWS};
use crate::read::field::Field;
use crate::read::number::{Numeral, is_numeric};
use crate::read::{ReadOptions, demand::add_trip, edges::own_cost_only, excerpt, names};

/// The label of a row, and its entries with their columns.
type Entries = (String, Vec<u32>, Amounts);

/// Whether `top` names the columns of a matrix, whose `rows` start with the same ids. Under a blank
/// corner most rows decide, so that a slip in one is reported as such.
pub(super) fn is_labelled(top: &[String], rows: &[Row], is_whole: bool) -> bool {
    let [corner, labels @ ..] = top else { return false };
    let mut labels: HashSet<&str> =
        labels.iter().map(String::as_str).filter(|id| !id.is_empty()).collect();
    let is_entry = |cell: &String| is_nothing(&cell.as_str().into()) || is_numeric(cell);
    let fits = |row: &Row| {
        (labels.remove(row.get(0)) || is_total(row.get(0))) && row.cells[1..].iter().all(is_entry)
    };
    let fitting = rows.iter().map(fits).filter(|&fits| fits).count();
    let is_exact =
        fitting == rows.len() && (!is_whole || labels.iter().all(|label| is_total(label)));
    !is_numeric(corner)
        && fitting > 1
        && (is_exact || corner.is_empty() && 2 * fitting > rows.len())
}

/// The column of origins, if the other cells of `top` are mostly `zones`. Parquet has it last.
fn side_of(top: &[String], zones: &Ids) -> Option<usize> {
    let is_zone =
        |label: &String| Field::from(label.as_str()).find(zones).is_ok_and(|zone| zone.is_some());
    let side = [0, top.len().checked_sub(1)?].into_iter().find(|&end| !is_zone(&top[end]))?;
    let mut labels = Vec::from_iter(top);
    labels.remove(side);
    labels.retain(|label| !label.is_empty() && !is_total(label));
    // A data frame of rows calls its columns 0, 1 and 2 until it is told otherwise.
    let is_unnamed =
        labels.len() <= 3 && labels.iter().zip(0..).all(|(label, at)| label.parse() == Ok(at));
    let known = labels.iter().filter(|label| is_zone(label)).count();
    (!is_numeric(&top[side]) && !is_unnamed && known > 1 && 2 * known > labels.len())
        .then_some(side)
}

fn is_nothing(cell: &Field) -> bool {
    cell.is_missing() || cell.is_any_of(&["-", "–"])
}

fn is_total(label: &str) -> bool {
    ["total", "totals", "sum", "grandtotal", "all"].contains(&names::squash(label).as_str())
}

impl TableReader<'_> {
    /// Whether it is a matrix with ids along its top and down its side.
    pub(in crate::read) fn is_matrix(&self) -> bool {
        self.has_header && is_labelled(&self.columns.names, &self.sample, is_whole(&self.sample))
    }

    /// The column of origins, if it is a matrix of trips between `zones`. Its rows and its columns
    /// need not be the same ones, as a pivot table's are not. Their labels become the header.
    pub(in crate::read) fn as_trip_matrix(&mut self, zones: &Ids) -> Option<usize> {
        if self.is_matrix() {
            return Some(0);
        } else if self.names_ends() {
            return None;
        } else if self.is_typed() {
            return side_of(&self.columns.names, zones);
        }
        let is_top = |cells: &[String]| side_of(cells, zones) == Some(0);
        let is_title = |row: &Row| row.filled() <= 2 && row.numbers() == 0;
        let first = self.sample.iter().take(TITLE_ROWS).position(|row| !is_title(row));
        if let Some(top) = first.filter(|&first| is_top(&self.sample[first].cells)) {
            let row = self.skip_rows(top + 1);
            (self.columns.names, self.has_header) = (row.cells[..row.width()].into(), true);
        }
        (self.has_header && is_top(&self.columns.names)).then_some(0)
    }

    fn names_ends(&self) -> bool {
        let pairs = names::end_pairs(&self.columns.names);
        self.has_header
            && pairs.is_some_and(|(likelihood, _)| likelihood > names::Likelihood::Possible)
    }

    /// Whether it is a square of numbers with nothing on its diagonal, which may also be a list.
    pub(in crate::read) fn could_be_matrix(&self) -> bool {
        let size = self.columns.names.len();
        let is_empty = |cell: &str| {
            cell.parse::<f64>().map_or(cell.is_empty(), |value| value == 0.0 || value.is_infinite())
        };
        let fits =
            |(index, row): (usize, &Row)| is_empty(row.get(index)) && row.numbers() == row.filled();
        let is_square =
            self.sample.len() == size || (self.sample.len() < size && !is_whole(&self.sample));
        size > 2 && is_square && !self.names_ends() && self.sample.iter().enumerate().all(fits)
    }

    /// The ids along the top, and the entries of each row other than zeros. The column `side`, if
    /// there is one, labels the rows.
    fn entries(
        self,
        side: Option<usize>,
        role: &str,
        options: &ReadOptions,
    ) -> Result<(Vec<String>, Vec<Entries>)> {
        let names = &self.columns.names;
        let places = Vec::from_iter((0..names.len()).filter(|&column| Some(column) != side));
        let label = |&at: &usize| if self.has_header { names[at].clone() } else { at.to_string() };
        let (top, notation) =
            (Vec::from_iter(places.iter().map(label)), self.notation(&places, options)?);
        let mut rows = self.fold(|rows: &mut Vec<Entries>, row| {
            let label = side.map_or(Field::default(), |side| row[side]).text()?.trim().into();
            let (mut columns, mut amounts) = (Vec::new(), Amounts::default());
            for (column, cell) in (0..).zip(places.iter().map(|&at| &row[at])) {
                match cell.number(notation, role) {
                    Ok(Numeral::Short(0, _) | Numeral::Long(Decimal::ZERO)) => {}
                    Err(_) if is_nothing(cell) => {}
                    number => {
                        number?.push_to(&mut amounts);
                        columns.push(column);
                    }
                }
            }
            rows.push((label, columns, amounts));
            Ok(())
        })?;
        if side.is_none() {
            rows.iter_mut().zip(&top).for_each(|(row, id)| row.0.clone_from(id));
        }
        Ok((top, rows))
    }

    /// The trips in a matrix, apart from any row and column of totals.
    pub(in crate::read) fn matrix_trips(
        self,
        side: usize,
        ids: &Ids,
        kind: &str,
        options: &ReadOptions,
    ) -> Result<Trips> {
        let (top, rows) = self.entries(Some(side), "demand", options)?;
        let find = |id: &String| match Field::from(id.as_str()).known(ids, kind) {
            Err(_) if is_total(id) => Ok(None),
            found => found.map(Some),
        };
        let destinations = top.iter().map(find).collect::<Result<Vec<_>>>()?;
        let mut trips = Trips::default();
        for (label, columns, amounts) in rows {
            let Some(origin) = find(&label)? else { continue };
            for (&column, amount) in columns.iter().zip(amounts.iter()) {
                let Some(destination) = destinations[column as usize] else { continue };
                let added = add_trip(
                    &mut trips,
                    [origin, destination],
                    amount.map_or(Numeral::Infinite, Numeral::Long),
                );
                added
                    .map_err(|error| error!("in row `{}`, {}", excerpt(&label), error.message()))?;
            }
        }
        Ok(trips)
    }

    /// The network of an adjacency matrix. A symmetric one has two-way links.
    pub(super) fn matrix_links(self, options: &ReadOptions) -> Result<NetworkData> {
        let weight = own_cost_only(true, options)?;
        let has_side = self.is_matrix() || self.columns.names.first().is_some_and(String::is_empty);
        let (top, mut rows) = self.entries(has_side.then_some(0), "cost", options)?;
        let places: foldhash::HashMap<_, _> = top.iter().zip(0..).collect();
        rows.sort_by_key(|row| places.get(&row.0).copied().unwrap_or(usize::MAX));
        if !rows.iter().map(|row| &row.0).eq(&top) {
            let stray = rows.iter().find(|row| !row.0.is_empty() && !places.contains_key(&row.0));
            let (stray, rows, columns) = (stray.map(|row| excerpt(&row.0)), rows.len(), top.len());
            let fault = stray.map_or(format!("{rows} rows and {columns} columns"), |id| {
                format!("a row `{id}` but no such column")
            });
            return Err(Error::new(format!(
                "a matrix needs the same ids in its rows as in its columns, and has {fault}"
            )));
        }
        let entry = |row: usize, column: usize| {
            rows[row].2.get(rows[row].1.binary_search(&(column as u32)).ok()?)
        };
        let all = || {
            let of_row = |row: usize| {
                rows[row]
                    .1
                    .iter()
                    .zip(rows[row].2.iter())
                    .filter_map(move |(&column, cost)| Some((row, column as usize, cost?)))
            };
            (0..rows.len()).flat_map(of_row)
        };
        let is_mirrored = |&(row, column, cost): &_| entry(column, row) == Some(cost);
        let two_way = options
            .directed
            .map_or_else(|| all().all(|entry| is_mirrored(&entry)), |directed| !directed);

        let mut builder = Builder::new();
        let nodes = top.iter().map(|id| builder.add_node(id)).collect::<Result<Vec<_>>>()?;
        for (row, column, cost) in
            all().filter(|entry| !(two_way && entry.0 > entry.1 && is_mirrored(entry)))
        {
            builder.connect(nodes[row], nodes[column], Some(cost), two_way);
        }
        let mut network = builder.finish()?;
        network.metadata.set_weight(weight);
        network.metadata.format = "matrix".into();
        network.metadata.choose("ends", "rows and columns, where the entry is not 0");
        network.metadata.choose("direction", if two_way { "two-way" } else { "one-way" });
        Ok(network)
    }
}
