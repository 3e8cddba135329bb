// One visit to a room: its messages come in, and the player's turns go out.

/** @import { Keep, Message, RoomRequest, Step } from './protocol.js' */
/** @import { Visit } from './memory.js' */
/** @import { Button } from './dom.js' */
import { askFirst, find, notify, sentence } from './dom.js';
import { Game } from './game.js';
import { guard, isGuarded } from './guard.js';
import { showGone, today } from './home.js';
import { listen } from './input.js';
import { carryOn } from './kept.js';
import { showInvitation } from './lobby.js';
import { recall, remember, rememberVisit } from './memory.js';
import { isBetweenGames } from './offers.js';
import { keep, record } from './records.js';
import { LOST, PIECES_TO_LEARN, Screen, plot } from './screen.js';
import { Connection, ask, roomHere } from './server.js';
import { play as playSound, toggleMute } from './sound.js';
import { crashPoint } from './worm.js';

/** For how long a result cannot be dismissed. */
const READING_MS = 1200;

export class Room {
  #listening = new AbortController();
  #isAllKept = true;
  #hasAskedToStart = false;
  #connection;
  #screen;

  /**
   * @param {Visit} visit
   * @param {{play: (request: RoomRequest) => void, goHome: (screen?: string) => void}} ways
   */
  constructor(visit, ways) {
    this.visit = visit;
    this.ways = ways;
    this.#connection = new Connection({
      opened: () => { this.#join(); showInvitation(location.origin + location.pathname); },
      heard: (message) => this.#hear(message),
      lost: () => { this.#screen.isLost = true; if (!this.#listening.signal.aborted) this.#screen.render(); },
      ended: (reason) => this.#showGone(reason),
    });
    this.#screen = new Screen({
      say: (type, fields) => this.#say(type, fields),
      join: (change) => this.#join(change),
      togglePause: () => this.#togglePause(),
      watch: () => { this.#say('leave'); rememberVisit(Object.assign(visit, { watches: true })); },
      play: ways.play,
      replay: this.#connection.replay,
    });
    this.#connection.open();

