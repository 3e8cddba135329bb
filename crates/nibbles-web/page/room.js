// One visit to a room: its messages come in, the player's turns go out, and the screen follows.

/** @import { Message, Point, RoomRequest, Step, View } from './protocol.js' */
/** @import { Visit } from './memory.js' */
/** @import { Button } from './dom.js' */
import { Connection } from './connection.js';
import { ROOT, find, notify, sentence, setButtons, show, write } from './dom.js';
import { Game } from './game.js';
import { listen } from './input.js';
import { advice, showInvitation, showSeats } from './lobby.js';
import { leaveVisitBehind, recall, remember, rememberVisit } from './memory.js';
import { showScores, wayOn, words } from './panel.js';
import { Plot } from './plot.js';
import { play as playSound, toggleMute } from './sound.js';
import { crashPoint } from './worm.js';

/** The sectors are shown until a player has eaten this many pieces. */
const PIECES_TO_LEARN = 5;
const LOST = 'The connection is lost. Trying again…';

const plot = new Plot();

export class Room {
  /** @type {View | undefined} */
  #view;
  /** @type {Game | undefined} */
  #game;
  /** @type {number | null} */
  #you = null;
  /** @type {Point | null} */
  #danger = null;
  #address = location.origin + location.pathname;
  #listening = new AbortController();
  #memory = recall();
  #isLost = false;
  #showsLobby = false;
  #isNewBest = false;
  #connection;

