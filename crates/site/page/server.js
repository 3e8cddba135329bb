// Takes the place of the page's own `server.js`: its rooms run in a worker, for one person.

/** @import { Listener, RoomRequest } from './protocol.js' */
import { saveFile } from './files.js';

export const HOME = new URL('.', location.href);
/** The largest replay that it takes. */
export const MOST_BYTES = 16 << 20;

/** @type {Worker | undefined} */
let worker;
const rooms = () => worker ??= new Worker(new URL('rooms.js', import.meta.url), { type: 'module' });

/** The code of the room that the page's address names. */
export const roomHere = () => new URLSearchParams(location.search).get('game') ?? undefined;

/**
 * @param {string} question
 * @param {unknown} [request]
 * @returns {Promise<any>}
 */
export const ask = (question, request) => new Promise((resolve, reject) => {
  const { port1, port2 } = new MessageChannel();
  rooms().onerror = () => { worker = undefined; reject(new Error('the game could not be loaded')); };
  port1.onmessage = ({ data: { answer, error } }) => {
    port1.close();
    if (error) reject(new Error(error));
    else resolve(question === 'games' ? { ...JSON.parse(answer), makes_rooms: true, is_local: true } : JSON.parse(answer));
  };
  rooms().postMessage({ question, text: JSON.stringify(request) }, [port2]);
});

/** @param {unknown} failure */
export const explain = (failure) => String(Object(failure).message);

/**
 * Gives the room's address.
 * @param {RoomRequest} request
 */
export const makeRoom = async (request) => new URL(`?game=${await ask('rooms', request)}`, HOME);

export class Connection {
  #code = roomHere();
  #isOpen = false;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  replay = () => ask('replay', this.#code).then(({ name, text }) => saveFile(name, text));

  /** @param {MessageEvent} event */
  #hear = ({ data: { code, message } }) => {
    if (code !== this.#code) return;
    if (message) return this.#listener.heard(JSON.parse(message));
    this.close();
    this.#listener.ended('the page was closed, or left for a while');
  };

  open() {
    connections.get(this.#code)?.close();
    connections.set(this.#code, this);
    this.#isOpen = true;
    rooms().addEventListener('message', this.#hear);
    queueMicrotask(this.#listener.opened);
  }

  /** @param {object} message */
  send(message) {
    if (this.#isOpen) rooms().postMessage({ code: this.#code, text: JSON.stringify(message) });
  }

  close() {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    connections.delete(this.#code);
    rooms().removeEventListener('message', this.#hear);
    rooms().postMessage({ code: this.#code });
  }
}

/** @type {Map<string | undefined, Connection>} A room has one at a time. */
const connections = new Map();
