// The forms that turn choices into a room's request. Their options come from the server.

/** @import { Catalogue, HouseRule, RoomRequest } from './protocol.js' */
import { find, make } from './dom.js';
import { recall, remember } from './memory.js';

const SPEEDS = [['0.5', 'Slow'], ['0.35', 'Gentle'], ['0.25', 'Normal'], ['0.15', 'Quick'], ['0.1', 'Fast'], ['0.07', 'Frantic']];
const MATCHES = [['', 'One game'], ...['2', '3', '5'].map((wins) => [wins, `To ${wins} wins`])];

/** @param {HTMLFormElement} form */
const fieldsOf = (form) => [...form.elements].filter((it) => it instanceof HTMLInputElement || it instanceof HTMLSelectElement);

/** @param {HTMLFormElement} form */
const nameOf = (form) => form.id || (form.closest('main')?.id ?? '');

/**
 * @param {HTMLFormElement} form
 * @returns {RoomRequest}
 */
export function requestOf(form) {
  /** @type {RoomRequest} */
  const request = {};
  const [worms, chosen] = [['you'], new FormData(form)];
  for (const [name, field] of chosen) {
    const value = String(field);
    if (name === 'goal') request.goal = Number(value) || null;
    else if (value === '' || name === 'height') continue;
    else if (name === 'width') request.size = [Number(value), Number(chosen.get('height'))];
    else if (name === 'players') request.worms = Array(Number(value)).fill('you');
    else if (name.startsWith('against')) request.worms = (worms.push(value), worms);
    else request[name] = name === 'speed_up' || (name !== 'seed' && Number(value)) || value;
  }
  return request;
}

/** @param {string[][]} options Each value, and its label. */
const optionsOf = (options) => options.map(([value, label]) => make('option', { value, selected: /^Normal/.test(label) }, label));

/**
 * @param {string} selector
 * @param {string[][]} options
 */
const addOptions = (selector, options) => document.querySelectorAll(selector).forEach((it) => it.append(...optionsOf(options)));

/** @param {HouseRule} rule */
function houseRule({ name, label, help, words, most, none }) {
  const number = { name, type: 'number', min: 1, max: most ?? 9999, required: !none, placeholder: none ? 'None' : '' };
  return make('label', {}, make('span', {}, label, make('small', {}, help)), words ? make('select', { name }, ...optionsOf(words)) : make('input', number));
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} values
 */
function fill(form, values) {
  for (const field of fieldsOf(form).filter((it) => typeof values[it.name] === 'string')) {
    const value = values[field.name];
    if (field instanceof HTMLSelectElement) field.selectedIndex = Math.max(0, [...field.options].findIndex((it) => it.value === value));
    else if (field.type === 'radio') field.checked = value === field.value;
    else field.value = value === 'none' ? '' : value;
  }
}

/**
 * Shows what a maze sets: its house rules, its own size, and how many worms it has room for.
 * @param {HTMLFormElement} form
 * @param {Catalogue} games
 */
function showMaze(form, { mazes, stages, classic }) {
  const maze = [...mazes, ...stages].find((it) => it.level === new FormData(form).get('level'));
  fill(form, maze?.rules ?? classic);
  fieldsOf(form).filter((it) => it.name === 'width' || it.name === 'height').forEach((it) => { it.disabled = !!maze; });
  fieldsOf(form).filter((it) => it.name.startsWith('against')).forEach((it, place) => { it.disabled = place + 1 >= (maze?.worms ?? 4); });
}

/**
 * @param {Catalogue} games
 * @param {(request: RoomRequest) => void} play
 * @param {() => void} changed
 */
export function prepareForms(games, play, changed) {
  const levels = (/** @type {Catalogue['mazes']} */ mazes) => mazes.map((it) => [it.level, `${it.name}${it.portals ? ', with portals' : ''}${it.worms === 1 ? ' (for one)' : ''}`]);
  addOptions('[name=speed]', SPEEDS);
  addOptions('[name=match]', MATCHES);
  addOptions('[name=level]', [['', 'None'], ...levels(games.mazes)]);
  addOptions('#own optgroup', levels([...games.stages].sort((a, b) => b.portals - a.portals)));
  find('#own [name=level]').append(find('#own optgroup'));
  find('#own [name=level]', HTMLSelectElement).selectedIndex = 0;
  addOptions('select[name^=against]', [['', 'Nobody'], ...games.opponents.map((it) => [it.pilot, it.name + it.about.replace(/^(\w+)\..*|.*/, (_, level) => level ? ` (${level.toLowerCase()})` : '')])]);
  addOptions('[name=difficulty]', games.difficulties.map(({ name, lives }) => [name, `${name[0].toUpperCase()}${name.slice(1)}: ${lives} lives`]));
  find('#house-rules').replaceWith(...games.house_rules.map(houseRule));
  find('#opponents').append(...games.opponents.slice(0, 3).map(({ pilot, name, about }, place) => make('label', {},
    make('input', { type: 'radio', name: 'against', value: pilot, checked: place === 0 }),
    make('span', {}, name, make('small', {}, about)))));

  for (const form of document.forms) {
    const [isOwn, chosen] = [nameOf(form) === 'own', Object(recall().choices[nameOf(form)])];
    fill(form, chosen);
    if (isOwn) showMaze(form, games);
    fill(form, chosen);
    // A match needs someone to beat.
    const offerMatch = () => isOwn && Object.assign(find('#own [name=match]'), { disabled: !requestOf(form).worms });
    offerMatch();
    form.onchange = ({ target }) => {
      if (isOwn && target === form.elements.namedItem('level')) showMaze(form, games);
      offerMatch();
      const fields = fieldsOf(form).filter((it) => it.type !== 'radio' || it.checked);
      remember((memory) => { memory.choices[nameOf(form)] = Object.fromEntries(fields.map((it) => [it.name, it.value])); });
      changed();
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      const [request, stage] = [requestOf(form), Number(event.submitter?.getAttribute('value'))];
      play(stage ? { ...request, stage } : request);
    };
  }
}
