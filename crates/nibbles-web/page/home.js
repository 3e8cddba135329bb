// The screens outside a room, with what has been earned so far.

/** @import { Catalogue, RoomRequest } from './protocol.js' */
import { find, make, notify, sentence, setButtons, show, write } from './dom.js';
import { prepareForms, requestOf } from './forms.js';
import { carryOn, showKept } from './kept.js';
import { carryOver, record, records } from './records.js';
import { ask, explain, roomHere } from './server.js';

const SCREENS = ['campaign', 'duel', 'friends', 'own', 'kept'];

/** @type {Promise<Catalogue> | undefined} */
let catalogue;
let midnight = 0;

export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {(request: RoomRequest) => void} play */
async function prepare(play) {
  /** @type {Catalogue} */
  const games = await ask('games');
  const changed = () => update(games, play);
  find('#stages').append(...games.stages.map(({ name }, place) =>
    make('button', { value: String(place + 1) }, `${place + 1} `, make('small', {}, name), make('small', { className: 'stars' }))));
  prepareForms(games, play, changed);
  find('#daily').onclick = () => play({ daily: today() });
  document.body.classList.toggle('local', !!games.is_local);
  addEventListener('storage', changed);
  document.addEventListener('visibilitychange', changed);
  await carryOver();
  return games;
}

/**
 * @param {string} selector
 * @param {import('./protocol.js').Kept | undefined} game
 * @param {(request: RoomRequest) => void} play
 */
function offerToCarryOn(selector, game, play) {
  Object.assign(find(selector), { hidden: !game, onclick: () => game && play(carryOn(record(game.key))) });
  write(`${selector} small`, game ? `${game.title}: ${game.about}` : '');
}

/**
 * @param {Catalogue} games
 * @param {(request: RoomRequest) => void} play
 */
function showCampaign({ stages, difficulties }, play) {
  const [difficulty, open] = [find('[name=difficulty]', HTMLSelectElement).value, Math.min(record('open').stage, stages.length)];
  const [isWon, best] = [record(`won/${difficulty}`).key, record(`run/${difficulty}`).score];
  write('#campaign-best', difficulties.some((it) => record(`won/${it.name}`).key) ? 'Won!' : `Stage ${open} of ${stages.length}`);
  write('#runs', [isWon && 'You have won the campaign!', best && `Your best run: ${best}.`].filter(Boolean).join(' '));
  offerToCarryOn('#run', records('game').filter((it) => it.difficulty === difficulty).sort((a, b) => b.total - a.total)[0], play);
  find('#stages').querySelectorAll('button').forEach((stage, place) => {
    stage.disabled = place >= open;
    stage.classList.toggle('main', place + 1 === open && !isWon && find('#run').hidden);
    write(`#stages [value="${place + 1}"] .stars`, '★'.repeat(record(`stage/${place + 1}/${difficulty}`).stars));
  });
}

/**
 * @param {Catalogue} games
 * @param {(request: RoomRequest) => void} play
 */
function update(games, play) {
  if (roomHere()) return;
  const [daily, streak] = [record(`daily/${today()}`).score, record('streak')];
  const news = [daily && `Best: ${daily}`, today() <= streak.until && `Streak: ${streak.days}`].filter(Boolean);
  write('#daily-best', news.join(' · ') || 'The same for all');
  clearTimeout(midnight);
  midnight = setTimeout(() => update(games, play), new Date().setHours(24, 0, 1) - Date.now());
  const unfinished = records('game');
  offerToCarryOn('#carry-on', unfinished.find((it) => it.total > 0) ?? unfinished[0], play);
  showCampaign(games, play);
  if (location.hash === '#kept') showKept(play);
  const say = (/** @type {number} */ best) => write('#classic-best', best ? `The classic game. Your best: ${best}` : 'The classic game');
  ask('describe', requestOf(find('#classic', HTMLFormElement))).then(({ key }) => say(record(key).score), () => say(0));
}

/**
 * @param {string} screen
 * @param {(request: RoomRequest) => void} play
 */
export async function showHome(screen, play) {
  const address = location.href;
  try {
    const games = await (catalogue ??= prepare(play));
    if (location.href !== address) return;
    if (!games.makes_rooms) notify('This server has one room. Ask its host for the link.');
    update(games, play);
    show(SCREENS.includes(screen) ? screen : 'home');
  } catch (failure) {
    catalogue = undefined;
    showGone('No connection', explain(failure), [['Try again', () => showHome(screen, play)]]);
  }
}

/**
 * @param {string} heading
 * @param {string} reason
 * @param {import('./dom.js').Button[]} ways
 */
export function showGone(heading, reason, ways) {
  notify('');
  write('#gone h1', heading);
  write('#why', sentence(reason));
  setButtons('#ways', ways);
  show('gone');
}
