// The screen of a game: throwing, entering real dice, and watching the computers.

/** @import { Game } from '../mud-rules.js' */
/** @import { Sitting } from './shelf.js' */
/** @import { View } from './views.js' */
import { button, find, write } from '../dom.js';
import { guard } from '../guard.js';
import { die, partly, showDice } from './dice.js';
import { newBests } from './games.js';
import { askNumber } from './number.js';
import { showSeats } from './seats.js';

/** The first is as long as the style sheet's. */
const [TUMBLE_MS, THROW_MS, HAND_OVER_MS, READING_MS] = [450, 700, 700, 1200];
/** One press skips no more, so that a very long game cannot hang the page. */
const MOST_SKIPPED = 20_000;

/**
 * @param {string} selector
 * @param {string | false} label With none, the button is hidden.
 * @param {() => void} action
 */
function offer(selector, label, action, isDisabled = false) {
  Object.assign(find(selector), { hidden: !label, onclick: isDisabled ? null : action }).setAttribute('aria-disabled', String(isDisabled));
  write(selector, label || '');
}

/**
 * @typedef {object} Ways
 * @property {() => void} again
 * @property {{title: string, says: string, done: () => void}} [correction] If one turn is being entered again.
 */

/** The faces so far of a real throw, and the record that it follows, while another screen is open. */
let setAside = { record: '', faces: [0] };

export class Play {
  #faces;
  #news = '';
  #isPaused = false;
  /** Until then a press was meant for the throw before. */
  #settles = 0;
  #timer = 0;
  #listening = new AbortController();
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  #wakeLock;
  #sitting;
  #ways;
  #view;

