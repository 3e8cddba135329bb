// The games in the browser's storage. Each has a key of its own, and a tab writes only over the
// record that it last saw there.

/** @import { View } from './views.js' */
import { notify, sentence } from '../dom.js';
import loadRules, { Game } from '../mud-rules.js';
import { keysFrom, load, store } from '../storage.js';

await loadRules();

const PREFIX = 'mud/';
const SCRAP_LASTS_MS = 24 * 3600_000;
/** The record is all that matters. The rest saves reading it for a list. A scrap is not kept for long. */
const BLANK = { version: 1, record: '', time: 0, isFinished: false, hasPeople: false, isScrap: false };

/** @type {Map<string, typeof BLANK>} What storage would not take. It lasts as long as the tab. */
const unkept = new Map();

const random = () => crypto.getRandomValues(new BigUint64Array(1))[0];
/** Short enough to retype. */
export const freshSeed = () => random() % 100_000_000n;

/** @param {string} id */
const entry = (id) => ({ ...unkept.get(id) ?? load(PREFIX + id, BLANK), id });

/** An id is its game's tag, and then more if the game has gone two ways. */
const ids = (tag = '') => [...new Set([...keysFrom(PREFIX).map((key) => key.slice(PREFIX.length)), ...unkept.keys()])].filter((id) => id.startsWith(tag));

/** The newest first. */
export const entries = () => ids().map(entry).filter((it) => it.record).sort((a, b) => b.time - a.time);

/** @param {string} id */
export function forget(id) {
  unkept.delete(id);
  store(PREFIX + id, null);
}

let refusedAt = Infinity;

/**
 * Does something that the rules may refuse, and if so says why until the next thing is done.
 * @template T
 * @param {() => T} action
 */
export function attempt(action) {
  if (performance.now() > refusedAt + 300) {
    refusedAt = Infinity;
    notify('');
  }
  try {
    return action();
  } catch (refusal) {
    refusedAt = performance.now();
    return void notify(sentence(Object(refusal).message));
  }
}

/** A game that is open in this tab. */
export class Sitting {
  isKept = true;
  #seen;

  /**
   * @param {Game} game
   * @param {string} id With none, it is never stored.
   */
  constructor(game, id = '') {
    this.game = game;
    this.id = id;
    this.#seen = load(PREFIX + id, BLANK).record;
  }

  /** @returns {View} */
  view() {
    return JSON.parse(this.game.view());
  }

  /** Takes over what another tab has done, and says whether there was any. */
  catchUp() {
    const { record } = load(PREFIX + this.id, BLANK);
    if (!record || record === this.#seen) return false;
    [this.game, this.#seen] = [Game.read('in storage', record), record];
    unkept.delete(this.id);
    return true;
  }

  /**
   * Changes the game and stores it, unless the change is refused.
   * @param {(game: Game) => void} action
   */
  change(action) {
    return attempt(() => {
      if (this.catchUp()) throw new Error('another tab has moved this game on');
      action(this.game);
      if (this.id) this.keep();
      return true;
    });
  }

  keep(time = Date.now()) {
    const { result, has_people: hasPeople } = this.view();
    // One that has played itself here from its start stays a scrap.
    const isScrap = !this.game.hasBegun() || (!hasPeople && entry(this.id).isScrap);
    const kept = { ...BLANK, record: this.game.text(), time, isFinished: !!result, hasPeople, isScrap };
    this.isKept = store(PREFIX + this.id, kept);
    if (!this.isKept) return void unkept.set(this.id, kept);
    this.#seen = kept.record;
    unkept.delete(this.id);
  }
}

/** @param {string} id */
export function open(id) {
  const { record } = entry(id);
  return record ? attempt(() => new Sitting(Game.read('in storage', record), id)) : undefined;
}

/**
 * Stores a game in place of an earlier state of it, unless a later one is there.
 * @param {Game} game
 */
function shelve(game, time = Date.now()) {
  const now = new Date();
  game.identify(random(), Int16Array.of(now.getFullYear(), now.getMonth() + 1, now.getDate(), now.getHours(), now.getMinutes()));
  const [kin, tag] = [ids(game.tag()), game.tag()];
  const versions = kin.flatMap((id) => open(id) ?? []);
  const later = versions.find((it) => it.game.carriesOn(game));
  if (later) return later;
  const sitting = new Sitting(game, versions.find((it) => game.carriesOn(it.game))?.id ?? (kin.length > 0 ? `${tag}-${freshSeed()}` : tag));
  sitting.keep(time);
  return sitting;
}

/** @param {Game} game One that has not begun. */
export function begin(game) {
  entries().filter((it) => it.isScrap && it.time < Date.now() - SCRAP_LASTS_MS).forEach((it) => forget(it.id));
  return shelve(game);
}

/**
 * @param {string} name The file's.
 * @param {string} record
 * @param {number} [time] When it was last played.
 */
export const takeIn = (name, record, time) => shelve(Game.read(name, String(record)), Number(time) || undefined);
