// Runs the rooms of one tab, so that no pilot's thinking holds the page up.

import load, { LocalRoom, describe, games } from './nibbles-rules.js';

/** @type {Map<string, {room: LocalRoom, timer: number}>} */
const rooms = new Map();
const loading = load();

/**
 * Acts on a room, delivers what it says, and wakes it when it next has something to do.
 * @param {string} code
 * @param {(room: LocalRoom, now: number) => void} act
 */
function attend(code, act) {
  const held = rooms.get(code);
  if (!held) return postMessage({ code });
  const { room } = held;
  act(room, performance.now());
  for (const message of room.outgoing()) postMessage({ code, message });
  clearTimeout(held.timer);
  const deadline = room.deadline();
  if (deadline !== undefined) held.timer = setTimeout(attend, Math.ceil(deadline - performance.now()), code, () => room.advance(performance.now()));
  if (room.hasClosed() && rooms.delete(code)) room.free();
}

/** @type {Record<string, (text: string) => string | undefined>} Each gives JSON. */
const ANSWERS = {
  games,
  describe,
  replay: (code) => rooms.get(JSON.parse(code))?.room.replay(),
  rooms(request) {
    const code = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    rooms.set(code, { room: new LocalRoom(request, crypto.getRandomValues(new Uint8Array(32)), performance.now()), timer: 0 });
    attend(code, () => {});
    return JSON.stringify(code);
  },
};

// A question comes with a port for its answer. Anything else is for a room, or is goodbye to one.
onmessage = async ({ data: { question, code, text }, ports: [port] }) => {
  if (!await loading.catch(() => false)) return port?.postMessage({ error: 'the game could not be loaded: load the page again' });
  if (!port) return attend(code, (room, now) => text ? room.receive(text, now) : room.disconnect(now));
  try {
    port.postMessage({ answer: ANSWERS[question](text) ?? 'null' });
  } catch (failure) {
    port.postMessage({ error: Object(failure).message });
  }
};
