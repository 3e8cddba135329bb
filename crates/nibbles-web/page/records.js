// The games, scores and stars that rooms have handed over. Each has a key of its own in storage, so
// that two tabs cannot lose each other's.

/** @import { Keep, Kept } from './protocol.js' */
import { recall, remember } from './memory.js';
import { ask } from './server.js';
import { keysFrom, load, store } from './storage.js';

const PREFIX = 'nibbles/';
/** @type {Kept} */
const NONE = { key: '', rank: [], id: '', title: '', about: '', save: '', file: '', time: 0, score: 0, total: 0, stars: 0, stage: 1, days: 0, until: '' };

/**
 * One that is not there has an empty key.
 * @param {string} key
 */
export const record = (key) => load(PREFIX + key, NONE);

/**
 * The newest first.
 * @param {string} kind
 */
export const records = (kind) => keysFrom(`${PREFIX}${kind}/`).map((key) => load(key, NONE)).filter((it) => it.key).sort((a, b) => b.time - a.time);

/**
 * Whether something from a file has the form of one.
 * @param {any} value
 */
export const isRecord = (value) => Array.isArray(value.rank) && value.rank.every(Number.isFinite) && [undefined, null, 0, 1, 2, 3].includes(value.stars);

/** @param {string} key */
export const forget = (key) => store(PREFIX + key, null);

/**
 * Stores it if it outranks what is there, or is a later state of the same game. It is false if storage failed.
 * @param {Pick<Kept, 'key' | 'rank'> & Partial<Kept>} offered
 */
export function offer(offered) {
  const old = record(offered.key);
  const lead = offered.rank.map((it, place) => it - (old.rank[place] ?? -Infinity)).find((it) => it !== 0);
  return (lead === undefined ? offered.id !== old.id : lead < 0) || store(PREFIX + offered.key, offered);
}

/**
 * Says whether all is kept.
 * @param {Keep} message
 */
export function keep({ records: offered, drop }) {
  const failed = offered.filter((it) => !offer(it));
  // A game that has ended is better than nothing, if the next of its run could not be stored.
  if (!failed.some((it) => it.key.startsWith('game/'))) drop.forEach(forget);
  return failed.length === 0;
}

/** Makes records of what version 1 stored. What cannot be done now is left for the next visit. */
export async function carryOver() {
  const { stagesOpen: stage, bests } = recall();
  if (stage > 1) offer({ key: 'open', rank: [stage], stage });
  for (const [request, score] of Object.entries(bests)) {
    try {
      const { key, title } = await ask('describe', JSON.parse(request));
      if (key && offer({ key, rank: [score, 0], title, score, about: `Score ${score}` })) remember((memory) => { delete memory.bests[request]; });
    } catch { /* It stays where it is. */ }
  }
}
