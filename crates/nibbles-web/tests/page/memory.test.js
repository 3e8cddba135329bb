// What the page keeps for someone who plays alone.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { PHONE, chase, makeRoom, openTab, shared, startServer, until, visit } from './harness.js';

/** With food on every point, the worm must eat. */
const FEAST = { size: [5, 5], foods: 32, speed: 0.1 };
const stored = (page, prefix) => page.evaluate((prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix)), `nibbles/${prefix}`);

test('a game outlives its tab and its server', async (t) => {
  let own = await startServer();
  t.after(() => own.stop());
  const page = await visit(t, await makeRoom({ size: [99, 5], foods: 32, wrap: true, seed: '7', speed: 0.1 }, own), PHONE);
  await until('a meal', () => page.last('keep')?.records.length === 2);
  await page.press('Pause');
  await page.sees('Paused');
  const { tick } = page.last('step');
  await own.stop('SIGKILL');
  own = await startServer(new URL(own.link).host);
  await page.sees('Your game is kept');

  const later = await openTab(page.context(), own.link);
  await later.press('Carry on');
  await later.sees('Paused');
  assert.equal(later.last('state').tick, tick);
  await later.press('Go on');
  await until('a step', () => later.last('step'));
  await later.press('Leave');
  await later.press('Your games');
  await later.press('Delete');
  await later.getByRole('dialog').getByText('Delete', { exact: true }).click();
  await later.sees('Watch');
  assert.equal((await stored(later, 'best/')).length, 1);
  assert.deepEqual(await stored(later, 'game/'), []);
});

test('the campaign keeps its stars, its total and its lives', async (t) => {
  const page = await visit(t, '#campaign', PHONE);
  await page.getByRole('combobox').selectOption('easy');
  await page.press('First bite');
  await page.sees('Eat three pieces.');
  while (await chase(page, () => page.last('room').result), !page.last('room').run.won) {
    await page.press(/Try again|New run/);
    await until('another try', () => !page.last('room').result);
  }
  const { run, stars } = page.last('room');
  await page.press('Leave');
  assert.equal(await page.getByRole('button', { name: 'First bite' }).locator('.stars').textContent(), '★'.repeat(stars));
  assert.equal(await page.locator('#stages button:enabled').count(), 2);
  await page.press(/^Carry on Stage 2/);
  await page.sees(`Lives ${run.lives} · Total ${run.score}`);
});

test('a best score has a replay to watch and to save, and the file opens again', async (t) => {
  const page = await visit(t, await makeRoom(FEAST));
  await page.sees('A new best score!');
  const { score } = page.last('keep').records[0];
  await page.goto(`${shared.server.link}#kept`);
  const [download] = await Promise.all([page.waitForEvent('download'), page.press('Save')]);
  assert.equal(download.suggestedFilename(), `open-5x5-32-foods-score-${score}.nibbles`);
  await page.press(/^Watch$/);
  await page.sees('Watch again');
  await page.locator('#seek').fill('1');
  await until('the first tick', () => page.last('state').tick === 1);
  await page.press('Leave');

  await page.locator('#file').setInputFiles({ name: 'letter.txt', mimeType: 'text/plain', buffer: Buffer.from('Dear Bo') });
  await page.getByText(/^This is not a replay/).waitFor();
  const asNotepadSavesIt = Buffer.from(`\ufeff${readFileSync(await download.path(), 'utf8').replaceAll('\n', '\r\n')}`, 'utf16le');
  await page.locator('#file').setInputFiles({ name: 'best.txt', mimeType: 'text/plain', buffer: asNotepadSavesIt });
  await page.sees(/^Replay$/);
});

test("two tabs lose nothing of each other's, and a score that does not beat the best is not called one", async (t) => {
  const first = await visit(t, await makeRoom(FEAST));
  const second = await openTab(first.context(), await makeRoom({ ...FEAST, speed: 0.15 }));
  await Promise.all([first, second].map((page) => page.sees('A new best score!')));
  assert.equal((await stored(first, 'best/')).length, 2);
  await first.press('Play again');
  await until('a second result', () => first.last('room').games === 2 && first.last('room').result);
  await first.sees('Play again');
  assert.doesNotMatch(await first.locator('#message').textContent(), /best/);
});

test('with storage full, the page says so once and claims no record', async (t) => {
  const fill = (context) => context.addInitScript(() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }; });
  const page = await visit(t, await makeRoom(FEAST), {}, fill);
  await page.getByText('storage is full').waitFor();
  await page.sees('Play again');
  assert.doesNotMatch(await page.locator('#message').textContent(), /best/);
  await page.getByText('storage is full').waitFor({ state: 'hidden' });
  await page.press('Play again');
  await until('a second result', () => page.last('room').games === 2 && page.last('room').result);
  assert.equal(await page.locator('#notice').textContent(), '');
});

test('the daily game has a streak, and changes at midnight', async (t) => {
  const at = (time) => (context) => context.clock.setFixedTime(new Date(time));
  const page = await visit(t, '', { timezoneId: 'Asia/Tokyo' }, at('2027-01-08T23:59:00+09:00'));
  await page.press("Today's game");
  // On this day a worm that goes straight on eats before it crashes.
  await page.sees('A new best score!');
  await at('2027-01-09T00:01:00+09:00')(page.context());
  await page.press('Play again');
  await page.sees(/2027.01.09/);
  await page.press('Leave');
  await page.sees(/^Streak: 1$/);
});

test("one's own game shows what its maze sets, has portals and three pilots, and is remembered", async (t) => {
  const page = await visit(t, '#own');
  const choose = (name) => page.getByRole('combobox', { name });
  await choose('Maze').selectOption('tunnels');
  assert.equal(await choose('Edges').inputValue(), 'yes');
  for (const [name, pilot] of [[/^Against/, 'rival'], ['Also against', 'greedy'], ['And against', 'master']]) await choose(name).selectOption(pilot);
  await page.reload();
  await page.press(/^Play$/);
  await page.sees('Against Sly, Gobble, Viper: Tunnels, wrapping');
  await page.goBack();
  await choose('Maze').selectOption('snail');
  await page.press(/^Play$/);
  await until('a portal', () => page.last('state').arena.portals.length > 0);
});

test('what 2b7a627 stored is carried over, and damage does no harm', async (t) => {
  const page = await visit(t, '');
  const open = async (text, screen) => {
    await page.evaluate((text) => localStorage.setItem('nibbles', text), text);
    await page.goto(`${shared.server.link}?${text.length}#${screen}`);
  };
  await open('{', 'campaign');
  await page.sees('First bite');
  await open('{"version":1,"stagesOpen":3,"bests":null,"choices":{"own":7}}', 'campaign');
  await page.sees('First bite');
  assert.equal(await page.locator('#stages button:enabled').count(), 3);

  await open(readFileSync(new URL('v1-storage.json', import.meta.url), 'utf8'), 'own');
  await page.press(/^Play$/);
  await page.sees('Best 2');
  assert.deepEqual([page.last('state').rules.foods, page.last('state').arena.max], [32, [2, 2]]);
});
