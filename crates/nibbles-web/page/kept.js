// The screen of kept games: those to carry on, the best of each, and a file's.

/** @import { Kept, RoomRequest } from './protocol.js' */
import { askFirst, find, make } from './dom.js';
import { forget, records } from './records.js';

/** A little more than a server takes, so that it is the one to refuse. */
const MOST_BYTES = 300_000;

/**
 * @param {Kept} game
 * @returns {RoomRequest}
 */
export const carryOn = ({ save, id }) => ({ save, id });

/** @param {Kept} game */
const download = ({ save, file }) => ({ href: URL.createObjectURL(new Blob([save])), download: file });

/** @param {Kept} game */
const dated = ({ time }) => time ? `· ${new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}` : '';

/** @param {(request: RoomRequest) => void} play */
export function showKept(play) {
  const button = (/** @type {string} */ label, /** @type {() => void} */ onclick) => Object.assign(make('button', {}, label), { onclick });
  const row = (/** @type {Kept} */ game, /** @type {HTMLElement[]} */ ...controls) =>
    make('li', {}, make('span', {}, game.title, make('small', {}, `${game.about} ${'★'.repeat(game.stars)} ${dated(game)}`)), make('div', {}, ...controls));
  const unfinished = (/** @type {Kept} */ game) => row(game, button('Carry on', () => play(carryOn(game))),
    button('Delete', () => askFirst(`Delete this game? ${game.title}: ${game.about}`, 'Delete', () => { forget(game.key); showKept(play); })));
  const best = (/** @type {Kept} */ game) => game.save === '' ? row(game)
    : row(game, button('Watch', () => play({ replay: game.save })), make('a', { className: 'button', ...download(game) }, 'Save'));

  for (const link of find('#kept').querySelectorAll('a')) URL.revokeObjectURL(link.href);
  find('#unfinished').replaceChildren(...records('game').map(unfinished));
  find('#bests').replaceChildren(...['best', 'daily', 'stage'].flatMap(records).map(best));
  const picker = find('#file', HTMLInputElement);
  picker.onchange = () => {
    const reader = Object.assign(new FileReader(), { onloadend: () => play({ replay: reader.result ?? '' }) });
    if (picker.files?.length) reader.readAsText(picker.files[0].slice(0, MOST_BYTES));
    picker.value = '';
  };
}
