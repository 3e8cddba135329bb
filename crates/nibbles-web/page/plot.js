// Drawing a game on the canvas, a frame at a time for as long as anything moves.

/** @import { Aim, Point } from './protocol.js' */
/** @import { Game } from './game.js' */
import { find } from './dom.js';
import { OFFSETS } from './game.js';
import { Ground } from './ground.js';
import { drawMap } from './map.js';
import { along, colour, crashPoint, disc, drawWorm } from './worm.js';

const MARK_MS = 550;
/** A crashed worm leaves the board at once if others play on, so its mark stays longer. */
const CRASH_MS = 3000;
const PREFERS_STILL = matchMedia('(prefers-reduced-motion: reduce)');

/**
 * @typedef {object} Extras
 * @property {number | null} you
 * @property {boolean} isNamed Whether the player's worm has its label.
 * @property {boolean} showsSectors
 * @property {Point | null} danger The wall that the player is about to hit.
 */

export class Plot {
  #canvas = find('#plot', HTMLCanvasElement);
  /** @type {Game | undefined} */
  #game;
  /** @type {Ground | undefined} */
  #ground;
  /** @type {Extras} */
  #extras = { you: null, isNamed: false, showsSectors: false, danger: null };
  /** @type {{at: Point, way: Aim['way'] | 'meal' | 'crash', since: number}[]} */
  #marks = [];
  #isFrameDue = false;

