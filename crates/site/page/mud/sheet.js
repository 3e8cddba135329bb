// The score sheet, from which a turn is corrected and the game is saved.

/** @import { Sitting } from './shelf.js' */
/** @import { Sheet } from './views.js' */
import { askFirst, button, find, make } from '../dom.js';
import { saveFile } from '../files.js';
import { attempt, forget } from './shelf.js';

/** @param {string[]} titles */
export const titleRow = (titles) => make('tr', {}, ...titles.map((title) => make('th', { scope: 'col' }, title)));

/** @param {(string | Node)[]} cells The first names the row. */
export const tableRow = ([title, ...cells]) => make('tr', {}, make('th', { scope: 'row' }, title), ...cells.map((cell) => make('td', {}, cell)));

/** @param {Sitting} sitting */
export function showSheet(sitting) {
  const [{ game, id }, { seats, has_real_dice: hasRealDice }] = [sitting, sitting.view()];
  /** @type {Sheet} */
  const { rows, notes } = JSON.parse(game.sheet());
  const cell = (/** @type {Sheet['rows'][0]} */ { first, last, scores }, /** @type {number} */ player) => {
    if (scores[player] === null || first !== last || !seats[player].has_real_dice) return String(scores[player] ?? '-');
    const correct = button(String(scores[player]), () => attempt(() => game.turn(first, player)) && (location.hash = `${id}/${first}/${player}`));
    correct.setAttribute('aria-label', `${scores[player]}: correct round ${first} for ${seats[player].name}`);
    return correct;
  };
  find('#scores').replaceChildren(
    titleRow(['Round', ...seats.map((seat) => seat.name)]),
    ...rows.map((row) => tableRow([row.first === row.last ? `${row.first}` : `${row.first}-${row.last}`, ...seats.map((seat) => cell(row, seat.player))])),
    tableRow(['Total', ...seats.map((seat) => seat.total)]),
  );
  find('#notes').replaceChildren(...[...hasRealDice ? ['Tap a score to enter that turn again.'] : [], ...notes].map((note) => make('p', {}, note)));
  find('#save').onclick = () => saveFile(game.fileName(), game.text());
  find('#delete').onclick = () => askFirst('Delete this game?', 'Delete', () => { forget(id); location.hash = 'games'; });
}
