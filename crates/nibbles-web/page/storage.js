// The browser's storage. Where it is forbidden or full, the page says so once, and works.

import { notify } from './dom.js';

let hasWarned = false;

/**
 * @template {object} T
 * @param {string} key
 * @param {T} blank It gives the value of any field that is missing, or of the wrong kind.
 * @returns {T}
 */
export function load(key, blank, storage = () => localStorage) {
  const value = JSON.parse(JSON.stringify(blank));
  try {
    for (const [field, stored] of Object.entries(JSON.parse(storage().getItem(key) ?? '{}'))) {
      if (!(field in value) || (stored !== null && typeof stored === typeof value[field])) value[field] = stored;
    }
  } catch { /* The blank stands. */ }
  return value;
}

/**
 * Says whether it was stored.
 * @param {string} key
 * @param {object | null} value
 */
export function store(key, value, storage = () => localStorage) {
  try {
    if (value) storage().setItem(key, JSON.stringify(value));
    else storage().removeItem(key);
    return true;
  } catch {
    if (!hasWarned) notify("This browser's storage is full or turned off, so games and scores are not being kept.");
    hasWarned = true;
    return false;
  }
}

/** @param {string} prefix */
export function keysFrom(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
