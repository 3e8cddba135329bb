// The form that sets a table up.

/** @import { Game } from '../mud-rules.js' */
/** @import { Table } from './views.js' */
import { button, find, make } from '../dom.js';
import { HouseRules, offerTable } from '../mud-rules.js';
import { attempt, entries, freshSeed } from './shelf.js';

const form = find('#table form', HTMLFormElement);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const isChosen = (/** @type {string} */ name) => field(name).value === 'true';
const people = () => new FormData(form).getAll('person').map((name) => String(name).trim()).filter(Boolean);

let isHalfFilled = false;
form.oninput = () => { isHalfFilled = true; };

/** @param {(game: Game) => void} start */
export function showTable(start) {
  if (isHalfFilled) return;
  const last = entries().find((it) => it.hasPeople)?.record ?? '';
  /** @type {Table} */
  const table = JSON.parse(offerTable(last));
  let areComputersChosen = false;
  const suitComputers = () => areComputersChosen || attempt(() => { field('computers').value = JSON.parse(offerTable(last, people())).computers; });

  const addPerson = (value = '') => {
    const name = make('input', { name: 'person', value, placeholder: 'A name', maxLength: 200, autocomplete: 'off', autocapitalize: 'words' });
    const remove = Object.assign(button('×', () => { row.remove(); find('#add').focus(); suitComputers(); }), { className: 'icon' });
    const row = make('div', { className: 'pair' }, name, remove);
    name.setAttribute('aria-label', "A person's name");
    remove.setAttribute('aria-label', 'Remove this person');
    Object.assign(name, { onchange: suitComputers, onfocus: () => name.select() });
    // Enter goes on to the next name, and does not start the game.
    name.onkeydown = (event) => {
      if (event.key !== 'Enter' || !name.value) return;
      event.preventDefault();
      (row.nextElementSibling?.querySelector('input') ?? addPerson()).focus();
    };
    find('#names').append(row);
    return name;
  };
  find('#names').replaceChildren();
  table.people.forEach((name) => addPerson(name));
  find('#add').onclick = () => addPerson().focus();
  find('#sticking').replaceChildren(find('#faces'), ...[1, 2, 3, 4, 5, 6].map((face) =>
    make('label', {}, make('input', { type: 'checkbox', name: 'sticking', value: face, checked: table.sticking.includes(face) }), String(face))));
  for (const [name, value] of Object.entries(table)) {
    if (!Array.isArray(value)) field(name).value = String(value);
  }
  field('computers').onchange = () => { areComputersChosen = true; };
  field('is_race').onchange = () => { field('goal').value = isChosen('is_race') ? '100' : '5'; };

  form.onsubmit = (event) => {
    event.preventDefault();
    const [computers, goal, dice] = ['computers', 'goal', 'dice'].map((name) => field(name).valueAsNumber);
    const sticking = Uint8Array.from(new FormData(form).getAll('sticking'), Number);
    const rules = attempt(() => new HouseRules(isChosen('is_race'), goal, dice, sticking, field('scoring').value));
    const game = rules && attempt(() => rules.start(people(), computers, isChosen('real_dice'), field('seed').value || String(freshSeed())));
    isHalfFilled = !game;
    if (game) start(game);
  };
}
