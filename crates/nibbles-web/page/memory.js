// What the browser remembers, but for games. Where storage is forbidden or full, the page says so
// once, and works.

/** @import { RoomRequest } from './protocol.js' */
import { notify } from './dom.js';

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

let hasWarned = false;

/**
 * @template {object} T
 * @param {string} key
 * @param {T} blank It gives the value of any field that is missing, or of the wrong kind.
 * @returns {T}
 */
export function load(key, blank, storage = () => localStorage) {
  const value = JSON.parse(JSON.stringify(blank));
  try {
    for (const [field, stored] of Object.entries(JSON.parse(storage().getItem(key) ?? '{}'))) {
      if (!(field in value) || (stored !== null && typeof stored === typeof value[field])) value[field] = stored;
    }
  } catch { /* The blank stands. */ }
  return value;
}

/**
 * Says whether it was stored.
 * @param {string} key
 * @param {object | null} value
 */
export function store(key, value, storage = () => localStorage) {
  try {
    if (value) storage().setItem(key, JSON.stringify(value));
    else storage().removeItem(key);
    return true;
  } catch {
    if (!hasWarned) notify("This browser's storage is full or turned off, so games and scores are not being kept.");
    hasWarned = true;
    return false;
  }
}

/** @param {string} prefix */
export function keysFrom(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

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
