// What the browser remembers, but for games.

/** @import { RoomRequest } from './protocol.js' */
import { keysFrom, load, store } from './storage.js';

const BLANK = {
  version: 2,
  name: '',
  muted: false,
  /** The pieces eaten in all, up to the few after which the sectors are no longer shown. */
  eaten: 0,
  /** @type {Record<string, Record<string, string>>} Each form's fields. */
  choices: {},
  /** What version 1 had earned, until it has been made into records. */
  stagesOpen: 1,
  /** @type {Record<string, number>} By the JSON of the room's request. */
  bests: {},
};
const VISIT_LASTS_MS = 7 * 24 * 3600_000;

/** Read afresh each time, since another tab may have changed it. */
export function recall() {
  const memory = load('nibbles', BLANK);
  if (memory.version !== 1) return memory;
  // Version 1 had one `side`, and boxes that left a maze's own rule alone unless they were ticked.
  const { side = '', ...own } = Object(memory.choices.own);
  const chosen = Object.entries({ ...own, width: side, height: side }).filter(([, value]) => value);
  memory.choices.own = Object.fromEntries(chosen.map(([name, value]) => [name, value === true ? 'yes' : value]));
  return { ...memory, version: BLANK.version };
}

/** @param {(memory: typeof BLANK) => void} change */
export function remember(change) {
  const memory = recall();
  change(memory);
  if (memory.version === BLANK.version) store('nibbles', memory);
}

/**
 * Who this browser is in one room.
 * @typedef {object} Visit
 * @property {string} code
 * @property {string} token
 * @property {boolean} watches Whether they have given up their seat.
 * @property {boolean} isOwnToTab Whether they are a second player, whom only this tab knows.
 * @property {RoomRequest} request What would make the room again, if this browser made it.
 * @property {string} unfinished The key of the record from which its game could be carried on.
 * @property {number} time
 */

/**
 * @param {string} code
 * @returns {Visit}
 */
export function recallVisit(code) {
  const blank = { code, token: '', watches: false, isOwnToTab: false, request: {}, unfinished: '', time: 0 };
  const old = keysFrom('nibbles-visit/').filter((key) => load(key, blank).time < Date.now() - VISIT_LASTS_MS);
  old.forEach((key) => store(key, null));
  const [own, shared] = [load(`nibbles-visit/${code}`, blank, () => sessionStorage), load(`nibbles-visit/${code}`, blank)];
  return own.isOwnToTab || !shared.token ? own : shared;
}

/** @param {Visit} visit */
export function rememberVisit(visit) {
  const [key, value] = [`nibbles-visit/${visit.code}`, { ...visit, time: Date.now() }];
  store(key, value, () => sessionStorage);
  if (!visit.isOwnToTab) store(key, value);
}
