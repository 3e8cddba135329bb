// The words beside the plot: the scores, and what to say in each phase.

/** @import { View } from './protocol.js' */
/** @import { Game } from './game.js' */
import { find, make, write } from './dom.js';
import { wormKey } from './worm.js';

const IS_TOUCH = matchMedia('(pointer: coarse)').matches;
const HOW = IS_TOUCH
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
export function showScores({ line_up: lineUp, run, match, result }, { worms, goal }, you, best) {
  const isAlone = worms.length === 1;
  const rows = worms.map(({ score, eaten, crash }, index) => ({
    index,
    name: isAlone ? 'Score' : lineUp[index]?.name ?? '',
    note: [!isAlone && goal && eaten !== score && `${eaten} eaten`, !isAlone && !run && lineUp[index]?.wins > 0 && `★${lineUp[index].wins}`].filter(Boolean).join(', '),
    score,
    isOut: crash !== null && !isAlone && !result,
  }));
  const facts = [
    goal && (isAlone ? `Eaten ${worms[0].eaten} of ${goal}` : `First to eat ${goal}`),
    match && `Match to ${match} wins`,
    run && `Lives ${run.lives} · Total ${run.score}`,
    best && `Best ${best}`,
  ];
  write('#facts', facts.filter(Boolean).join(' · '));
  const key = JSON.stringify([rows, you]);
  if (key === shown) return;
  shown = key;
  find('#scores').replaceChildren(
    ...rows.map(({ index, name, note, score, isOut }) => make('li', { className: `${index === you ? 'you' : ''} ${isOut ? 'out' : ''}` },
      isAlone ? '' : wormKey(index, index === you), make('span', { className: 'who' }, name), make('small', {}, note), make('b', {}, `${score}`))),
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
export function words({ phase, countdown, result, run, seats, gone, line_up: lineUp, stars, replay_ticks: replayTicks }, { worms, tick }, you, isLearning) {
  if (result) return [`${result.headline} ${'★'.repeat(stars ?? 0)}`.trim(), result.reasons.join(' ')];
  if (replayTicks !== null) return ['Replay', ''];
  const intro = (tick === 0 && run?.intro.replace(/\bclick\b/, IS_TOUCH ? 'tap' : 'click')) || (isLearning ? HOW : '');
  if (phase === 'countdown') return [`Starting in ${countdown}`, intro];
  if (phase === 'paused') return ['Paused', you === null ? '' : intro];
  if (you !== null && lineUp[you].piloted) return ['A pilot is steering', 'The computer has your worm. Make a turn to take over.'];
  const away = lineUp.filter(({ name, piloted }, worm) => piloted && seats[worm].pilot === null && seats[worm].name === name && !worms[worm]?.crash);
  const news = [gone.length > 0 && `${gone.join(', ')} left.`, away.length > 0 && `A pilot steers for ${away.map((it) => it.name).join(', ')}.`];
  const crash = you === null ? null : worms[you].crash;
  return [crash ? `You hit ${OBSTACLES[crash]}` : '', news.filter(Boolean).join(' ') || intro];
}
