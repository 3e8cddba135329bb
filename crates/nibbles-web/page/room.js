// One visit to a room: its messages come in, the player's turns go out, and the screen follows.

/** @import { Keep, Message, Point, RoomRequest, Seated, Step, View } from './protocol.js' */
/** @import { Visit } from './memory.js' */
/** @import { Button } from './dom.js' */
import { Connection } from './connection.js';
import { askFirst, find, notify, sentence, setButtons, show, write } from './dom.js';
import { Game } from './game.js';
import { guard, isGuarded } from './guard.js';
import { showGone, today } from './home.js';
import { listen } from './input.js';
import { carryOn } from './kept.js';
import { showInvitation, showSeats } from './lobby.js';
import { recall, remember, rememberVisit } from './memory.js';
import { advice, isBetweenGames, isForOne, offers } from './offers.js';
import { showScores, words } from './panel.js';
import { Plot } from './plot.js';
import { keep, record } from './records.js';
import { ask } from './server.js';
import { play as playSound, toggleMute } from './sound.js';
import { crashPoint } from './worm.js';

/** The sectors are shown until a player has eaten this many pieces. */
const PIECES_TO_LEARN = 5;
/** For how long a result cannot be dismissed. */
const READING_MS = 1200;
const LOST = 'The connection is lost. Trying again…';

const plot = new Plot();

export class Room {
  /** @type {View | undefined} */
  #view;
  /** @type {Game | undefined} */
  #game;
  /** @type {Seated} */
  #seated = { type: 'seated', you: null, token: null, standing: 'watching' };
  /** @type {Point | null} */
  #danger = null;
  #address = location.origin + location.pathname;
  #listening = new AbortController();
  #eaten = recall().eaten;
  #best = { score: 0, isNew: false };
  /** The number of the last game in which they had a seat. */
  #played = 0;
  #isAllKept = true;
  #hasAskedToStart = false;
  #isLost = false;
  #showsLobby = false;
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
    setTimeout(() => this.#connection.close(), this.#isSolo() && !this.#isLost ? 700 : 0);
  }

