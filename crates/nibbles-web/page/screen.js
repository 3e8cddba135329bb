// What is known of a room, and how it is shown: as its lobby, or as its game.

/** @import { Point, RoomRequest, Seated, View } from './protocol.js' */
/** @import { Game } from './game.js' */
/** @import { Visit } from './memory.js' */
/** @import { Button } from './dom.js' */
import { askFirst, find, notify, setButtons, show, write } from './dom.js';
import { today } from './home.js';
import { showSeats } from './lobby.js';
import { recall } from './memory.js';
import { advice, isBetweenGames, isForOne, offers } from './offers.js';
import { showScores, words } from './panel.js';
import { Plot } from './plot.js';

/** The sectors are shown until a player has eaten this many pieces. */
export const PIECES_TO_LEARN = 5;
export const LOST = 'The connection is lost. Trying again…';

export const plot = new Plot();

/**
 * What its buttons do.
 * @typedef {object} Actions
 * @property {(type: string, fields?: object) => void} say
 * @property {(change: Partial<Visit>) => void} join
 * @property {(request: RoomRequest) => void} play
 * @property {() => void} togglePause
 * @property {() => void} watch
 * @property {Button[1]} replay
 */

export class Screen {
  /** @type {View | undefined} */
  view;
  /** @type {Game | undefined} */
  game;
  /** @type {Seated} */
  seated = { type: 'seated', you: null, token: null, standing: 'watching' };
  /** @type {Point | null} */
  danger = null;
  eaten = recall().eaten;
  best = { score: 0, isNew: false };
  /** The number of the last game in which they had a seat. */
  played = 0;
  isLost = false;
  showsLobby = false;
  #room;

  /** @param {Actions} room */
  constructor(room) {
    this.#room = room;
  }

  isSolo() {
    return this.seated.you !== null && !!this.view && isForOne(this.view);
  }

  /** The worm that is this person's, in the game that is on or was last. */
  #worm() {
    const [{ you }, view] = [this.seated, this.view];
    return view && you !== null && (this.played === view.games || view.line_up[you]?.name === view.seats[you].name) ? you : null;
  }

  /**
   * The two main buttons, whatever the screen.
   * @param {View} view
   * @param {boolean} isLobby
   * @returns {(Button | false)[]}
   */
  #offers(view, isLobby) {
    const say = (/** @type {string} */ type) => () => type === 'ready' && this.isSolo() && view.daily && view.daily !== today()
      ? this.#room.play({ daily: today() }) : this.#room.say(type);
    const { standing } = this.seated;
    if (view.replay_ticks !== null) return [[view.phase === 'playing' ? 'Pause' : view.phase === 'ended' ? 'Watch again' : 'Play', this.#room.togglePause]];
    if (standing === 'replaced') {
      return [['Play here', () => this.#room.join({ watches: false })], !isForOne(view) && ['New player', () => this.#room.join({ token: '', isOwnToTab: true })]];
    }
    if (standing === 'watching') return [['Take a seat', () => this.#room.join({ watches: false })], false];
    if (standing === 'waiting') return [false, false];
    if (isBetweenGames(view)) return offers(view, this.seated, say, isLobby);
    return view.phase === 'paused' ? [['Go on', () => this.#room.say('ready')]] : [];
  }

  /** @param {View} view */
  #renderLobby(view) {
    showSeats(view, this.seated.you, (name) => askFirst(`Remove ${name} from the room?`, 'Remove', () => this.#room.say('remove', { name })));
    find('#naming').hidden = !this.seated.token;
    write('#lobby-advice', this.isLost ? LOST : advice(view, this.seated));
    const [first = false, second = false] = this.#offers(view, true);
    setButtons('#lobby-buttons', [first, second, this.seated.you !== null && ['Just watch', this.#room.watch], !!this.game && ['Board', () => this.#flip()]]);
    show('lobby');
  }

  #flip() {
    this.showsLobby = !this.showsLobby;
    this.render();
  }

  render() {
    const [view, game, you] = [this.view, this.game, this.#worm()];
    if (!view || (!game && (view.replay_ticks !== null || (this.isSolo() && !view.busy)))) return void (this.isLost && notify(LOST));
    if (!game || this.showsLobby) return this.#renderLobby(view);

    const [hasEnded, isWithFriends] = [view.phase === 'ended', view.replay_ticks === null && !isForOne(view)];
    const isLearning = you !== null && game.worms[you]?.crash === null && !hasEnded && this.eaten < PIECES_TO_LEARN;
    show('game');
    find('#game').classList.toggle('crowded', hasEnded && (isWithFriends || game.worms.length > 2));
    plot.show(game, { you, isNamed: game.worms.length > 1 && view.phase === 'countdown', showsSectors: isLearning, danger: this.danger });
    write('#title', view.title.replace(/(\d)-/g, '$1\u2011'));
    showScores(view, game, you, this.best.score);
    find('#pause').hidden = !this.isSolo() || hasEnded || view.phase === 'paused';
    Object.assign(find('#seek'), { hidden: view.replay_ticks === null, max: view.replay_ticks, value: game.tick });

    const [headline, news] = this.isLost ? ['No connection', LOST] : words(view, game, you, isLearning);
    const isAdvised = !this.isLost && view.replay_ticks === null && (this.seated.you === null || view.busy || (hasEnded && isWithFriends));
    const message = [news, hasEnded && this.best.isNew && 'A new best score!', isAdvised && advice(view, this.seated)].filter(Boolean).join(' ');
    const buttons = this.#offers(view, false);
    if (hasEnded && isWithFriends) buttons.push(['Lobby', () => this.#flip()]);
    if (hasEnded && view.replay_ticks === null) buttons.push([isWithFriends ? 'Get replay' : 'Save replay', this.#room.replay]);
    const isNews = find('#headline').textContent !== headline;
    write('#headline', headline);
    write('#message', message);
    setButtons('#buttons', buttons);
    if (!isNews || find('dialog', HTMLDialogElement).open) return;
    write('#spoken', view.phase === 'countdown' ? headline : `${headline} ${message} ${hasEnded ? find('#scores').innerText.replace(/\s+/g, ' ') : ''}`);
    if (hasEnded || view.phase === 'paused') find('#buttons').querySelector('button')?.focus();
  }
}
