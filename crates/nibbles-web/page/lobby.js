// A room between games: its link, and who has come.

/** @import { Seat, View } from './protocol.js' */
import { find, make, notify, write } from './dom.js';
import { heldFor } from './offers.js';
import { ask } from './server.js';
import { wormKey } from './worm.js';

/** The light modules round a QR code, without which a camera cannot find it. */
const QUIET_ZONE = 4;

/** @param {string} address The room's. */
export async function showInvitation(address) {
  /** @type {{link: string, qr: string[]}} */
  const { link, qr } = await ask(`${address}/invite`).catch(() => ({ link: address, qr: [] }));
  const [field, canvas, side] = [find('#link', HTMLInputElement), find('#qr', HTMLCanvasElement), qr.length + 2 * QUIET_ZONE];
  const pen = Object.assign(canvas, { width: side, height: side }).getContext('2d');
  if (pen) {
    Object.assign(pen, { fillStyle: '#fff' }).fillRect(0, 0, side, side);
    pen.fillStyle = '#000';
    qr.forEach((row, y) => [...row].forEach((module, x) => module === '1' && pen.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1)));
  }
  const isPrivate = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);
  write('#invite-advice', isPrivate
    ? 'For this computer only. For others, start the server with -\u2060-\u2060lan.'
    : 'Friends scan this, or open the link.');
  field.value = link;
  field.onfocus = () => field.select();
  find('#copy').onclick = () => {
    field.select();
    // Over plain http there is no `navigator.clipboard`, but the older way works everywhere.
    notify(document.execCommand('copy') ? 'The link is copied.' : 'The link is selected: copy it from there.');
  };
}

/**
 * @param {Seat} seat
 * @param {boolean} showsWins
 * @param {boolean} leads
 */
function describe(seat, showsWins, leads) {
  const { name, pilot, ready, away, wins, ping } = seat;
  const state = pilot ? 'computer' : away ? `away${heldFor(seat)}` : ready ? 'ready ✓' : 'not ready';
  return name === null ? '' : [leads && 'leader', showsWins && `won ${wins}`, state, ping !== null && `${ping} ms`].filter(Boolean).join(' · ');
}

/**
 * Rows are changed in place, so that a button stays under a finger while the pings change.
 * @param {View} view
 * @param {number | null} you
 * @param {(name: string) => void} remove
 */
export function showSeats({ title, seats, games, leader, watchers, seed_chosen: isSeedChosen }, you, remove) {
  write('#lobby-title', title);
  write('#lobby-facts', [watchers > 0 && `${watchers} watching`, isSeedChosen && 'The seed was chosen'].filter(Boolean).join(' · '));
  const list = find('#seats');
  if (list.dataset.of !== `${you} ${seats.length}`) {
    list.dataset.of = `${you} ${seats.length}`;
    list.replaceChildren(...seats.map((_, index) => make('li', { className: index === you ? 'you' : '' }, wormKey(index, index === you),
      make('div', {}, make('span', { className: 'who' }), make('small', {})), make('button', { className: 'icon' }, '×'))));
  }
  seats.forEach((seat, index) => {
    const [row, name] = [`#seats li:nth-child(${index + 1})`, seat.name ?? ''];
    write(`${row} .who`, name || 'A free seat');
    write(`${row} small`, describe(seat, games > 0, index === leader));
    const hidden = you === null || you !== leader || index === you || !name || seat.pilot !== null;
    Object.assign(find(`${row} button`), { hidden, onclick: () => remove(name) }).setAttribute('aria-label', `Remove ${name}`);
  });
  // Once a name has been typed, the field shows it as the room took it.
  const field = Object.assign(find('#name', HTMLInputElement), { placeholder: seats[you ?? -1]?.name ?? '' });
  if (field.value && field.placeholder && field !== document.activeElement) field.value = field.placeholder;
}
