// The real server, a real browser and a real terminal, all on loopback.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before } from 'node:test';
import { TARGET, openTab, startBrowser, until } from './browser.js';

export { openTab, until };

const PROGRAMS = join(TARGET, 'debug');
export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
/** With this seed, a worm that goes straight on never eats, and so goes round for ever. */
export const ENDLESS = { wrap: true, seed: '7', speed: 0.1 };

/** One server and one browser for the tests of a file. */
export const shared = {};
before(async () => { [shared.server, shared.browser] = await Promise.all([startServer(), startBrowser()]); });
after(() => Promise.all([shared.browser.close(), shared.server.stop()]));

/** Opens a tab in a browser of its own, and checks at the end that it had no error. */
export async function visit(t, address, options = {}, prepare = () => {}) {
  const context = await shared.browser.newContext(options);
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
  await prepare(context);
  const page = await openTab(context, new URL(address, shared.server.link).href);
  t.after(async () => {
    await context.close();
    assert.deepEqual(page.errors, []);
  });
  return page;
}

export async function startServer(listen = '127.0.0.1:0') {
  const server = spawn(join(PROGRAMS, 'nibbles-web'), ['--json', '--listen', listen], { stdio: ['ignore', 'pipe', 'inherit'], timeout: 600_000 });
  const [line] = await once(createInterface(server.stdout), 'line');
  const ended = once(server, 'exit');
  return { link: JSON.parse(line).link, stop: (signal = 'SIGINT') => (server.kill(signal), ended) };
}

export async function makeRoom(request, server = shared.server) {
  const answer = await fetch(`${server.link}rooms`, { method: 'POST', body: JSON.stringify(request) });
  return (await answer.json()).link;
}

/** A proxy to the shared server. Its `state` is `open`, `silent`, or `refusing` with a 404 of its own. */
export async function startProxy(t) {
  const [proxy, sockets] = [{ state: 'open' }, []];
  const listener = createServer((near) => {
    near.on('error', () => {});
    if (proxy.state === 'refusing') return near.once('data', () => near.end('HTTP/1.1 404 Not Found\r\nconnection: close\r\n\r\n{"error":"no route"}'));
    const far = connect(Number(new URL(shared.server.link).port), '127.0.0.1').on('error', () => {});
    for (const [from, to] of [[near, far], [far, near]]) {
      // A stream with a gap in it is of no more use, so one that has been silenced stays so.
      from.on('data', (bytes) => (near.isCut ||= proxy.state !== 'open') || to.write(bytes));
      from.on('close', () => proxy.state === 'silent' || to.destroy());
      sockets.push(from);
    }
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  proxy.cut = () => sockets.splice(0).forEach((socket) => socket.destroy());
  proxy.to = (link) => Object.assign(new URL(link), { port: listener.address().port }).href;
  t.after(() => { listener.close(); proxy.cut(); });
  return proxy;
}

/** Steers the first worm toward the food by the keys, until `isDone`. */
export async function chase(page, isDone) {
  let seen;
  await until('the end of the chase', async () => {
    const latest = (field) => page.heard.findLast((it) => field(it) !== undefined);
    const step = latest((it) => it.worms?.[0].head);
    if (step && step !== seen && page.last('room').phase === 'playing') {
      const [[x, y], [[toX, toY] = []], { heading }] = [(seen = step).worms[0].head, latest((it) => it.foods).foods, latest((it) => it.worms?.[0].heading).worms[0]];
      const ways = heading === 'up' || heading === 'down' ? [(toY - y) * (heading === 'up' ? 1 : -1), (toX - x || -x) > 0 ? 'Right' : 'Left']
        : [(toX - x) * (heading === 'right' ? 1 : -1), (toY - y || -y) > 0 ? 'Up' : 'Down'];
      if (ways[0] <= 0) await page.keyboard.press(`Arrow${ways[1]}`);
    }
    return isDone();
  }, 6000);
}

/** `nibbles-tui`, with a home of its own. */
export function terminal() {
  const home = mkdtempSync(join(tmpdir(), 'nibbles-'));
  const env = { PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8', SSH_TTY: 'no sound' };
  const tmux = (...words) => execFileSync('tmux', ['-S', join(home, 'tmux'), ...words], { env }).toString();
  const program = join(PROGRAMS, 'nibbles-tui');
  return {
    run: (...words) => execFileSync(program, words, { env }).toString(),
    open: (...words) => tmux('new-session', '-d', '-x', '80', '-y', '24', 'timeout', '--foreground', '300', program, ...words),
    press: (key) => tmux('send-keys', key),
    sees: (text) => until(`"${text}" in the terminal`, () => tmux('capture-pane', '-p').includes(text)),
    close() {
      try { tmux('kill-server'); } finally { rmSync(home, { recursive: true, force: true, maxRetries: 5 }); }
    },
  };
}
