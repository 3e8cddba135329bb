// The small map of a board that is shown in part.

/** @import { Point } from './protocol.js' */
/** @import { Game } from './game.js' */
/** @import { Ground } from './ground.js' */
import { colour, disc } from './worm.js';

/** Its longer side, as a share of the canvas's shorter one. */
const SHARE = 0.27;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Game} game
 * @param {Ground} ground
 * @param {Point} focus It goes in the corner that is furthest from this.
 */
export function drawMap(pen, { arena, foods, bonus, worms }, ground, focus) {
  const [{ width, height }, [left, bottom, across, up], [from, to]] = [pen.canvas, ground.floor, ground.window()];
  const scale = SHARE * Math.min(width, height) / Math.max(across, up);
  const [margin, dot] = [ground.fontSize / 2, Math.max(0.5, ground.fontSize / 5 / scale)];
  const isOnTheLeft = focus[0] > from[0] + 0.6 * (to[0] - from[0]);
  pen.save();
  pen.setTransform(scale, 0, 0, -scale, (isOnTheLeft ? margin : width - margin - across * scale) - left * scale, margin + (bottom + up) * scale);
  Object.assign(pen, { fillStyle: colour('card'), strokeStyle: colour('wall'), lineWidth: dot, globalAlpha: 0.9 }).fillRect(...ground.floor);
  pen.beginPath();
  pen.rect(...ground.floor);
  pen.stroke();
  pen.clip();
  pen.fillStyle = colour('wall');
  for (const [x, y] of arena.walls) pen.fillRect(x - 0.5, y - 0.5, 1, 1);
  Object.assign(pen, { strokeStyle: colour('quiet'), lineWidth: dot / 2 }).strokeRect(...from, to[0] - from[0], to[1] - from[1]);
  worms.forEach(({ trail }, index) => {
    pen.fillStyle = colour(`worm${index}`);
    for (const { at: [x, y] } of trail) pen.fillRect(x - dot, y - dot, 2 * dot, 2 * dot);
  });
  for (const food of foods) disc(pen, food, 1.2 * dot, colour('food'));
  if (bonus) disc(pen, bonus.at, 1.5 * dot, colour('bonus'));
  pen.restore();
}
