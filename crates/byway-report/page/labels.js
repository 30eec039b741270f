// Chooses the names of towns and roads that fit in a view without touching.

import { data, linkLabels, streets } from "./data.js";
import { svg } from "./elements.js";
import { middleOf } from "./layers.js";

/** In pixels: the width of a letter, the height of a line, and the room around a name. */
const [LETTER, LINE, ROOM] = [6.5, 14, 14];
const MOST_ROADS = 12;
const WEIGHTS = { motorway: 8, trunk: 8, primary: 5, secondary: 2 };
const classes = linkLabels.find(([name]) => name === "highway")?.[1];

/** The named roads in view, the most prominent first, each at its longest link. */
function roadsInView(geometry, view) {
  const { left, top, right, bottom } = geometry;
  const roads = new Map();
  for (const link of geometry.links) {
    if (!streets[link] || !view.contains([left[link], top[link], right[link], bottom[link]]))
      continue;
    const length = Math.hypot(right[link] - left[link], bottom[link] - top[link]) * view.scale;
    const road = roads.get(streets[link]) ?? { total: 0, longest: 0, weight: 1 };
    roads.set(streets[link], road);
    road.total += length;
    road.weight = Math.max(road.weight, WEIGHTS[classes?.[link]] ?? 1);
    if (length > road.longest) Object.assign(road, { longest: length, link });
  }
  return [...roads]
    .filter(([name, { total, longest }]) => total > name.length * LETTER && longest > 2 * LINE)
    .sort(([, a], [, b]) => b.total * b.weight - a.total * a.weight)
    .map(([name, { link }]) => {
      const line = geometry.line(link);
      const [dx, dy] = [0, 1].map((axis) => line.at(-1)[axis] - line[0][axis]);
      return { name, point: middleOf(line), kind: "road", angle: Math.atan(dy / dx) || 0 };
    });
}

/** Each name as an element and its point. They keep clear of the names that are `taken`. */
export function labelsFor(geometry, view, taken) {
  const boxOf = ({ name, point, angle = 0 }, room) => {
    const [[x, y], half] = [view.toScreen(point), (name.length * LETTER) / 2];
    const [dx, dy] = [half * Math.cos(angle), half * Math.abs(Math.sin(angle)) + LINE / 2];
    return [x - dx - room, y - LINE - dy - room, x + dx + room, y - LINE + dy + room];
  };
  const boxes = taken.map((label) => boxOf(label, ROOM / 2));
  const fits = (label) => {
    const [left, top, right, bottom] = boxOf(label, 0);
    if (left < 0 || top < 0 || right > view.width || bottom > view.height) return false;
    const touches = (box) => left < box[2] && right > box[0] && top < box[3] && bottom > box[1];
    return !boxes.some(touches) && boxes.push(boxOf(label, label.kind === "road" ? 2 : ROOM));
  };
  const towns = data.map.landmarks.map(([name, point, rank]) => ({
    name,
    point,
    kind: rank < 2 ? "town" : "village",
  }));
  const chosen = towns.filter(({ kind }) => kind === "town").filter(fits);
  chosen.push(...towns.filter(({ kind }) => kind !== "town").filter(fits));
  chosen.push(
    ...roadsInView(geometry, view)
      .slice(0, 3 * MOST_ROADS)
      .filter(fits)
      .slice(0, MOST_ROADS),
  );
  return chosen.map(({ name, point, kind, angle = 0 }) => {
    const text = svg("text", { y: -7, transform: `rotate(${(angle * 180) / Math.PI})` }, name);
    return [svg("g", { class: kind }, text), point];
  });
}
