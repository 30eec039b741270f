// Which part of the map is on the screen, and how mouse, touch and keys move it.

const KEY_PAN = 80;
const PANS = { ArrowDown: [0, -1], ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1] };
export const ZOOM_STEP = 1.6;
const ZOOMS = { "+": ZOOM_STEP, "-": 1 / ZOOM_STEP, "=": ZOOM_STEP };
/** The least and most pixels for each map unit. */
const SCALES = [2 ** -16, 8];
/** A browser may report a size below this many pixels while it lays a page out. */
const LEAST_SIZE = 100;
/** A pointer that moves fewer pixels than this has clicked. */
const CLICK_SLACK = 5;

/**
 * The map's point (`x`, `y`) is at the middle of `element`, with `scale` pixels to a unit. `onMove`
 * hears of every move, and `onSteer` of those that the reader makes.
 */
export class View {
  #pointers = new Map();
  #travel = 0;

  constructor(element, { onMove, onSteer, onClick }) {
    Object.assign(this, { element, onMove, onSteer });
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      this.#travel = this.#pointers.size === 0 ? 0 : Infinity;
      this.#pointers.set(event.pointerId, this.#pixelOf(event));
    });
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    element.addEventListener("pointerup", (event) => {
      const isClick = this.#pointers.delete(event.pointerId) && this.#travel < CLICK_SLACK;
      if (isClick) onClick(this.toMap(this.#pixelOf(event)));
    });
    element.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
    element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Shows the box `home`, and from then on keeps as much in view when the element is resized. */
  open(home) {
    const measure = () => {
      this.width = Math.max(this.element.clientWidth, LEAST_SIZE);
      this.height = Math.max(this.element.clientHeight, LEAST_SIZE);
      // On paper the map keeps this size, and is scaled to fit.
      this.element.parentElement.style.cssText = `--width: ${this.width}; --height: ${this.height}`;
      return this.scaleFor(home);
    };
    this.home = home;
    this.show(home, measure());
    new ResizeObserver(() => {
      if (matchMedia("print").matches) return;
      const before = this.scaleFor(home);
      this.zoom(measure() / before);
    }).observe(this.element);
  }

  toScreen([x, y]) {
    return [
      (x - this.x) * this.scale + this.width / 2,
      (y - this.y) * this.scale + this.height / 2,
    ];
  }

  toMap([x, y]) {
    return [
      (x - this.width / 2) / this.scale + this.x,
      (y - this.height / 2) / this.scale + this.y,
    ];
  }

  /** The scale at which a box fills the view, less a margin. */
  scaleFor([left, top, right, bottom]) {
    return 0.92 * Math.min(this.width / (right - left || 1), this.height / (bottom - top || 1));
  }

  contains([left, top, right, bottom]) {
    const [low, high] = [this.toScreen([left, top]), this.toScreen([right, bottom])];
    return low[0] > 0 && low[1] > 0 && high[0] < this.width && high[1] < this.height;
  }

  show(box, scale = this.scaleFor(box)) {
    [this.x, this.y] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
    this.#setScale(scale);
    this.onMove();
  }

  position() {
    return [Math.round(this.x), Math.round(this.y), Number(this.scale.toPrecision(4))];
  }

  /** Goes to a `position`, or home without one. */
  moveTo(position) {
    const [x, y, scale] = position ?? [];
    this.show(position ? [x, y, x, y] : this.home, scale);
  }

  /** Does what a key stands for, and says whether it stands for anything. */
  obey(key) {
    if (key in PANS) this.pan(PANS[key][0] * KEY_PAN, PANS[key][1] * KEY_PAN);
    else if (key in ZOOMS) this.zoom(ZOOMS[key]);
    else if (key === "0") this.show(this.home);
    else return false;
    this.onSteer();
    return true;
  }

  pan(dx, dy) {
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
    this.onMove();
  }

  /** Zooms while one pixel stays still. */
  zoom(factor, pixel = [this.width / 2, this.height / 2]) {
    const still = this.toMap(pixel);
    this.#setScale(this.scale * factor);
    const [x, y] = this.toScreen(still);
    this.pan(pixel[0] - x, pixel[1] - y);
  }

  #setScale(scale) {
    this.scale = Math.max(SCALES[0], Math.min(SCALES[1], scale));
  }

  #pixelOf({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  #drag(event) {
    const [before, now] = [this.#pointers.get(event.pointerId), this.#pixelOf(event)];
    if (!before) return;
    const other = [...this.#pointers.values()].find((pixel) => pixel !== before);
    const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    this.#pointers.set(event.pointerId, now);
    this.#travel += gap(before, now);
    const share = other ? 0.5 : 1;
    this.pan((now[0] - before[0]) * share, (now[1] - before[1]) * share);
    if (other && gap(before, other) > 0) {
      const middle = [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2];
      this.zoom(gap(now, other) / gap(before, other), middle);
    }
    this.onSteer();
  }

  #roll(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small steps of the wheel with Control held.
    this.zoom(2 ** (-pixels / (event.ctrlKey ? 80 : 300)), this.#pixelOf(event));
    this.onSteer();
  }

  #press(event) {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (!(ctrlKey || metaKey || altKey) && this.obey(key)) event.preventDefault();
  }
}
