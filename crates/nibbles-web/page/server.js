// All that the page needs of its server. The static site has another file in this one's place.

/** @import { RoomRequest } from './protocol.js' */
import { ROOT, ask } from './http.js';

export { Connection } from './connection.js';
export { ask, explain } from './http.js';

export const HOME = ROOT;
/** The largest replay that it takes. */
export const MOST_BYTES = 256 << 10;

/** The code of the room that the page's address names. */
export const roomHere = () => location.pathname.match(/\/r\/(\w+)$/)?.[1].toLowerCase();

/**
 * Gives the room's address.
 * @param {RoomRequest} request
 */
export async function makeRoom(request) {
  const { link } = await ask('rooms', request);
  // The link is for friends, and may name this server by another of its addresses.
  return new URL(link).origin === location.origin ? new URL(link) : new URL(`r/${link.split('/').pop()}`, ROOT);
}
