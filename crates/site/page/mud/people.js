// Renaming, coming and going, and calling the last round.

/** @import { Game } from '../mud-rules.js' */
/** @import { Sitting } from './shelf.js' */
import { button, find, make, write } from '../dom.js';

/** @param {Sitting} sitting */
export function showPeople(sitting) {
  const { seats, result, status } = sitting.view();
  const change = (/** @type {(game: Game) => void} */ action) => {
    const isDone = sitting.change(action);
    showPeople(sitting);
    return isDone;
  };
  find('#players').replaceChildren(...seats.map(({ player, name, is_away: isAway }) => {
    const field = make('input', { value: name, maxLength: 200, autocomplete: 'off' });
    field.setAttribute('aria-label', `The name of player ${player + 1}`);
    // The rows stay as they are, or the tap that ended the typing would be lost.
    field.onchange = () => {
      sitting.change((game) => game.rename(player, field.value));
      field.value = sitting.view().seats[player]?.name ?? '';
    };
    const move = () => { change((game) => isAway ? game.join(field.value) : game.leave(field.value)); find('#people h1').focus(); };
    return make('div', { className: 'pair' }, field, result ? '' : button(isAway ? 'Return' : 'Leave', move));
  }));
  const form = Object.assign(find('#join', HTMLFormElement), { hidden: !!result });
  form.onsubmit = (event) => {
    event.preventDefault();
    const [name, points] = [...new FormData(form).values()].map(String);
    if (change((game) => game.join(name, points ? Number(points) : undefined))) form.reset();
  };
  Object.assign(find('#finish'), { hidden: !!result, onclick: () => change((game) => game.callLastRound()) && find('#people .to-game').click() });
  write('#people-advice', result ? 'The game is over. To change who plays, come here once the rematch is set up.' : `${status}. Type over a name to change it.`);
}
