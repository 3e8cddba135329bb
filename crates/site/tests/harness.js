// The built site behind a plain file server on loopback, under a prefix, and a real browser.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { after, before } from 'node:test';
import { gzipSync } from 'node:zlib';
import { TARGET, openTab, startBrowser } from '../../nibbles-web/tests/page/browser.js';

export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const PREFIX = '/some/games/';
const KINDS = { '.css': 'text/css', '.html': 'text/html', '.js': 'text/javascript', '.json': 'application/json', '.svg': 'image/svg+xml', '.wasm': 'application/wasm' };

const home = mkdtempSync(join(tmpdir(), 'site-'));
let browser;
before(async () => { browser = await startBrowser(); });
after(() => { rmSync(home, { recursive: true }); return browser.close(); });

/** It notes the compressed size of all that it sends. Its `read` can be replaced, to change the site. */
export async function serve(t) {
  const host = { sent: new Map(), read: (name) => readFileSync(join(TARGET, 'site', name)) };
  const server = createServer(({ url }, response) => {
    const name = new URL(url, host.link).pathname.replace(PREFIX, '').replace(/(^|\/)$/, '$1index.html');
    try {
      assert(url.startsWith(PREFIX));
      const bytes = gzipSync(host.read(name));
      host.sent.set(name, bytes.length);
      response.writeHead(200, { 'content-type': KINDS[extname(name)] ?? 'image/png', 'content-encoding': 'gzip' }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  host.stop = () => { server.close(); server.closeAllConnections(); };
  t.after(host.stop);
  return Object.assign(host, { link: `http://127.0.0.1:${server.address().port}${PREFIX}` });
}

/** Opens a tab in a browser of its own. At the end, it must have had no error, and asked only its host. */
export async function visit(t, address, options = {}, prepare = () => {}) {
  const [host, context, asked] = [await serve(t), await browser.newContext({ ...PHONE, reducedMotion: 'reduce', ...options }), []];
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
  context.on('request', (request) => asked.push(request.url()));
  await prepare(context);
  const page = await openTab(context, host.link + address);
  t.after(async () => {
    await context.close();
    assert.deepEqual([page.errors, asked.filter((it) => !it.startsWith(host.link))], [[], []]);
  });
  return Object.assign(page, { host });
}

/** Presses a button that saves a file, and gives the file's path. */
export async function save(page, label) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.press(label)]);
  const path = join(mkdtempSync(join(home, 'saved-')), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export const choose = (page, selector, name, bytes) => page.setInputFiles(selector, { name, mimeType: 'text/plain', buffer: Buffer.from(bytes) });

export const scratch = (name) => join(mkdtempSync(join(home, 'own-')), name);

/** Runs a native program, with a home of its own, and gives its lines of JSON or of text. */
export function run(program, ...words) {
  const lines = execFileSync(join(TARGET, 'debug', program), words, { env: { HOME: home } }).toString().trim().split('\n');
  return words.includes('--json') ? lines.map((line) => JSON.parse(line)) : lines;
}

/** Fills in the table's form, and starts its game. */
export async function sitDown(page, { names, dice = 'Real dice', race = false, ...fields }) {
  await page.press('Play at a table');
  await page.settles();
  for (const [place, name] of names.entries()) {
    if (place > 0) await page.press('Add a person');
    await page.getByLabel("A person's name").nth(place).fill(name);
  }
  await page.getByText('House rules').click();
  if (race) await page.selectOption('[name=is_race]', 'true');
  for (const [name, value] of Object.entries(fields)) await page.fill(`#table [name=${name}]`, String(value));
  await page.getByLabel(dice).check();
  await page.press('Play');
  await page.locator('#play').waitFor();
}

/** Taps the faces of real dice. */
export async function tap(page, faces) {
  for (const face of faces.replaceAll(' ', '')) await page.getByRole('button', { name: face, exact: true }).tap();
}

export const totals = async (page) => (await page.locator('#seats b').allTextContents()).map(Number);
