// The front page: exporting and importing all that is stored, and letting a new version in.

import { find, notify, write } from './dom.js';
import { onFile, saveFile } from './files.js';
import { keysFrom, load, store } from './storage.js';

const FORMAT = 'classic-games 1';
/** More than any browser stores. */
const MOST_BYTES = 32 << 20;
/** Icons are fetched after the page has loaded. If that meets a change of version, Chromium puts the change off. */
const QUIET_MS = 1500;

function exportAll() {
  const keys = [...keysFrom('mud/'), ...keysFrom('nibbles/'), ...keysFrom('nibbles').filter((key) => key === 'nibbles')];
  if (keys.length === 0) return notify('Nothing is stored yet.');
  const stored = Object.fromEntries(keys.sort().map((key) => [key, load(key, {})]));
  saveFile(`games-${new Date().toISOString().slice(0, 10)}.json`, JSON.stringify({ format: FORMAT, stored }, null, 1));
}

/**
 * Adds to what is here, by each game's own rule, so that nothing better or later is replaced.
 * @param {string} text
 * @param {string} name
 */
async function importAll(text, name) {
  const { format, stored } = Object(await new Response(text).json().catch(() => null));
  if (format !== FORMAT) return notify(`${name} is not an export from this site, or is damaged or from a newer version. One game's file opens under “Your games”.`);
  const [nibbles, dice] = await Promise.all([import('./records.js'), import('./mud/shelf.js')]);
  /** @type {(key: string, value: any) => boolean} */
  const add = (key, value) => key === 'nibbles' ? keysFrom(key).includes(key) || store(key, Object(value))
    : key.startsWith('mud/') ? dice.takeIn(name, value.record, value.time).isKept
      : key === `nibbles/${value.key}` && nibbles.isRecord(value) && nibbles.offer(value);
  const entries = Object.entries(Object(stored));
  const failed = entries.filter(([key, value]) => { try { return !add(key, value); } catch { return true; } });
  notify(failed.length === 0 ? 'Everything is imported.' : `${failed.length} of ${entries.length} could not be imported: the file is damaged, or storage is full.`);
}

find('#export').onclick = exportAll;
onFile('#import', MOST_BYTES, importAll);

navigator.serviceWorker?.ready.then(() => write('#offline', 'They now work with no connection.'));

let isLeaving = false;
for (const link of document.querySelectorAll('a')) link.onclick = () => { isLeaving = true; };
addEventListener('load', () => setTimeout(async () => {
  const waiting = (await navigator.serviceWorker?.getRegistration())?.waiting;
  if (!waiting || isLeaving) return;
  // A reload would undo the choice of a game.
  navigator.serviceWorker.oncontrollerchange = () => isLeaving || location.reload();
  waiting.postMessage('take over');
}, QUIET_MS));
