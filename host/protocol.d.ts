// What the routes under api/diet/ send. docs/commands.md lists them; the client is built against these types.

export interface Settings {
  enabled: boolean
  trimOutput: boolean
  dedupeReads: boolean
  stripThink: boolean
  stripOldResults: boolean
  stripTerminal: boolean
  stripMiddle: boolean
  keepHeadTurns: number
  keepTailTurns: number
  keepRecentSteps: number
  timing: 'auto' | 'always'
  archiveDir: string
  archiveMaxMegabytes: number
  trace: boolean
  [option: string]: boolean | number | string | string[]
}

/** `null` clears a session's override, or puts a global option back to its default. */
export type SettingsPatch = Record<string, unknown>

/** GET and POST api/diet/settings, with or without ?sessionId=. */
export interface SettingsView {
  /** What is in force: `global` with `overrides` laid over it. */
  settings: Settings
  global: Settings
  overrides: Partial<Settings>
}

export type Rule = 'output' | 'repeats' | 'thinking' | 'results' | 'terminal' | 'middle'

export interface Pause {
  rule: Rule
  /**
   * `provider`: the route is not in sweepProviders. `refused`: the provider took only the untrimmed request.
   * `emptyReplies`: replies came back empty after thinking was swept. `record`: the session's record is unreadable.
   */
  reason: 'provider' | 'refused' | 'emptyReplies' | 'record'
}

/** What a sweep would do if it ran now. */
export interface Outlook {
  /** `waiting`: it has not paid yet. `nothing`: no text may go. `off`: no sweep rule runs. `queued`: see `sweep`. */
  state: 'waiting' | 'nothing' | 'off' | 'queued'
  items: number
  tokens: number
  /** Cached tokens that the provider would have to read again at the uncached price. */
  rebuildTokens: number
  /** Requests after which a sweep made now has paid for itself. */
  paybackRequests: number
  /** About how many requests remain until the planner sweeps by itself. Null when none would pay for long. */
  dueInRequests: number | null
}

/** GET api/diet/report?sessionId=. With &commandId=, the report as that /diet call saw it (no `series`), or 404. */
export interface Report {
  enabled: boolean
  core: 'native' | 'wasm'
  requests: number
  /** Input cost saved against stock DSH, as a share of stock's: 0.31 is 31%. It can be negative. Null before a request. */
  saving: number | null
  /** The input cost behind `saving`, in cached tokens: an uncached one counts `cacheMissRatio` times. */
  cost: { ours: number; stock: number }
  /** Input tokens over all requests. `sent` and `cached` are the provider's figures, the stock ones our estimate. */
  tokens: { sent: number; cached: number; stock: number; stockCached: number }
  /** Tool results: how many were inspected, what stock DSH would have logged of them, and what was logged. */
  results: { inspected: number; charsIn: number; charsOut: number; tokensIn: number; tokensOut: number }
  /** Characters that each pass of the output rule removed. */
  outputChars: { normalized: number; folded: number; cut: number }
  /** Tokens that each rule kept out of requests, over all requests. */
  savedByRule: Record<Rule, number>
  sweeps: number
  /** Tokens of each request, oldest first; the latest 2,000. `request` counts from 1. */
  series: { request: number; stock: number; sent: number; sweep: boolean }[]
  outlook: Outlook
  paused: Pause[]
  /** Faults of ours and warnings, in English. */
  notices: string[]
}

export interface Item {
  id: string
  rule: Rule
  turn: number
  step: number
  /** Empty for thinking and for a middle turn. */
  tool: string
  /** The path, command or first words. */
  label: string
  tokensBefore: number
  tokensAfter: number
  /** A pinned item is sent in full and stays listed, so that it can be released. */
  pinned: boolean
  /** False for `output`: that cut is in DSH's log, and the archive has the rest. */
  canPin: boolean
}

/** GET api/diet/items?sessionId=&q=, oldest first. `q` searches tools, labels and original text, ignoring case. */
export interface ItemList {
  items: Item[]
}

/** GET api/diet/item?sessionId=&id=. */
export interface ItemDetail {
  original: string
  sent: string
  /** The archive file, where there is one. */
  file: string | null
  /** Whether `original` holds only the first 1 MiB of that file. */
  clipped: boolean
}

/** POST api/diet/pin?sessionId= takes this and answers with a Report. */
export interface PinRequest {
  id: string
  pinned: boolean
}

// POST api/diet/sweep?sessionId= with {} queues a sweep for the next request, and answers with a Report.
// POST api/diet/resume?sessionId= with {} lifts the watchdog's pauses, and answers with a Report.

/** The body of every 4xx and 5xx. */
export interface Failure {
  error: string
}
