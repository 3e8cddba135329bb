// Asking for a number.

import { find, write } from '../dom.js';

/**
 * @param {string} question
 * @param {[min: number, max: number]} limits
 * @param {(number: number) => void} take
 */
export function askNumber(question, [min, max], take) {
  const dialog = find('#number', HTMLDialogElement);
  const field = Object.assign(find('#number input', HTMLInputElement), { min, max, value: '' });
  write('#which-number', question);
  find('#number form').onsubmit = () => take(field.valueAsNumber);
  find('#number [type=button]').onclick = () => dialog.close();
  dialog.showModal();
}
