// Asks the browser to keep the site for flight mode, and to keep what people have stored. Over plain
// http it offers neither.

/** The rest of the site is fetched after the page that was asked for. */
const DELAY_MS = 1000;

// Some browsers put the question to the person, so it waits until they are in a game.
if (document.body.id !== 'front') addEventListener('click', () => navigator.storage?.persist?.().catch(() => {}), { once: true });

addEventListener('load', () => setTimeout(() => {
  navigator.serviceWorker?.register(new URL('../offline.js', import.meta.url)).catch(() => {});
}, DELAY_MS));
