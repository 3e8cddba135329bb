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
 * @typedef {{name: string | null, pilot: string | null, ready: boolean, away: boolean, held: number | null, wins: number, ping: number | null}} Seat
 *
 * @typedef {object} View
 * @property {'room'} type
 * @property {'lobby' | 'countdown' | 'playing' | 'paused' | 'ended'} phase
 * @property {Seat[]} seats
 * @property {{name: string, wins: number, piloted: boolean}[]} line_up
 * @property {number} watchers
 * @property {string[]} gone
 * @property {number | null} starts_in
 * @property {boolean} busy
 * @property {number | null} match
 * @property {number | null} countdown
 * @property {number | null} leader
 * @property {number} games
 * @property {string} title
 * @property {number} speed
 * @property {boolean} seed_chosen
 * @property {{headline: string, reasons: string[]} | null} result
 * @property {number | null} stars
 * @property {number | null} replay_ticks
 * @property {string | null} daily
 * @property {string | null} best_key
 * @property {{stage: number, stages: number, difficulty: string, lives: number, score: number, intro: string, won: boolean} | null} run
 *
 * @typedef {{type: 'cue', cue: string, steps: number | null, at: Point | null}} Cue
 * @typedef {{type: 'aim', at: Point, way: Direction | null}} Aim
 * @typedef {{type: 'seated', you: number | null, token: string | null, standing: 'seated' | 'waiting' | 'replaced' | 'watching'}} Seated
 * @typedef {{type: 'keep', records: Kept[], drop: string[]}} Keep
 * @typedef {State | Step | View | Cue | Aim | Seated | Keep | {type: 'pong'} | {type: 'error', error: string}} Message
 *
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: Message) => void} heard
 * @property {() => void} lost
 * @property {(reason: string) => void} ended
 *
 * @typedef {Record<string, unknown>} RoomRequest
 *
 * @typedef {{key: string, rank: number[], score: number, total: number, stars: number, stage: number, days: number, until: string}} Earned
 * @typedef {Earned & {id: string, title: string, about: string, save: string, file: string, time: number, difficulty?: string}} Kept
 *
 * @typedef {{level: string, name: string, worms: number, portals: number, rules: Record<string, string>}} Maze
 * @typedef {{name: string, label: string, help: string, words?: string[][], most?: number, none?: boolean}} HouseRule
 *
 * @typedef {object} Catalogue
 * @property {boolean} makes_rooms
 * @property {boolean} [is_local] Whether its rooms run in this browser, for one person.
 * @property {Maze[]} mazes
 * @property {Maze[]} stages
 * @property {HouseRule[]} house_rules
 * @property {Record<string, string>} classic
 * @property {{name: string, lives: number}[]} difficulties
 * @property {{pilot: string, name: string, about: string}[]} opponents
 */

export {};
