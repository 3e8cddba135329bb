// The WebSocket to a room, which notices silence and comes back by itself.

/** @import { Listener } from './protocol.js' */
import { Refusal, ask } from './http.js';

/** The server closes with this when there is no point in coming back. */
const CLOSED_FOR_GOOD = 4000;
const [PING_AFTER_MS, ANSWER_MS, GIVE_UP_MS, RETRY_MS] = [800, 1000, 3000, 700];

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #address = location.origin + location.pathname;
  #listener;
  /** Where the last game is downloaded from. */
  replay = new URL(`${this.#address}/replay`);

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  open() {
    this.close();
    const socket = this.#socket = new WebSocket(`${this.#address.replace('http', 'ws')}/ws`);
    this.#after(2 * ANSWER_MS, () => this.#doubt());
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }) => {
      this.#after(PING_AFTER_MS, () => this.#ping());
      this.#listener.heard(JSON.parse(data));
    };
    socket.onclose = async ({ code, reason }) => {
      if (code === CLOSED_FOR_GOOD) return this.#end(reason);
      this.#doubt();
      // A socket that fails does not say why, and a proxy's 404 is not the server's.
      const failure = await ask(`${this.#address}/invite`).catch((it) => it);
      if (this.#socket !== socket) return;
      const isGone = failure instanceof Refusal && failure.message.startsWith('there is no such room');
      if (isGone) this.#end('it was empty for ten minutes, or its server was restarted');
      else this.#after(RETRY_MS, () => this.open());
    };
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }

  /**
   * Each step starts the next one's wait, so a tab whose timers are slowed takes no delay for silence.
   * @param {number} ms
   * @param {() => void} step
   */
  #after(ms, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, ms);
  }

  #ping() {
    this.send({ type: 'ping' });
    this.#after(ANSWER_MS, () => this.#doubt());
  }

  #doubt() {
    this.#listener.lost();
    this.#after(GIVE_UP_MS, () => this.open());
  }

  /** @param {string} reason */
  #end(reason) {
    this.close();
    this.#listener.ended(reason);
  }
}
