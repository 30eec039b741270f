// All that is known of the selection, in words.

import {
  data,
  explanationOf,
  figures,
  hasTree,
  keys,
  linkLabels,
  nodeName,
  routeOf,
  streets,
  titles,
} from "./data.js";
import { html } from "./elements.js";
import { areClosures, shown } from "./rows.js";
import { STYLES, swatch } from "./shading.js";
import { counted, quantity, roundedDown } from "./units.js";

/** The streets that are named as taking a closure's traffic, or the towns as cut off. */
const EXAMPLES = 4;

const line = (...parts) => html("p", {}, ...parts);

/** The streets of a route, or its nodes where it has no named street. */
function way({ nodes, links }) {
  const names = links.map((link) => streets[link]).filter(Boolean);
  const steps = names.filter((name, step) => name !== names[step - 1]);
  return (steps.length > 0 ? steps : nodes.map(nodeName)).join(" → ");
}

function hit({ title, demand, costs: [before, after] }) {
  const change =
    after === null ? "cut off" : `${quantity(before, "Cost")} becomes ${quantity(after, "Cost")}`;
  const count = demand === 1 ? "" : `${counted(demand, data.traveller)}, `;
  return html("li", {}, `${title} `, html("small", {}, count + change));
}

function reasons(row, map) {
  const [{ gains, cutOff, hits: all }, route] = [explanationOf(row), routeOf(row)];
  // Where every pair counts the same, one that is cut off is no worse hit than the next.
  const hits = all.filter(({ costs }) => costs[1] !== null || data.traveller === "trip");
  const towns = map?.landmarksIn(cutOff).slice(0, EXAMPLES) ?? [];
  const including = towns.length > 0 ? `, and takes in ${towns.join(", ")}` : "";
  const gainers = [...new Set(gains.map((link) => streets[link]))].filter(Boolean);
  const by = gainers.length > 0 ? `, most of all ${gainers.slice(0, EXAMPLES).join(", ")}` : "";
  const kind = areClosures ? "Detour" : hasTree ? "Best route" : "Route";
  const key = (style) => (data.map ? swatch(style) : "");
  return [
    route.links.length > 0 && line(areClosures ? key(STYLES.gain) : "", `${kind}: ${way(route)}`),
    gains.length > 0 &&
      line(key(STYLES.gain), `Traffic moves to ${counted(gains.length, "other link")}${by}.`),
    cutOff.length > 0 &&
      line(key(STYLES.area), `The area cut off has ${counted(cutOff.length, "node")}${including}.`),
    hits.length > 0 && html("h3", {}, "Hit hardest ", html("small", {}, data.reasons.caveat ?? "")),
    hits.length > 0 && html("ol", {}, ...hits.map(hit)),
  ].filter(Boolean);
}

/** The elements that tell of a row, or of the whole answer if that is null. */
export function details(row, map) {
  const why = html("div", { class: "reasons" }, ...reasons(row, map));
  if (row === null) {
    return [titles.length > 0 ? line(`Select a ${data.noun} to see more.`) : "", why];
  }
  const labels = linkLabels
    .filter(([, texts]) => texts[keys.link?.[row]])
    .map(([name, texts]) => `${name} ${texts[keys.link[row]]}`);
  const note = [data.notes[row], ...labels].filter(Boolean).join(" · ");
  const entry = (column) => {
    const { heading, errors, unit } = column;
    const error = errors?.[row] ? ` ± ${quantity(roundedDown(errors[row], unit), unit)}` : "";
    return html("div", {}, html("dt", {}, heading), html("dd", {}, shown(column, row) + error));
  };
  return [
    html("h2", {}, titles[row], " ", html("small", {}, note)),
    html("dl", {}, ...figures.map(entry)),
    why,
  ];
}
