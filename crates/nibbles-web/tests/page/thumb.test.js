// The page under a thumb, from the smallest phone up.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertFits } from './browser.js';
import { ENDLESS, PHONE, makeRoom, shared, until, visit } from './harness.js';

const NAMES = ['WWWWWWWWWWWWWWWW', 'Maximiliane Roth', 'Bartholomew Quay', 'Wolfgang Amadeus'];

/** Two taps on one spot, with nothing to wait for between them. */
async function doubleTap(page, name) {
  await page.getByRole('button', { name }).waitFor();
  await page.settles();
  const box = await page.getByRole('button', { name }).boundingBox();
  await Promise.all([0, 150].map((ms) => sleep(ms).then(() => page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2))));
}

test('every screen outside a room fits', async (t) => {
  const page = await visit(t, await makeRoom({ size: [5, 5], foods: 32, speed: 0.1 }), PHONE);
  await page.sees('A new best score!');
  await assertFits(page, 'result');
  await page.goto(await makeRoom({ stage: 1 }));
  await page.sees('Starting in');
  await page.keyboard.press('p');
  await page.sees('Paused');
  await assertFits(page, 'stage');
  await page.press('Go on');
  await page.sees('A life is lost');
  for (const [screen, words] of [['', 'Carry on'], ['campaign', 'Carry on'], ['duel', 'Against'], ['own', 'Width'], ['friends', 'Players'], ['kept', 'Watch']]) {
    await page.goto(`${shared.server.link}#${screen}`);
    await page.sees(words);
    await assertFits(page, screen || 'home');
  }
  await page.press(/^Watch$/);
  await page.sees(/^Replay$/);
  await assertFits(page, 'replay');
});

test('a lobby, a game and a result fit with four long names', async (t) => {
  const [link, pages] = [await makeRoom({ worms: Array(4).fill('you'), goal: 10, level: 'pillars', bonus: true, speed: 0.5, match: 3 }), []];
  for (const name of NAMES) {
    const named = (context) => context.addInitScript((name) => localStorage.setItem('nibbles', JSON.stringify({ name })), name);
    pages.push(await visit(t, link, PHONE, named));
    await pages[0].sees(name);
  }
  await pages[0].press("I'm ready");
  await pages[1].hide(true);
  await pages[0].sees('seat held');
  await assertFits(pages[0], 'lobby');
  await pages[1].hide(false);
  await Promise.all(pages.slice(1).map((page) => page.press("I'm ready")));
  await pages[0].sees('First to eat 10');
  await assertFits(pages[0], 'game');
  await pages[0].press('Next game');
  await pages[0].sees('Waiting for 3 players.');
  await assertFits(pages[0], 'ended');
});

test('a double tap counts once', async (t) => {
  const alone = await visit(t, '', PHONE);
  await doubleTap(alone, /^Play The classic/);
  await alone.sees('Starting in 1');
  assert.ok(alone.sent.every((it) => it.type !== 'steer'));

  const host = await visit(t, await makeRoom({ worms: ['you', 'you'] }), PHONE);
  await doubleTap(host, "I'm ready");
  await host.sees('Waiting for more players.');
  await host.settles();
  assert.deepEqual(host.sent.map((it) => it.type).filter((type) => type !== 'ping'), ['join', 'ready']);
});

test('Space pauses after a click on Mute, and does not wipe a result that has just come', async (t) => {
  const page = await visit(t, await makeRoom({ speed: 0.1 }));
  await page.press('Mute');
  await page.keyboard.press('Space');
  await page.sees('Paused');
  await page.press('Go on');
  // From within the page, so that it comes at once however slow the machine is.
  await page.evaluate(() => new Promise((done) => new MutationObserver(() => {
    if (document.activeElement.textContent === 'Play again') done(document.activeElement.click());
  }).observe(document.querySelector('#buttons'), { childList: true })));
  await page.settles();
  assert.equal(page.last('room').games, 1);
});

test('a swipe in the words steers, and on a large board the view follows the worm', async (t) => {
  const page = await visit(t, await makeRoom({ ...ENDLESS, size: [250, 250], speed: 0.25 }), { ...PHONE, viewport: { width: 320, height: 568 } });
  await page.sees('Each tap makes one turn');
  const [{ x, y }, touch] = [await page.locator('#message').boundingBox(), await page.context().newCDPSession(page)];
  for (const [type, touchPoints] of [['touchStart', [{ x: x + 50, y: y + 30 }]], ['touchMove', [{ x: x + 50, y: y - 10 }]], ['touchEnd', []]]) {
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await until('the worm go far up', () => page.last('step')?.worms[0].head[1] > 20);
  const box = await page.locator('#plot').boundingBox();
  await page.touchscreen.tap(box.x + box.width / 2 - 100, box.y + box.height / 2);
  const { at, way } = await until('the aim', () => page.last('aim'));
  assert.ok(way === 'left' && at[0] > -10 && at[1] > 18, `${at}`);
  await assertFits(page, 'large');
});

test('a browser that is too old is told what it needs', async (t) => {
  const page = await visit(t, '', PHONE, (context) => context.addInitScript(() => { CSS.supports = () => false; }));
  await page.getByText('Safari or iOS 15.4').waitFor();
});
