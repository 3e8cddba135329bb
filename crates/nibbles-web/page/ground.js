// What never moves in a plot: its floor, walls, portals and axes, and where it lies on the canvas.

/** @import { Arena, Point } from './protocol.js' */
import { make } from './dom.js';
import { colour, disc } from './worm.js';

/** How far the edge reaches beyond the line of the wall, in units. */
const RIM = 0.15;
/** In the page's pixels. A large board whose units would be under the first is shown in part, at the second. */
const [LEAST_UNIT, FOLLOWING_UNIT] = [6, 13];

export class Ground {
  /** @type {Point} The pixel of the point (0, 0). */
  origin = [0, 0];
  #drawnAt = '';

  /**
   * @param {Arena} arena
   * @param {number} width The canvas's, in its own pixels.
   * @param {number} height
   * @param {number} ratio Its pixels to one of the page's.
   */
  constructor(arena, width, height, ratio) {
    const [[left, bottom], [right, top]] = [arena.min.map((it) => it - 1), arena.max.map((it) => it + 1)];
    this.arena = arena;
    this.fontSize = Math.max(10 * ratio, Math.min(width, height) / 55);
    const [labels, margin] = [2.4 * this.fontSize, 0.8 * this.fontSize];
    const unit = Math.min((width - labels - margin) / (right - left + 2 * RIM), (height - labels) / (top - bottom + 2 * RIM));
    this.follows = unit < LEAST_UNIT * ratio && Math.max(right - left, top - bottom) > 30;
    /** The pixels in a unit. A whole number keeps every edge sharp. */
    this.unit = this.follows ? Math.round(FOLLOWING_UNIT * ratio) : unit > 12 ? Math.floor(unit) : unit;
    /** @type {Point} The origin that puts the board in the middle. */
    this.middle = [(width + labels - margin - (left + right) * this.unit) / 2, (height - margin + (top + bottom) * this.unit) / 2];
    /** How far the origin may move from there, across and down. */
    this.slack = [(right - left) * this.unit - width, (top - bottom) * this.unit - height].map((it) => this.follows ? Math.max(0, it / 2 + labels) : 0);
    /** @type {[number, number, number, number]} */
    this.floor = [left + 0.5, bottom + 0.5, right - left - 1, top - bottom - 1];
    this.picture = make('canvas', { width, height });
  }

  /**
   * Brings a point as near to the middle as the board's edges allow.
   * @param {Point} focus
   */
  lookAt([x, y]) {
    const wanted = [this.picture.width / 2 - x * this.unit, this.picture.height / 2 + y * this.unit];
    const near = (/** @type {number} */ axis) =>
      Math.round(Math.min(Math.max(wanted[axis], this.middle[axis] - this.slack[axis]), this.middle[axis] + this.slack[axis]));
    this.origin = [near(0), near(1)];
    const pen = this.picture.getContext('2d');
    if (pen && this.#drawnAt !== String(this.origin)) this.#draw(pen);
    this.#drawnAt = String(this.origin);
  }

  /** The corners of what is in view, bottom left and top right. */
  window() {
    return [this.pointAt([0, this.picture.height]), this.pointAt([this.picture.width, 0])];
  }

  /** @param {CanvasRenderingContext2D} pen */
  #draw(pen) {
    const [{ arena }, [from, to]] = [this, this.window()];
    const [[left, bottom], [right, top]] = [arena.min.map((it) => it - 1), arena.max.map((it) => it + 1)];
    pen.resetTransform();
    pen.clearRect(0, 0, this.picture.width, this.picture.height);
    this.useUnits(pen);
    // An edge that wraps is only a dashed line.
    Object.assign(pen, { strokeStyle: colour('wall'), lineWidth: arena.wrap ? 0.25 : 1 + 2 * RIM, lineJoin: 'round' }).setLineDash(arena.wrap ? [0.5, 0.5] : []);
    pen.strokeRect(...this.floor);
    pen.fillStyle = colour('ground');
    pen.fillRect(...this.floor);
    pen.fillStyle = colour('chequer');
    const first = Math.max(left + 1, Math.floor(from[0]));
    for (let y = Math.max(bottom + 1, Math.floor(from[1])); y < Math.min(top, to[1] + 1); y++) {
      for (let x = first + ((first + y + 1) & 1); x < Math.min(right, to[0] + 1); x += 2) pen.fillRect(x - 0.5, y - 0.5, 1, 1);
    }
    pen.beginPath();
    for (const [x, y] of arena.walls) pen.rect(x - 0.5, y - 0.5, 1, 1);
    pen.fillStyle = colour('wall');
    pen.fill();

    const spacing = [5, 10, 25, 50].find((it) => it * this.unit > 3 * this.fontSize) ?? 100;
    const gap = this.fontSize / this.unit;
    for (let value = Math.ceil(Math.min(left, bottom) / spacing) * spacing; value <= Math.max(right, top); value += spacing) {
      if (value >= left && value <= right) this.label(pen, `${value}`, [value, bottom - RIM - 0.8 * gap], colour('quiet'));
      if (value >= bottom && value <= top) this.label(pen, `${value}`, [left - RIM - 1.2 * gap, value], colour('quiet'));
    }
  }

  /**
   * Portals go over the worms, which then seem to dive into them.
   * @param {CanvasRenderingContext2D} pen
   */
  drawPortals(pen) {
    this.arena.portals.forEach((ends, pair) => ends.forEach((at) => {
      disc(pen, at, 0.56, colour('portal'));
      disc(pen, at, 0.4, colour('ground'));
      this.label(pen, String.fromCharCode(65 + pair), at, colour('ink'), 0.6 * this.unit);
    }));
  }

  /** @param {CanvasRenderingContext2D} pen */
  useUnits(pen) {
    pen.setTransform(this.unit, 0, 0, -this.unit, ...this.origin);
  }

  /**
   * Writes words with their middle on a point of the grid.
   * @param {CanvasRenderingContext2D} pen
   * @param {string} text
   * @param {Point} at
   * @param {string} fillStyle
   */
  label(pen, text, [x, y], fillStyle, size = this.fontSize) {
    pen.resetTransform();
    Object.assign(pen, { fillStyle, font: `600 ${size}px system-ui`, textAlign: 'center', textBaseline: 'middle' });
    pen.fillText(text, this.origin[0] + x * this.unit, this.origin[1] - y * this.unit + size / 16);
    this.useUnits(pen);
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  pointAt([x, y]) {
    return [(x - this.origin[0]) / this.unit, (this.origin[1] - y) / this.unit];
  }
}
