// What a person in a room can do next, and what the room is waiting for.

/** @import { Seated, View } from './protocol.js' */
/** @import { Button } from './dom.js' */

/** @param {View} view */
export const isForOne = ({ seats }) => seats.filter((seat) => seat.pilot === null).length === 1;

/** @param {View} view */
export const isBetweenGames = ({ phase }) => phase === 'lobby' || phase === 'ended';

/**
 * The label of the button that goes on from the end of a game.
 * @param {View} view
 */
function wayOn({ run, match, line_up: lineUp }) {
  if (run) return run.stage > run.stages ? 'Play it again' : run.won ? 'Next stage' : run.lives > 0 ? 'Try again' : 'New run';
  return match && lineUp.every((it) => it.wins < match) ? 'Next game' : 'Play again';
}

/**
 * The two buttons between games.
 * @param {View} view
 * @param {Seated} seated
 * @param {(type: string) => () => void} say
 * @param {boolean} isLobby
 * @returns {(Button | false)[]}
 */
export function offers(view, { you }, say, isLobby) {
  const seat = you === null ? undefined : view.seats[you];
  if (!seat) return [];
  if (isForOne(view)) return [[wayOn(view), say('ready')]];
  const [leads, isShort] = [you === view.leader, view.seats.some((it) => it !== seat && (!it.ready || it.away))];
  return [
    seat.ready ? ['Not ready', say('unready')] : [isLobby ? "I'm ready" : wayOn(view), say('ready')],
    leads ? isShort && ['Start now', say('start')] : seat.ready && view.starts_in === null && ['Start soon', say('start')],
  ];
}

/**
 * What the room is waiting for, and whatever else someone here should know.
 * @param {View} view
 * @param {Seated} seated
 */
export function advice({ seats, starts_in: startsIn, busy, gone, phase }, { you, standing }) {
  if (standing === 'replaced') return 'You are playing in another tab.';
  if (standing === 'waiting') return 'You are watching, and will get the next free seat.';
  if (standing === 'watching') return 'You are watching.';
  if (busy) return "Waiting for the server's pilots, who are all busy.";
  if (startsIn !== null) return `Starting in ${startsIn} s, with whoever is ready.`;
  const late = seats.filter((seat) => !seat.ready || seat.away);
  const who = late.some((it) => it.name === null) ? 'more players' : late.length > 1 ? `${late.length} players` : late[0]?.name;
  const left = gone.length > 1 ? `${gone.length} players have left.` : gone.length > 0 && `${gone[0]} has left.`;
  const away = phase === 'ended' && seats.find((seat) => seat.away);
  const waiting = away ? `${away.name} is away${heldFor(away)}.` : you !== null && seats[you].ready && who && `Waiting for ${who}.`;
  return [left, waiting].filter(Boolean).join(' ');
}

/** @param {View['seats'][0]} seat */
export const heldFor = ({ held }) => held ? `, seat held for ${Math.floor(held / 60)}:${String(held % 60).padStart(2, '0')}` : '';