  #leave() {
    const [view, { you }] = [this.#view, this.#seated];
    const leave = () => {
      if (!this.#isSolo() && this.#seated.token) this.#connection.send({ type: 'leave' });
      this.ways.goHome(view?.replay_ticks ? 'kept' : view?.run ? 'campaign' : '');
    };
    if (!view || you === null) return leave();
    const [isPlaying, isSolo] = [!isBetweenGames(view), this.#isSolo()];
    if (isSolo && isPlaying) this.#connection.send({ type: 'pause' });
    if (isSolo ? this.#isAllKept || !isPlaying : !isPlaying && view.seats[you].wins === 0) return leave();
    askFirst(isSolo ? 'This browser cannot keep the game. Leave it?' : 'Leave, and give up your seat?', 'Leave', leave);
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   */
  #say(type, fields) {
    if (this.#isLost) notify(LOST);
    this.#connection.send({ type, ...fields });
  }

  /** @param {Partial<Visit>} [change] */
  #join(change) {
    // A tab that has been replaced does not take the seat back unless it is asked to.
    const isReplaced = !change && this.#seated.standing === 'replaced';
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

  #isSolo() {
    return this.#seated.you !== null && !!this.#view && isForOne(this.#view);
  }

  /** The worm that is this person's, in the game that is on or was last. */
  #worm() {
    const [{ you }, view] = [this.#seated, this.#view];
    return view && you !== null && (this.#played === view.games || view.line_up[you]?.name === view.seats[you].name) ? you : null;
  }

  #togglePause() {
    const view = this.#view;
    if (view?.replay_ticks || (view && this.#isSolo() && !isBetweenGames(view))) this.#say(view.phase === 'paused' || view.phase === 'ended' ? 'ready' : 'pause');
  }

  /** @param {PointerEvent} event */
  #click(event) {
    const point = plot.pointAt(event);
    if (isGuarded() && this.#view?.phase !== 'playing') return;
    // The tap that ends a pause was not aimed.
    if (this.#view?.phase === 'paused') { guard(); this.#togglePause(); }
    else if (point) this.#steer(`click ${point.map((it) => it.toFixed(2)).join(' ')}`);
  }

  /** @param {string} command */
  #steer(command) {
    if (this.#seated.you !== null && this.#view && !isBetweenGames(this.#view)) this.#connection.send({ type: 'steer', command, tick: this.#game?.tick });
  }

  /** Alone, the game pauses. With friends, a pilot steers. */
  #lookAway() {
    if (this.#isSolo() || this.#view?.replay_ticks) this.#connection.send({ type: 'pause' });
    this.#connection.send({ type: 'away' });
  }

  /** @param {Message} message */
  #hear(message) {
    if (message.type === 'keep') this.#keep(message);
    if (this.#listening.signal.aborted || (message.type === 'pong' && !this.#isLost)) return;
    this.#isLost = false;
    switch (message.type) {
      case 'seated':
        if (this.#seated.standing !== 'replaced' || message.token) this.#seated = message;
        if (message.token) rememberVisit(Object.assign(this.visit, { token: message.token }));
        break;
      case 'room':
        if (message.phase === 'ended' && this.#view?.phase !== 'ended') guard(READING_MS);
        this.#view = message;
        if (!isBetweenGames(message) && this.#seated.you !== null) this.#played = message.games;
        // Only once, since a second would end the pause in which a saved game begins.
        if (message.phase === 'lobby' && this.#isSolo() && !this.#hasAskedToStart) {
          this.#hasAskedToStart = true;
          this.#say('ready');
        }
        break;
      case 'state':
        if (!this.#game && this.#view?.replay_ticks && message.tick === 0) this.#say('ready');
        this.#game = new Game(message, 1000 * (this.#view?.speed ?? 0.25));
        [this.#showsLobby, this.#danger, this.#best] = [false, null, { score: record(this.#view?.best_key ?? '').score, isNew: false }];
        break;
      case 'step': this.#step(message); break;
      case 'cue': playSound(message); this.#danger = message.at; break;
      case 'aim': plot.mark(message.at, message.way); break;
      case 'error': notify(sentence(message.error)); break;
    }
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
      if (index === this.#seated.you && this.#eaten++ < PIECES_TO_LEARN) remember((memory) => { memory.eaten += 1; });
    });
  }

  /** @param {Keep} message */
  #keep(message) {
    this.#isAllKept = keep(message);
    const best = message.records.find((it) => it.key === this.#view?.best_key);
    const stored = record(best?.key ?? '');
    this.#best.isNew = !!best && stored.id === best.id && stored.score === best.score;
    const unfinished = message.records.find((it) => it.key.startsWith('game/'))?.key ?? '';
    if (unfinished !== this.visit.unfinished) rememberVisit(Object.assign(this.visit, { unfinished }));
  }

  /**
   * The two main buttons, whatever the screen.
   * @param {View} view
   * @param {boolean} isLobby
   * @returns {(Button | false)[]}
   */
  #offers(view, isLobby) {
    const say = (/** @type {string} */ type) => () => type === 'ready' && this.#isSolo() && view.daily && view.daily !== today()
      ? this.ways.play({ daily: today() }) : this.#say(type);
    const { standing } = this.#seated;
    if (view.replay_ticks !== null) return [[view.phase === 'playing' ? 'Pause' : view.phase === 'ended' ? 'Watch again' : 'Play', () => this.#togglePause()]];
    if (standing === 'replaced') {
      return [['Play here', () => this.#join({ watches: false })], !isForOne(view) && ['New player', () => this.#join({ token: '', isOwnToTab: true })]];
    }
    if (standing === 'watching') return [['Take a seat', () => this.#join({ watches: false })], false];
    if (standing === 'waiting') return [false, false];
    if (isBetweenGames(view)) return offers(view, this.#seated, say, isLobby);
    return view.phase === 'paused' ? [['Go on', () => this.#say('ready')]] : [];
  }

  /** @param {View} view */
  #renderLobby(view) {
    const watch = () => { this.#say('leave'); rememberVisit(Object.assign(this.visit, { watches: true })); };
    showSeats(view, this.#seated.you, (name) => askFirst(`Remove ${name} from the room?`, 'Remove', () => this.#say('remove', { name })));
    find('#naming').hidden = !this.#seated.token;
    write('#lobby-advice', this.#isLost ? LOST : advice(view, this.#seated));
    const [first = false, second = false] = this.#offers(view, true);
    setButtons('#lobby-buttons', [first, second, this.#seated.you !== null && ['Just watch', watch], !!this.#game && ['Board', () => this.#flip()]]);
    show('lobby');
  }

  #flip() {
    this.#showsLobby = !this.#showsLobby;
    this.#render();
  }

  #render() {
    const [view, game, you] = [this.#view, this.#game, this.#worm()];
    if (this.#listening.signal.aborted) return;
    if (!view || (!game && (view.replay_ticks !== null || (this.#isSolo() && !view.busy)))) return void (this.#isLost && notify(LOST));
    if (!game || this.#showsLobby) return this.#renderLobby(view);

    const [hasEnded, isWithFriends] = [view.phase === 'ended', view.replay_ticks === null && !isForOne(view)];
    const isLearning = you !== null && game.worms[you]?.crash === null && !hasEnded && this.#eaten < PIECES_TO_LEARN;
    show('game');
    find('#game').classList.toggle('crowded', hasEnded && (isWithFriends || game.worms.length > 2));
    plot.show(game, { you, isNamed: game.worms.length > 1 && view.phase === 'countdown', showsSectors: isLearning, danger: this.#danger });
    write('#title', view.title.replace(/(\d)-/g, '$1\u2011'));
    showScores(view, game, you, this.#best.score);
    find('#pause').hidden = !this.#isSolo() || hasEnded || view.phase === 'paused';
    Object.assign(find('#seek'), { hidden: view.replay_ticks === null, max: view.replay_ticks, value: game.tick });

    const [headline, news] = this.#isLost ? ['No connection', LOST] : words(view, game, you, isLearning);
    const isAdvised = !this.#isLost && view.replay_ticks === null && (this.#seated.you === null || view.busy || (hasEnded && isWithFriends));
    const message = [news, hasEnded && this.#best.isNew && 'A new best score!', isAdvised && advice(view, this.#seated)].filter(Boolean).join(' ');
    const buttons = this.#offers(view, false);
    if (hasEnded && isWithFriends) buttons.push(['Lobby', () => this.#flip()]);
    if (hasEnded && view.replay_ticks === null) buttons.push([isWithFriends ? 'Get replay' : 'Save replay', new URL(`${this.#address}/replay`)]);
    const isNews = find('#headline').textContent !== headline;
    write('#headline', headline);
    write('#message', message);
    setButtons('#buttons', buttons);
    if (!isNews || find('dialog', HTMLDialogElement).open) return;
    write('#spoken', view.phase === 'countdown' ? headline : `${headline} ${message} ${hasEnded ? find('#scores').innerText.replace(/\s+/g, ' ') : ''}`);
    if (hasEnded || view.phase === 'paused') find('#buttons').querySelector('button')?.focus();
  }

  /** @param {string} reason */
  async #showGone(reason) {
    if (this.#listening.signal.aborted) return;
    this.#listening.abort();
    const [{ play, goHome }, kept, { run, daily } = {}] = [this.ways, record(this.visit.unfinished), this.#view];
    const request = run ? { stage: Math.min(run.stage, run.stages), difficulty: run.difficulty } : daily ? { daily: today() } : this.visit.request;
    const anew = () => Object.keys(request).length > 0 ? play(request) : goHome(this.#isSolo() ? '' : 'friends');
    /** @type {Button} */
    const wayOn = kept.key ? ['Carry on', () => play(carryOn(kept))] : [this.#isSolo() ? 'Play again' : 'Make a new room', anew];
    if (this.#view?.replay_ticks) return showGone('The replay has closed', reason, [['Your games', () => goHome('kept')]]);
    const heading = kept.key ? 'Your game is kept' : reason.includes('removed') ? 'You are out of the room' : 'The room has gone';
    // A terminal's server makes no rooms. One that is not there may be back by the time it is asked.
    const { makes_rooms: makesRooms } = await ask('games').catch(() => ({ makes_rooms: Object.keys(request).length > 0 || kept.key }));
    if (this.#address !== location.origin + location.pathname) return;
    showGone(heading, reason, makesRooms ? [wayOn, ['All games', () => goHome()]] : [['Try this link again', () => location.reload()]]);
  }
}
