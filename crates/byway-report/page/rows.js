// Which rows the state keeps, in what order, and how their figures read.

import { allRows, data, hasTree, named, playing, titles } from "./data.js";
import { connectors, rankings, state } from "./state.js";
import { quantity } from "./units.js";

const cutOff = playing("CutOff")?.values;
const severity = data.cutOff && (playing("Severity") ?? playing("Measure"))?.values;

/** Whether a row's closure cuts trips off, or it has no route. */
export const isCut = (row) => (cutOff ? cutOff[row] > 0 : severity?.[row] === null);

/** Whether rows are closures, of which a few matter far more than the rest. */
export const areClosures = Boolean(data.cutOff) && !hasTree;

export function shown({ values, unit, role }, row) {
  if (values[row] === null) return role === "LinkCost" ? "closed" : "no route";
  return quantity(values[row], unit);
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
let searchable;

function matches(row, wanted) {
  searchable ??= allRows.map((row) => folded(`${titles[row]} ${data.notes[row]}`));
  return searchable[row].includes(wanted);
}

/** Whether a row counts toward the classes of the map, whatever the filter. */
export function isInScope(row) {
  const isBeyond = state.limit !== null && severity?.[row] > state.limit;
  return !isBeyond && (state.connectors || !connectors.has(row));
}

/** `rows` from the greatest measure down. */
export function ranked(rows) {
  const values = named(state.measure)?.values;
  if (!values) return rows;
  // Where they do not lead, the many dead ends would bury every figure.
  const isInfiniteWorst = rankings[0]?.is_of_infinite || hasTree;
  const key = (row) => values[row] ?? (isInfiniteWorst ? 1 : -1) * Number.MAX_VALUE;
  return rows.toSorted((a, b) => key(b) - key(a));
}

/** The rows that the map and the table show, worst first. */
export function keptRows() {
  const wanted = folded(state.filter.trim());
  const isKept = (row) =>
    isInScope(row) && (state.cuts || !isCut(row)) && (!wanted || matches(row, wanted));
  return ranked(allRows.filter(isKept));
}

/** The lines of the table. Where a road has one, that is its worst link or the selected one. */
export function listedRows(kept) {
  let rows = kept;
  if (state.grouped) {
    const seen = new Set();
    rows = kept.filter((row) => !seen.has(titles[row]) && seen.add(titles[row]));
    rows = rows.map((row) => (titles[row] === titles[state.row] ? state.row : row));
  }
  if (state.order === "own") return rows.toSorted((a, b) => a - b);
  return state.order === "least" ? rows.toReversed() : rows;
}
