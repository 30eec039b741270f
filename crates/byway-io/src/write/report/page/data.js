// Unpacks the JSON that data.rs writes.

import { byId } from "./text.js";

export const data = JSON.parse(byId("data").textContent);

/** The numbers of which `steps` are the differences. */
export function sums(steps) {
  let sum = 0;
  return Int32Array.from(steps).map((step) => {
    sum += step;
    return sum;
  });
}

/** The values of each column by its name, but for the routes. No node is -1. */
export const columns = Object.fromEntries(
  data.columns
    .filter((column) => !column.changes)
    .map(({ name, steps, numbers, words }) => [name, numbers ?? words ?? sums(steps)]),
);

export const rowCount = Object.values(columns)[0]?.length ?? 0;

/** The names of the columns that hold figures. */
export const figures = data.columns
  .filter((column) => column.numbers && column.name !== "rank")
  .map((column) => column.name);

const idOf = ({ first, ids }, index) => ids?.[index] ?? String(first + index);
export const nodeId = (node) => idOf(data.nodes, node);
export const linkId = (link) => idOf(data.links, link);
export const nodeName = (node) => data.nodes.names[node] || nodeId(node);

/**
 * The "nodes" or "links" of a row's route, if rows have routes: `all` of them, and the `own` ones
 * that come after the `start` that it shares with the best route.
 */
export function routeOf(part, row) {
  const column = data.columns.find(({ name }) => name === part);
  if (!column) return null;
  const [start, end, ...own] = column.changes[column.choices[row]];
  const base = data.route[part];
  return { start, own, all: base.slice(0, start).concat(own, base.slice(base.length - end)) };
}
