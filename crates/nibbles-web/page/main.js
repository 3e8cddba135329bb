// Which screen the address calls for, and making a room.

/** @import { RoomRequest } from './protocol.js' */
import { notify, sentence } from './dom.js';
import { showHome } from './home.js';
import { recallVisit } from './memory.js';
import { Room } from './room.js';
import { HOME, explain, makeRoom, roomHere } from './server.js';

/** @type {Room | undefined} */
let room;
let isAsking = false;

/** @param {RoomRequest} [request] What the room was made with, if this tab has just made it. */
function route(request) {
  const code = roomHere();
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
const goHome = (screen = '') => go(new URL(screen && `#${screen}`, HOME));

/** @param {RoomRequest} request */
async function play(request) {
  if (isAsking) return notify('Still waiting for the server…');
  isAsking = true;
  try {
    go(await makeRoom(request), request.save || request.replay ? { worms: ['you'] } : request);
  } catch (failure) {
    notify(sentence(explain(failure)));
  } finally {
    isAsking = false;
  }
}

// This came to each browser with the last of what the page needs.
if (CSS.supports('height', '1dvh')) {
  addEventListener('popstate', () => route());
  route();
}
