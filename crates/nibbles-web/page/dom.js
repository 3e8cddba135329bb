// Finding and making elements. Text is only ever set as text, so a name cannot become markup.

import { guard } from './guard.js';

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${selector}.`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | boolean>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export const button = (label, onclick) => Object.assign(make('button', { type: 'button' }, label), { onclick });

/**
 * Leaves text that has not changed alone, so that a screen reader does not repeat it.
 * @param {string} selector
 * @param {string} text
 */
export function write(selector, text) {
  const element = find(selector);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Shows one screen, and puts the keyboard there.
 * @param {string} id
 */
export function show(id) {
  if (!find(`#${id}`).hidden) return;
  for (const screen of document.querySelectorAll('main, #too-old')) screen.toggleAttribute('hidden', screen.id !== id);
  find(`#${id} [tabindex]`).focus();
  write('#spoken', '');
  guard();
}

/** @typedef {[label: string, action: (() => void) | URL]} Button */

/**
 * Fills a row of buttons, the main one first. An address is a download. One that is not on offer
 * leaves a gap, so that no other slides into its place.
 * @param {string} selector
 * @param {(Button | false)[]} offers
 */
export function setButtons(selector, offers) {
  const row = find(selector);
  const labels = offers.map((offer) => offer && offer[0]).join();
  if (row.dataset.labels !== labels) {
    const focused = [...row.children].findIndex((it) => it === document.activeElement);
    row.dataset.labels = labels;
    row.replaceChildren(...offers.map((offer, place) => !offer ? make('span', {})
      : offer[1] instanceof URL ? make('a', { className: 'button', download: '' }, offer[0])
        : make('button', { className: place === 0 ? 'main' : '' }, offer[0])));
    if (focused >= 0) find(offers[focused] ? `${selector} > :nth-child(${focused + 1})` : 'main:not([hidden]) [tabindex]').focus();
    if (labels) guard();
  }
  offers.forEach((offer, place) => {
    if (offer) Object.assign(row.children[place], offer[1] instanceof URL ? { href: offer[1].href } : { onclick: offer[1] });
  });
}

/**
 * Asks before something is lost.
 * @param {string} question
 * @param {string} label
 * @param {() => void} action
 */
export function askFirst(question, label, action) {
  const dialog = find('dialog', HTMLDialogElement);
  write('#question', question);
  setButtons('#answers', [['Cancel', () => dialog.close()], [label, () => { dialog.close(); action(); }]]);
  dialog.showModal();
}

/** @param {string} reason */
export const sentence = (reason) => `${reason.charAt(0).toUpperCase()}${reason.slice(1).replace(/`(.*?)`/g, '“$1”')}.`;

let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  write('#notice', text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => write('#notice', ''), 5000);
}