    const { signal } = this.#listening;
    const pause = () => this.#togglePause();
    listen({ turn: (way) => this.#steer(way), click: (event) => this.#click(event), pause, mute: toggleMute }, signal);
    find('#pause').onclick = pause;
    find('#mute').onclick = toggleMute;
    find('#quit').onclick = find('#leave').onclick = () => this.#leave();
    const seek = find('#seek', HTMLInputElement);
    seek.oninput = () => this.#say('seek', { tick: Number(seek.value) });
    const name = Object.assign(find('#name', HTMLInputElement), { value: visit.isOwnToTab ? '' : recall().name });
    name.onchange = () => {
      if (!visit.isOwnToTab) remember((memory) => { memory.name = name.value; });
      this.#say('rename', { name: name.value });
    };
    document.addEventListener('visibilitychange', () => document.hidden ? this.#lookAway() : this.#connection.send({ type: 'back' }), { signal });
    // A page that the browser keeps for Back would otherwise seem to be there still.
    addEventListener('pagehide', () => this.#connection.close(), { signal });
    addEventListener('pageshow', (event) => event.persisted && this.#connection.open(), { signal });
  }

  /** The seat is held, so that Forward returns to it. The last save is waited for. */
  close() {
    this.#lookAway();
    this.#listening.abort();
    find('dialog', HTMLDialogElement).close();
    setTimeout(() => this.#connection.close(), this.#screen.isSolo() && !this.#screen.isLost ? 700 : 0);
  }

  #leave() {
    const [view, { you }] = [this.#screen.view, this.#screen.seated];
    const leave = () => {
      if (!this.#screen.isSolo() && this.#screen.seated.token) this.#connection.send({ type: 'leave' });
      this.ways.goHome(view?.replay_ticks ? 'kept' : view?.run ? 'campaign' : '');
    };
    if (!view || you === null) return leave();
    const [isPlaying, isSolo] = [!isBetweenGames(view), this.#screen.isSolo()];
    if (isSolo && isPlaying) this.#connection.send({ type: 'pause' });
    if (isSolo ? this.#isAllKept || !isPlaying : !isPlaying && view.seats[you].wins === 0) return leave();
    askFirst(isSolo ? 'This browser cannot keep the game. Leave it?' : 'Leave, and give up your seat?', 'Leave', leave);
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   */
  #say(type, fields) {
    if (this.#screen.isLost) notify(LOST);
    this.#connection.send({ type, ...fields });
  }

  /** @param {Partial<Visit>} [change] */
  #join(change) {
    // A tab that has been replaced does not take the seat back unless it is asked to.
    const isReplaced = !change && this.#screen.seated.standing === 'replaced';
    const { token, watches, isOwnToTab, request } = Object.assign(this.visit, change);
    this.#hasAskedToStart = false;
    if (isReplaced) return this.#connection.send({ type: 'join', watch: true, cues: true });
    // Alone, the room calls the player "You".
    const isAlone = Object.keys(request).length > 0 && !String(request.worms).startsWith('you,you');
    const { days, until } = record('streak');
    const kept = { time: Date.now(), streak: until ? { days, until } : null };
    this.#connection.send({ type: 'join', name: isAlone || isOwnToTab ? '' : recall().name, token, watch: watches, cues: true, keep: kept });
    if (document.hidden) this.#lookAway();
  }

  #togglePause() {
    const view = this.#screen.view;
    if (view?.replay_ticks || (view && this.#screen.isSolo() && !isBetweenGames(view))) this.#say(view.phase === 'paused' || view.phase === 'ended' ? 'ready' : 'pause');
  }

  /** @param {PointerEvent} event */
  #click(event) {
    const point = plot.pointAt(event);
    if (isGuarded() && this.#screen.view?.phase !== 'playing') return;
    // The tap that ends a pause was not aimed.
    if (this.#screen.view?.phase === 'paused') { guard(); this.#togglePause(); }
    else if (point) this.#steer(`click ${point.map((it) => it.toFixed(2)).join(' ')}`);
  }

  /** @param {string} command */
  #steer(command) {
    if (this.#screen.seated.you !== null && this.#screen.view && !isBetweenGames(this.#screen.view)) this.#connection.send({ type: 'steer', command, tick: this.#screen.game?.tick });
  }

  /** Alone, the game pauses. With friends, a pilot steers. */
  #lookAway() {
    if (this.#screen.isSolo() || this.#screen.view?.replay_ticks) this.#connection.send({ type: 'pause' });
    this.#connection.send({ type: 'away' });
  }

  /** @param {Message} message */
  #hear(message) {
    if (message.type === 'keep') this.#keep(message);
    if (this.#listening.signal.aborted || (message.type === 'pong' && !this.#screen.isLost)) return;
    this.#screen.isLost = false;
    switch (message.type) {
      case 'seated':
        if (this.#screen.seated.standing !== 'replaced' || message.token) this.#screen.seated = message;
        if (message.token) rememberVisit(Object.assign(this.visit, { token: message.token }));
        break;
      case 'room':
        if (message.phase === 'ended' && this.#screen.view?.phase !== 'ended') guard(READING_MS);
        this.#screen.view = message;
        if (!isBetweenGames(message) && this.#screen.seated.you !== null) this.#screen.played = message.games;
        // Only once, since a second would end the pause in which a saved game begins.
        if (message.phase === 'lobby' && this.#screen.isSolo() && !this.#hasAskedToStart) {
          this.#hasAskedToStart = true;
          this.#say('ready');
        }
        break;
      case 'state':
        if (!this.#screen.game && this.#screen.view?.replay_ticks && message.tick === 0) this.#say('ready');
        this.#screen.game = new Game(message, 1000 * (this.#screen.view?.speed ?? 0.25));
        [this.#screen.showsLobby, this.#screen.danger, this.#screen.best] = [false, null, { score: record(this.#screen.view?.best_key ?? '').score, isNew: false }];
        break;
      case 'step': this.#step(message); break;
      case 'cue': playSound(message); this.#screen.danger = message.at; break;
      case 'aim': plot.mark(message.at, message.way); break;
      case 'error': notify(sentence(message.error)); break;
    }
    this.#screen.render();
  }

  /** @param {Step} step */
  #step(step) {
    this.#screen.game?.apply(step, performance.now());
    this.#screen.danger = null;
    step.worms.forEach(({ head, score, crash }, index) => {
      if (crash && this.#screen.game) plot.mark(crashPoint(this.#screen.game.worms[index]), 'crash');
      if (!head || score === undefined) return;
      plot.mark(head, 'meal');
      if (index === this.#screen.seated.you && this.#screen.eaten++ < PIECES_TO_LEARN) remember((memory) => { memory.eaten += 1; });
    });
  }

  /** @param {Keep} message */
  #keep(message) {
    this.#isAllKept = keep(message);
    const best = message.records.find((it) => it.key === this.#screen.view?.best_key);
    const stored = record(best?.key ?? '');
    this.#screen.best.isNew = !!best && stored.id === best.id && stored.score === best.score;
    const unfinished = message.records.find((it) => it.key.startsWith('game/'))?.key ?? '';
    if (unfinished !== this.visit.unfinished) rememberVisit(Object.assign(this.visit, { unfinished }));
  }

  /** @param {string} reason */
  async #showGone(reason) {
    if (this.#listening.signal.aborted) return;
    this.#listening.abort();
    const [{ play, goHome }, kept, { run, daily } = {}] = [this.ways, record(this.visit.unfinished), this.#screen.view];
    const request = run ? { stage: Math.min(run.stage, run.stages), difficulty: run.difficulty } : daily ? { daily: today() } : this.visit.request;
    if (this.#screen.view?.replay_ticks) return showGone('The replay has closed', reason, [['Your games', () => goHome('kept')]]);
    // A terminal's server makes no rooms. One that is not there may be back by the time it is asked.
    const { makes_rooms: makesRooms, is_local: isLocal } = await ask('games').catch(() => ({ makes_rooms: Object.keys(request).length > 0 || kept.key }));
    if (roomHere() !== this.visit.code) return;
    const isSolo = isLocal || this.#screen.isSolo();
    const anew = () => Object.keys(request).length > 0 ? play(request) : goHome(isSolo ? '' : 'friends');
    /** @type {Button} */
    const wayOn = kept.key ? ['Carry on', () => play(carryOn(kept))] : [isSolo ? 'Play again' : 'Make a new room', anew];
    const heading = kept.key ? 'Your game is kept' : reason.includes('removed') ? 'You are out of the room' : isLocal ? 'That game is over' : 'The room has gone';
    showGone(heading, reason, makesRooms ? [wayOn, ['All games', () => goHome()]] : [['Try this link again', () => location.reload()]]);
  }
}
