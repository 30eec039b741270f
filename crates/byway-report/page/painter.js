// Paints layers of links and nodes. While the view moves, the last picture is only shifted and
// scaled; a fresh one is painted out of sight, a little in each frame, once it rests.

import { html } from "./elements.js";

/** The picture reaches this share of the view beyond each edge. */
const MARGIN = 0.25;
const REST_MILLISECONDS = 90;
const SHAPES_PER_FRAME = 40_000;
/** Browsers are slow to stroke very long paths. */
const SHAPES_PER_PATH = 500;

/** One picture of the map, for the view as it was at its start. */
class Picture {
  constructor(geometry, view) {
    this.geometry = geometry;
    this.scale = view.scale;
    [this.left, this.top] = view.toMap([-MARGIN * view.width, -MARGIN * view.height]);
    const [width, height] = [view.width, view.height].map((size) => size * (1 + 2 * MARGIN));
    [this.right, this.bottom] = [this.left + width / view.scale, this.top + height / view.scale];
    const density = Math.min(devicePixelRatio, 2);
    const size = { width: Math.ceil(width * density), height: Math.ceil(height * density) };
    this.canvas = html("canvas", { ...size, style: `width: ${size.width / density}px` });
    this.pen = this.canvas.getContext("2d", { willReadFrequently: true });
    this.pen.scale(density, density);
    this.pen.lineJoin = "round";
    // Lines thin where links crowd, and thicken where they have room.
    this.weight = Math.max(0.5, Math.min(1.3, Math.sqrt((geometry.typicalSize * view.scale) / 24)));
  }

  /** Yields the number of shapes in each path that it has painted. */
  *paint({ style, links, nodes, opposed }) {
    const { pen } = this;
    const width = Math.max(style.width * this.weight, style.leastWidth ?? 0);
    pen.strokeStyle = pen.fillStyle = style.colour;
    pen.lineWidth = width;
    pen.lineCap = style.dash || width <= 1 ? "butt" : "round";
    pen.setLineDash(style.dash ?? []);
    const shapes = links ?? nodes;
    for (let next = 0; next < shapes.length; ) {
      let count = 0;
      pen.beginPath();
      for (; count < SHAPES_PER_PATH && next < shapes.length; next++) {
        const shape = shapes[next];
        count += links
          ? this.#trace(shape, opposed?.[shape] ? width / 2 : 0)
          : this.#dot(shape, width);
      }
      if (links) pen.stroke();
      else pen.fill();
      yield count;
    }
  }

  /** Adds a link to the path, `offset` pixels to its right, and says whether it was in sight. */
  #trace(link, offset) {
    const { starts, x, y, tails, heads, left, top, right, bottom } = this.geometry;
    if (right[link] < this.left || left[link] > this.right) return false;
    if (bottom[link] < this.top || top[link] > this.bottom) return false;
    const [first, last] = [starts[link], starts[link + 1] - 1];
    // Opposed links are traced in the same direction, so that their dashes line up.
    const isBackward = offset > 0 && tails[link] > heads[link];
    for (let step = 0; step <= last - first; step++) {
      const at = isBackward ? last - step : first + step;
      let px = (x[at] - this.left) * this.scale;
      let py = (y[at] - this.top) * this.scale;
      if (offset) {
        const [before, after] = [Math.max(at - 1, first), Math.min(at + 1, last)];
        const [dx, dy] = [x[after] - x[before], y[after] - y[before]];
        const length = Math.hypot(dx, dy) || 1;
        px -= (dy / length) * offset;
        py += (dx / length) * offset;
      }
      if (step === 0) this.pen.moveTo(px, py);
      else this.pen.lineTo(px, py);
    }
    return true;
  }

  #dot(node, radius) {
    const [x, y] = [this.geometry.nodeX[node], this.geometry.nodeY[node]];
    if (x < Math.max(this.left, 0) || x > this.right || y < this.top || y > this.bottom)
      return false;
    const [px, py] = [(x - this.left) * this.scale, (y - this.top) * this.scale];
    if (radius < 2) {
      this.pen.fillRect(px - radius, py - radius, 2 * radius, 2 * radius);
    } else {
      this.pen.moveTo(px + radius, py);
      this.pen.arc(px, py, radius, 0, 2 * Math.PI);
    }
    return true;
  }
}

export class Painter {
  layers = [];
  #shown = null;
  #timer = 0;

  constructor(surface, geometry, view, onRest) {
    Object.assign(this, { surface, geometry, view, onRest });
  }

  /** Follows the view at once, and paints afresh when it rests. */
  refresh() {
    this.surface.ariaBusy = "true";
    this.#place();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#start(), this.#shown ? REST_MILLISECONDS : 0);
  }

  #start() {
    this.onRest();
    const picture = new Picture(this.geometry, this.view);
    const jobs = this.layers.map((layer) => picture.paint(layer));
    // The first picture has none to hide behind, and so is watched as it grows.
    if (!this.#shown) this.#show(picture);
    const work = () => {
      for (let count = 0; jobs.length > 0 && count < SHAPES_PER_FRAME; ) {
        const { done, value } = jobs[0].next();
        if (done) jobs.shift();
        else count += value;
      }
      if (jobs.length > 0) {
        // Reading a pixel makes the browser paint now what it would otherwise save up.
        picture.pen.getImageData(0, 0, 1, 1);
        this.#timer = setTimeout(work);
      } else {
        this.#show(picture);
        this.surface.ariaBusy = "false";
      }
    };
    work();
  }

  #show(picture) {
    this.#shown = picture;
    this.#place();
    this.surface.firstElementChild.replaceWith(picture.canvas);
  }

  #place() {
    if (!this.#shown) return;
    const { canvas, left, top, scale } = this.#shown;
    const [x, y] = this.view.toScreen([left, top]);
    canvas.style.transform = `translate(${x}px, ${y}px) scale(${this.view.scale / scale})`;
  }
}
