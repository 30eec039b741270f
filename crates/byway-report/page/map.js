// The map: a view onto the painted network, with the selection over it.

import { allRows, data, hasTree, keys } from "./data.js";
import { byId } from "./elements.js";
import { boxAround, cornersOf, Geometry } from "./geometry.js";
import { Layers } from "./layers.js";
import { Overlay } from "./overlay.js";
import { Painter } from "./painter.js";
import { areClosures, isCut } from "./rows.js";
import { change, state } from "./state.js";
import { distance, roundStep } from "./units.js";
import { View, ZOOM_STEP } from "./view.js";

/** How many pixels a click may miss by. */
const REACH = 12;
/** A selection is shown with at least this many typical links across the view. */
const CONTEXT = 40;
/** This many of the towns around an area are tried for whether they lie in it. */
const TOWNS_TRIED = 12;
/** The shortest scale bar, in pixels. */
const BAR = 45;

export class NetworkMap {
  constructor() {
    const surface = byId("surface");
    byId("map").hidden = false;
    this.geometry = new Geometry(data.map);
    this.layers = new Layers(this.geometry);
    this.view = new View(surface, {
      onMove: () => this.#follow(),
      onSteer: () => change({ at: this.view.position() }, this),
      onClick: (point) => change({ row: this.layers.rowAt(point, REACH / this.view.scale) }, this),
    });
    this.overlay = new Overlay(byId("overlay"), this.geometry, this.view);
    this.painter = new Painter(surface, this.geometry, this.view, () => this.overlay.relabel());
    for (const [id, key] of Object.entries({ "zoom-in": "+", "zoom-out": "-", "zoom-home": "0" })) {
      byId(id).onclick = () => this.view.obey(key);
    }
  }

  /** Shows the whole answer, unless the state says where. The page must be laid out by now. */
  open() {
    this.view.open(this.#home());
    // What is closed in a list of trips is its subject, and may be small.
    if (state.at) this.view.moveTo(state.at);
    else if (areClosures && keys.from && !keys.link) this.#reveal(this.layers.figureOf(state.row));
    this.select(false);
  }

  /** The names of the towns whose nearest node is one of `nodes`. */
  landmarksIn(nodes) {
    const { geometry } = this;
    const [area, box] = [
      new Set(nodes),
      boxAround([...nodes].flatMap((it) => geometry.pointsOf(it))),
    ];
    const isInBox = ([x, y]) => box && x >= box[0] && y >= box[1] && x <= box[2] && y <= box[3];
    return data.map.landmarks
      .filter(([, point]) => isInBox(point))
      .slice(0, TOWNS_TRIED)
      .filter(([, point]) => area.has(geometry.nearestNode(geometry.nodeX.keys(), point, Infinity)))
      .map(([name]) => name);
  }

  shade(shading, kept) {
    this.layers.shade(shading, kept);
  }

  /** Draws the selection, and brings it into view if asked to. */
  select(reveals) {
    const figure = this.layers.figureOf(state.row);
    this.painter.layers = this.layers.of(state.row);
    this.painter.refresh();
    if (reveals && this.#reveal(figure)) this.view.onSteer();
    this.overlay.show(state.row, figure);
  }

  /** Moves the view to a figure unless that is in sight and large enough, and says if it did. */
  #reveal({ points }) {
    const [{ view, geometry }, box] = [this, boxAround(points)];
    if (!box) return false;
    const closest = Math.min(view.width, view.height) / (CONTEXT * geometry.typicalSize);
    const scale = Math.min(0.8 * view.scaleFor(box), Math.max(closest, view.scaleFor(view.home)));
    const moves = !view.contains(box) || view.scale < scale / ZOOM_STEP ** 2;
    if (moves) view.show(box, scale);
    return moves;
  }

  /** The box around the routes or the nodes of the answer, or else the network and the selection. */
  #home() {
    const { geometry, layers } = this;
    const rows = keys.rank ? allRows : [state.row];
    let points = rows.flatMap((row) => layers.figureOf(row).points);
    if (hasTree) {
      const reached = keys.node.filter((_, row) => !isCut(row));
      const [xs, ys] = [geometry.nodeX, geometry.nodeY].map((all) => reached.map((it) => all[it]));
      points = reached.length > 1 ? cornersOf(xs, ys) : [];
    } else {
      points = points.concat(
        data.route.links.length ? geometry.route(data.route) : geometry.corners,
      );
    }
    // The names of the ends need room at the sides.
    const [left, top, right, bottom] = boxAround(points.length > 1 ? points : geometry.corners);
    const [dx, dy] = [(right - left) * 0.05, (bottom - top) * 0.03];
    return [left - dx, top - dy, right + dx, bottom + dy];
  }

  #follow() {
    this.painter.refresh();
    this.overlay.follow();
    const metresPerPixel = data.map.metresPerUnit / this.view.scale;
    if (!metresPerPixel) return;
    const [bar, metres] = [byId("scale-bar"), roundStep(BAR * metresPerPixel)];
    bar.hidden = false;
    bar.style.width = `${metres / metresPerPixel}px`;
    bar.textContent = distance(metres);
  }
}
