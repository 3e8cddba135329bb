// Which screen the address calls for. After the # is a screen's name, or a game's id and then
// `sheet`, `people`, or the round and player of a turn to correct.

import { askFirst, find, show, write } from '../dom.js';
import { Game, howToPlay } from '../mud-rules.js';
import { showGames } from './games.js';
import { askNumber } from './number.js';
import { showPeople } from './people.js';
import { Play } from './play.js';
import { showSheet } from './sheet.js';
import { Sitting, attempt, begin, entries, freshSeed, open } from './shelf.js';
import { showTable } from './table.js';

/** @type {Play | undefined} */
let play;

/** The addresses that the browser's Back leads through, the present one last. */
const trail = [location.hash];

/** @param {string} address It takes the present one's place in the browser's history. */
function replace(address) {
  trail.pop();
  location.replace(address);
}

/** @param {string} address So that the browser's own Back does not lead through screens that have been left. */
const goBack = (address) => trail.at(-2) === address.replace(/^#$/, '') ? history.back() : replace(address);

/** Back leaves a game for the screen before its form, or before the game that it is a rematch of. */
function start(/** @type {Game} */ game) {
  const address = `#${begin(game).id}`;
  if (location.hash) replace(address);
  else location.hash = address;
}

function showHome() {
  const last = entries().find((it) => !it.isFinished);
  Object.assign(find('#carry-on'), { hidden: !last, href: `#${last?.id}` });
  write('#carry-on small', open(last?.id ?? '')?.game.summary()[1] ?? '');
  find('#other').onclick = () => askNumber('How many rounds?', [1, 1000], (rounds) => start(Game.classic(rounds, freshSeed())));
  find('#classic').onsubmit = (event) => {
    event.preventDefault();
    start(Game.classic(Number(event.submitter?.getAttribute('value')), freshSeed()));
  };
}

/**
 * @param {Sitting} sitting
 * @param {number} round
 * @param {number} player
 */
function correct(sitting, round, player) {
  const [was, turn] = [sitting.game.turn(round, player), sitting.game.blankTurn(player)];
  const done = (isSure = false) => {
    sitting.change((game) => {
      const question = game.correct(round, player, turn, isSure);
      if (question) addEventListener('hashchange', () => askFirst(question, 'End it there', () => { done(true); route(); }), { once: true });
    });
    goBack(`#${sitting.id}/sheet`);
  };
  return new Play(new Sitting(turn), { again() {}, correction: { title: `Round ${round} again`, says: was, done } });
}

/**
 * Gives the name of the screen, if there is such a game.
 * @param {string[]} address
 */
function showGame([id, part, player]) {
  const sitting = open(id);
  if (!sitting) return undefined;
  for (const link of document.querySelectorAll('.to-game')) link.setAttribute('href', `#${id}`);
  const hasPeople = sitting.view().has_people;
  Object.assign(find('#to-sheet'), { href: `#${id}/sheet`, hidden: !!player });
  Object.assign(find('#to-people'), { href: `#${id}/people`, hidden: !!player || !hasPeople });
  Object.assign(find('#back'), { href: player ? `#${id}/sheet` : '#' });
  if (part === 'sheet') return showSheet(sitting), part;
  if (part === 'people') return showPeople(sitting), part;
  show('play');
  play = player ? correct(sitting, Number(part), Number(player)) : new Play(sitting, { again: () => start(sitting.game.rematch()) });
  return 'play';
}

function route() {
  // A name that is being typed counts.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  play?.close();
  play = undefined;
  document.querySelectorAll('dialog').forEach((dialog) => dialog.close());
  const address = location.hash.slice(1);
  if (address === 'table') showTable(start);
  if (address === 'games') showGames((sitting) => { location.hash = sitting.id; });
  const screen = ['table', 'games'].includes(address) ? address : attempt(() => showGame(address.split('/')));
  if (!screen) showHome();
  show(screen ?? 'home');
}

write('#rules', howToPlay());
for (const link of document.querySelectorAll('header > a:first-child')) {
  link.addEventListener('click', (event) => { event.preventDefault(); goBack(link.getAttribute('href') ?? '#'); });
}
addEventListener('hashchange', () => {
  if (trail.at(-2) === location.hash) trail.pop();
  else trail.push(location.hash);
  route();
});
route();
