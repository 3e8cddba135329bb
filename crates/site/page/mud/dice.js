// Drawing dice.

/** @import { Die } from './views.js' */
import { find, make } from '../dom.js';

/** @param {number} face */
export const die = (face) => make('span', { className: `die face${face}` });

let shown = '';

/**
 * Dice that are already on show are left to finish sinking, unless they have just been thrown.
 * @param {Die[]} dice
 * @param {'thrown' | 'tumbling' | ''} motion
 */
export function showDice(dice, motion = '') {
  const label = dice.map(({ face, state }) => state === 'blank' ? 'blank' : state === 'free' ? face : `${face} stuck`).join(', ');
  if (!motion && label === shown) return label;
  const [tray, next] = [find('#tray'), dice.findIndex((it) => it.state === 'blank')];
  tray.className = motion;
  tray.setAttribute('aria-label', shown = label);
  tray.style.setProperty('--across', String(dice.length > 16 ? 11 : Math.min(8, Math.max(5, dice.length))));
  tray.replaceChildren(...dice.map(({ face, state }, place) =>
    make('span', { className: `${state === 'sinking' && !motion ? 'sunk' : state} ${place === next ? 'next' : ''}` }, die(face))));
  return label;
}

/**
 * The dice of a throw that is being entered.
 * @param {(number | null)[]} stuck
 * @param {number[]} faces
 * @returns {Die[]}
 */
export function partly(stuck, faces) {
  const left = [...faces];
  return stuck.map((face) => face ? { face, state: 'sunk' } : { state: left.length > 0 ? 'free' : 'blank', face: left.shift() ?? 0 });
}
