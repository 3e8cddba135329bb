// The words beside the plot: the scores, and what to say in each phase.

/** @import { View } from './protocol.js' */
/** @import { Game } from './game.js' */
import { find, make } from './dom.js';
import { wormKey } from './worm.js';

const HOW = matchMedia('(pointer: coarse)').matches
  ? 'Each tap makes one turn, toward it. Swipes work too.'
  : 'Each click makes one turn, toward it. The arrow keys and WASD work too.';

/** @type {Record<string, string>} */
const OBSTACLES = { wall: 'the wall', self: 'yourself', worm: 'another worm' };

let shown = '';

/**
 * @param {View} view
 * @param {Game} game
 * @param {number | null} you
 * @param {number | undefined} best
 */
export function showScores({ seats, run }, { worms, goal }, you, best) {
  const isAlone = worms.length === 1;
  const rows = worms.map(({ score, eaten, crash }, index) => ({
    index,
    name: isAlone ? 'Score' : seats[index].name ?? `Pilot ${index + 1}`,
    note: [!isAlone && goal && eaten !== score && `${eaten} eaten`, !isAlone && !run && seats[index].wins > 0 && `★${seats[index].wins}`].filter(Boolean).join(', '),
    score,
    isOut: crash !== null && !isAlone,
  }));
  const facts = [
    goal && ['Goal', isAlone ? `${worms[0].eaten} of ${goal}` : `${goal}`],
    run && ['Lives', `${run.lives}`],
    run && ['Total', `${run.score}`],
    best && isAlone && ['Best', `${best}`],
  ].filter((fact) => Array.isArray(fact));
  const key = JSON.stringify([rows, facts, you]);
  if (key === shown) return;
  shown = key;
  find('#scores').replaceChildren(
    ...rows.map(({ index, name, note, score, isOut }) => make('li', { className: `${index === you ? 'you' : ''} ${isOut ? 'out' : ''}` },
      isAlone ? '' : wormKey(index, index === you), make('span', { className: 'who' }, name), make('small', {}, note), make('b', {}, `${score}`))),
    ...facts.map(([label, value]) => make('li', {}, make('span', { className: 'quiet' }, label), make('b', {}, value))),
  );
}

/**
 * The headline and the message of a game.
 * @param {View} view
 * @param {Game} game
 * @param {number | null} you
 * @param {boolean} isLearning
 * @returns {[string, string]}
 */
export function words({ phase, countdown, result, run, seats }, { worms }, you, isLearning) {
  const how = you === null ? 'You are watching.' : HOW;
  if (phase === 'countdown') return [`Starting in ${countdown}`, run && run.stage > 1 ? run.intro : how];
  if (phase === 'paused') return ['Paused', you === null ? 'It goes on when a player does.' : ''];
  if (!result) {
    const away = seats.filter((seat) => seat.away).map((seat) => `A pilot steers for ${seat.name}.`);
    const crash = you === null ? null : worms[you].crash;
    return [crash ? `You hit ${OBSTACLES[crash]}` : '', away.join(' ') || (isLearning || you === null ? how : '')];
  }
  return [result.headline, result.reasons.join(' ')];
}

/**
 * The button that goes on from the end of a stage.
 * @param {NonNullable<View['run']>} run
 */
export const wayOn = ({ stage, stages, lives, won }) => stage > stages ? 'Play it again' : won ? 'Next stage' : lives > 0 ? 'Try again' : 'New run';
