// Generated from src/boundary/ by `npm run types`. Do not edit.

export interface Operations {
  describeSettings: { request: null; answer: Array<OptionDescription> }
  resolveSettings: { request: SettingsPatch | null; answer: SettingsView }
  checkSettings: { request: SettingsPatch; answer: CheckedSettings }
  readSetting: { request: TypedSetting; answer: SettingsPatch }
  readSpill: { request: string; answer: Spill | null }
  beginOutput: { request: OutputStart; answer: Begun | null }
  feedOutput: { request: OutputChunk; answer: FeedState }
  finishOutput: { request: OutputEnd; answer: Finished }
  abandonOutput: { request: string; answer: null }
  previewOutput: { request: PreviewRequest; answer: Preview }
  load: { request: Stored; answer: Effects }
  inherit: { request: Stored; answer: Effects }
  configure: { request: Surroundings; answer: Effects }
  update: { request: Update; answer: null }
  prepare: { request: PrepareRequest; answer: Prepared }
  original: { request: string; answer: Original | null }
  resend: { request: FailedAttempt; answer: Resend | null }
  observe: { request: ReplyOutcome; answer: Effects }
  apply: { request: UserChange; answer: { Ok : Effects } | { Err : Refused } }
  measure: { request: number; answer: number }
  settings: { request: null; answer: SettingsView }
  checkCall: { request: NestedCall; answer: string | null }
  report: { request: ReportRequest; answer: Report }
  command: { request: CommandRequest; answer: Commanded }
  card: { request: string | null; answer: Card | null }
  items: { request: string; answer: ItemList }
  item: { request: ItemRequest; answer: ItemDetail | null }
  settingsFileMistakes: { request: SettingsFile; answer: Array<Sentence> }
  leastPatch: { request: LayerChange; answer: SettingsPatch }
  staleLedgers: { request: { [key in string]: string }; answer: Array<string> }
  keepLedger: { request: StampedLedger; answer: null }
  overview: { request: OverviewRequest; answer: Overview }
  logHeader: { request: null; answer: SessionHeader | null }
  beginReplay: { request: ReplayRequest; answer: null }
  replayLog: { request: null; answer: boolean }
  finishReplay: { request: null; answer: Replayed }
  sumForecast: { request: Replays; answer: Forecast }
  planArchive: { request: ArchiveFacts; answer: ArchivePlan }
  inheritedClaims: { request: ForkLog; answer: Array<Claim> }
  forgetText: { request: Forget; answer: string }
  constants: { request: null; answer: Constants }
  countTokens: { request: string; answer: number }
  panic: { request: null; answer: null }
}

/**
 * One line of an answer to `/diet`.
 */
export type AnswerLine = {
/**
 * In a row of a table, what stands before the sentence.
 */
term: Sentence | null, said: Sentence, isWarning: boolean, };

export type ArchiveFacts = { task: Task, maxBytes: number,
/**
 * This DSH home, if the archive lies outside it. Otherwise empty.
 */
owner: string, files: Array<ArchiveFile>, indexes: Array<ArchiveIndex>, stored: Array<StoredSession>,
/**
 * The sessions that DSH lists. Null where it cannot say, and then none counts as deleted.
 */
listed: Array<SessionHeader> | null, };

export type ArchiveFile = { name: string, bytes: number, ageMs: number,
/**
 * It only says that an original was purged.
 */
isTombstone: boolean, };

export type ArchiveIndex = { path: string, text: string, };

export type ArchivePlace = {
/**
 * With its closing separator, as the model's tools spell it.
 */
folder: string,
/**
 * As with a remote file system.
 */
isOutOfReach: boolean,
/**
 * It is at its cap, and nothing in it may go.
 */
isFull: boolean,
/**
 * This DSH home, if the archive lies outside it. Otherwise empty.
 */
owner: string, };

export type ArchivePlan = {
/**
 * Forks that may have inherited what would go. The host reads their logs, and asks again.
 */
forksToRead: Array<string>, delete: Array<string>, replaceWithTombstone: Array<string>,
/**
 * Each fallback, and the only copy whose place it takes.
 */
shrink: Array<[string, string]>, indexes: Array<ArchiveIndex>,
/**
 * Their ledgers keep only numbers.
 */
forgotten: Array<string>,
/**
 * Of those, the ones that DSH no longer has. Their other files go.
 */
deleted: Array<string>,
/**
 * What the archive then holds.
 */
bytes: number, purged: Purged,
/**
 * For a search: the session's own first, and newer before older.
 */
toSearch: Array<Claim>, };

