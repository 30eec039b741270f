// Unpacks the JSON that data.rs writes. No node or link is -1.

import { byId } from "./elements.js";

export const data = JSON.parse(byId("data").textContent);

/** The numbers of which `steps` are the differences. */
export function sums(steps) {
  let sum = 0;
  return Int32Array.from(steps).map((step) => {
    sum += step;
    return sum;
  });
}

const spelledOut = ({ choices, words }) => Array.from(sums(choices), (choice) => words[choice]);

export const titles = spelledOut(data.titles);
export const streets = spelledOut(data.links.streets);
export const linkLabels = Object.entries(data.links.labels).map(([name, texts]) => [
  name,
  spelledOut(texts),
]);
export const allRows = titles.map((_, row) => row);

const idOf = ({ ids }, index) => (Array.isArray(ids) ? ids[index] : String(ids + index));
export const nodeId = (node) => idOf(data.nodes, node);
export const linkId = (link) => idOf(data.links, link);
const nodeNames = spelledOut(data.nodes.names);
export const nodeName = (node) => nodeNames[node] || nodeId(node);

export const columns = data.columns.map((column) =>
  ["node", "link"].includes(column.kind) ? { ...column, values: sums(column.values) } : column,
);

/** The first column that has this role, and this kind if one is given. */
export const playing = (role, kind) =>
  columns.find((column) => column.role === role && (!kind || column.kind === kind));

export const named = (name) => columns.find((column) => column.name === name);

/** The columns of amounts, each with its column of errors if it has one. */
export const figures = columns.filter(({ unit, role }) => unit && role !== "Error");
for (const [index, column] of columns.entries()) {
  if (column.role === "Error") columns[index - 1].errors = column.values;
}

/** The values that say what each row is about, where rows have them. */
export const keys = {
  link: playing("Subject", "link")?.values,
  partner: playing("Partner")?.values,
  node: playing("Subject", "node")?.values,
  from: playing("From")?.values,
  to: playing("To")?.values,
  rank: playing("Rank")?.values,
};

/** A row's list of "nodes" or "links", which is stored as a change to the best route. */
export function listOf(role, kind, row) {
  const change = playing(role, kind)?.values[row];
  if (!change) return [];
  const [[start, end, own], base] = [change, data.route[kind]];
  return [...base.slice(0, start), ...sums(own), ...base.slice(base.length - end)];
}

const explanations = new Map(
  data.reasons.explanations.flatMap((packed) =>
    (packed.isOfAll ? [null] : packed.rows).map((row) => [row, packed]),
  ),
);

/** What the closure in a row does. Without a row, it is what those of the whole answer do. */
export function explanationOf(row) {
  const { gains = [], widths = [], cutOff = [], hits = [] } = explanations.get(row) ?? {};
  return { gains: [...sums(gains)], widths, cutOff: sums(cutOff), hits };
}

const tree = Object.fromEntries(
  Object.entries(data.reasons.tree).map(([name, steps]) => [name, sums(steps)]),
);
export const hasTree = tree.last.length > 0;

/** The route between a row's node and the root of the tree, from the root. */
function branch(row) {
  const [nodes, links] = [[], []];
  for (let step = tree.last[row]; step >= 0; step = tree.previous[step]) {
    const [node, link] = [tree.nodes[step], tree.links[step]];
    if (node >= 0 && nodes.length === links.length) nodes.push(node);
    if (link >= 0 && nodes.length > links.length) links.push(link);
  }
  return { nodes: nodes.reverse(), links: links.slice(0, nodes.length - 1).reverse() };
}

/** The `nodes` and `links` of a row's route or detour, which are empty if it has none. */
export function routeOf(row) {
  const detour = explanations.get(row);
  if (detour) return { nodes: [...sums(detour.nodes)], links: [...sums(detour.links)] };
  if (hasTree) return branch(row);
  return { nodes: listOf("RouteNodes", "nodes", row), links: listOf("RouteLinks", "links", row) };
}
