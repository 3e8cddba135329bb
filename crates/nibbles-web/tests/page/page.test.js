// The page, played against the real server. No test depends on how quickly it is run.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ENDLESS, PHONE, makeRoom, shared, startServer, terminal, until, visit } from './harness.js';

/** The pixel that is this share of the way across and down the canvas. */
async function inPlot(page, across, down) {
  const box = await page.locator('#plot').boundingBox();
  return [box.x + box.width * across, box.y + box.height * down];
}

const heading = (page) => page.heard.findLast((it) => it.type === 'step' && it.worms[0].heading)?.worms[0].heading;
const turns = (page, way) => until(`the worm go ${way}`, () => heading(page) === way);

test('one click starts the classic game, and its end is told and can be replayed', async (t) => {
  const page = await visit(t, shared.server.link);
  const elsewhere = [];
  page.on('request', (request) => request.url().startsWith(shared.server.link) || elsewhere.push(request.url()));
  await page.press(/^Play The classic/);
  await page.sees('The worm hit the wall.');
  assert.deepEqual(page.last('state').arena.max, [9, 9]);
  assert.match(await page.locator('#spoken').textContent(), /^Game over The worm hit the wall.*Score \d/);
  const [download] = await Promise.all([page.waitForEvent('download'), page.press('Save replay')]);
  const tui = terminal();
  t.after(tui.close);
  tui.open('replay', await download.path());
  await tui.sees('Replay: Classic');

  await page.settles();
  await page.getByRole('button', { name: 'Play again' }).press('Enter');
  await until('a second game', () => page.last('room').games === 2);
  assert.deepEqual(elsewhere, []);
});

test('clicks and keys steer, and a hidden tab pauses', async (t) => {
  const page = await visit(t, await makeRoom({ ...ENDLESS, size: [5, 61] }));
  await page.sees('Each click makes one turn');
  await page.settles();
  await page.mouse.click(...await inPlot(page, 0.5, 0.02));
  await turns(page, 'up');
  assert.equal(page.last('aim').way, 'up');
  assert.ok(page.last('aim').at[1] > 28 && Number.isInteger(page.sent.findLast((it) => it.type === 'steer').tick));
  // The key where A lies on an English keyboard, which on a French one types Q.
  await page.dispatchEvent('#plot', 'keydown', { code: 'KeyA', key: 'q' });
  await turns(page, 'left');
  await page.keyboard.press('ArrowDown');
  await turns(page, 'down');

  await page.hide(true);
  await page.sees('Paused');
});

test('on a phone, taps and swipes steer, and nothing scrolls either way up', async (t) => {
  const page = await visit(t, await makeRoom({ ...ENDLESS, size: [5, 61] }), PHONE);
  await page.sees('Each tap makes one turn');
  await page.settles();
  await page.touchscreen.tap(...await inPlot(page, 0.5, 0.97));
  await turns(page, 'down');

  const touch = await page.context().newCDPSession(page);
  const finger = (type, ...touchPoints) => touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  await finger('touchStart', { x: 200, y: 300 });
  await finger('touchMove', { x: 140, y: 305 });
  await turns(page, 'left');
  await finger('touchMove', { x: 140, y: 240 });
  await finger('touchEnd');
  await turns(page, 'up');
  assert.deepEqual(page.sent.filter((it) => it.type === 'steer').map((it) => it.command.split(' ')[0]), ['click', 'left', 'up']);

  for (const [width, height] of [[360, 640], [844, 390]]) {
    await page.setViewportSize({ width, height });
    await page.waitForFunction(() => document.querySelector('#plot').width === 2 * document.querySelector('#plot').clientWidth);
    assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]), [width, height]);
  }
});

test('two browsers and a terminal play in one room, and a name stays text', async (t) => {
  const ann = await visit(t, `${shared.server.link}#friends`, { permissions: ['clipboard-read'] });
  await ann.getByRole('combobox', { name: 'Players' }).selectOption('3');
  await ann.press('Make a room');
  await ann.getByLabel('Your name').fill('<img src=x>');
  await until('the link', () => ann.locator('#link').inputValue());
  await ann.press('Copy');
  const link = await ann.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, ann.url());

  const bo = await visit(t, link, PHONE);
  await bo.sees('<img src=x>');
  const tui = terminal();
  t.after(tui.close);
  tui.open('join', link, '--name', 'Cy');
  await tui.sees('<img src=x>');
  await bo.sees('Cy');
  const watcher = await visit(t, link);
  await watcher.sees('You are watching');

  tui.press('Enter');
  await Promise.all([ann, bo].map((page) => page.press("I'm ready")));
  const { result } = await until('the end', () => watcher.last('room').result && watcher.last('room'));
  await Promise.all([ann.sees(result.headline), bo.sees(result.headline), tui.sees(result.headline)]);
  assert.equal(await ann.locator('img').count() + await bo.locator('img').count(), 0);
});

test('a lost connection is retried, and a room that has gone offers a new one', async (t) => {
  let own = await startServer();
  t.after(() => own.stop());
  const page = await visit(t, `${own.link}#friends`);
  await page.press('Make a room');
  await page.sees('A free seat');
  const first = page.url();
  await own.stop('SIGKILL');
  await page.sees('The connection is lost');
  own = await startServer(new URL(first).host);
  await page.sees('The room has gone');
  await page.press('Make a new room');
  await page.sees('A free seat');
  assert.notEqual(page.url(), first);
  await own.stop();
  await page.sees('The server was stopped');
  await page.press('Make a new room');
  await page.getByText('The server does not answer').waitFor();

  assert.equal((await page.goto(`${shared.server.link}r/nowhere`)).status(), 404);
  await page.press('Make a new room');
  await page.sees('Play with friends');
});

test('every control has a name', async (t) => {
  const page = await visit(t, shared.server.link);
  const assertNamed = async (heading) => {
    await page.sees(heading);
    assert.doesNotMatch(await page.locator('body').ariaSnapshot(), /- (button|link|combobox|spinbutton|checkbox|radio|textbox)(?! ")/);
  };
  for (const [screen, heading] of [['', 'Nibbles'], ['campaign', 'The campaign'], ['duel', 'Against'], ['own', 'Width'], ['kept', 'Best scores'], ['friends', 'Players']]) {
    await page.goto(`${shared.server.link}#${screen}`);
    await assertNamed(heading);
  }
  await page.press('Make a room');
  await assertNamed('A free seat');
  await page.press('Start now');
  await assertNamed('First to eat 10');
});
