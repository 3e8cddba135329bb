// The games to carry on, and the history of those that people have finished.

/** @import { Sitting } from './shelf.js' */
/** @import { Past } from './views.js' */
import { find, make, write } from '../dom.js';
import { onFile } from '../files.js';
import { Game, History } from '../mud-rules.js';
import { die } from './dice.js';
import { tableRow, titleRow } from './sheet.js';
import { attempt, entries, open, takeIn } from './shelf.js';

const MOST_BYTES = 1 << 20;

const finished = () => entries().filter((it) => it.isFinished && it.hasPeople);

function readHistory() {
  const history = new History();
  for (const { record } of finished().reverse()) {
    const game = attempt(() => Game.read('a stored game', record));
    if (game) history.add(game);
    game?.free();
  }
  return history;
}

/** @param {Sitting} sitting */
export const newBests = (sitting) => sitting.view().has_people ? readHistory().newBests(sitting.game) : [];

/** Each with its address, and how it stands in a line. */
export const unfinished = (most = Infinity) => entries().filter((it) => !it.isFinished).slice(0, most).flatMap(({ id }) => {
  const view = attempt(() => open(id)?.view());
  return view ? { href: `#${id}`, status: view.status, totals: view.seats.map(({ name, total }) => `${name} ${total}`).join(', ') } : [];
});

/** @param {(sitting: Sitting) => void} play */
export function showGames(play) {
  /** @type {Past} */
  const { figures, fairness, faces, games } = JSON.parse(readHistory().view());
  const idOf = new Map(finished().reverse().map(({ id }) => [id.split('-')[0], id]));
  const link = (/** @type {string[]} */ ...[href, text, note]) => make('a', { className: 'button', href }, text, make('small', {}, note));
  find('#unfinished').replaceChildren(...unfinished().map(({ href, totals, status }) => link(href, totals, status)));
  find('#finished').replaceChildren(...games.map(({ tag, says, date: [year, month, day] }) =>
    link(`#${idOf.get(tag)}`, says, new Date(year, month - 1, day).toLocaleDateString([], { dateStyle: 'full' }))));
  find('#figures').replaceChildren(...figures.flatMap(({ title, players, tests }) => [
    make('h2', {}, title),
    make('div', { className: 'scrolls', tabIndex: 0 }, make('table', {}, titleRow(['Name', 'Games', 'Wins', 'Best turn', 'Best total', 'Mean turn']), ...players.map(tableRow))),
    make('p', { className: 'quiet' }, tests.join(' ')),
  ]));
  write('#fairness', fairness);
  find('#counts').replaceChildren(...faces.some(Boolean) ? faces.map((count, place) =>
    make('li', {}, die(place + 1), make('span', { className: 'unseen' }, `${place + 1}s: `), String(count))) : []);
  onFile('#file', MOST_BYTES, (text, name) => attempt(() => play(takeIn(name, text))));
}
