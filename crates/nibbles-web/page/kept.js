// The screen of kept games: those to carry on, the best of each, and a file's.

/** @import { Kept, RoomRequest } from './protocol.js' */
import { askFirst, button, find, make } from './dom.js';
import { onFile, saveFile } from './files.js';
import { forget, records } from './records.js';
import { MOST_BYTES } from './server.js';

/**
 * @param {Kept} game
 * @returns {RoomRequest}
 */
export const carryOn = ({ save, id }) => ({ save, id });

/** @param {Kept} game */
const dated = ({ time }) => time ? `· ${new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}` : '';

/** @param {(request: RoomRequest) => void} play */
export function showKept(play) {
  const row = (/** @type {Kept} */ game, /** @type {HTMLElement[]} */ ...controls) =>
    make('li', {}, make('span', {}, game.title, make('small', {}, `${game.about} ${'★'.repeat(game.stars)} ${dated(game)}`)), make('div', {}, ...controls));
  const unfinished = (/** @type {Kept} */ game) => row(game, button('Carry on', () => play(carryOn(game))),
    button('Delete', () => askFirst(`Delete this game? ${game.title}: ${game.about}`, 'Delete', () => { forget(game.key); showKept(play); })));
  const best = (/** @type {Kept} */ game) => game.save === '' ? row(game)
    : row(game, button('Watch', () => play({ replay: game.save })), button('Save', () => saveFile(game.file, game.save)));

  find('#unfinished').replaceChildren(...records('game').map(unfinished));
  find('#bests').replaceChildren(...['best', 'daily', 'stage'].flatMap(records).map(best));
  onFile('#file', MOST_BYTES, (replay) => play({ replay }));
}
