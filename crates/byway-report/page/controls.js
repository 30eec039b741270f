// The controls. Each changes the state, and shows what the state is.

import { allRows, data, figures, hasTree, named } from "./data.js";
import { byId, html } from "./elements.js";
import { closed } from "./layers.js";
import { isCut, isInScope } from "./rows.js";
import { STYLES, swatch } from "./shading.js";
import { canGroup, change, connectors, rankings, state } from "./state.js";
import { about, scaleOf } from "./units.js";

/** Makes a control stand for one part of the state. Returns what brings it up to date. */
function bound(name, property, { read = (value) => value, write = (value) => value } = {}) {
  const control = byId(name);
  control.oninput = () => change({ [name]: read(control[property]) }, control);
  return (source) => {
    if (source !== control) control[property] = write(state[name]);
  };
}

function tab({ title, columns: [measure] }) {
  const button = html("button", { type: "button" }, title);
  button.onclick = () => change({ measure, order: "most" }, byId("lists"));
  byId("lists").append(button);
  return () => {
    button.ariaPressed = state.measure === measure;
  };
}

/** The greatest cost to show, which is typed in a unit that suits the answer. */
function limit() {
  const { values, unit } = named(state.measure);
  const [name, scale] = scaleOf(values.reduce((a, b) => Math.max(a, b), 0) / 5, unit);
  byId("limit").after(` ${name}`);
  return bound("limit", "value", {
    read: (text) => (text === "" ? null : Number(text) * scale),
    write: (cost) => (cost === null ? "" : Number((cost / scale).toPrecision(12))),
  });
}

/** Sets the controls up. Returns what brings them up to date. */
export function setUpControls() {
  const cuts = allRows.filter(isCut);
  const lists = rankings.filter((ranking) => !ranking.is_of_infinite);
  const isOffered = {
    measure: figures.length > 0 && allRows.length > 0,
    limit: hasTree,
    cuts: cuts.length > 0,
    connectors: connectors.size > 0,
    grouped: canGroup,
  };
  for (const [name, offered] of Object.entries(isOffered))
    byId(name).closest("label").hidden = !offered;
  byId("measure").append(...figures.map(({ heading, name }) => new Option(heading, name)));
  const count = html("span", {});
  byId("cuts").after(swatch(STYLES.cut), count);
  const keys = Object.entries({ closed: closed.links, slowed: closed.slowed });
  for (const [kind] of keys.filter(([, links]) => data.map && links.length > 0)) {
    byId("marks").append(html("li", {}, swatch(STYLES[kind]), kind));
  }
  byId("reverse").onclick = () => change({ order: state.order === "most" ? "least" : "most" });
  const updates = [
    ...["measure", "filter"].map((name) => bound(name, "value")),
    ...["cuts", "connectors", "grouped"].map((name) => bound(name, "checked")),
    ...(lists.length > 1 ? lists.map(tab) : []),
    ...(hasTree ? [limit()] : []),
  ];
  return (source) => {
    count.textContent = `${data.cutOff} (${about(cuts.filter(isInScope).length)})`;
    for (const update of updates) update(source);
  };
}
