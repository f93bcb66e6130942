// What we use of DSH. Other plugins and later versions add shapes, so little of a message is certain.

export interface Block {
  type: string
  text?: string
  id?: string
  name?: string
  arguments?: string
  offloaded?: boolean
  attachment?: { attachmentId?: string }
}

export interface Message {
  id?: string
  role: string
  content: readonly Block[]
  source?: { kind?: string; provider?: string; model?: string; replayState?: unknown }
  toolCallId?: string
  isError?: boolean
}

export interface Target {
  provider: string
  model: string
  maxTokens?: number
}

/** The options of an `llm/stream` call. */
export interface Request extends Target {
  messages: readonly Message[]
  sessionId?: string
  purpose?: string
  toolHistory?: object
  signal?: AbortSignal
}

/** One part of a streamed reply. A provider's error is a `finish` chunk too. */
export interface Chunk {
  type: string
  text?: string
  block?: Block
  usage?: { inputTokens?: number; cacheReadTokens?: number; cacheWriteTokens?: number; outputTokens?: number }
  reason?: { kind: string; failure?: { code: string; message?: string } }
}

export type Send = () => AsyncIterable<Chunk>

export interface Header {
  id: string
  cwd?: string
  parentSession?: string
  /** Whether it began with a copy of another session's events, as a fork does. */
  isSeeded?: boolean
  /** Above 0 for a subagent. */
  delegationDepth?: number
}

/** A line of a session's log. */
export interface LogEvent {
  type: string
  seq: number
  time: number
  surfaceOp?: 'append' | { startSeq: number; endSeq: number }
  data: Message &
    Partial<Target> & {
      message?: Message
      usage?: Chunk['usage']
      header?: { config: Target }
      contextWindow?: number
      shadowedRange?: { end: number }
      commandId?: string
      /** Of `tool/ptc-dispatch`: a call that a `run_code` program made. */
      rootCallId?: string
      name?: string
      arguments?: unknown
      title?: string
      turn?: number
      step?: number
      inherited?: boolean
    }
}

/** DSH's session, or a snapshot of one that is not running. */
export interface HostSession {
  header: Header
  /** How many events a fork copied. */
  inheritedEventCount?: number
  deriveMessages(): readonly Message[]
  requestHeader?(): { config: Target } | undefined
  requestContext?(): { contextWindow?: number } | undefined
}

export interface Agent {
  id: string
  session: HostSession
}

export interface Execution {
  name: string
  arguments?: Record<string, unknown>
  callId: string
  /** Set for a call that a `run_code` program made. */
  parent?: unknown
  agent?: Agent
  signal?: AbortSignal
}

export interface Job {
  id: string
  kind: string
  label: string
  /** `total` counts the bytes of both streams that DSH has copied into the job's buffer. */
  output?: { total: number; spillPaths?: string[] }
}

export interface JobChunk {
  text: string
  channel?: 'stdout' | 'stderr' | 'log'
  /** Some of its stream came too fast to be copied. */
  gapBefore?: boolean
}

/** What a job has printed since the read before. */
export interface JobRead {
  chunks: JobChunk[]
  /** The buffer let go of chunks that had not been read. */
  lossy: boolean
  job: Job
}

export type JobEvent =
  | { type: 'output'; id: string; owner?: string }
  | { type: 'registered' | 'progress' | 'stopping' | 'settled' | 'removed'; job: Job }

export interface Jobs {
  list(agentId: string): Job[]
  get(id: string, agentId?: string): Job
  /** Moves the model's cursor, which `readAt` does not. */
  read(id: string, agentId?: string): JobRead
  readAt(id: string, from: number, agentId?: string): { chunks: JobChunk[]; next: number }
  /** A subscription ends with the scope that made it. */
  events: { subscribe(filter: { owners: 'all' }, listener: (event: JobEvent) => void): Dispose }
}

export interface OutputStream {
  text: string
  truncated?: boolean
  /** Absent for a stream that outgrew DSH's cap on the file. */
  spillPath?: string
}

export interface ToolResult {
  content: Block[]
  value?: { stdout?: OutputStream; stderr?: OutputStream; jobId?: string; job?: Job }
}

export interface Decision {
  kind: string
  content?: Block[]
}

export interface CommandInput {
  commandId: string
  agent: Agent
  rawInput?: string
  signal?: AbortSignal
}

export interface CommandResult {
  kind: 'success' | 'error'
  text: string
}

export interface Meter {
  measure?(session: HostSession, ...rest: unknown[]): { totalTokens: number }
}

type Dispose = () => void

export interface CompactionPolicy extends Partial<Target> {
  auto?: boolean
  thresholdRatio?: number
  headroomTokens?: number
  retainRatio?: number
  retainTokens?: number
}

export interface Services {
  dshHomePath(name: string): string
  sessions: { get(id: string): HostSession | undefined }
  agents: { get(id: string): Agent | undefined }
  agentPresets: { serviceFor<Name extends keyof Services>(agent: Agent, name: Name): Services[Name] | undefined }
  compaction: { config?: CompactionPolicy & { modelPolicies?: CompactionPolicy[] } }
  toolResultPruner: object
  sessionProjections: { snapshot(session: HostSession): { values: { modelSelection?: { next?: Target | null } } } }
  sessionQuery: {
    listSessions(): Promise<{ header: Header }[]>
    readSession(id: string): Promise<{ session: Header; events: LogEvent[] }>
    readSurface(id: string): Promise<{ session: Header; events: LogEvent[] }>
  }
  /** Only a store of files can say where a log is. */
  sessionPersistence: { locate?(header: Header): { path?: string } }
  /** The profile's settings file, and each row's options as they stand there. */
  configEditor: {
    documentPath: string
    edit(entry: object, change: () => never): Promise<void>
    configuration(): { entry: { options: { id: string } }; override: unknown }[]
  }
  loader: {
    entries(): Iterable<{ options: { name: string }; fiber?: { uid: unknown; config?: { maxInlineTokens?: number } } }>
  }
  fs: { processPathFromHostPath(path: string): string | undefined }
  jobs: Jobs
  spillStore: { saveText(request: object): Promise<{ locator: string }> }
  tokenMeter: Meter
  commands: { register(command: object): Dispose }
  connection: { fetch: { register(route: object): Dispose } }
}

interface Events {
  'llm/stream'(request: Request, next: Send): AsyncIterable<Chunk>
  'tools/pre-execute'(exec: Execution, next: () => Promise<Decision>): Promise<Decision & { reason?: string }>
  'tools/post-execute'(exec: Execution, result: ToolResult, next: () => Promise<Decision>): Promise<Decision>
  'session/created'(session: HostSession): void
  'session/event'(session: HostSession, event: LogEvent): void
  'session/disposed'(session: HostSession): void
}

export interface Context {
  llm: { stream(request: Request): AsyncIterable<Chunk> }
  logger: { warn(format: string, ...values: unknown[]): void }
  fiber: { entry: { options: { id: string; config?: object | null } } }
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  inject<Name extends keyof Services>(names: Name[], use: (scope: Context & Pick<Services, Name>) => void): void
  on<Name extends keyof Events>(
    name: Name,
    listener: Events[Name],
    options?: { global?: boolean; prepend?: boolean },
  ): void
  effect(start: () => Dispose): void
}
