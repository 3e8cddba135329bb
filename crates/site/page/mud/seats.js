// Everyone's total: with their chance to win, or at the end with their place and luck.

/** @import { View } from './views.js' */
import { find, make } from '../dom.js';

/**
 * Rows are changed in place, so that the bars slide.
 * @param {View} view
 * @param {[number, string][]} chances
 */
export function showSeats({ seats, player: thrower, result }, chances) {
  const [list, ranking] = [find('#seats'), result?.ranking ?? seats.map(({ player }) => ({ player, place: null, luck: null }))];
  if (list.children.length !== seats.length) list.replaceChildren(...seats.map(() => make('li', {})));
  list.querySelectorAll('li').forEach((row, index) => {
    const { player, place, luck } = ranking[index];
    const [{ name, total, is_away: isAway }, [chance, percentage] = [0, '']] = [seats[player], chances[player]];
    row.replaceChildren(make('span', {}, place ?? ''), make('bdi', {}, name), make('small', {}, isAway ? 'left' : percentage && `${percentage} to win`),
      make('b', {}, total), luck ? make('small', { className: 'luck' }, luck) : '');
    row.style.setProperty('--chance', String(chance));
    row.setAttribute('aria-current', String(player === thrower));
  });
  list.children[thrower ?? 0].scrollIntoView({ block: 'nearest' });
}
