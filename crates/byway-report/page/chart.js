// A bar for each closure along a route, or for each of the greatest rows.

import { allRows, data, keys, named, nodeName, titles } from "./data.js";
import { byId, svg } from "./elements.js";
import { endName } from "./overlay.js";
import { listedRows, ranked, shown } from "./rows.js";
import { STYLES } from "./shading.js";
import { change, state } from "./state.js";
import { quantity, roundStep } from "./units.js";

/** In pixels: the narrowest bar, the narrowest with a label, and the widest. */
const SLOT = { least: 2, labelled: 13, most: 56 };
const LEAST_WIDTH = 240;
const LABEL_LENGTH = 115;

/** About three round values from zero to `most` or just beyond. */
function ticks(most, unit) {
  const step = roundStep(most / 3, unit);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

/** The rows of the closures that lie on the best route, in the order of travel. */
function rowsAlongRoute() {
  const rowOf = new Map(allRows.map((row) => [(keys.link ?? keys.node)[row], row]));
  const closures = keys.link ? data.route.links : data.route.nodes.slice(1, -1);
  return closures.map((index) => rowOf.get(index));
}

/** A slanted label that ends at `x`, `y`. Once it is on the page, `shorten` can make it fit. */
const label = (text, x, y) =>
  svg("text", { class: "end label", transform: `translate(${x + 3} ${y + 10}) rotate(-55)` }, text);

function shorten(label) {
  const letters = [...label.textContent].slice(0, LABEL_LENGTH);
  while (label.getComputedTextLength() > LABEL_LENGTH && letters.pop()) {
    label.textContent = `${letters.join("")}…`;
  }
}

export class Chart {
  #bars = [];
  /** Without a map above it, the chart has room for labels. */
  isAlone = !data.map;

  constructor() {
    this.figure = byId("chart");
    this.figure.hidden = false;
    this.canvas = this.figure.querySelector("svg");
    this.route = data.alongRoute ? rowsAlongRoute() : null;
    new ResizeObserver(() => this.#draw()).observe(this.figure);
  }

  shade(shading, kept) {
    Object.assign(this, { shading, kept: new Set(kept), rows: this.route ?? listedRows(kept) });
    this.#draw();
  }

  select() {
    for (const [bar, rows] of this.#bars)
      bar.classList.toggle("selected", rows.includes(state.row));
  }

  /** The rows of each bar, worst first. Neighbours share a bar where a route is long. */
  #groups(room) {
    const { rows, route, kept } = this;
    if (!route) return rows.slice(0, Math.floor(room / (1.7 * SLOT.labelled))).map((row) => [row]);
    const size = Math.ceil(rows.length / Math.floor(room / SLOT.least));
    const group = (_, index) =>
      ranked(rows.slice(index * size, (index + 1) * size).filter((row) => kept.has(row)));
    return Array.from({ length: Math.ceil(rows.length / size) }, group);
  }

  #draw() {
    const [{ canvas, shading }, { heading, unit }] = [this, named(state.measure)];
    const [width, height] = [Math.max(canvas.clientWidth, LEAST_WIDTH), canvas.clientHeight];
    const values = this.rows.map((row) => (this.kept.has(row) ? shading.values[row] : 0));
    const marks = ticks(values.reduce((a, b) => Math.max(a, b), 0) || 1, unit);
    const left =
      14 +
      7 * Math.max(...marks.map((mark) => quantity(mark, unit).length)) +
      (this.isAlone ? 24 : 0);
    const groups = this.#groups(width - left);
    const slot = Math.min((width - left - 10) / groups.length, this.isAlone ? SLOT.most : Infinity);
    const isLabelled = !this.route || (this.isAlone && slot >= SLOT.labelled);
    const [top, bottom] = [8, height - (isLabelled ? 110 : 20)];
    const yOf = (value) => bottom - (Math.max(value, 0) / marks.at(-1)) * (bottom - top);

    const grid = marks.flatMap((mark) => [
      svg("line", { x1: left, x2: left + slot * groups.length, y1: yOf(mark), y2: yOf(mark) }),
      svg("text", { x: left - 6, y: yOf(mark) + 4, class: "end" }, quantity(mark, unit)),
    ]);
    this.#bars = groups.map((rows, index) => {
      const bar = this.#bar(rows[0], { slot, top, bottom, yOf });
      bar.setAttribute("transform", `translate(${left + index * slot})`);
      return [bar, rows];
    });
    const xOf = (place) => left + place * slot;
    const labels = isLabelled
      ? this.#labels(groups).map(([text, place]) => label(text, xOf(place), bottom))
      : [data.starts, data.ends].map(([[, name]], side) => {
          const place = { x: xOf(side * groups.length), y: height - 4, class: side ? "end" : "" };
          return svg("text", place, endName(name, side));
        });
    canvas.replaceChildren(...grid, ...this.#bars.map(([bar]) => bar), ...labels);
    if (isLabelled) labels.forEach(shorten);
    const where = this.route
      ? `as each ${data.noun} along the route closes`
      : `for the top ${groups.length}`;
    canvas.ariaLabel = `${heading}, ${where}`;
    this.figure.firstElementChild.textContent = canvas.ariaLabel;
    this.select();
  }

  /** Each label, and its place in bars from the left. A route's nodes stand between its links. */
  #labels(groups) {
    if (this.route && keys.link) return data.route.nodes.map((node, at) => [nodeName(node), at]);
    return groups.map(([row], at) => [titles[row], at + 0.5]);
  }

  #bar(row, { slot, top, bottom, yOf }) {
    if (row === undefined) return svg("g", {});
    const [column, style] = [named(state.measure), this.shading.styleOf(row)];
    // No bar is tall enough for trips that are cut off.
    const isEndless = style === STYLES.cut || column.values[row] === null;
    const [y, gap] = [isEndless ? top : yOf(column.values[row]), slot > 5 ? slot / 8 : 0];
    const size = { x: gap, width: slot - 2 * gap, y, height: bottom - y };
    const bar = svg(
      "g",
      { class: "bar" },
      svg("title", {}, `${titles[row]}: ${(isEndless && data.cutOff) || shown(column, row)}`),
      svg("rect", { class: "slot", width: slot, y: top, height: bottom - top }),
      svg("rect", { ...size, fill: style?.colour ?? "#8b95a1", class: isEndless ? "endless" : "" }),
    );
    bar.onclick = () => change({ row }, this);
    return bar;
  }
}
