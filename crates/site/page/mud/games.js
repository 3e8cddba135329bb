// The games to carry on, and the history of those that people have finished.

/** @import { Sitting } from './shelf.js' */
/** @import { Past } from './views.js' */
import { find, make, write } from '../dom.js';
import { onFile } from '../files.js';
import { History } from '../mud-rules.js';
import { die } from './dice.js';
import { tableRow, titleRow } from './sheet.js';
import { attempt, entries, open, takeIn } from './shelf.js';

const MOST_BYTES = 1 << 20;

function readHistory() {
  const history = new History();
  for (const { id } of entries().filter((it) => it.isFinished && it.hasPeople).reverse()) {
    const game = open(id)?.game;
    if (game) history.add(game);
    game?.free();
  }
  return history;
}

/** @param {Sitting} sitting */
export const newBests = (sitting) => sitting.view().has_people ? readHistory().newBests(sitting.game) : [];

/** @param {{id: string}} entry */
function link({ id }) {
  const game = open(id)?.game;
  if (!game) return [];
  const [[state, totals], [year, month, day]] = [game.summary(), game.began()];
  game.free();
  return make('a', { className: 'button', href: `#${id}` }, state, make('small', {}, `${totals} · ${new Date(year, month - 1, day).toLocaleDateString()}`));
}

/** @param {(sitting: Sitting) => void} play */
export function showGames(play) {
  /** @type {Past} */
  const { figures, fairness, faces } = JSON.parse(readHistory().view());
  const games = entries();
  find('#unfinished').replaceChildren(...games.filter((it) => !it.isFinished).flatMap(link));
  find('#finished').replaceChildren(...games.filter((it) => it.isFinished).flatMap(link));
  find('#figures').replaceChildren(...figures.flatMap(({ title, players, tests }) => [
    make('h2', {}, title),
    make('div', { className: 'scrolls', tabIndex: 0 }, make('table', {}, titleRow(['Name', 'Games', 'Wins', 'Best turn', 'Best total', 'Mean turn']), ...players.map(tableRow))),
    make('p', { className: 'quiet' }, tests.join(' ')),
  ]));
  write('#fairness', fairness);
  find('#counts').replaceChildren(...faces.some(Boolean) ? faces.map((count, place) =>
    make('li', {}, die(place + 1), make('span', { className: 'unseen' }, `${place + 1}s: `), String(count))) : []);
  onFile('#file', MOST_BYTES, (text, name) => attempt(() => {
    if (text.startsWith('{')) throw new Error('an export of all your games is imported on the front page');
    play(takeIn(name, text));
  }));
}