export type ArchiveWords = {
/**
 * The whole of a tombstone.
 */
purged: string,
/**
 * How a tombstone starts, in every release.
 */
purgedStart: string,
/**
 * Stands above the text of a fallback.
 */
shrunk: string, };

/**
 * All or a part of an item's archive file.
 */
export type Archived = { text: string, firstLine: number, isWhole: boolean, };

/**
 * How to send a request. The host hands it back with the reply.
 */
export type Attempt = { id: number, purpose: Purpose,
/**
 * Which form goes first: the trimmed copy, or DSH's original.
 */
startsTrimmed: boolean, };

export type BackOff = { "kind": "keepsText", subject: string, } | { "kind": "showsWhole", subject: string, } | { "kind": "widerWindow", factor: number, };

export type Begun = {
/**
 * DSH's status lines. The host leaves them out of what it feeds.
 */
status: string, dropped: DroppedText,
/**
 * The second is for the exact output, where the first differs from it.
 */
copies: [OnlyCopy, OnlyCopy], };

/**
 * Money, not rounded.
 */
export type Bill = { input: number, output: number, };

export type BillGroup = {
/**
 * The largest first.
 */
parts: Array<BillPart>, label: Sentence, amount: number,
/**
 * Of the whole bill.
 */
share: number, };

export type BillPart = { label: Sentence, amount: number,
/**
 * Of the whole bill.
 */
share: number, };

export type BlindCall = { reply: string, tool: string, hidden: Array<string>, };

/**
 * An image becomes text, and counts as empty.
 */
export type BlockEdit = { block: number, splices: Array<Splice>, };

export type CallCounts = { calls: number,
/**
 * Calls that quoted text which would have been hidden.
 */
blindCalls: number, edits: number, blindEdits: number,
/**
 * The size of the request before each blind call, added up: what one more request for each would send.
 */
blindRequestTokens: number, };

/**
 * What a command's card shows.
 */
export type Card = {
/**
 * In the shape of the release that made it. Null for a command that shows no figures.
 */
report: Report | null, answer: CommandAnswer | null, };

/**
 * What one side is charged, in money or in cached tokens.
 */
export type Charges = { bill: Bill,
/**
 * The input's cost if a provider that reports no cache really has none.
 */
inputAsReported: number, };

export type ChargesCompared = { stock: Charges, diet: Charges, };

export type CheckedSettings = { sound: SettingsPatch, mistakes: Array<Sentence>, };

export type Claim = { session: string,
/**
 * Empty in the line that says that a fork's log has been read.
 */
file: string, kind: string, tool: string, };

export type CommandAnswer = { isError: boolean, lines: Array<AnswerLine>,
/**
 * The report's figures go with it.
 */
hasTable: boolean, };

export type CommandRequest = { commandId: string,
/**
 * What follows `/diet`.
 */
line: string, time: number, outcome?: ErrandOutcome, host: ReportRequest, };

export type Commanded = { "kind": "waiting", errand: Errand, } | { "kind": "answered", effects: Effects, isError: boolean,
/**
 * DSH shows only the first line until it is clicked.
 */
text: string, };

/**
 * DSH's compaction settings for one model, under DSH's own names and with its defaults.
 */
export type Compaction = { auto: boolean, thresholdRatio: number, headroomTokens: number, retainRatio: number, retainTokens: number | null,
/**
 * Whether DSH first tries to make room by shortening long results.
 */
prunes: boolean, };

/**
 * What the host has to know of things that the core defines.
 */
export type Constants = { archiveWords: ArchiveWords, programTools: Array<string>, };

export type CoreKind = "native" | "wasm";

/**
 * Input cost in cached tokens.
 */
export type Cost = { ours: number, stock: number, };

export type Currency = "USD" | "CNY";

/**
 * Something that a figure assumes or leaves out.
 */
export type Doubt = "noCacheFigures" | "unreportedRequest" | "missingRequests" | "stockWouldCompact" | "stockCompacted" | "assumedPrices" | "unknownHolidays" | "cutByDsh";

/**
 * Where the host has to look for text that DSH dropped from a result.
 */
export type DroppedText = "nowhere" | "streams" | "job";

export type Edit = { message: number,
/**
 * A user message to put before it.
 */
note: string | null, dropped: boolean, blocks: Array<BlockEdit>, };

