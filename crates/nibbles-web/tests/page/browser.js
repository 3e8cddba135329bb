// A real browser that can reach only loopback.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';

export const TARGET = resolve(import.meta.dirname, '../../../..', process.env.CARGO_TARGET_DIR ?? 'target');

export function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim();
  return chromium.launch({ executablePath, args: ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'] });
}

export async function until(what, look, most = 3000) {
  for (let tries = 0; tries < most; tries++) {
    const found = await look();
    if (found) return found;
    await sleep(10);
  }
  throw new Error(`Never saw ${what}.`);
}

/** A tab, with every message that it has heard and sent, and every error that it has had. */
export async function openTab(context, address) {
  const page = Object.assign(await context.newPage(), { heard: [], sent: [], errors: [] });
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (line) => /Content Security Policy/.test(line.text()) && page.errors.push(line.text()));
  page.on('websocket', (socket) => {
    socket.on('framereceived', ({ payload }) => page.heard.push(JSON.parse(payload)));
    socket.on('framesent', ({ payload }) => page.sent.push(JSON.parse(payload)));
  });
  page.last = (type) => page.heard.findLast((message) => message.type === type);
  page.press = (name) => page.getByRole('button', { name }).or(page.getByRole('link', { name })).first().click();
  page.sees = (text) => page.locator('main:not([hidden])').getByText(text).first().waitFor();
  page.settles = () => page.locator('body:not(.guarded)').waitFor();
  page.hide = (value) => page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, value);
  await page.goto(address);
  return page;
}

const SIZES = [[320, 568], [568, 320], [1280, 800]];

/** Checks at each size that no text is cut off and, in a game or a lobby, that nothing scrolls or overlaps. Only a name may end in dots. With `PICTURES` set to a folder, it saves the screen there. */
export async function assertFits(page, screen) {
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await page.evaluate(() => Promise.allSettled(document.getAnimations().map((it) => it.finished)));
    if (process.env.PICTURES) await page.screenshot({ path: `${process.env.PICTURES}/${screen}-${width}.png`, scale: 'css' });
    const misfits = await page.evaluate(([width, height]) => [...document.querySelectorAll('main:not([hidden]) :not(svg *, option, optgroup, .unseen, .scrolls *, #seats[tabindex] *, #tray *)')].filter((it) => {
      const [box, mayScroll] = [it.getBoundingClientRect(), !it.closest('#game, #lobby, #play')];
      const isCut = !it.matches('.who, input, select, .scrolls, #seats[tabindex], #tray, .brief') && it.clientWidth > 0 && (it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 4);
      const wouldZoom = it.matches('input, select') && parseFloat(getComputedStyle(it).fontSize) < 16;
      const overlaps = (other) => ((next) => Math.min(box.right - next.left, next.right - box.left, box.bottom - next.top, next.bottom - box.top) > 1)(other.getBoundingClientRect());
      const isCovered = !mayScroll && [...it.parentElement.children].some((other) => other !== it && overlaps(other));
      return isCut || isCovered || wouldZoom || box.right > width + 1 || (!mayScroll && box.bottom > height + 1);
    }).map((it) => `${it.tagName}#${it.id} ${it.textContent.slice(0, 40)}`), [width, height]);
    assert.deepEqual(misfits, [], `${screen} at ${width}x${height}`);
  }
}
