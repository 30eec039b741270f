// What lies over the painted map: names, the selection, and the places where trips start and end.

import { data, keys, titles } from "./data.js";
import { svg } from "./elements.js";
import { labelsFor } from "./labels.js";
import { closed, middleOf } from "./layers.js";
import { areClosures } from "./rows.js";

/** More starts, ends or closures than these go without their names, or without marks. */
const MOST_NAMED = 8;
const MOST_CROSSED = 12;
const LONGEST_NAME = 36;

const SHAPES = {
  start: () => [svg("circle", { r: 6 })],
  end: () => [svg("circle", { r: 6 })],
  ring: () => [svg("circle", { r: 12 })],
  closed: () => [svg("circle", { r: 9 }), svg("path", { d: "M-4-4 4 4M4-4-4 4" })],
};

/** The name of a route's start (side 0) or end (side 1), where a bare number would say little. */
export const endName = (name, side) =>
  data.route.nodes.length > 1 && !/\p{L}/u.test(name) ? ["Start", "End"][side] : name;

function markOf({ kind, name, point }) {
  const letters = [...name];
  const text = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME).join("")}…` : name;
  return [svg("g", { class: kind }, ...SHAPES[kind](), svg("text", { y: -16 }, text)), point];
}

export class Overlay {
  #lines = [];
  #marks = [];
  #shapes = [];

  constructor(element, geometry, view) {
    Object.assign(this, { element, geometry, view });
    const ends = [data.starts, data.ends].flatMap((all, side) =>
      all.flatMap(([node, title]) => {
        const name = all.length > MOST_NAMED ? "" : endName(title, side);
        return geometry
          .pointsOf(node)
          .map((point) => ({ kind: side ? "end" : "start", name, point }));
      }),
    );
    const lines =
      closed.links.length > MOST_CROSSED ? [] : closed.links.map((it) => geometry.line(it));
    const crosses = [
      ...lines.filter((line) => line.length > 0).map(middleOf),
      ...closed.nodes.flatMap((node) => geometry.pointsOf(node)),
    ];
    this.standing = [...ends, ...crosses.map((point) => ({ kind: "closed", name: "", point }))];
  }

  show(row, { marks, route, own }) {
    const line = (kind, points) => [svg("polyline", { class: kind }), points];
    this.#lines = [
      line("casing", route),
      line(areClosures ? "route detour" : "route", route),
      ...own.map((it) => line("own", it)),
    ];
    const isTrip = keys.from && !keys.link;
    const kind = areClosures && !isTrip ? "closed" : "ring";
    const name = (index) => (index === 0 && !isTrip ? titles[row] : "");
    this.#marks = [
      ...this.standing,
      ...marks.map((point, index) => ({ kind, point, name: name(index) })),
    ];
    this.relabel();
  }

  relabel() {
    const labels = labelsFor(this.geometry, this.view, this.#marks);
    this.#shapes = [...labels, ...this.#marks.map(markOf)];
    this.element.replaceChildren();
    for (const [shape] of [...this.#lines, ...this.#shapes]) this.element.append(shape);
    this.follow();
  }

  /** Keeps every shape over its place on the map. */
  follow() {
    const onScreen = (point) => this.view.toScreen(point).map((value) => value.toFixed(1));
    for (const [line, points] of this.#lines) {
      line.setAttribute("points", points.map(onScreen).join(" "));
    }
    for (const [shape, point] of this.#shapes) {
      shape.setAttribute("transform", `translate(${onScreen(point)})`);
    }
  }
}