export type Effects = {
/**
 * The record's new text. If it cannot be stored, the host loads the old one again, which undoes the change.
 */
record: string | null,
/**
 * Lines to append to the ledger.
 */
ledger: string, warnings: Array<Sentence>,
/**
 * For the log alone, since the report shows the state that they explain.
 */
logLines: Array<string>,
/**
 * Other archives that the session's cut results name. The host answers with those that are no longer there.
 */
earlierArchives: Array<string>,
/**
 * Empty unless `trace` is on.
 */
trace: Array<TraceLine>, };

/**
 * What only the host can do for a command.
 */
export type Errand = { "kind": "find", text: string, limit: number, } | { "kind": "purge", all: boolean, } | { "kind": "overview" };

/**
 * What came of an [`Errand`].
 */
export type ErrandOutcome = { "hits": Array<Hit> } | { "purged": Purged } | { "overview": Overview };

/**
 * The body of an endpoint's 4xx or 5xx.
 */
export type ErrorBody = { error: string,
/**
 * The same, for the client to word.
 */
notice?: Sentence, };

/**
 * A request that has a trimmed form failed before the model said anything.
 */
export type FailedAttempt = { attempt: Attempt,
/**
 * Whether this was already the other form.
 */
fellBack: boolean,
/**
 * Whether the request had already been sent again.
 */
wasResent: boolean, failure: RequestFailure, };

/**
 * What is known of a result after some of its bytes.
 */
export type FeedState = {
/**
 * Something is to go. When this first holds, the host starts again from the first byte and stores what it gets
 * back.
 */
needsArchive: boolean,
/**
 * The archive file differs from the output so far, so the exact output has to be stored too.
 */
isAltered: boolean, };

export type FetchBack = {
/**
 * Of the result.
 */
messageId: string, how: FetchKind,
/**
 * The rule that had hidden the text.
 */
rule: Rule,
/**
 * The file or the command that the text came from. Empty where it came from neither.
 */
subject: string,
/**
 * Counted over all turns since the last compaction.
 */
step: number, place?: TurnAndStep, };

export type FetchKind = "archive" | "reread" | "rerun" | "failedEdit";

export type Finished = { effects: Effects,
/**
 * None if the result stays as DSH made it.
 */
text: string | null, note: OutputNote, };

export type Forecast = {
/**
 * Those that made a request in the period. A subagent counts with its parent.
 */
sessions: number, levels: Array<LevelForecast>,
/**
 * What stock DSH's bill went on. Empty with no price.
 */
breakdown: Array<BillGroup>, findings: Array<Sentence>, recommendation: Array<Sentence>, skipped: Array<SkippedLog>,
/**
 * One sentence for each reason.
 */
skippedBecause: Array<Sentence>, };

export type ForecastRequest = { period: Period,
/**
 * An option that is set here wins over each level, as it does in the plugin.
 */
settings: SettingsPatch,
/**
 * The archive's folder, with its last separator. Markers name it, so its length counts. Nothing is written there.
 */
archive?: string,
/**
 * Without it, all.
 */
levels?: Array<Level>, listsBlindCalls?: boolean, };

/**
 * The forecast that the web UI has started. `done` and `total` count sessions.
 */
export type ForecastRun = { state: ForecastState, done: number, total: number, forecast: Forecast | null, error: string | null,
/**
 * In milliseconds since 1970.
 */
startedAt: number, };

export type ForecastState = "idle" | "running" | "done" | "failed";

export type Forget = { ledger: string,
/**
 * Only the answers to `/diet find` go, which can quote the originals of any session.
 */
onlySearches: boolean, };

export type ForkLog = { session: string, log: string, originals: Array<string>, };

export type Group = { name: string, totals: Totals, };

export type Hit = { path: string, line: number, excerpt: string,
/**
 * The rule that archived it.
 */
kind: string, tool?: string, isOwn: boolean, };

export type Item = { id: string, rule: Rule, turn: number, step: number,
/**
 * Empty for thinking and for a middle turn.
 */
tool: string,
/**
 * The path, command or first words.
 */
label: string, tokensBefore: number, tokensAfter: number,
/**
 * A pinned item is sent in full and stays listed, so that it can be released.
 */
pinned: boolean,
/**
 * False for `output`: that cut is in DSH's log, and the archive has the rest.
 */
canPin: boolean,
/**
 * The output rule cut it, whatever `rule` did afterwards. A pin undoes only the latter.
 */
wasCut: boolean,
/**
 * DSH's compaction has put its summary in place of it.
 */
isCompacted: boolean,
/**
 * Its archive file, where the conversation no longer has all of its text.
 */
archivedIn: string | null,
/**
 * That file is gone. The host finds out.
 */
isPurged: boolean,
/**
 * About how many tokens the next request has to rebuild if it is pinned.
 */
rebuildTokens: number, };

