// Keeps one whole version of the site, and serves it with or without a connection. A new version
// waits until no game is open.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const [VERSION, FILES] = ['{version}', '{files}'.split(' ')];
/** Other sites may share this host, and with it the list of caches. */
const PREFIX = `${worker.registration.scope} `;
/** It is in the cache of each version that has taken over. One that only waited has served no page. */
const USED = 'used';

async function fetchAll() {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: file.startsWith(VERSION) ? 'default' : 'reload' })));
  // The pages have the same addresses in every version, and a host may be in the middle of changing.
  for (const page of FILES.filter((file) => !file.startsWith(VERSION))) {
    if ((await (await cache.match(page))?.text())?.includes(VERSION)) continue;
    await caches.delete(PREFIX + VERSION);
    throw new Error(`${page} is of another version`);
  }
}

/** The last version that was used stays, for a page that began to load just as this one took over. */
async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  const marks = await Promise.all(others.map((cacheName) => caches.match(USED, { cacheName })));
  const kept = others.filter((_, index) => marks[index]).at(-1);
  await Promise.all(others.filter((name) => name !== kept).map((name) => caches.delete(name)));
  await (await caches.open(PREFIX + VERSION)).put(USED, new Response());
  // A tab from the first visit has to count as open, or the next version would not wait for it.
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, '');
  return await caches.match(address, { cacheName: PREFIX + VERSION }) ?? await caches.match(address) ?? fetch(request);
}

/**
 * The front page asks this, and it has no game of its own. By now it may have been left for one.
 * @param {ExtendableMessageEvent['source']} asker
 */
async function stopWaitingIfAlone(asker) {
  const tabs = (await worker.clients.matchAll({ includeUncontrolled: true })).filter((tab) => tab.url.startsWith(worker.registration.scope));
  if (tabs.length === 1 && tabs[0]?.id === Object(asker).id) await worker.skipWaiting();
}

worker.addEventListener('install', (event) => event.waitUntil(fetchAll()));
worker.addEventListener('activate', (event) => event.waitUntil(takeOver()));
worker.addEventListener('fetch', (event) => event.respondWith(answer(event.request)));
worker.addEventListener('message', (event) => event.waitUntil(stopWaitingIfAlone(event.source)));
