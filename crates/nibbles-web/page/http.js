// Asking the server something over HTTP.

/** Where the page's files are, under whatever path a proxy has put them. */
export const ROOT = new URL('.', import.meta.url);
const PATIENCE_MS = 6000;

/** The server's own answer that it will not do something. Any other failure is worth another try. */
export class Refusal extends Error {}

/**
 * @param {string} address
 * @param {object} [request] It is posted.
 */
export async function ask(address, request) {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), PATIENCE_MS);
  const post = request && { method: 'POST', body: JSON.stringify(request) };
  const answer = await (await fetch(new URL(address, ROOT), { ...post, signal: waiting.signal })).json();
  if (typeof answer.error === 'string') throw new Refusal(answer.error);
  return answer;
}

/** @param {unknown} failure */
export const explain = (failure) => failure instanceof Refusal ? failure.message : 'the server does not answer: try again in a moment';