export type ItemDetail = { original: string, sent: string,
/**
 * The archive file, where there is one.
 */
file: string | null,
/**
 * Whether `file` has more than `original`.
 */
clipped: boolean,
/**
 * The line of `file` at which `original` starts.
 */
firstLine: number,
/**
 * The spans of `original` that the model does not get, in UTF-16 units.
 */
removed: Array<[number, number]>, };

/**
 * Oldest first.
 */
export type ItemList = { items: Array<Item>, };

export type ItemRequest = { id: string, archived?: Archived, };

export type Job = { kind: string, label: string, };

export type LayerChange = { global: SettingsPatch,
/**
 * Without them, the change is for all sessions.
 */
overrides?: SettingsPatch, patch: SettingsPatch, };

export type Level = "careful" | "balanced" | "lean";

export type LevelForecast = { level: Level, totals: Totals, sweeps: number, blind: Array<BlindCall>,
/**
 * The largest first.
 */
gains: Array<SessionForecast>, losses: Array<SessionForecast>, calls: number,
/**
 * Calls that quoted text which would have been hidden.
 */
blindCalls: number, edits: number, blindEdits: number,
/**
 * The size of the request before each blind call, added up: what one more request for each would send.
 */
blindRequestTokens: number, };

/**
 * Dollars, from the catalogue that DSH bundles.
 */
export type Listed = { tiers?: Array<Tier>, cacheRead: number, input: number,
/**
 * 0 where a write to the cache costs what other input does.
 */
cacheWrite: number, output: number, };

/**
 * What only the host can look up. A replay leaves a null for each that it lacked, and is played again if any is found.
 */
export type Lookups = {
/**
 * By the name of a route.
 */
prices: { [key in string]: Listed | null },
/**
 * The text of DSH's spill files, by path.
 */
spills: { [key in string]: string | null }, };

/**
 * Both lists have the largest first. They are empty until the provider has counted a request.
 */
export type Makeup = { kinds: Array<RequestPart>, results: Array<RequestPart>, };

export type Message = { id: string, role: string, origin: string,
/**
 * For a reply, the `provider/model` that made it.
 */
route?: string,
/**
 * For a reply, its `source.replayState`.
 */
replayState?: unknown,
/**
 * For a result, the id of its call.
 */
callId: string, isError: boolean,
/**
 * Its `content`, as DSH has it.
 */
blocks: readonly unknown[],
/**
 * For a result, the calls that its program made. None where the host cannot tell.
 */
nested?: Array<NestedCall>, };

export type MissCause = "pause" | "modelChanged" | "promptChanged" | "compaction" | "provider";

export type NamedReplay = { name: string, replayed: Replayed, };

export type NeededFile = { name: string, bytes: number, };

export type NestedCall = { tool: string,
/**
 * As JSON.
 */
arguments: string, };

/**
 * Where a cut result can go in the archive.
 */
export type OnlyCopy = { file: string, fallback: string, kind: string, };

/**
 * One option, as the host needs it to build DSH's schema.
 */
export type OptionDescription = { name: string, default: unknown,
/**
 * Its default depends on the level, the model or another option, so DSH must not fill one in.
 */
varies: boolean, } & ({ "kind": "switch" } | { "kind": "count", min: number, max: number, } | { "kind": "number", min: number, max: number, } | { "kind": "choice", choices: Array<string>, } | { "kind": "names" } | { "kind": "wildcards" } | { "kind": "pattern" } | { "kind": "folder" });

/**
 * An archive file with what its claim says of it.
 */
export type Original = { text: string, kind: Rule, tool: string, };

/**
 * What a sweep on request would do now.
 */
export type Outlook = { state: OutlookState, items: number, tokens: number,
/**
 * Cached tokens that the provider would have to read again at the uncached price.
 */
rebuildTokens: number,
/**
 * Requests after which a sweep made now has paid for itself.
 */
paybackRequests: number, };

export type OutlookState = "off" | "nothing" | "waiting" | "queued";

export type OutputCall = { tool: string, arguments: unknown,
/**
 * Whether a `run_code` program made the call.
 */
nested: boolean,
/**
 * The calls that it made, if it is such a program and they are known.
 */
made?: Array<NestedCall>,
/**
 * The background job that its value names.
 */
job?: Job, archiveDir: string,
/**
 * What stock DSH would log: the whole text, or its two ends.
 */
logged: string,
/**
 * Whether DSH has made that cut already. If not, it still cuts what we leave too long.
 */
isPreviewed: boolean,
/**
 * The length of the text that DSH handed over.
 */
chars: number,
/**
 * The length past which DSH cuts a result, if it has a spill policy.
 */
stockChars?: number, };

