// The types of what the server sends. This file is only for the type checker, and is not served.

/**
 * @typedef {[number, number]} Point
 * @typedef {'up' | 'down' | 'left' | 'right'} Direction
 * @typedef {{at: Point, ticks_left: number, points: number}} Bonus
 * @typedef {{min: Point, max: Point, wrap: boolean, walls: Point[], portals: [Point, Point][]}} Arena
 * @typedef {{heading: Direction, score: number, eaten: number, crash: string | null}} WormFacts
 *
 * @typedef {object} State
 * @property {'state'} type
 * @property {Arena} arena
 * @property {{goal: number | null}} rules
 * @property {number} tick
 * @property {Point[]} foods
 * @property {Bonus | null} bonus
 * @property {(WormFacts & {body: Point[], links: string})[]} worms
 *
 * @typedef {object} Step
 * @property {'step'} type
 * @property {number} tick
 * @property {Point[]} [foods]
 * @property {Bonus | null} [bonus]
 * @property {(Partial<WormFacts> & {head?: Point, length: number})[]} worms
 *
 * @typedef {{name: string | null, pilot: string | null, ready: boolean, away: boolean, wins: number, ping: number | null}} Seat
 *
 * @typedef {object} View
 * @property {'room'} type
 * @property {'lobby' | 'countdown' | 'playing' | 'paused' | 'ended'} phase
 * @property {Seat[]} seats
 * @property {number} watchers
 * @property {number | null} countdown
 * @property {number | null} leader
 * @property {number} games
 * @property {string} title
 * @property {number} speed
 * @property {boolean} seed_chosen
 * @property {{headline: string, reasons: string[]} | null} result
 * @property {{score: number | null, stars: number | null, open_stage: number | null} | null} earned
 * @property {{stage: number, stages: number, lives: number, score: number, intro: string, won: boolean} | null} run
 *
 * @typedef {{type: 'cue', cue: string, steps: number | null, at: Point | null}} Cue
 * @typedef {{type: 'aim', at: Point, way: Direction | null}} Aim
 * @typedef {{type: 'seated', you: number | null, token: string | null}} Seated
 * @typedef {State | Step | View | Cue | Aim | Seated | {type: 'error', error: string}} Message
 *
 * @typedef {Record<string, unknown>} RoomRequest
 *
 * @typedef {object} Catalogue
 * @property {boolean} makes_rooms
 * @property {{level: string, name: string}[]} mazes
 * @property {{name: string}[]} stages
 * @property {{pilot: string, name: string, about: string}[]} opponents
 */

export {};
