// Which screen the address calls for, and making a room.

/** @import { RoomRequest } from './protocol.js' */
import { find, notify, sentence } from './dom.js';
import { showHome } from './home.js';
import { recallVisit } from './memory.js';
import { Room } from './room.js';
import { ROOT, ask, explain } from './server.js';

/** @type {Room | undefined} */
let room;
let isAsking = false;

/** @param {RoomRequest} [request] What the room was made with, if this tab has just made it. */
function route(request) {
  const code = location.pathname.match(/\/r\/(\w+)$/)?.[1].toLowerCase();
  if (room && room.visit.code === code) return;
  room?.close();
  room = undefined;
  if (!code) return void showHome(location.hash.slice(1), play);
  const visit = recallVisit(code);
  room = new Room({ ...visit, request: request ?? visit.request }, { play, goHome });
}

/**
 * A room that is left on purpose leaves the history too, so that Back does not go into it again.
 * @param {URL} address
 * @param {RoomRequest} [request]
 */
function go(address, request) {
  history[room ? 'replaceState' : 'pushState'](null, '', address);
  route(request);
}

/** @param {string} [screen] */
const goHome = (screen = '') => go(new URL(screen && `#${screen}`, ROOT));

/** @param {RoomRequest} request */
async function play(request) {
  if (isAsking) return notify('Still waiting for the server…');
  isAsking = true;
  try {
    const { link } = await ask('rooms', request);
    // The link is for friends, and may name this server by another of its addresses.
    const address = new URL(link).origin === location.origin ? new URL(link) : new URL(`r/${link.split('/').pop()}`, ROOT);
    go(address, request.save || request.replay ? { worms: ['you'] } : request);
  } catch (failure) {
    notify(sentence(explain(failure)));
  } finally {
    isAsking = false;
  }
}

// This came to each browser with the last of what the page needs.
if (CSS.supports('height', '1dvh')) {
  find('#too-old').remove();
  addEventListener('popstate', () => route());
  route();
}