/**
 * Characters that each pass of the output rule removed.
 */
export type OutputChars = { normalized: number, folded: number, cut: number, };

/**
 * Comes with the next bytes of the result.
 */
export type OutputChunk = { id: string, last: boolean, };

export type OutputEnd = { id: string,
/**
 * In milliseconds since 1970.
 */
time: number,
/**
 * Null if nothing had to be archived.
 */
files: StoredOutput | null, };

/**
 * What the output rule did to one result or, added up, to all. "In" is what stock DSH would have logged.
 */
export type OutputNote = { charsIn: number, charsOut: number, tokensIn: number, tokensOut: number,
/**
 * Characters that each pass removed.
 */
normalized: number, folded: number, cut: number,
/**
 * Where the whole text is, if it was cut.
 */
file?: string, };

export type OutputStart = {
/**
 * Random. It names this trim and its files, so that the only copy of one result never replaces another.
 */
id: string, callId: string, call: OutputCall, };

/**
 * Days come oldest first, and every other list by its saving. A workspace that is not known has an empty name.
 */
export type Overview = { today: Totals, month: Totals, all: Totals, days: Array<Group>, workspaces: Array<Group>, models: Array<Group>, rules: Array<RuleTotals>, sessions: Array<SessionTotals>, unreadable: Array<UnreadableLedger>, };

export type OverviewRequest = { period: Period,
/**
 * Of the sessions that DSH still has.
 */
headers: Array<SessionHeader>, settings: SettingsPatch,
/**
 * Takes the options about money that `settings` leaves out from the newest ledger.
 */
withStoredPricing: boolean, };

export type Pause = { rule: Rule, reason: PauseReason, };

/**
 * Why a rule that is switched on does not run.
 */
export type PauseReason = "provider" | "refused" | "emptyReplies" | "thinkingShrank" | "record" | "archive" | "host";

/**
 * The days that a report or a forecast covers.
 */
export type Period = {
/**
 * In milliseconds since 1970.
 */
now: number,
/**
 * The minutes by which the person's clock is ahead of UTC.
 */
utcOffset: number,
/**
 * How many times 24 hours to look back. Without it, all.
 */
days?: number, };

export type PinRequest = { id: string, pinned: boolean, };

export type Played = { header: SessionHeader, title: string, firstTime: number, lastTime: number,
/**
 * In the order of the request.
 */
levels: Array<TrialResult>, spend: Spend, lacking: Lookups, };

/**
 * The tokens of one request.
 */
export type Point = {
/**
 * Counts from 1.
 */
request: number, stock: number, sent: number, sweep: boolean,
/**
 * It only fetched something back, so stock DSH would not have made it.
 */
isFetchBack: boolean, };

export type PrepareRequest = { purpose: Purpose,
/**
 * How many of the messages the request holds. A compaction holds only the start.
 */
length: number,
/**
 * False when the same request is rendered again.
 */
mayPlan: boolean,
/**
 * Archive files that could not be written for this request.
 */
unwritten: Array<string>,
/**
 * In milliseconds since 1970. Without it, the provider's cache is taken to be there.
 */
time?: number,
/**
 * That of the reply whose results it carries.
 */
place?: TurnAndStep, };

export type Prepared = { effects: Effects,
/**
 * Edits that the host holds for messages from this one on are void.
 */
from: number, edits: Array<Edit>,
/**
 * The archive files that must be on disk before the request leaves.
 */
files: Array<NeededFile>,
/**
 * Those of last time are needed still, and `files` may leave them out.
 */
keepsFiles: boolean, attempt: Attempt, };

export type Preview = { text: string, printed: TextSize, stock: TextSize, sent: TextSize, };

export type PreviewRequest = { settings: SettingsPatch, tool: string, command: string, exitCode: number, output: string, };

export type Purged = { files: number, bytes: number, onlyCopies: number,
/**
 * Originals that stay, since another session names them too.
 */
shared: number, };

export type Purpose = "step" | "compaction";

export type Reason = "paid" | "always" | "asked" | "modelChanged" | "cacheExpired" | "hostRewrote" | "nearCompaction";

export type RefusalKind = "invalid" | "missing" | "conflict";

/**
 * Why nothing changed.
 */
