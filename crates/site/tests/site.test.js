import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { openTab, until } from '../../nibbles-web/tests/page/browser.js';
import { choose, run, save, sitDown, tap, totals, visit } from './harness.js';

const SAMPLE = readFileSync(new URL('samples/export-1.json', import.meta.url));
const versionOf = (page) => page.evaluate(() => document.querySelector('script').src.split('/').at(-2));

/** With this seed, the worm eats once on its way to the wall. */
async function playNibbles(page) {
  await page.press('Your own game');
  await page.fill('#own [name=seed]', '46');
  await page.selectOption('#own [name=speed]', '0.1');
  await page.press('Play');
  await page.sees('The worm hit the wall.');
}

test('Nibbles plays with no server, and the terminal verifies its replay', async (t) => {
  const page = await visit(t, 'nibbles/');
  await playNibbles(page);
  const file = await save(page, 'Save replay');
  assert.equal(run('nibbles-tui', 'replay', file, '--json').at(-1).worms[0].score, Number(await page.textContent('#scores b')));
  await page.press('Leave');
  await page.press('With friends');
  await page.sees('nibbles-web --lan');
  await page.press('Back');
  await page.press('Your games');
  await choose(page, '#file', 'game.nibbles', readFileSync(file));
  await page.sees('Watch again');
});

test("the campaign, the daily game and pilots beyond a server's limit all play", async (t) => {
  const page = await visit(t, 'nibbles/');
  await page.press("Today's game");
  await page.sees('Starting in');
  await page.press('Leave');
  await page.press('The campaign');
  await page.press('1 First');
  await page.sees('Lives');
  await page.goto(`${page.host.link}nibbles/#own`);
  await page.settles();
  for (const side of ['width', 'height']) await page.fill(`#own [name=${side}]`, '250');
  for (const seat of ['', '2', '3']) await page.selectOption(`#own [name=against${seat}]`, 'master');
  await page.selectOption('#own [name=speed]', '0.07');
  await page.press('Play');
  await until('four worms', async () => await page.locator('#scores li').count() === 4);
});

test('an unfinished game of Nibbles survives closing the tab', async (t) => {
  const page = await visit(t, 'nibbles/#own');
  await page.settles();
  await page.selectOption('#own [name=wrap]', 'yes');
  await page.press('Play');
  await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.startsWith('nibbles/game/')));
  const address = page.url();
  await page.close();
  const again = await openTab(page.context(), address);
  await again.sees('Your game is kept');
  await again.press('Carry on');
  await again.sees('Paused');
});

test('after one visit, both games work with no connection', async (t) => {
  const page = await visit(t, 'mud/');
  await page.evaluate(() => navigator.serviceWorker.ready);
  const { installabilityErrors } = await (await page.context().newCDPSession(page)).send('Page.getInstallabilityErrors');
  assert.deepEqual(installabilityErrors.filter((it) => it.errorId !== 'in-incognito'), []);
  page.host.stop();
  await page.context().setOffline(true);
  await page.goto(`${page.host.link}index.html`);
  await page.press('Nibbles');
  await playNibbles(page);
  await page.goto(`${page.host.link}mud/`);
  await page.press('1 round');
  await page.press('Skip to the end');
  await page.sees('Final scores');
});

test('a new version waits for the game to be left, and is never mixed with the old', async (t) => {
  const page = await visit(t, 'mud/');
  await page.evaluate(() => navigator.serviceWorker.ready);
  await sitDown(page, { names: ['Ann', 'Bo'] });
  await tap(page, '66666');
  const [{ host }, old, { read }] = [page, await versionOf(page), page.host];
  const release = (version) => (name) => /\.(html|json)$|offline/.test(name) ? read(name).toString().replaceAll(old, version) : read(name.replace(old, 'gone').replace(version, old));
  const update = () => page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing.state === 'installing') await new Promise((resolve) => { installing.onstatechange = resolve; });
    return installing.state;
  });
  host.read = (name) => name === 'mud/index.html' ? read(name) : release('newer')(name);
  assert.equal(await update(), 'redundant', 'a host that is half changed gives no version');
  for (const version of ['skipped', 'newer']) {
    host.read = release(version);
    assert.equal(await update(), 'installed');
  }

  const front = await openTab(page.context(), host.link);
  await front.sees('with no connection');
  // It asks once for the new version, which must refuse while the game is open.
  await front.waitForTimeout(3500);
  await page.bringToFront();
  await page.reload();
  await tap(page, '11111');
  assert.deepEqual([await versionOf(page), await versionOf(front), await totals(page)], [old, old, [35, 0]]);
  await page.close();
  await front.reload();
  await until('the new version', async () => await versionOf(front).catch(() => old) === 'newer');
  assert.deepEqual((await front.evaluate(() => caches.keys())).map((name) => name.split(' ')[1]), [old, 'newer']);
  await front.press('Stuck in the Mud');
  await front.sees('Ann 35, Bo 0');
});

test('each game loads only its own code, within its size', async (t) => {
  for (const [game, other, most, sign] of [['mud', 'nibbles', 200_000, 'Play at a table'], ['nibbles', 'mud', 400_000, 'The campaign']]) {
    const page = await visit(t, `${game}/`, { serviceWorkers: 'block' });
    await page.sees(sign);
    const size = [...page.host.sent.values()].reduce((sum, bytes) => sum + bytes);
    t.diagnostic(`${game}: ${size} bytes`);
    assert(size < most && ![...page.host.sent.keys()].some((name) => name.includes(other)), `${game}: ${size} bytes`);
  }
});

test('an export opens in another browser, and never replaces what is better or later', async (t) => {
  const page = await visit(t, '');
  await choose(page, '#import', 'games.json', SAMPLE);
  await page.getByText('Everything is imported.').waitFor();
  assert.deepEqual(JSON.parse(readFileSync(await save(page, 'Export'))), JSON.parse(SAMPLE));

  await page.press('Stuck in the Mud');
  await page.press('Carry on');
  await tap(page, '11111');
  await page.goto(page.host.link);
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((it) => it.startsWith('nibbles/best/'));
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key)), rank: [99, 0], score: 99 }));
  });
  const stored = () => page.evaluate(() => ({ ...localStorage }));
  const before = await stored();
  const damaged = SAMPLE.toString().replace('mud-record 1', 'mud-record 9');
  for (const [bytes, news] of [[SAMPLE, 'Everything is imported.'], [damaged, '1 of 3 could not be imported'], ['[1]', 'games.json is not an export']]) {
    await choose(page, '#import', 'games.json', bytes);
    await page.getByText(news).waitFor();
    assert.deepEqual(await stored(), before);
  }
});
