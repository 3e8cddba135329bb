// Seats belong to people, whatever their tabs and their networks do.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ENDLESS, makeRoom, openTab, startProxy, until, visit } from './harness.js';

const DUEL = { ...ENDLESS, worms: ['you', 'you'], size: [99, 99], speed: 0.5 };

/** Ann leads, and Bo has the second seat. */
async function pair(t, request, route = (link) => link) {
  const link = await makeRoom(request);
  const ann = await visit(t, link);
  await ann.sees('Player 1');
  const bo = await visit(t, route(link));
  await bo.getByLabel('Your name').fill('Bo');
  await bo.keyboard.press('Enter');
  await ann.sees('Bo');
  return { link, ann, bo };
}

async function start(ann, bo) {
  await Promise.all([ann, bo].map((page) => page.press("I'm ready")));
  await until('a step', () => bo.last('step'));
}

const isSteering = (watcher, worm) => until('the person steer', () => watcher.last('room').line_up[worm].piloted === false);

test('a hidden tab stays ready, and in a game has a pilot until it is back', async (t) => {
  const { ann, bo } = await pair(t, DUEL);
  await bo.press("I'm ready");
  await bo.hide(true);
  await ann.sees(/away, seat held for [12]:/);
  await ann.press("I'm ready");
  await bo.hide(false);
  await until('a step', () => bo.last('step'));
  await bo.hide(true);
  await ann.sees('A pilot steers for Bo.');
  await bo.hide(false);
  await isSteering(ann, 1);
});

test('a reload, Back and Forward, and a killed tab all return to the seat', async (t) => {
  const { link, ann, bo } = await pair(t, DUEL);
  await start(ann, bo);
  await bo.reload();
  await until('the state', () => bo.last('state').tick > 0);
  await bo.goBack();
  await ann.sees('A pilot steers for Bo.');
  await bo.goForward();
  await isSteering(ann, 1);

  const crashed = bo.waitForEvent('crash');
  (await bo.context().newCDPSession(bo)).send('Page.crash').catch(() => {});
  await crashed;
  await ann.sees('A pilot steers for Bo.');
  const again = await openTab(bo.context(), link);
  assert.equal((await until('a seat', () => again.last('seated'))).you, 1);
  await isSteering(ann, 1);
});

test('a second tab is the same person, and the first can take the seat back or be another player', async (t) => {
  const first = await visit(t, await makeRoom(DUEL));
  await first.sees('Player 1');
  const second = await openTab(first.context(), first.url());
  await first.sees('You are playing in another tab.');
  assert.equal(second.last('seated').you, 0);
  await first.press('Play here');
  await second.press('New player');
  await first.sees('Player 2');
  await second.reload();
  await second.sees("I'm ready");
  assert.deepEqual([first.last('seated').you, second.last('seated').you], [0, 1]);
});

test("a silent connection is noticed by both ends, and a proxy's 404 does not end the room", async (t) => {
  const proxy = await startProxy(t);
  const { ann, bo } = await pair(t, DUEL, proxy.to);
  proxy.state = 'silent';
  await bo.sees('The connection is lost');
  proxy.state = 'refusing';
  const refused = bo.waitForResponse((answer) => answer.status() === 404);
  proxy.cut();
  await refused;
  proxy.state = 'open';
  await bo.locator('#lobby-advice').getByText('lost').waitFor({ state: 'hidden' });
  await start(ann, bo);

  proxy.state = 'silent';
  await Promise.all([ann.sees('A pilot steers for Bo.'), bo.sees('No connection')]);
  proxy.state = 'open';
  await isSteering(ann, 1);
});

test('alone, a silent connection pauses the game', async (t) => {
  const [proxy, link] = [await startProxy(t), await makeRoom(ENDLESS)];
  const page = await visit(t, proxy.to(link));
  await until('a step', () => page.last('step'));
  const watcher = await visit(t, link);
  await watcher.sees('You are watching');
  proxy.state = 'silent';
  await watcher.sees('Paused');
});

test('nobody can hold up the rest, and leaving asks first', async (t) => {
  const { link, ann, bo } = await pair(t, DUEL);
  await bo.press("I'm ready");
  await bo.press('Start soon');
  await ann.sees(/Starting in \d+ s/);
  await bo.press('Not ready');
  await until('the start called off', () => ann.last('room').starts_in === null);
  await bo.press('Just watch');
  await ann.sees('A free seat');
  await bo.press('Take a seat');
  await ann.press('Remove Bo');
  await ann.getByRole('dialog').getByText('Remove', { exact: true }).click();
  await bo.sees('The leader has removed you');

  const cy = await visit(t, link);
  await ann.sees('Player 2');
  await ann.press('Start now');
  await cy.sees('A pilot is steering');
  await cy.press('Leave');
  await cy.press('Cancel');
  assert.equal(ann.last('room').seats[1].name, 'Player 2');
  await cy.press('Leave');
  await cy.getByRole('dialog').getByText('Leave', { exact: true }).click();
  await until('the news', () => ann.last('room').gone.length === 1);
  await cy.goBack();
  assert.notEqual(cy.url(), link);
});
