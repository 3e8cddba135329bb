// Opening and saving files.

import { find, notify } from './dom.js';

/**
 * @param {string} selector That of an input of files.
 * @param {number} mostBytes
 * @param {(text: string, name: string) => void} open
 */
export function onFile(selector, mostBytes, open) {
  const picker = find(selector, HTMLInputElement);
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    picker.value = '';
    if (file.size > mostBytes) return notify(`${file.name} is too large: the limit is ${(mostBytes >> 10).toLocaleString('en')} KiB.`);
    const reader = new FileReader();
    reader.onload = () => open(String(reader.result), file.name);
    reader.onerror = () => notify(`${file.name} cannot be read.`);
    reader.readAsText(file);
  };
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Some browsers ask before they read it.
  setTimeout(() => URL.revokeObjectURL(href), 300_000);
}