  /**
   * @param {Sitting} sitting
   * @param {Ways} ways
   */
  constructor(sitting, ways) {
    this.#sitting = sitting;
    this.#ways = ways;
    this.#view = sitting.view();
    this.#faces = sitting.id && setAside.record === sitting.game.text() ? setAside.faces : [];
    const { signal } = this.#listening;
    find('#keys').replaceChildren(...[1, 2, 3, 4, 5, 6].map((face) => {
      const key = Object.assign(button('', () => this.#enter(face)), { className: 'quick' });
      key.setAttribute('aria-label', String(face));
      key.append(die(face));
      return key;
    }));
    addEventListener('keydown', (event) => this.#press(event), { signal });
    document.addEventListener('visibilitychange', () => this.#render(), { signal });
    addEventListener('storage', () => {
      if (!sitting.catchUp()) return;
      // That tab is throwing for the computers.
      [this.#faces, this.#isPaused] = [[], true];
      this.#render();
    }, { signal });
    this.#render();
  }

  close() {
    if (this.#sitting.id) setAside = { record: this.#sitting.game.text(), faces: this.#faces };
    clearTimeout(this.#timer);
    this.#listening.abort();
    this.#stayAwake(false);
  }

  /** @param {boolean} isWanted */
  #stayAwake(isWanted) {
    if (!isWanted) this.#wakeLock?.then((lock) => lock?.release());
    this.#wakeLock = isWanted ? this.#wakeLock ?? navigator.wakeLock?.request('screen').catch(() => { this.#wakeLock = undefined; }) : undefined;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.repeat || event.ctrlKey || event.altKey || event.metaKey || document.querySelector('dialog[open]')) return;
    const isOnControl = event.target instanceof Element && event.target.matches('button, a');
    const control = /^[1-6]$/.test(event.key) ? `#keys > :nth-child(${event.key})`
      : ['u', 'U', 'Backspace'].includes(event.key) ? '#undo' : event.key === ' ' && !isOnControl && '#go';
    if (!control || !find(control).offsetParent) return;
    event.preventDefault();
    find(control).click();
  }

  /**
   * @param {(game: Game) => string | void} action It may give something to say.
   * @param {'thrown' | 'tumbling'} [motion]
   */
  #act(action, motion) {
    const [isDone, before] = [this.#sitting.change((game) => { this.#news = action(game) || ''; }), this.#view];
    [this.#faces, this.#isPaused] = [[], !isDone];
    if (!isDone || !motion) return this.#render();
    const { last, player } = this.#sitting.view();
    const wait = motion === 'tumbling' && !matchMedia('(prefers-reduced-motion: reduce)').matches ? TUMBLE_MS : 0;
    if (before.thrower === 'key') this.#settles = performance.now() + wait + (player !== before.player ? HAND_OVER_MS : 0);
    showDice(last?.dice ?? [], motion);
    if (!wait) return this.#render();
    // The totals wait for the dice to land.
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#render(), wait);
  }

  #draw() {
    this.#act((game) => game.draw(), 'tumbling');
  }

  /** Up to the next person's turn. */
  #skip() {
    this.#act((game) => game.skip(MOST_SKIPPED));
    this.#settles = performance.now() + HAND_OVER_MS;
  }

  /** @param {number} face */
  #enter(face) {
    const { thrower, stuck } = this.#view;
    if (thrower !== 'real') return;
    this.#faces.push(face);
    if (this.#faces.length < stuck.filter((it) => !it).length) this.#showFaces();
    else this.#act((game) => game.enterFaces(Uint8Array.from(this.#faces)), 'thrown');
  }

  #undo() {
    if (this.#faces.pop()) this.#showFaces();
    else this.#act((game) => game.undo());
  }

  #showFaces() {
    const { stuck, last, has_people: hasPeople, can_undo: canUndo } = this.#view;
    const isPartial = this.#faces.length > 0;
    offer('#undo', hasPeople && (isPartial ? 'Erase' : 'Undo'), () => this.#undo(), !isPartial && !canUndo);
    return showDice(!isPartial && last?.dice.length ? last.dice : partly(stuck, this.#faces));
  }

  #render() {
    clearTimeout(this.#timer);
    const [before, view, { correction }] = [this.#view, this.#view = this.#sitting.view(), this.#ways];
    const { result, thrower, last, free } = view;
    if (result && correction) return correction.done();
    const [name, dice] = [view.seats[view.player ?? 0].name, this.#showFaces()];
    const says = result ? [...newBests(this.#sitting), result.wins ?? last?.says].join(' ') : this.#news || (correction?.says ?? last?.says ?? (view.has_people ? 'To change who plays, use the button at the top.' : ''));
    const call = result?.verdict ?? (thrower === 'real' ? `${name}, throw ${free}` : view.throws);
    write('#status', correction?.title ?? (result ? 'Final scores' : view.status));
    find('#tray').hidden = !!result && !last?.dice.length;
    write('#says', says);
    write('#call', call);
    write('#spoken', `${last?.dice.length ? `${dice}.` : ''} ${says} ${call}`);
    showSeats(view, result ? [] : JSON.parse(this.#sitting.game.chances()));
    this.#offerControls(view);
    if (result && !before.result) {
      guard(READING_MS);
      find('#again').focus();
    }
    this.#stayAwake(!result && !document.hidden);
    if (thrower === 'computer' && !this.#isPaused && !document.hidden) {
      this.#timer = setTimeout(() => this.#draw(), !last ? 0 : THROW_MS + (view.is_mid_turn ? 0 : HAND_OVER_MS));
    }
  }

  /** @param {View} view */
  #offerControls({ seats, player, result, thrower, free, has_people: hasPeople, has_real_dice: hasRealDice, is_mid_turn: isMidTurn }) {
    const togglePause = () => { this.#isPaused = !this.#isPaused; this.#render(); };
    const go = () => performance.now() < this.#settles ? undefined : thrower === 'key' ? this.#draw() : this.#skip();
    const score = () => askNumber(`The whole turn of ${seats[player ?? 0].name}`, [0, 10_000], (points) => this.#act((game) => game.enterScore(points)));
    Object.assign(find('#keys'), { hidden: !!result || !hasRealDice }).setAttribute('aria-disabled', String(thrower !== 'real'));
    const pause = thrower === 'computer' && this.#isPaused ? 'Go on' : 'Pause';
    if (hasPeople) offer('#go', !result && !hasRealDice && (thrower === 'key' ? `Throw ${free}` : 'Skip'), go);
    else offer('#go', !result && pause, togglePause);
    offer('#again', !!result && (hasPeople ? 'Rematch' : 'Play again'), this.#ways.again);
    if (result) offer('#second', 'Score sheet', () => { location.hash = find('#to-sheet', HTMLAnchorElement).hash; });
    else if (thrower === 'real') offer('#second', 'Whole turn…', score, isMidTurn);
    else if (!hasPeople) offer('#second', 'Skip to the end', () => this.#skip());
    else if (hasRealDice && !this.#isPaused) offer('#second', 'Skip', () => this.#skip());
    else offer('#second', pause, togglePause, thrower !== 'computer');
  }
}
