import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { openTab, until } from '../../nibbles-web/tests/page/browser.js';
import { choose, run, save, scratch, sitDown, tap, totals, visit } from './harness.js';

const record = (page) => page.evaluate(() => JSON.parse(localStorage.getItem(`mud/${location.hash.slice(1).split('/')[0]}`)).record);
const ending = (file) => run('mud-cli', '--throws', file, '--json').at(-1);

test('the classic game is one tap away, and its seed gives the same dice as in the terminal', async (t) => {
  const page = await visit(t, 'mud/', { reducedMotion: 'no-preference' });
  const storedAsShown = page.evaluate(() => new Promise((resolve) => {
    const tray = document.querySelector('#tray');
    new MutationObserver(() => tray.matches('.tumbling') && resolve(Object.values(localStorage)[0])).observe(tray, { childList: true });
  }));
  await page.press('3 rounds');
  assert.match(JSON.parse(await storedAsShown).record, /\n[1-6]( [1-6]){4}\n/);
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
  await page.getByLabel('The whole turn of').last().fill('17');
  await page.keyboard.press('Enter');
  assert.deepEqual(await totals(page), [20, 17]);

  await page.press('Score sheet');
  await page.press('20: correct round 1 for Ann');
  await page.sees('It scored 20. 1 3 4 6 6, 2 2 5 1 1, 5 5');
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
  await page.sees('Ann 18, Bo 17, Cy 30');
  assert.deepEqual(await page.getByRole('row', { name: /^Ann/ }).getByRole('cell').allTextContents(), ['2', '1', '30', '30', '12.0']);
});

test('a correction that ends a race sooner asks first', async (t) => {
  const page = await visit(t, 'mud/');
  await sitDown(page, { names: ['Ann', 'Bo'], race: true, goal: 20 });
  await tap(page, '22222 22222 11111');
  await page.press('Score sheet');
  await page.press('0: correct round 1 for Bo');
  await tap(page, '66666 22222');
  await page.getByText('Then the race ended earlier, in round 1. Bo wins with 30 points!').waitFor();
  await page.press('End it there');
  await page.press('Back');
  await page.sees('Final scores');
  await page.press('Undo');
  await page.sees('Undone: the correction of round 1 for Bo.');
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
  for (const [bytes, reason] of [[`${text}7\n`, /file a <b>\.mud, line \d+/], ['', /file a <b>\.mud has no header/], ['x'.repeat(1 + (1 << 20)), /the limit is 1,024 KiB/]]) {
    await open(bytes);
    await page.getByRole('alert').getByText(reason).waitFor();
  }
});

test('both endings of a game, and old games that are alike, are all kept and listed', async (t) => {
  const page = await visit(t, 'mud/#games');
  const game = (comment, last) => `mud-record 1\n${comment}rounds 1\nplayer Ann\nthrows\n${last}\n2 2 2 2 2\n`;
  const marked = '# mud-game 2026-01-02-1900-9f2c0a1b77e4d605\n';
  const files = [['a', game(marked, '11111')], ['b', game(marked, '66666')], ['2026-01-02-1900-7957165a', game('', '33333')], ['2026-01-03-1900-9725b961', game('', '33333')]];
  await page.evaluate(() => localStorage.setItem('mud/9f2c0a1b77e4d605', '{"record":"damaged"}'));
  for (const [name, text] of files) {
    await page.sees('To carry on');
    await choose(page, '#file', `${name}.mud`, text);
    await page.sees('Final scores');
    await page.goBack();
  }
  await page.sees('3 games');
  assert.equal(await page.locator('#finished a').count(), 4);
});

test('a rematch takes a new name and line-up, and half a throw waits while the sheet is read', async (t) => {
  const page = await visit(t, 'mud/');
  await sitDown(page, { names: ['Ann', 'Bo', 'Cy'], goal: 1 });
  await tap(page, '22222 22222 22222');
  await page.press('Rematch');
  await page.press('Players');
  await page.getByLabel('The name of player 1').fill('Anna');
  await page.getByRole('button', { name: 'Leave' }).nth(2).click();
  await page.getByLabel('The name of player 2').fill('Bob');
  await page.goBack();
  await page.sees('Bob, throw 5 dice');
  assert.deepEqual(await page.locator('#seats bdi').allTextContents(), ['Anna', 'Bob']);
  await tap(page, '66');
  await page.press('Score sheet');
  await page.press('Back');
  await tap(page, '666');
  assert.deepEqual(await totals(page), [0, 30]);
  await page.goBack();
  await page.sees('Watch a game');
});

test('a new game clears away only what was watched or never begun, and not within a day', async (t) => {
  const page = await visit(t, 'mud/');
  const watch = async () => {
    await page.press('1 round');
    await page.press('Back');
    return page.evaluate(() => localStorage.length);
  };
  await sitDown(page, { names: ['Ann', 'Bo'] });
  await tap(page, '11111');
  await page.press('Back');
  assert.deepEqual([await watch(), await watch()], [2, 3]);
  await page.clock.setFixedTime(Date.now() + 25 * 3600_000);
  assert.equal(await watch(), 2);
  await page.press('Your games');
  await page.sees('Ann 5, Bo 0');
});

test('with storage forbidden it says so once, and plays on', async (t) => {
  const forbid = (context) => context.addInitScript(() => Object.defineProperty(window, 'localStorage', { get() { throw new Error('forbidden'); } }));
  const page = await visit(t, 'mud/', {}, forbid);
  await page.evaluate(() => {
    window.notices = [];
    new MutationObserver(([{ target }]) => target.textContent && window.notices.push(target.textContent)).observe(document.querySelector('#notice'), { childList: true });
  });
  await sitDown(page, { names: ['Ann', 'Bo'], goal: 1 });
  await page.evaluate(() => document.querySelector('#notice').replaceChildren());
  await tap(page, '66666 22222 22222');
  await page.sees('Ann wins with 30 points!');
  assert.match((await page.evaluate(() => window.notices)).join('\n'), /^[^\n]*storage is full or turned off[^\n]*$/);
  await page.press('Score sheet');
  assert.deepEqual(ending(await save(page, 'Save as a file')).totals, [30, 0]);
});
