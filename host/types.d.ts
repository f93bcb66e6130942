// What the host modules share.

import type { Core } from './core/index.js'
import type { Settings } from './protocol.js'

/** One line of the archive's index, less what the archive adds itself (time, size, file). */
export interface ArchiveEntry {
  session: string
  /** `output` is the only copy of its text; the log still has every other kind. */
  kind: 'output' | 'thinking' | 'results' | 'terminal' | 'middle'
  turn: number
  step: number
  tool: string
  summary: string
}

export interface Archive {
  /** The absolute path of the folder. */
  dir: string
  /** Where text with this SHA-256 (hex) is stored. */
  pathOf(sha256: string): string
  /** Stores text and resolves to its path once it is on disk. Rejects when it cannot be stored. */
  put(content: string | Uint8Array, entry: ArchiveEntry): Promise<string>
  /** A new name inside the archive for a caller that writes a large file itself, with mode 0o600 and flag `wx`. */
  draftPath(): Promise<string>
  /** As `put`, for a finished draft. The draft is gone afterwards, whatever the outcome. */
  adopt(draft: string, sha256: string, entry: ArchiveEntry): Promise<string>
}

/** What the output rule did to one result. "In" is what stock DSH would have logged, so out can exceed in. */
export interface OutputNote {
  callId: string
  charsIn: number
  charsOut: number
  tokensIn: number
  tokensOut: number
  /** Characters removed by each pass. They add up to charsIn - charsOut. */
  normalized: number
  folded: number
  cut: number
  /** Where the whole text is, if it was cut. */
  file?: string
}

/** What the tool-result seam needs of a session. */
export interface OutputSession {
  id: string
  /** The same object until a setting changes. */
  settings: Settings
  /** The turn and step of the reply whose calls are running. */
  position: { turn: number; step: number }
  noteOutput(note: OutputNote): void
  /** Logs one warning for each distinct fault, and shows it in /diet. Never throws. */
  fault(doing: string, error: unknown): void
}

export interface OutputHost {
  core: Core
  readonly archive: Archive
  /** Takes DSH's session object, `exec.agent.session`. */
  session(hostSession: any): OutputSession
  /** For faults outside any session. */
  fault(doing: string, error: unknown): void
}

/** A message of DSH's. Other plugins and later versions add shapes, so little of it is certain. */
export interface Message {
  id?: string
  role: string
  content: any[]
  source?: { kind?: string; provider?: string; model?: string }
  toolCallId?: string
  isError?: boolean
}

/** The options of an `llm/stream` call. */
export interface Request {
  provider: string
  model: string
  messages: readonly Message[]
  maxTokens?: number
  sessionId?: string
  purpose?: string
}

/** DSH's session, or a snapshot of one that is not running. */
export interface HostSession {
  header: { id: string; parentSession?: string }
  deriveMessages(): readonly Message[]
  requestHeader?(): { config: { provider: string; model: string; maxTokens?: number } } | undefined
  requestContext?(): { contextWindow?: number } | undefined
}

export interface Route {
  provider: string
  model: string
  window: number
  maxTokens: number
}

/** A session's record. The core owns its format (src/history/record.rs); these are the fields that people change. */
export interface SessionRecord {
  overrides: Record<string, unknown>
  pins: string[]
  sweeps: { at: string }[]
  queued: boolean
  refused: boolean
  thinkingRestored: boolean
}

/** Input tokens of one request, by the provider's count. */
export interface Usage {
  sent: number
  cached: number
}