  constructor() {
    const afresh = () => { this.#ground = undefined; this.#askForFrame(); };
    new ResizeObserver(afresh).observe(this.#canvas);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', afresh);
  }

  /**
   * @param {Game} game
   * @param {Extras} extras
   */
  show(game, extras) {
    if (game !== this.#game) {
      [this.#game, this.#ground, this.#marks] = [game, undefined, []];
      const [width, height] = [0, 1].map((axis) => game.arena.max[axis] - game.arena.min[axis] + 3);
      find('#game').style.setProperty('--shape', String(Math.max(height > 45 ? 1 : 0.7, width / height)));
    }
    this.#extras = extras;
    this.#askForFrame();
  }

  /**
   * Marks a click with what it did, a meal or a crash.
   * @param {Point} at
   * @param {Aim['way'] | 'meal' | 'crash'} way
   */
  mark(at, way) {
    this.#marks.push({ at, way, since: performance.now() });
    this.#askForFrame();
  }

  /**
   * The place in the grid that is under the pointer. Beyond the walls, it is the nearest wall.
   * @param {PointerEvent} event
   */
  pointAt({ clientX, clientY }) {
    const [box, arena] = [this.#canvas.getBoundingClientRect(), this.#game?.arena];
    const point = this.#ground?.pointAt([(clientX - box.x) * devicePixelRatio, (clientY - box.y) * devicePixelRatio]);
    return arena && point?.map((it, axis) => Math.min(Math.max(it, arena.min[axis] - 1), arena.max[axis] + 1));
  }

  #askForFrame() {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame(() => {
      this.#isFrameDue = false;
      const [game, now] = [this.#game, performance.now()];
      if (!game || this.#canvas.clientWidth === 0 || this.#canvas.clientHeight === 0) return;
      const lag = PREFERS_STILL.matches ? 0 : game.lag(now);
      this.#marks = this.#marks.filter((mark) => now - mark.since < (mark.way === 'crash' ? CRASH_MS : MARK_MS));
      this.#draw(game, lag, now);
      if (lag > 0 || this.#marks.length > 0) this.#askForFrame();
    });
  }

  /**
   * @param {Game} game
   * @param {number} lag
   * @param {number} now
   */
  #draw(game, lag, now) {
    const [canvas, pen] = [this.#canvas, this.#canvas.getContext('2d')];
    const { you, isNamed, showsSectors, danger } = this.#extras;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((it) => Math.round(it * devicePixelRatio));
    if (!this.#ground || canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.#ground = new Ground(game.arena, width, height, devicePixelRatio);
    }
    const ground = this.#ground;
    if (!pen) return;
    const followed = [game.worms[you ?? -1], ...game.worms].find((worm) => worm?.trail.length > 0);
    const focus = followed ? along(followed.trail[0].at, followed.trail[0].back, followed.hasMoved ? lag : 0) : OFFSETS.up;
    ground.lookAt(focus);
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.drawImage(ground.picture, 0, 0);
    ground.useUnits(pen);

    pen.save();
    pen.beginPath();
    pen.rect(...ground.floor);
    pen.clip();
    const own = you === null ? undefined : game.worms[you];
    if (showsSectors && own?.trail.length) drawSectors(pen, own.trail[0].at, OFFSETS[own.heading]);
    for (const food of game.foods) drawFood(pen, food);
    const heads = game.worms.map((worm, index) => worm.length > 0 && drawWorm(pen, worm, index, lag, index === you && game.worms.length > 1));
    pen.restore();
    ground.drawPortals(pen);

    if (game.bonus) {
      const { at, points, ticks_left: ticksLeft } = game.bonus;
      const lifetime = ground.floor[2] + ground.floor[3];
      disc(pen, at, 0.48, colour('bonus'));
      pen.beginPath();
      pen.arc(...at, 0.62, Math.PI / 2, Math.PI / 2 + 2 * Math.PI * ticksLeft / lifetime);
      Object.assign(pen, { strokeStyle: colour('ink'), lineWidth: 0.12 }).stroke();
      ground.label(pen, String(points), at, '#111', 0.75 * ground.unit);
    }
    if (danger) badge(pen, ground, danger, '!');
    for (const worm of game.worms) {
      if (worm.crash && worm.trail.length > 0) badge(pen, ground, crashPoint(worm), '×');
    }
    for (const { at, way, since } of this.#marks) {
      if (way === 'crash') badge(pen, ground, at, '×');
      else drawMark(pen, at, way, PREFERS_STILL.matches ? 0.3 : (now - since) / MARK_MS, ground.fontSize / ground.unit);
    }
    if (ground.follows) drawMap(pen, game, ground, focus);
    const head = isNamed && you !== null && heads[you];
    if (head) {
      const size = Math.max(1.5 * ground.fontSize, 0.8 * ground.unit);
      const away = (head[1] > 0 ? -1 : 1) * (0.7 + 0.7 * size / ground.unit);
      ground.label(pen, 'You', [head[0], head[1] + away], colour('ink'), size);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} at
 */
function drawFood(pen, at) {
  disc(pen, at, 0.42, colour('food'));
  disc(pen, along(at, [-1, 1], 0.14), 0.1, '#fffc');
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Ground} ground
 * @param {Point} at
 * @param {string} sign
 */
function badge(pen, ground, at, sign) {
  disc(pen, at, 0.55, colour('alarm'));
  ground.label(pen, sign, at, colour('ground'), ground.unit);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} at
 * @param {Point} way
 * @param {number} size
 */
function addArrow(pen, at, [dx, dy], size) {
  const tip = along(at, [dx, dy], size / 2);
  pen.moveTo(...along(tip, [dy - dx, -dx - dy], size));
  pen.lineTo(...tip);
  pen.lineTo(...along(tip, [-dy - dx, dx - dy], size));
}

/**
 * The four sectors that a click chooses between, each with its arrow. Straight back has none.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} head
 * @param {Point} heading
 */
function drawSectors(pen, head, heading) {
  const reach = 300;
  Object.assign(pen, { fillStyle: colour('worm0'), strokeStyle: colour('quiet'), lineWidth: 0.14, lineCap: 'round', lineJoin: 'round' });
  for (const [dx, dy] of Object.values(OFFSETS)) {
    pen.beginPath();
    pen.moveTo(...along(head, [dx + dy, dy + dx], reach));
    pen.lineTo(...head);
    pen.lineTo(...along(head, [dx - dy, dy - dx], reach));
    pen.globalAlpha = dx === 0 ? 0.11 : 0;
    pen.fill();
    pen.beginPath();
    if (dx !== -heading[0] || dy !== -heading[1]) addArrow(pen, along(head, [dx, dy], 3), [dx, dy], 0.45);
    pen.globalAlpha = 0.75;
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

/**
 * A ring that spreads and fades. For a click it holds the turn that was made, or a cross.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} at
 * @param {Aim['way'] | 'meal'} way
 * @param {number} age From 0 to 1.
 * @param {number} textSize In units. A click's mark is at least this large, to show round a finger.
 */
function drawMark(pen, at, way, age, textSize) {
  const size = way === 'meal' ? 1 : Math.max(1, 2 * textSize);
  const strokeStyle = colour(way === 'meal' ? 'food' : way ? 'ink' : 'alarm');
  Object.assign(pen, { strokeStyle, globalAlpha: 1 - age, lineWidth: 0.13 * size, lineCap: 'round', lineJoin: 'round' });
  pen.beginPath();
  pen.arc(...at, (0.6 + 0.5 * age) * size, 0, 2 * Math.PI);
  if (way === null) {
    for (const across of [OFFSETS.left, OFFSETS.right]) addArrow(pen, along(at, across, -0.125 * size), across, 0.25 * size);
  } else if (way !== 'meal') {
    addArrow(pen, at, OFFSETS[way], 0.3 * size);
  }
  pen.stroke();
  pen.globalAlpha = 1;
}
