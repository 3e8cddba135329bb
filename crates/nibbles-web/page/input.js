// Keys, clicks, taps and swipes on the game's screen.

/** @import { Direction } from './protocol.js' */
import { find } from './dom.js';

/** @type {Record<string, Direction>} By where each key lies, whatever the layout prints on it. */
const KEYS = {
  ArrowUp: 'up', ArrowLeft: 'left', ArrowDown: 'down', ArrowRight: 'right',
  KeyW: 'up', KeyA: 'left', KeyS: 'down', KeyD: 'right',
};
/** A finger that moves this far is swiping, and not tapping. */
const SWIPE_PIXELS = 22;

/**
 * @typedef {object} Controls
 * @property {(way: Direction) => void} turn
 * @property {(event: PointerEvent) => void} click In the plot.
 * @property {() => void} pause
 * @property {() => void} mute
 */

/**
 * @param {Controls} controls
 * @param {AbortSignal} signal
 */
export function listen({ turn, click, pause, mute }, signal) {
  const [screen, plot] = [find('#game'), find('#plot')];
  addEventListener('keydown', (event) => {
    if (screen.hidden || find('dialog', HTMLDialogElement).open || event.target instanceof HTMLInputElement || event.ctrlKey || event.altKey || event.metaKey) return;
    const isOnControl = event.target instanceof HTMLButtonElement || event.target instanceof HTMLAnchorElement;
    const letter = event.key.toLowerCase();
    const action = event.code in KEYS ? () => turn(KEYS[event.code])
      : letter === 'p' || (letter === ' ' && !isOnControl) ? pause
        : letter === 'm' ? mute : undefined;
    if (action) event.preventDefault();
    if (!event.repeat) action?.();
  }, { signal });

  /** @type {Map<number, {from: PointerEvent, way?: Direction}>} */
  const fingers = new Map();
  screen.addEventListener('pointerdown', (event) => {
    if (event.target instanceof HTMLInputElement) return;
    if (event.pointerType !== 'mouse') fingers.set(event.pointerId, { from: event });
    else if (event.button === 0 && event.target === plot) click(event);
  }, { signal });
  screen.addEventListener('pointermove', (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    const [dx, dy] = [event.clientX - finger.from.clientX, event.clientY - finger.from.clientY];
    if (Math.hypot(dx, dy) < SWIPE_PIXELS) return;
    // One finger can make turn after turn without lifting.
    const way = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? 'right' : 'left') : (dy > 0 ? 'down' : 'up');
    if (way !== finger.way) turn(way);
    fingers.set(event.pointerId, { from: event, way });
  }, { signal });
  screen.addEventListener('pointerup', (event) => {
    const finger = fingers.get(event.pointerId);
    fingers.delete(event.pointerId);
    if (finger && !finger.way && finger.from.target === plot) click(finger.from);
  }, { signal });
  screen.addEventListener('pointercancel', (event) => fingers.delete(event.pointerId), { signal });
  // An icon that kept the keyboard after a click would take the next Space for itself.
  find('#game header').addEventListener('click', (event) => event.detail > 0 && !find('dialog', HTMLDialogElement).open && plot.focus(), { signal });
  plot.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}
