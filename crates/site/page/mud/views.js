// The types of what the rules give as JSON. This file is only for the type checker.

/**
 * @typedef {{face: number, state: 'free' | 'sinking' | 'sunk' | 'blank'}} Die
 * @typedef {{player: number, name: string, total: string, is_away: boolean, has_real_dice: boolean}} Seat
 * @typedef {{player: number, place: string | null, luck: string | null}} Rank
 *
 * @typedef {object} View
 * @property {string} status
 * @property {Seat[]} seats
 * @property {number | null} player
 * @property {'computer' | 'key' | 'real' | null} thrower
 * @property {string} throws Who does, in words.
 * @property {string} free The dice of the next throw, in words.
 * @property {(number | null)[]} stuck The face that each die is stuck on.
 * @property {boolean} is_mid_turn
 * @property {boolean} has_people
 * @property {boolean} has_real_dice
 * @property {boolean} can_undo
 * @property {{says: string, dice: Die[]} | null} last
 * @property {{verdict: string, ranking: Rank[], wins: string | null} | null} result
 *
 * @typedef {{rows: {first: number, last: number, scores: (number | null)[]}[], notes: string[]}} Sheet
 *
 * @typedef {object} Past
 * @property {{title: string, players: string[][], tests: string[]}[]} figures
 * @property {string} fairness
 * @property {number[]} faces
 *
 * @typedef {{people: string[], computers: number, is_race: boolean, goal: number, real_dice: boolean}} Seating
 * @typedef {Seating & {dice: number, sticking: number[], scoring: string, seed: string}} Table
 */

export {};
