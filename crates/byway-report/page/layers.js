// Ties rows to the links and nodes that stand for them on the map.

import { data, explanationOf, keys, listOf, routeOf, sums } from "./data.js";
import { areClosures } from "./rows.js";
import { STYLES } from "./shading.js";

const ROUTE = { colour: "#8b95a1", width: 3, leastWidth: 3 };
const PLAIN_NODES = { colour: "#ab1a45", width: 4, leastWidth: 4 };
/** Each of this few shapes is drawn large enough to be seen, however far out the view is. */
const FEW = 150;

export const closed = Object.fromEntries(
  Object.entries(data.closed).map(([kind, steps]) => [kind, [...sums(steps)]]),
);

const cased = (style, links) => [
  { style: { colour: "white", width: 0, leastWidth: style.leastWidth + 2.5 }, links },
  { style, links },
];

export class Layers {
  constructor(geometry) {
    this.geometry = geometry;
    this.best = new Set(data.route.links);
    const isOneWay = data.noun === "link" && !data.alongRoute;
    this.opposed = isOneWay ? geometry.opposed() : null;
    this.roads =
      data.noun === "road" ? Map.groupBy(geometry.links, (link) => this.#road(link)) : null;
  }

  #road(link) {
    const ends = [this.geometry.tails[link], this.geometry.heads[link]];
    return this.geometry.key(Math.min(...ends), Math.max(...ends));
  }

  /** The links and nodes that a row is about. A route has those that the best one lacks. */
  shapesOf(row) {
    const { link, partner, node, from, rank } = keys;
    if (link) {
      const own = partner ? [link[row], partner[row]] : [link[row]];
      return { links: this.roads?.get(this.#road(link[row])) ?? own, nodes: [] };
    }
    if (node || from) return { links: [], nodes: [(node ?? from)[row]] };
    if (!rank)
      return { links: listOf("Members", "links", row), nodes: listOf("Members", "nodes", row) };
    const { links } = routeOf(row);
    return { links: row === 0 ? links : links.filter((it) => !this.best.has(it)), nodes: [] };
  }

  /** Gives each shape the class of the worst row that it belongs to, or of the best route. */
  shade(shading, kept) {
    const { links, nodeX } = this.geometry;
    const rowOf = { links: links.map(() => -1), nodes: nodeX.map(() => -1) };
    for (const row of keys.rank ? kept : kept.toReversed()) {
      for (const [kind, shapes] of Object.entries(this.shapesOf(row))) {
        for (const shape of shapes) rowOf[kind][shape] = row;
      }
    }
    this.rowOf = rowOf;
    this.shaded = Object.entries(rowOf).flatMap(([kind, rows]) => {
      const shapes = [...rows.keys()].filter((shape) => rows[shape] >= 0);
      if (shading.values.length === 0) return [{ style: PLAIN_NODES, [kind]: shapes }];
      const classes = Map.groupBy(shapes, (shape) => shading.styleOf(rows[shape]));
      const areFew = shapes.length - (classes.get(undefined)?.length ?? 0) <= FEW;
      // The dead ends of a map are many, and go under all but the least class.
      const order = shading.styles.toSpliced(1, 0, STYLES.less, STYLES.cut);
      return order.map((style) => {
        const isBold = areFew || (areClosures && style === shading.styles.at(-1));
        return this.#layer(style, kind, classes.get(style) ?? [], isBold);
      });
    });
    if (keys.node && !areClosures) this.shaded.unshift(...this.#linksBetweenNodes(shading));
  }

  #layer(style, kind, shapes, isBold) {
    if (kind === "links") {
      const leastWidth = isBold || data.alongRoute ? 2 + style.width : 0;
      return { style: { ...style, leastWidth }, links: shapes, opposed: this.opposed };
    }
    // Closed nodes grow with their class, but nodes that are shaded by cost are all of one size.
    const width = areClosures ? 1.5 + style.width : 2.2;
    const leastWidth = isBold || style === STYLES.cut ? Math.max(width, isBold ? 3.5 : 0) : 0;
    return { style: { ...style, width, leastWidth }, nodes: shapes };
  }

  /** Each link between two shaded nodes, in the colour of the one with the greater cost. */
  #linksBetweenNodes(shading) {
    const { links, tails, heads } = this.geometry;
    const classOf = this.rowOf.nodes.map((row) => shading.styles.indexOf(shading.styleOf(row)));
    const layers = shading.styles.map(({ colour }) => ({ style: { colour, width: 2 }, links: [] }));
    for (const link of links) {
      const [tail, head] = [classOf[tails[link]], classOf[heads[link]]];
      if (tail >= 0 && head >= 0) layers[Math.max(tail, head)].links.push(link);
    }
    return layers;
  }

  /** What to paint while `row` is selected, from the bottom up. */
  of(row) {
    const { gains, widths, cutOff } = explanationOf(row);
    const area = new Set(cutOff);
    const { links, tails, heads } = this.geometry;
    const gained = Map.groupBy(gains, (_, index) => widths[index]);
    const gainLayers = [...gained].map(([width, links]) =>
      cased({ ...STYLES.gain, width: 0, leastWidth: 1 + width * 0.8 }, links),
    );
    const selected = row === null || keys.rank ? [] : this.shapesOf(row).links;
    return [
      {
        style: STYLES.area,
        links: links.filter((it) => area.has(tails[it]) && area.has(heads[it])),
      },
      { style: STYLES.area, nodes: cutOff.length <= FEW ? cutOff : [] },
      { style: STYLES.plain, links },
      { style: ROUTE, links: data.route.links },
      ...this.shaded,
      ...[0, 1].flatMap((part) => gainLayers.map((layers) => layers[part])),
      ...cased(STYLES.slowed, closed.slowed),
      ...cased(STYLES.closed, [...closed.links, ...selected]),
    ];
  }

  /** The row whose link or node is nearest to a point, within `reach`. */
  rowAt(point, reach) {
    const { geometry, rowOf } = this;
    const shapes = (kind) => [...rowOf[kind].keys()].filter((shape) => rowOf[kind][shape] >= 0);
    const row =
      rowOf.nodes[geometry.nearestNode(shapes("nodes"), point, reach)] ??
      rowOf.links[geometry.nearestLink(shapes("links"), point, reach)];
    return row ?? null;
  }

  /** The `marks` and the `route` that show a row, and all the `points` that should be in view. */
  figureOf(row) {
    const { geometry } = this;
    const [{ gains, cutOff }, { links, nodes }] = [
      explanationOf(row),
      row === null ? closed : this.shapesOf(row),
    ];
    const isTrip = row !== null && keys.from && !keys.link;
    const ends = (isTrip ? [keys.from[row], keys.to[row]] : nodes).flatMap((it) =>
      geometry.pointsOf(it),
    );
    const lines = links.map((link) => geometry.line(link)).filter((line) => line.length > 0);
    const route = geometry.route(routeOf(row));
    const around = [
      ...gains.map((it) => geometry.line(it)),
      ...Array.from(cutOff, (it) => geometry.pointsOf(it)),
    ];
    return {
      marks: row === null || keys.rank ? [] : [...ends, ...lines.slice(0, 2).map(middleOf)],
      route: isTrip && route.length === 0 && !areClosures ? ends : route,
      own: keys.rank && row > 0 ? lines : [],
      points: [ends, route, ...lines, ...around].flat(),
    };
  }
}

/** The point half way along a line's list of points. */
export function middleOf(points) {
  const [a, b] = [points[(points.length - 1) >> 1], points[points.length >> 1]];
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}
