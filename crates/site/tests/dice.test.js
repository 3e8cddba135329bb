import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { openTab, until } from '../../nibbles-web/tests/page/browser.js';
import { choose, run, save, scratch, sitDown, tap, totals, visit } from './harness.js';

const record = (page) => page.evaluate(() => JSON.parse(localStorage.getItem(`mud/${location.hash.slice(1).split('/')[0]}`)).record);
const ending = (file) => run('mud-cli', '--throws', file, '--json').at(-1);

test('the classic game is one tap away, and its seed gives the same dice as in the terminal', async (t) => {
  const page = await visit(t, 'mud/', { reducedMotion: 'no-preference' });
  await page.press('3 rounds');
  await page.locator('#tray.tumbling').waitFor();
  assert.match(await record(page), /\n[1-6]( [1-6]){4}\n/, 'a throw is stored before it is shown');
  await page.press('Skip to the end');
  await page.sees('Final scores');
  const shown = await totals(page);
  await page.press('Score sheet');
  const file = await save(page, 'Save as a file');
  const events = run('mud-cli', '--throws', file, '--json');
  assert.deepEqual(events, run('mud-cli', '--rounds', '3', '--seed', events[0].seed, '--json'));
  assert.deepEqual(events.at(-1).totals.sort((a, b) => b - a), shown);
});

test('an evening with real dice: slips, a reload, a correction, comings and goings, and the history', async (t) => {
  const page = await visit(t, 'mud/');
  await sitDown(page, { names: ['Ann', '<b>Bo</b>'], goal: 2 });
  await page.sees('Ann, throw 5 dice');
  assert.equal(await page.locator('#seats small').first().textContent(), '49% to win');
  await tap(page, '1 3 6');
  await page.press('Erase');
  await tap(page, '4 6 6');
  await page.sees('1 + 3 + 4 + 6 + 6 = 20');
  await tap(page, '2 2 5 1 1');
  assert.equal(await page.getAttribute('#tray', 'aria-label'), '2 stuck, 2 stuck, 5 stuck, 1, 1');
  await page.reload();
  await page.sees('Ann, throw 2 dice');
  await page.keyboard.type('66u55');
  await page.sees('<b>Bo</b>, throw 5 dice');
  await page.press('Whole turn…');
  await page.getByLabel('The score of the whole turn').last().fill('17');
  await page.keyboard.press('Enter');
  assert.deepEqual(await totals(page), [20, 17]);

  await page.press('Score sheet');
  await page.press('20: correct round 1 for Ann');
  await page.sees('It was 1 3 4 6 6, 2 2 5 1 1, 5 5');
  await tap(page, '1 3 4 4 6  2 2 5 5 5');
  await page.getByRole('button', { name: '18: correct round 1 for Ann' }).waitFor();
  await page.press('Back');
  await page.press('Players');
  await page.getByLabel('The name of player 2').fill('Bo');
  await page.getByLabel("A newcomer's name").fill('ANN');
  await page.press('Join');
  await page.getByText('That player is already playing.').waitFor();
  await page.getByLabel("A newcomer's name").fill('Cy');
  await page.getByLabel('Their points').fill('30');
  await page.press('Join');
  await page.getByRole('button', { name: 'Leave' }).nth(1).click();
  await page.press('Back');
  await tap(page, '2 2 2 2 2  5 5 5 5 5');
  await page.sees('Cy wins with 30 points!');
  await page.press('Score sheet');
  assert.deepEqual(ending(await save(page, 'Save as a file')), { event: 'end', totals: [18, 17, 30], winners: [2] });

  await page.press('Back');
  await page.press('Rematch');
  await page.sees('Cy, throw 5 dice');
  await tap(page, '2 2 2 2 2  6 6 6 6 6  2 2 2 2 2  2 2 2 2 2  2 2 2 2 2');
  await page.sees('A new record for Ann: best turn 30 (was 18) and best total 30 (was 18)! Games won: Ann 1, Cy 1.');
  await page.press('Back');
  await page.press('Your games');
  await page.sees('The faces do not look fair');
  await page.sees('Cy won: Ann 18, Bo 17 (left), Cy 30');
  assert.deepEqual(await page.getByRole('row', { name: /^Ann/ }).getByRole('cell').allTextContents(), ['2', '1', '30', '30', '12.0']);
});