export type Refused = { kind: RefusalKind,
/**
 * With `values`, lets the client word it in the user's language.
 */
code: string, values: Record<string, string>,
/**
 * In English.
 */
text: string,
/**
 * The sentence that stands for `{cause}`, for the client to word too.
 */
cause?: Sentence, };

export type ReplayRequest = { forecast: ForecastRequest,
/**
 * What the plugin has stored for the session.
 */
ledger: StoredLedger, lookups: Lookups, };

export type Replayed = { "kind": "played" } & Played | { "kind": "idle" } | { "kind": "skipped" } & Skip;

export type Replays = { request: ForecastRequest, replays: Array<NamedReplay>, };

export type ReplyOutcome = { time: number, attempt: Attempt,
/**
 * The first form failed, and the rest is about the other.
 */
fellBack: boolean,
/**
 * The kind of DSH's finish reason.
 */
finish: string,
/**
 * DSH's code for a failure.
 */
failure?: string, usage?: Usage,
/**
 * Whether it has text or a call.
 */
saidSomething: boolean, };

export type Report = { enabled: boolean, core: CoreKind, requests: number,
/**
 * The saving in money, and as shares of the input cost and of the whole bill.
 */
totals: Totals, results: ResultTotals, outputChars: OutputChars,
/**
 * Tokens that each rule kept out of requests, over all requests.
 */
savedByRule: Record<Rule, number>,
/**
 * The saving in money, with rows for rebuilds and fetch-backs.
 */
rules: Array<RuleTotals>,
/**
 * What the next request is made of.
 */
nextRequest: Makeup,
/**
 * The rules that change the next request, or would if they were switched on again.
 */
rulesInHistory: Array<Rule>, sweeps: number,
/**
 * What the model fetched back since the last reset, oldest first.
 */
fetchBacks: Array<FetchBack>, backOffs: Array<BackOff>,
/**
 * What the fetch-backs cost, and each back-off.
 */
learned: Array<Sentence>,
/**
 * What runs on this model, and why.
 */
model: Sentence,
/**
 * Whether DSH has logged a shortened result, which no switch brings back.
 */
hasCutOutput: boolean,
/**
 * The latest 2,000 requests, oldest first.
 */
series: Array<Point>, outlook: Outlook,
/**
 * The money that each rebuilt token costs more than a cached one. Null with no price.
 */
rebuildPrice: number | null,
/**
 * The tokens that the provider is taken to have cached, which is the most that a change can lose.
 */
cachedTokens: number, paused: Array<Pause>,
/**
 * Faults of ours, and what else a person should know.
 */
warnings: Array<Sentence>, };

/**
 * What only the host knows.
 */
export type ReportRequest = { core: CoreKind, warnings: Array<Sentence>, };

export type RequestFailure = { code: string, message?: string, };

export type RequestPart = { label: Sentence, tokens: number,
/**
 * The money that each request pays to send it from the cache. Null with no price.
 */
amount: number | null, };

/**
 * What to send, in place of passing a failure on to DSH.
 */
export type Resend = "same" | "otherForm";

/**
 * Tool results: how many were inspected, what stock DSH would have logged of them, and what was logged.
 */
export type ResultTotals = { inspected: number, charsIn: number, charsOut: number, tokensIn: number, tokensOut: number, };

export type Route = { provider: string, model: string,
/**
 * In tokens; 0 when DSH does not know.
 */
window: number, maxTokens: number,
/**
 * The ledger keeps them, for a report made while no DSH runs.
 */
listed?: Listed, compaction?: Compaction, };

export type Rule = "output" | "repeats" | "thinking" | "results" | "terminal" | "middle";

export type RuleSaving = {
/**
 * Kept out of requests, over all requests.
 */
tokens: number,
/**
 * Money.
 */
saved: number, };

/**
 * `name` is a rule, `fetchBack`, `compaction` or `other`.
 */
export type RuleTotals = { name: string, label: Sentence,
/**
 * Kept out of requests, over all requests.
 */
tokens: number,
/**
 * Money.
 */
saved: number, };

export type Sentence = {
/**
 * With `values`, lets the client word it in the user's language.
 */
code: string, values: Record<string, string>,
/**
 * In English.
 */
text: string,
/**
 * The sentence that stands for `{cause}`, for the client to word too.
 */
cause?: Sentence, };

/**
 * With its subagents.
 */
export type SessionForecast = { id: string, title: string, workspace: string, isFork: boolean, lastTime: number, totals: Totals, };

export type SessionHeader = { id: string, cwd?: string, parentSession?: string,
/**
 * Whether it began with a copy of another session's events, as a fork does.
 */
isSeeded?: boolean,
/**
 * Above 0 for a subagent.
 */
delegationDepth?: number, };

