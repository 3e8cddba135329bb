// Which screen the address calls for. After the # is a screen's name, or a game's id and then
// `sheet`, `people`, or the round and player of a turn to correct.

import { askFirst, find, show, write } from '../dom.js';
import { Game, howToPlay } from '../mud-rules.js';
import { showGames, unfinished } from './games.js';
import { askNumber } from './number.js';
import { showPeople } from './people.js';
import { Play } from './play.js';
import { showSheet } from './sheet.js';
import { Sitting, attempt, entries, forget, freshSeed, open, shelve } from './shelf.js';
import { showTable } from './table.js';

/** @type {Play | undefined} */
let play;

/** Back leaves a game for the screen before its form, or before the game that it is a rematch of. */
const start = (/** @type {Game} */ game) => location[location.hash ? 'replace' : 'assign'](`#${shelve(game).id}`);

/** A game that plays itself is no part of the history, so it stays only until the next. */
function watch(/** @type {Game} */ game) {
  entries().filter((it) => it.isFinished && !it.hasPeople).forEach((it) => forget(it.id));
  start(game);
}

function showHome() {
  const [game] = unfinished(1);
  Object.assign(find('#carry-on'), { hidden: !game, href: game?.href ?? '#' });
  write('#carry-on small', game?.totals ?? '');
  find('#other').onclick = () => askNumber('How many rounds?', [1, 1000], (rounds) => watch(Game.classic(rounds, freshSeed())));
  find('#classic').onsubmit = (event) => {
    event.preventDefault();
    watch(Game.classic(Number(event.submitter?.getAttribute('value')), freshSeed()));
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
    location.replace(`#${sitting.id}/sheet`);
  };
  return new Play(new Sitting(turn), { again() {}, correction: { title: `Round ${round} again`, says: `It was ${was}`, done } });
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
  play = player ? correct(sitting, Number(part), Number(player)) : new Play(sitting, { again: () => (hasPeople ? start : watch)(sitting.game.rematch()) });
  return 'play';
}

function route() {
  play?.close();
  document.querySelectorAll('dialog').forEach((dialog) => dialog.close());
  const address = location.hash.slice(1);
  if (address === 'table') showTable(start);
  if (address === 'games') showGames((sitting) => { location.hash = sitting.id; });
  const screen = ['table', 'games'].includes(address) ? address : attempt(() => showGame(address.split('/')));
  if (!screen) showHome();
  show(screen ?? 'home');
}

write('#rules', howToPlay());
addEventListener('hashchange', route);
route();