  /**
   * @param {Visit} visit
   * @param {{play: (request: RoomRequest) => void, goHome: (screen?: string) => void}} ways
   */
  constructor(visit, ways) {
    this.visit = visit;
    this.ways = ways;
    this.#connection = new Connection(this.#address, {
      opened: () => { this.#join(); showInvitation(this.#address); },
      heard: (message) => this.#hear(message),
      lost: () => { this.#isLost = true; this.#render(); },
      ended: (reason) => this.#showGone(reason),
    });
    this.#connection.open();

    const { signal } = this.#listening;
    const pause = () => this.#isSolo() && this.#say(this.#view?.phase === 'paused' ? 'ready' : 'pause');
    const click = (/** @type {PointerEvent} */ event) => {
      const point = plot.pointAt(event);
      // The tap that ends a pause was not aimed.
      if (this.#view?.phase === 'paused') pause();
      else if (point) this.#steer(`click ${point.map((it) => it.toFixed(2)).join(' ')}`);
    };
    listen({ turn: (way) => this.#steer(way), click, pause, mute: toggleMute }, signal);
    find('#pause').onclick = pause;
    find('#mute').onclick = toggleMute;
    find('#quit').onclick = () => ways.goHome();
    const name = Object.assign(find('#name', HTMLInputElement), { value: this.#memory.name });
    name.onchange = () => {
      remember((memory) => { memory.name = name.value; });
      this.#connection.send({ type: 'rename', name: name.value });
    };
    document.addEventListener('visibilitychange', () => document.hidden ? this.#lookAway() : this.#connection.open(), { signal });
    addEventListener('pagehide', () => leaveVisitBehind(visit), { signal });
  }

  /** Leaves for good. Someone who plays alone keeps their seat, so that Back returns to the game. */
  close() {
    if (this.#you !== null) this.#say(this.#isSolo() ? 'pause' : 'leave');
    this.#listening.abort();
    this.#connection.close();
  }

  /** @param {string} type */
  #say(type) {
    this.#connection.send({ type });
  }

  #join() {
    this.#you = null;
    // Alone, the room calls the player "You".
    const isAlone = Object.keys(this.visit.request).length > 0 && !String(this.visit.request.worms).startsWith('you,you');
    this.#connection.send({ type: 'join', name: isAlone ? '' : recall().name, token: this.visit.token, cues: true });
  }

  /** @param {string} command */
  #steer(command) {
    if (this.#you !== null && !this.#isBetweenGames()) this.#connection.send({ type: 'steer', command, tick: this.#game?.tick });
  }

  #isSolo() {
    return this.#you !== null && this.#view?.seats.filter((seat) => seat.pilot === null).length === 1;
  }

  #isBetweenGames() {
    return !this.#view || this.#view.phase === 'lobby' || this.#view.phase === 'ended';
  }

  /** Alone, the game pauses. With friends, dropping the connection hands the worm to a pilot. */
  #lookAway() {
    if (this.#you === null || this.#isBetweenGames() || this.#view?.phase === 'paused') return;
    if (this.#isSolo()) this.#say('pause');
    else this.#connection.close();
  }

  /** @param {Message} message */
  #hear(message) {
    switch (message.type) {
      case 'seated': {
        // A copy of this tab has taken its seat, so this one asks for another.
        const wasDisplaced = this.#you !== null && message.you === null;
        [this.#you, this.#isLost, this.visit.token] = [message.you, false, message.token ?? ''];
        rememberVisit(this.visit);
        if (wasDisplaced && this.#view?.seats.some((seat) => seat.name === null)) this.#join();
        break;
      }
      case 'room': {
        const hasJustEnded = message.phase === 'ended' && this.#view?.phase === 'playing';
        this.#view = message;
        if (message.phase === 'lobby' && this.#isSolo()) this.#say('ready');
        if (hasJustEnded) this.#keepResult(message);
        break;
      }
      case 'state':
        this.#game = new Game(message, 1000 * (this.#view?.speed ?? 0.25));
        [this.#showsLobby, this.#isNewBest, this.#danger] = [false, false, null];
        break;
      case 'step': this.#step(message); break;
      case 'cue': playSound(message); this.#danger = message.at; break;
      case 'aim': plot.mark(message.at, message.way); break;
      case 'error': notify(sentence(message.error)); break;
    }
    const isMoving = this.#view?.phase === 'playing' || this.#view?.phase === 'countdown';
    this.#connection.expectWithin(isMoving ? 3000 : Infinity);
    if (document.hidden && message.type === 'room') this.#lookAway();
    this.#render();
  }

  /** @param {Step} step */
  #step(step) {
    this.#game?.apply(step, performance.now());
    this.#danger = null;
    step.worms.forEach(({ head, score, crash }, index) => {
      if (crash && this.#game) plot.mark(crashPoint(this.#game.worms[index]), 'crash');
      if (!head || score === undefined) return;
      plot.mark(head, 'meal');
      if (index !== this.#you || this.#memory.eaten >= PIECES_TO_LEARN) return;
      remember((memory) => { memory.eaten += 1; });
      this.#memory.eaten += 1;
    });
  }

  /** @param {View} view */
  #keepResult({ earned }) {
    const [score, contest] = [earned?.score ?? 0, JSON.stringify(this.visit.request)];
    this.#isNewBest = contest !== '{}' && score > (recall().bests[contest] ?? 0);
    remember((memory) => {
      if (this.#isNewBest) memory.bests[contest] = score;
      memory.stagesOpen = Math.max(memory.stagesOpen, earned?.open_stage ?? 1);
    });
    this.#memory = { ...recall(), eaten: this.#memory.eaten };
  }

  /**
   * The buttons between games, the main one first.
   * @param {View} view
   * @param {string} ready The label for saying so.
   * @returns {(Button | false)[]}
   */
  #offers({ seats, leader }, ready) {
    const you = this.#you;
    const isShort = seats.some((seat) => seat.name === null || seat.away);
    if (you === null) return [seats.some((seat) => seat.name === null || seat.away) && ['Take a seat', () => this.#join()]];
    return [
      !seats[you].ready && [ready, () => this.#say('ready')],
      you === leader && isShort && ['Start now', () => this.#say('start')],
    ];
  }

  #render() {
    const [view, game, you] = [this.#view, this.#game, this.#you];
    if (!view) return void (this.#isLost && notify(LOST));
    /** @type {(showsLobby: boolean) => () => void} */
    const flip = (showsLobby) => () => { this.#showsLobby = showsLobby; this.#render(); };
    if (!game || this.#showsLobby) {
      if (this.#isSolo()) return;
      showSeats(view, you);
      write('#lobby-advice', this.#isLost ? LOST : advice(view, you));
      setButtons('#lobby-buttons', [...this.#offers(view, "I'm ready"), !!game && ['Board', flip(false)], ['Leave', () => this.ways.goHome()]]);
      return show('lobby');
    }

    show('game');
    const isAlive = you !== null && game.worms[you].crash === null && !this.#isBetweenGames();
    const isLearning = isAlive && this.#memory.eaten < PIECES_TO_LEARN;
    const isNamed = game.worms.length > 1 && view.phase === 'countdown';
    plot.show(game, { you, isNamed, showsSectors: isLearning, danger: this.#danger });
    write('#title', view.title.replace(/(\d)-/g, '$1\u2011'));
    showScores(view, game, you, this.#memory.bests[JSON.stringify(this.visit.request)]);
    find('#pause').hidden = !this.#isSolo() || this.#isBetweenGames();

    let [headline, message] = this.#isLost ? ['No connection', LOST] : words(view, game, you, isLearning);
    /** @type {(Button | false)[]} */
    let buttons = [view.phase === 'paused' && you !== null && ['Go on', () => this.#say('ready')]];
    if (view.phase === 'ended' && !this.#isLost) {
      const again = view.run ? wayOn(view.run) : this.#isSolo() ? 'Play again' : 'Again';
      headline += view.earned?.stars ? ` ${'★'.repeat(view.earned.stars)}` : '';
      message = [message, this.#isNewBest ? 'A new best score!' : '', this.#isSolo() ? '' : advice({ ...view, seed_chosen: false }, you)].join(' ');
      buttons = [...this.#offers(view, again), !this.#isSolo() && ['Lobby', flip(true)], [this.#isSolo() ? 'Save replay' : 'Save', new URL(`${this.#address}/replay`)]];
    }
    const isNews = find('#headline').textContent !== headline;
    write('#headline', headline);
    write('#message', message);
    setButtons('#buttons', buttons);
    if (!isNews) return;
    const scores = view.phase === 'ended' ? find('#scores').innerText.replace(/\s+/g, ' ') : '';
    write('#spoken', view.phase === 'countdown' ? headline : `${headline} ${message} ${scores}`);
    find('#buttons').querySelector('button')?.focus();
  }

  /** @param {string} reason */
  #showGone(reason) {
    this.#listening.abort();
    const { request } = this.visit;
    write('#why', sentence(reason));
    find('#anew').onclick = () => Object.keys(request).length > 0 ? this.ways.play(request) : this.ways.goHome('friends');
    // Only a server that is still there, and makes rooms, can offer another.
    const offer = (/** @type {boolean} */ canMake) => { find('#anew').hidden = find('#all-games').hidden = !canMake; };
    fetch(new URL('games', ROOT), { cache: 'no-store' }).then((it) => it.json()).then((it) => offer(it.makes_rooms), () => offer(false));
    show('gone');
  }
}