export type SessionTotals = { id: string, workspace: string,
/**
 * Whether DSH still has it.
 */
exists: boolean, isFork: boolean,
/**
 * To a quarter of an hour. 0 where it is not known.
 */
lastTime: number,
/**
 * With its subagents'.
 */
totals: Totals, subagents: Array<SubagentTotals>, };

/**
 * The value of every option. `docs/settings.md` says what each means.
 */
export type Settings = { enabled: boolean, level: Level, neverTrim: Array<string>, trimOutput: boolean, normalize: boolean, stripAnsi: boolean, resolveCarriageReturns: boolean, trimTrailingWhitespace: boolean, collapseBlankRuns: boolean, maxConsecutiveBlankLines: number, collapseRepeatedLines: boolean, repeatThreshold: number, repeatMinRunChars: number, foldRoutineChars: number, maxInlineChars: number, headChars: number, tailChars: number, significantChars: number, significantPattern: string, exemptTools: Array<string>, recoveryNoticePattern: string, dedupeReads: boolean, stripThink: boolean, summaryMode: SummaryMode, summaryMaxChars: number, minReasoningChars: number, stripOldResults: boolean, toolStripChars: number, toolHeadChars: number, toolTailChars: number, stripTerminal: boolean, stripMiddle: boolean, keepHeadTurns: number, keepTailTurns: number, keepRecentSteps: number, timing: Timing, cacheMissRatio: number, cacheMinutes: number, sweepProviders: Array<string>, trimCompaction: boolean, currency: Currency, yuanPerDollar: number, prices: Array<string>, archiveDir: string, archiveMaxMegabytes: number, trace: boolean, };

export type SettingsFile = { path: string, text: string,
/**
 * The id of our row.
 */
row: string,
/**
 * Its `config`, as DSH read it. A slip can make that anything.
 */
config: unknown, };

/**
 * Options by name, as a person gave them. `null` leaves an option to the layer below.
 */
export type SettingsPatch = Record<string, unknown>;

export type SettingsView = {
/**
 * What is in force: `global` with `overrides` laid over it.
 */
settings: Settings, global: Settings, overrides: Partial<Settings>,
/**
 * The options that a person set, in either layer.
 */
chosen: Array<string>, };

export type Skip = { reason: SkipReason,
/**
 * In English, and empty where the reason says it all.
 */
cause: string, };

export type SkipReason = "ranWithDiet" | "damaged" | "newer" | "sqlite" | "failed";

export type SkippedLog = { name: string, reason: SkipReason, cause: string, };

export type Spend = { thinking: number, otherOutput: number, newResults: { [key in string]: number }, newText: { [key in TextKind]?: number }, resent: { [key in TextKind]?: number }, misses: { [key in MissCause]?: number },
/**
 * Again, from other angles: the misses with no cause by provider, and tool schemas by MCP server.
 */
missedBy: { [key in string]: number }, schemasOf: { [key in string]: number }, calledServers: Array<string>, };

/**
 * A result as the spill policy cut it.
 */
export type Spill = {
/**
 * The start and the end that were kept, with `gap` between them.
 */
ends: string, gap: string, wholeBytes: number,
/**
 * The file that had the whole text.
 */
path: string, };

/**
 * Puts `text` in place of a span. The core counts in bytes, and what it hands the host counts in UTF-16 units.
 */
export type Splice = { start: number, end: number, text: string, };

export type StampedLedger = { id: string, stamp: string, ledger: StoredLedger, };

/**
 * A part that is left out stays as the core has it.
 */
export type Stored = { record?: StoredText, ledger?: StoredLedger,
/**
 * The record could not be written. The watchdog's pauses hold all the same, or each request would be sent twice.
 */
afterFailedWrite?: boolean,
/**
 * Those of [`Effects::earlier_archives`] that are no longer there, as after a move of the DSH home.
 */
goneArchives?: Array<string>, };

export type StoredLedger = {
/**
 * What a release that wrote format 1 left.
 */
totals: StoredText, entries: StoredText, };

/**
 * Where the host stored the text.
 */
export type StoredOutput = { file: string,
/**
 * The output byte for byte, if `file` differs from it by more than cleaning.
 */
unwrapped?: string, };

/**
 * A session that has files in this DSH home.
 */
export type StoredSession = { id: string, idleMs: number,
/**
 * Whether its log is missing from where it was seen. Null if it never was.
 */
isLogGone: boolean | null, };

/**
 * A file that is absent has neither text nor an error.
 */
