// The points of every node and link in map units, and what lies near a point.

import { sums } from "./data.js";

/** The share of nodes on each side that the first view may leave out. */
const STRAYS = 0.001;

/** The square of the distance from a point to a segment, and whether the point is on its left. */
function fromSegment(x, y, ax, ay, bx, by) {
  const [dx, dy] = [bx - ax, by - ay];
  const along = Math.max(
    0,
    Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0),
  );
  return [(ax + along * dx - x) ** 2 + (ay + along * dy - y) ** 2, dx * (y - ay) < dy * (x - ax)];
}

/** The box `[left, top, right, bottom]` around some points, or null if there are none. */
export function boxAround(points) {
  if (points.length === 0) return null;
  const grow = ([left, top, right, bottom], [x, y]) => [
    Math.min(left, x),
    Math.min(top, y),
    Math.max(right, x),
    Math.max(bottom, y),
  ];
  return points.reduce(grow, [...points[0], ...points[0]]);
}

/** The corners of the box around all but the strays among some nodes. A ferry may go far. */
export function cornersOf(xs, ys) {
  const known = [xs, ys].map((values) =>
    Int32Array.from(values)
      .filter((it) => it >= 0)
      .sort(),
  );
  const strays = Math.floor(known[0].length * STRAYS);
  const corner = (place) => known.map((values) => values.at(place));
  return known[0].length > 0 ? [corner(strays), corner(-1 - strays)] : [];
}

export class Geometry {
  /** `map` is what map.rs writes. A node without a position is at -1. */
  constructor(map) {
    this.nodeX = sums(map.x);
    this.nodeY = sums(map.y);
    this.tails = sums(map.tails);
    this.heads = this.tails.map((tail, link) => tail + map.spans[link]);
    this.links = this.tails.map((_, link) => link);
    this.#gatherLines(map.lineSizes, sums(map.lineX), sums(map.lineY));
    this.#measure();
  }

  /** Link n runs through the points of `x` and `y` from `starts[n]` up to `starts[n + 1]`. */
  #gatherLines(sizes, lineX, lineY) {
    const { tails, heads, nodeX, nodeY } = this;
    const x = new Int32Array(lineX.length + 2 * tails.length);
    const y = new Int32Array(x.length);
    const starts = new Uint32Array(tails.length + 1);
    let [count, next] = [0, 0];
    const add = (xs, ys, index) => {
      if (xs[index] < 0) return;
      x[count] = xs[index];
      y[count++] = ys[index];
    };
    for (let link = 0; link < tails.length; link++) {
      if (sizes[link]) {
        for (const end = next + sizes[link]; next < end; next++) add(lineX, lineY, next);
      } else if (nodeX[tails[link]] >= 0 && nodeX[heads[link]] >= 0) {
        add(nodeX, nodeY, tails[link]);
        add(nodeX, nodeY, heads[link]);
      }
      starts[link + 1] = count;
    }
    Object.assign(this, { starts, x: x.subarray(0, count), y: y.subarray(0, count) });
  }

  /** Finds the box of each link, the corners of the network, and the size of a typical one. */
  #measure() {
    const { starts, links } = this;
    const bound = (values, pick, none) =>
      links.map((link) => {
        let found = none;
        for (let at = starts[link]; at < starts[link + 1]; at++) found = pick(found, values[at]);
        return found;
      });
    [this.left, this.top] = [this.x, this.y].map((values) => bound(values, Math.min, 2 ** 30));
    [this.right, this.bottom] = [this.x, this.y].map((values) =>
      bound(values, Math.max, -(2 ** 30)),
    );
    this.corners = cornersOf(this.nodeX, this.nodeY);
    const size = (link) => this.right[link] - this.left[link] + this.bottom[link] - this.top[link];
    const sample = links.filter((link) => link % Math.ceil(links.length / 999) === 0);
    const sizes = Float64Array.from(sample, size).filter((found) => found > 0);
    this.typicalSize = sizes.sort()[sizes.length >> 1] ?? 2 ** 20;
  }

  /** The position of a node in a list, which is empty if it has none. */
  pointsOf(node) {
    return this.nodeX[node] >= 0 ? [[this.nodeX[node], this.nodeY[node]]] : [];
  }

  /** The points of a link, from its tail. */
  line(link) {
    const start = this.starts[link];
    const length = this.starts[link + 1] - start;
    return Array.from({ length }, (_, at) => [this.x[start + at], this.y[start + at]]);
  }

  /** The points of a route, whose ends may be places part of the way along a link. */
  route({ nodes, links }) {
    return links.flatMap((link, step) => {
      const line = this.line(link);
      if (line.length === 0) return [];
      const [[first, start], [last, end]] = [0, 1].map((side) => {
        const node = nodes[step + side];
        const isHead = node === this.heads[link] && (side === 1 || node !== this.tails[link]);
        if (isHead) return [line.length - 1, line.at(-1)];
        const [point] = node === this.tails[link] ? [] : this.pointsOf(node);
        if (!point) return [1, line[0]];
        const gaps = line
          .slice(1)
          .map((next, at) => fromSegment(...point, ...line[at], ...next)[0]);
        return [1 + gaps.indexOf(Math.min(...gaps)), point];
      });
      const between = first <= last ? line.slice(first, last) : line.slice(last, first).reverse();
      return [start, ...between, end];
    });
  }

  /** A number that the links from one node to another have in common. */
  key(tail, head) {
    return tail * this.nodeX.length + head;
  }

  /** For each link, 1 if another link runs the opposite way between its ends. */
  opposed() {
    const keys = new Set();
    for (const link of this.links) keys.add(this.key(this.tails[link], this.heads[link]));
    return this.links.map((link) => keys.has(this.key(this.heads[link], this.tails[link])));
  }

  /** The nearest of `links` within `reach`. Of two opposed links, each owns its right-hand side. */
  nearestLink(links, [x, y], reach) {
    let [nearest, least] = [undefined, reach ** 2];
    for (const link of links) {
      if (x < this.left[link] - reach || x > this.right[link] + reach) continue;
      if (y < this.top[link] - reach || y > this.bottom[link] + reach) continue;
      for (let at = this.starts[link] + 1; at < this.starts[link + 1]; at++) {
        const segment = [this.x[at - 1], this.y[at - 1], this.x[at], this.y[at]];
        const [square, isLeft] = fromSegment(x, y, ...segment);
        const handicapped = square + (isLeft ? (reach / 100) ** 2 : 0);
        if (handicapped < least) [nearest, least] = [link, handicapped];
      }
    }
    return nearest;
  }

  nearestNode(nodes, [x, y], reach) {
    let [nearest, least] = [undefined, reach ** 2];
    for (const node of nodes) {
      const square = (this.nodeX[node] - x) ** 2 + (this.nodeY[node] - y) ** 2;
      if (square < least && this.nodeX[node] >= 0) [nearest, least] = [node, square];
    }
    return nearest;
  }
}