test('a correction that ends a race sooner asks first', async (t) => {
  const page = await visit(t, 'mud/');
  await sitDown(page, { names: ['Ann', 'Bo'], race: true, goal: 20 });
  await tap(page, '22222 22222 11111');
  await page.press('Score sheet');
  await page.press('0: correct round 1 for Bo');
  await tap(page, '66666 22222');
  await page.getByText('Then the race ended in round 1. Bo wins with 30 points!').waitFor();
  await page.press('End it there');
  await page.press('Back');
  await page.sees('Final scores');
  await page.press('Undo');
  assert.deepEqual(await totals(page), [5, 0]);
});

test('drawn dice under house rules are those of the terminal, and the screen stays awake', async (t) => {
  const noteLocks = (context) => context.addInitScript(() => {
    navigator.wakeLock.request = async () => { window.isAwake = true; return { release() { window.isAwake = false; } }; };
  });
  const page = await visit(t, 'mud/', {}, noteLocks);
  await sitDown(page, { names: ['Ann'], dice: 'Drawn dice', goal: 1, seed: '18446744073709551615' });
  assert.equal(await page.evaluate(() => window.isAwake), true);
  await until('the end', async () => { await page.keyboard.press(' '); return page.locator('#again').isVisible(); });
  const { totals: expected } = run('mud-cli', '--rounds', '1', '--seed', '18446744073709551615', '--json').at(-1);
  assert.deepEqual([await totals(page), await page.evaluate(() => window.isAwake)], [expected.sort((a, b) => b - a), false]);
});

test('two tabs cannot overwrite each other', async (t) => {
  const maySleep = (context) => context.addInitScript(() => addEventListener('storage', (event) => window.isAsleep && event.stopImmediatePropagation()));
  const page = await visit(t, 'mud/', {}, maySleep);
  await sitDown(page, { names: ['Ann', 'Bo'] });
  const other = await openTab(page.context(), page.url());
  await tap(other, '11111');
  await page.sees('This turn: 5');
  await page.evaluate(() => { window.isAsleep = true; });
  await tap(other, '33333');
  await until('the throw', async () => (await record(page)).endsWith('3 3 3 3 3\n'));
  await tap(page, '66666');
  await page.getByText('Another tab has moved this game on.').waitFor();
  assert.deepEqual([await totals(page), await totals(other)], [[20, 0], [20, 0]]);
});

test("the terminal's files open, however they were saved, and each game counts once", async (t) => {
  const [page, file] = [await visit(t, 'mud/#games'), scratch('game.mud')];
  const { totals: expected } = run('mud-cli', '--rounds', '2', '--seed', '7', '--record', file, '--json').at(-1);
  const text = readFileSync(file, 'utf8');
  const unmarked = text.replace(/^(#|seed).*\n/gm, '');
  const open = async (bytes) => { await page.goto(`${page.host.link}mud/#games`); await page.sees('To carry on'); await choose(page, '#file', 'a <b>.mud', bytes); };
  for (const bytes of [text, Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'), `\ufeff${unmarked}`, unmarked.replaceAll('\n', '\r'), text.split('\n').slice(0, -4).join('\n')]) {
    await open(bytes);
    await page.sees('Final scores');
    assert.deepEqual(await totals(page), expected.sort((a, b) => b - a));
  }
  assert.equal(await page.evaluate(() => localStorage.length), 2);
  for (const [bytes, reason] of [[`${text}7\n`, /“a <b>\.mud”, line \d+/], ['', /“a <b>\.mud” has no header/], ['x'.repeat(1 + (1 << 20)), /the limit is 1,024 KiB/]]) {
    await open(bytes);
    await page.getByRole('alert').getByText(reason).waitFor();
  }
});

test('with storage forbidden it says so once, and plays on', async (t) => {
  const forbid = (context) => context.addInitScript(() => Object.defineProperty(window, 'localStorage', { get() { throw new Error('forbidden'); } }));
  const page = await visit(t, 'mud/', {}, forbid);
  await sitDown(page, { names: ['Ann', 'Bo'], goal: 1 });
  await page.getByText('storage is full or turned off').waitFor();
  await page.evaluate(() => document.querySelector('#notice').replaceChildren());
  await tap(page, '66666 22222 22222');
  await page.sees('Ann wins with 30 points!');
  assert.equal(await page.textContent('#notice'), '');
  await page.press('Score sheet');
  assert.deepEqual(ending(await save(page, 'Save as a file')).totals, [30, 0]);
});