export type StoredText = { path: string, text?: string, error?: string, };

export type SubagentTotals = { id: string, totals: Totals, };

/**
 * What stays of swept thinking.
 */
export type SummaryMode = "first-line" | "none";

export type Surroundings = {
/**
 * The settings for all sessions.
 */
global: SettingsPatch, archive: ArchivePlace,
/**
 * The session's workspace.
 */
cwd: string,
/**
 * This DSH does not let us change a request.
 */
requestsAreFixed?: boolean, };

/**
 * Priced requests, in a form that can be added up.
 */
export type Tally = { requests: number, unpriced: number, isConverted: boolean, tokens: Tokens, money: ChargesCompared,
/**
 * In cached tokens, for routes with no price. Output counts as uncached input, which is the least that it costs.
 */
weight: ChargesCompared, doubts: Array<Doubt>, unpricedTokensSaved: number, rules: { [key in string]: RuleSaving }, };

export type Task = { "kind": "tidy" } | { "kind": "purge", session: string, } | { "kind": "purgeAll" } | { "kind": "search", session: string, };

export type TextKind = "thinking" | "fileReads" | "otherResults" | "calls" | "messages" | "systemPrompt" | "toolSchemas";

export type TextSize = { chars: number, tokens: number, };

/**
 * The prices of a whole request, once its input is over a size.
 */
export type Tier = { inputTokensAbove: number, cacheRead: number, input: number,
/**
 * 0 where a write to the cache costs what other input does.
 */
cacheWrite: number, output: number, };

/**
 * When sweeps happen.
 */
export type Timing = "auto" | "always";

/**
 * Input tokens over all requests. `sent` and `cached` are the provider's figures, the stock ones our estimate.
 */
export type Tokens = { sent: number, cached: number, stock: number, stockCached: number, };

export type Totals = { requests: number,
/**
 * Requests with no known price. They are in `tokens` and `cost`, and not in the money.
 */
unpriced: number, currency: Currency,
/**
 * Some prices were given in the other currency, and changed at `yuanPerDollar`.
 */
isConverted: boolean, stock: Bill, diet: Bill,
/**
 * Money. It can be negative, as can the shares.
 */
saved: number, isLoss: boolean,
/**
 * Of stock DSH's input cost: 0.31 is 31%. With no price it goes by `cost`. Null before a request.
 */
inputShare: number | null,
/**
 * Of stock DSH's whole bill. Null with no price.
 */
billShare: number | null, cost: Cost, tokens: Tokens, doubts: Array<Doubt>,
/**
 * How many fewer tokens the unpriced requests sent.
 */
unpricedTokensSaved: number,
/**
 * One sentence for each thing that the figures assume or leave out.
 */
caveats: Array<Sentence>, };

export type TraceLine = { "decision": "send", logged: number, sent: number, outlook: Outlook, } | { "decision": "sweep", reason: Reason, items: number, logged: number, sent: number, outlook: Outlook, } | { "decision": "compaction", trimmed: boolean, } | { "decision": "output", callId: string, charsIn: number, charsOut: number, tokensIn: number, tokensOut: number,
/**
 * Characters that each pass removed.
 */
normalized: number, folded: number, cut: number,
/**
 * Where the whole text is, if it was cut.
 */
file?: string, } | { "decision": "watchdog", refused: boolean, thinkingRestored: boolean, thinkingShrank: boolean, };

export type TrialResult = { tally: Tally, sweeps: number, counts: CallCounts,
/**
 * Empty unless they were asked for.
 */
blind: Array<BlindCall>, };

/**
 * As DSH numbers them.
 */
export type TurnAndStep = { turn: number, step: number, };

/**
 * An option and its value as a person types them after `/diet set`. No text clears the option.
 */
export type TypedSetting = { name: string, text: string, };

export type UnreadableLedger = { name: string,
/**
 * In English.
 */
cause: string,
/**
 * What is missing from the figures.
 */
said: Sentence, };

export type Update = {
/**
 * How many of the messages so far still stand.
 */
keep: number, messages: Array<Message>, route?: Route, };

/**
 * The provider's count of one request's tokens.
 */
export type Usage = {
/**
 * All of the input, whether cached or not.
 */
sent: number, cached: number,
/**
 * Input that was charged as a write to the cache.
 */
written: number, output: number, };

export type UserChange = { "kind": "override", patch: SettingsPatch, } | { "kind": "pin" } & PinRequest | { "kind": "queue" } | { "kind": "resume" } | { "kind": "resetCounters", time: number, };
