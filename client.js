// Built from client/ by scripts/build-client.js. Do not edit.
window.__ModuleLoader__.load({ id: "dsh-diet", factory(require) { try {
const module = {};
"use strict";
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// client/index.tsx
var index_exports = {};
__export(index_exports, {
  apply: () => apply,
  inject: () => inject
});
module.exports = __toCommonJS(index_exports);
var import_react25 = require("react");

// locale/en.json
var ui = {
  loading: "Loading…",
  language: "en",
  saving: "Saving…",
  retry: "Retry",
  dismiss: "Dismiss",
  crashed: "Diet could not be shown. Try again",
  listSeparator: ", ",
  "failure.load": "Could not load: {reason}",
  "failure.change": "Not saved: {reason}",
  "failure.command": "{reason}",
  "failure.noAnswer": "DSH did not answer. Check that it is running.",
  "failure.signedOut": "you are signed out of DSH. Open its link again.",
  "failure.refused": "DSH turned the request down. Reload the page.",
  "failure.late": "Not confirmed yet: DSH has not answered, so the change may not be in force.",
  "failure.lost": "Not confirmed: DSH did not answer. The switches show what it last reported.",
  "tokens.change": "{before} → {after} tokens",
  "control.name": "Diet: {details}",
  "control.saved": "{size} saved",
  "control.extra": "{size} extra",
  "control.off": "Off",
  "control.unconfirmed": "Not confirmed",
  "control.attention": "needs attention",
  "summary.saved.money": "{size} saved",
  "summary.extra.money": "{size} extra so far",
  "summary.saved.share": "{size} of input cost saved",
  "summary.extra.share": "{size} more input cost so far",
  "summary.whyExtra": "Changing old text made the provider charge for it again. Shorter requests earn that back.",
  "shares.both": "{input} of input cost, {bill} of the whole bill",
  "shares.input": "{input} of input cost",
  "summary.none": "No requests yet",
  "summary.none.hint": "The saving appears after the first reply.",
  "summary.tokens": "{sent} tokens sent, against {stock} without Diet",
  "summary.off": "Diet is off",
  "off.untrimmed": "This session's requests go out untrimmed.",
  "off.butCut": "Tool output that was already cut stays cut. The rest goes out untrimmed.",
  "scope.label": "Apply to",
  "scope.session": "This session",
  "scope.global": "All sessions",
  "override.session": "Override",
  "override.global": "Overridden here",
  "override.level": "Your choice, at any level",
  "override.clear": "Clear {count} overrides",
  "override.clear.one": "Clear 1 override",
  "override.clearHint": "Follow the settings for all sessions again. This can rebuild the cache.",
  "rule.output": "Tool output",
  "rule.repeats": "Repeated reads",
  "rule.thinking": "Old thinking",
  "rule.results": "Old tool results",
  "rule.terminal": "Terminal inputs",
  "rule.middle": "Middle turns",
  "switch.master": "Trim the context",
  "switch.output": "Trim long tool output",
  "switch.repeats": "Remove repeated reads",
  "switch.thinking": "Remove old thinking",
  "switch.results": "Remove old tool results",
  "switch.terminal": "Remove terminal inputs",
  "switch.middle": "Remove the middle of the context",
  "hint.master": "Master switch for every rule below",
  "hint.output": "Cuts noise from new results and keeps errors",
  "hint.repeats": "Points to the copy that the model already has",
  "hint.thinking": "Keeps recent thinking whole",
  "hint.results": "Leaves a digest and the path to the original",
  "hint.terminal": "Empties old commands. It measured dearer than leaving them.",
  "hint.middle": "turns",
  "keepHeadTurns.before": "Keeps the first",
  "keepHeadTurns.label": "Leading turns kept",
  "keepTailTurns.before": "and the last",
  "keepTailTurns.label": "Trailing turns kept",
  "rebuilds.mark": "Changing this rebuilds the cache",
  "rebuilds.none": "No switch would rebuild the cache right now.",
  "rebuilds.session": "Changing a marked switch rebuilds the cache once.",
  "rebuilds.global": "Changing a marked switch can rebuild each session's cache.",
  "timing.label": "When to sweep old text",
  "timing.auto": "When it pays",
  "timing.always": "Every request",
  "timing.auto.hint": "A sweep rebuilds the provider's cache, so it waits until it pays.",
  "timing.always.hint": "Rebuilds the cache at nearly every request. It measured about twice as dear as the default.",
  trimNow: "Trim now",
  "outlook.off": "No rule for old text is running.",
  "outlook.nothing": "Nothing is old enough to sweep yet.",
  "outlook.queued": "The next request will drop {count} items ({tokens} tokens).",
  "outlook.queued.one": "The next request will drop 1 item ({tokens} tokens).",
  "outlook.removes": "Removes {count} items ({tokens} tokens). ",
  "outlook.removes.one": "Removes 1 item ({tokens} tokens). ",
  "outlook.costs": "{tokens} cached tokens are paid for again, and earned back in {count} requests.",
  "outlook.costs.one": "{tokens} cached tokens are paid for again, and earned back in 1 request.",
  "rebuilds.about": "Costs about {amount}. ",
  "rebuilds.atMost": " That costs up to {amount}.",
  "outlook.free": "No cache is lost.",
  "paused.tag": "Paused",
  "paused.byModel": "Not on this model",
  "paused.rules": "Paused: {rules}",
  "paused.refused": "The provider refused a trimmed request and accepted the original.",
  "paused.thinkingShrank": "The model's thinking stayed very short after old thinking was removed, so it was restored.",
  "paused.emptyReplies": "Replies came back empty after thinking was removed, so it was restored.",
  "paused.record": "Diet's record of this session cannot be read.",
  "paused.archive": "The model's tools cannot reach the archive.",
  "paused.host": "This version of DSH does not let Diet change a request.",
  "paused.resume": "Resume",
  "warning.middle.title": "Remove the middle of the context?",
  "warning.middle.risk": "This can remove important content from the middle of a long conversation while it is being sent, including instructions that you typed.",
  "warning.terminal.title": "Remove terminal inputs?",
  "warning.terminal.risk": "Old shell calls are sent with empty arguments. Models may imitate them and make empty calls of their own.",
  "warning.undo": "Your chat stays complete, and turning this off sends the text again. Each sweep rebuilds the cache.",
  "warning.cancel": "Cancel",
  "warning.accept": "Turn on",
  "total.saved": "Saved",
  "total.extra": "Extra cost",
  "total.ofInput": "of input cost",
  "total.sent.one": "Tokens sent in 1 request",
  "total.sent": "Tokens sent in {count} requests",
  "total.cached": "Cache hit",
  "total.stock": "{value} without Diet",
  "total.results": "Results checked, reads aside",
  "byRule.title": "Saved by rule",
  "chart.title": "Tokens per request",
  "chart.stock": "Without Diet",
  "chart.sent": "Sent",
  "chart.sweep": "Sweep",
  "chart.point": "Request {request}: {sent} sent of {stock}",
  "chart.summary": "Tokens per request, with {count} sweeps. {latest}",
  "chart.summary.one": "Tokens per request, with 1 sweep. {latest}",
  "chart.empty": "The chart starts with the next request.",
  "tab.whyExtra": "A sweep or a change of rules rebuilds the cache at the full price. Later requests earn that back, unless sweeps are too frequent.",
  "tab.whyBreakdown": "DSH's context breakdown shows more because it counts the whole history, before Diet trims the outgoing copy. Figures without Diet are estimates.",
  "fetchBacks.title": "Fetched back by the model",
  "fetchBacks.latest": "The latest",
  "fetchBacks.archive": "{rule}, read from the archive",
  "fetchBacks.reread": "{rule}, asked for again",
  "fetchBacks.rerun": "{rule}, run again",
  "fetchBacks.failedEdit": "{rule}, after an edit failed",
  "items.title": "Trimmed items",
  "items.search": "Search tools, paths and text",
  "items.empty": "Nothing is trimmed in what this session sends now.",
  "items.filter": "Rule",
  "items.allRules": "All rules",
  "items.noneOfRule": "This rule has trimmed nothing.",
  "items.noMatch": "No trimmed item contains “{query}”.",
  "item.place": "Turn {turn}, step {step}",
  "item.pinned": "Kept in full",
  "item.pin": "Keep in full",
  "item.pinHint": "Sends the original from the next request on, until DSH compacts the conversation. Rebuilds the cache once.",
  "item.pinnedAsCut": "Kept as first cut",
  "item.pinAsCut": "Keep as first cut",
  "item.pinAsCutHint": "Sends the shortened output again, and not the whole original. Rebuilds the cache once.",
  "item.wasCut": "This output was cut before DSH logged it. To bring it back, ask the model to read the archived file.",
  "item.compacted": "Compacted",
  "item.compactedPin": "Kept, then compacted",
  "item.compactedNote": "DSH has compacted the conversation. The model gets its summary in place of this item.",
  "item.compactedPinNote": "You kept this item, but DSH has since compacted the conversation. The model gets its summary instead.",
  "item.purged": "Purged",
  "item.purgedNote": "The original is no longer in the archive: it was purged, or its file was removed.",
  "item.release": "Allow trimming",
  "item.releaseHint": "It is kept from the next request on. Trimming it again rebuilds the cache.",
  "item.original": "Original",
  "item.originalClipped": "Original (1 MiB from line {line})",
  "item.removed": "Removed",
  "item.sent": "What the model got",
  "item.nothingSent": "Nothing",
  "item.file": "Archived at",
  "item.copy": "Copy path",
  "item.copied": "Copied",
  "card.sweeps": "{count} sweeps so far. ",
  "card.sweeps.one": "1 sweep so far. ",
  "card.footnote": "Tool results: {before} characters in, {after} out. Running on the {core} core.",
  "core.native": "native",
  "core.wasm": "WebAssembly",
  "level.careful": "Careful",
  "level.balanced": "Balanced",
  "level.lean": "Lean",
  "level.label": "Level",
  "level.careful.hint": "Leaves what was sent as it is. What was swept stays swept.",
  "level.balanced.hint": "Also sweeps: moves old text to an archive, when that pays.",
  "level.lean.hint": "Sweeps old text to an archive sooner. The model may miss more.",
  "overview.open": "All sessions' savings",
  "overview.title": "Savings in all sessions",
  "overview.close": "Close",
  "overview.today": "Saved today",
  "overview.month": "This month",
  "overview.all": "In all",
  "overview.shares": "{input} of input, {bill} of the bill",
  "overview.inputShare": "{input} of input cost",
  "overview.tokens": "{tokens} tokens",
  "overview.noRequests": "No requests",
  "overview.method": "Estimates: the usage that providers reported, against what DSH alone would have sent, at list prices.",
  "overview.empty": "Diet has not counted a request yet. What it saves will show here.",
  "overview.days": "The last {count} days",
  "overview.day": "Saving by day",
  "overview.sessions": "Sessions by saving",
  "overview.more": "Show {count} more",
  "overview.fewer": "Show fewer",
  "overview.untitled": "Untitled session",
  "overview.deleted": "Deleted session",
  "overview.subagent": "Subagent",
  "overview.subagents": "Includes {count} subagents",
  "overview.subagents.one": "Includes 1 subagent",
  "overview.forecast.title": "What would it have saved before?",
  "overview.forecast.about": "Replays the sessions that ran without Diet. It calls no model and changes nothing.",
  "overview.forecast.run": "Run the forecast",
  "overview.forecast.again": "Run it again",
  "overview.forecast.progress": "Replayed {done} of {total} sessions",
  "overview.forecast.failed": "The forecast failed: {reason}",
  "overview.forecast.none": "No session that ran without Diet could be replayed.",
  "overview.forecast.stock": "{count} sessions came to {stock}. By estimate, each level would have saved:",
  "overview.forecast.stock.one": "1 session came to {stock}. By estimate, each level would have saved:",
  "overview.forecast.blind": "{share} of calls quoted hidden text",
  "overview.forecast.blindMeans": "Before a call that quotes hidden text, a live model would have had to fetch that text back. The figures leave this out.",
  "overview.forecast.use": "Use {level}",
  "overview.forecast.inUse": "In use for all sessions",
  "overview.forecast.unconfirmed": "The change of level was not confirmed: {reason}",
  "overview.forecast.gains": "Gain most at {level}",
  "overview.forecast.losses": "Lose most at {level}",
  sentenceSeparator: " ",
  "request.kinds": "Tokens in the next request",
  "request.results": "Its costliest results",
  "request.amounts": "The amounts are what each request pays to send that text from the cache.",
  "chart.fetchBack": "Fetch-back",
  "chart.fetchBackPoint": "Request {request}: {sent} sent, only to fetch text back",
  "overview.fork": "Fork",
  "overview.archived": "Archived",
  "overview.andUnpriced": "and {tokens} tokens with no price",
  "overview.forecast.restarted": "DSH restarted before the forecast had ended. Run it again.",
  "overview.forecast.ranAt": "It ran on {time}.",
  "overview.forecast.breakdown": "Where the money went",
  "overview.forecast.partlyPriced": "{cost}, besides {count} requests with no price",
  "rules.toggle": "Rules: {on} of {all} running",
  "item.hit": "Hit {number} of {count}, at line {line}",
  "item.wasCleaned": "Only colours, redrawn progress and identical lines were taken out, so no original was kept.",
  "prices.title": "Currency and prices",
  "prices.currency": "Currency",
  "prices.hint": "Your own prices, one model a line: cached, input and output, for a million tokens.",
  "prices.save": "Save prices"
};
var en_default = {
  meta: {
    title: "Diet",
    description: "Lowers the input bill by trimming long tool output, repeated reads and old history. Shows what it saved and what it removed, and archives the originals.",
    detail: "An agent sends its whole history to the model at every step. Diet makes that smaller: it shortens long tool output, points to text that the model already has, and moves old text to an archive when that pays. The model can read every original back, and your chat stays complete. The leaf beside the composer shows the saving and the switches, and /diet shows the same as text. A short session saves a few percent, and a long one more."
  },
  ui,
  said: {
    verbatim: "{text}",
    excerpt: "  {text}",
    usage: "Nothing changed. Write it as in: /diet {example}",
    unknownCommand: "Nothing changed: there is no /diet {word}. /diet help lists what there is.",
    extraWords: "Nothing changed: /diet {word} does not take “{rest}”. /diet help lists what there is.",
    help: "/diet shows what was saved. A sweep moves old text out of requests, into the archive.",
    "help.details": "show every figure of this session",
    "help.all": "show the saving of all sessions",
    "help.switch": "switch trimming for this session",
    "help.level": "choose careful, balanced or lean for this session",
    "help.now": "sweep at the next request; with anyway, even if that is likely to lose",
    "help.settings": "list the values in force",
    "help.set": "set an option for this session",
    "help.unset": "follow the setting for all sessions again",
    "help.find": "search the archive",
    "help.purge": "delete this session's originals from the archive",
    "help.purgeAll": "delete every session's originals",
    "help.resume": "lift a pause that the watchdog made",
    "help.reset": "clear this session's counters",
    on: "dsh-diet is on for this session.",
    off: "dsh-diet is off for this session. The next request is sent in full.",
    offButCut: "dsh-diet is off for this session. Tool output that was already cut stays cut, and the rest is sent in full.",
    reset: "This session's counters are cleared.",
    resumed: "Trimming resumes with the next request.",
    nothingPaused: "The watchdog has paused nothing in this session.",
    noRequests: "No request is counted yet.",
    saved: "Saved about {amount}: {input} of the input cost, {bill} of the whole bill.",
    lost: "Cost about {amount} more so far: {input} on the input cost, {bill} on the whole bill.",
    savedTokens: "Saved about {tokens}: {input} of the input cost.",
    lostTokens: "The input cost about {input} more so far.",
    sent: "{sent} sent instead of about {stock}, in {requests}.",
    inspected: "{outputs} inspected, file reads and searches aside: {before} in, {after} out.",
    whyExtra: "Changing old text made the provider charge for it again. Shorter requests earn that back.",
    unpriced: "No price is known for {requests}, which count in tokens only. The option “prices” takes one, as in my-model=$0.1/1/4.",
    converted: "Some prices were converted from the other currency.",
    "doubt.noCacheFigures": "The provider reports no cache. It is taken to have one, which gives the lower saving.",
    "doubt.missingRequests": "Some requests could not be recorded or read, and are not in these figures.",
    "doubt.unreportedRequest": "A request was cancelled before its usage came. It is counted as billed.",
    "doubt.stockWouldCompact": "No saving is claimed from the point where DSH alone would have compacted.",
    "period.all": "In {sessions}",
    "period.month": "This month",
    "period.today": "Today",
    noModel: "The model of the next request decides which rules may run.",
    model: "On {model}, Diet trims {rules}. {why}.",
    "rules.none": "nothing",
    "rules.output": "tool output",
    "rules.repeats": "repeated reads",
    "rules.thinking": "old thinking",
    "rules.results": "old tool results",
    "rules.terminal": "terminal inputs",
    "rules.middle": "middle turns",
    "why.deepSeek": "DeepSeek accepts an edited history",
    "why.keepsThinking": "This model may need its own messages whole",
    "why.bindsThinking": "This model refuses an edited history",
    "why.signsThinking": "This model signs its thinking, and may refuse an edited history",
    "why.notYetKnown": "Its replies have not yet shown whether it accepts an edited history",
    "why.listed": "Your settings allow sweeps on this provider",
    "why.notListed": "Your settings allow no sweeps on this provider",
    noSweepRule: "No sweep rule is running in this session. /diet says why.",
    noSweeps: "No old text is swept.",
    nothingToSweep: "Nothing can be swept yet: all that is left is recent, in use or protected.",
    sweepWaits: "No sweep would pay yet.",
    sweepHeld: "Nothing was swept, since that takes about {requests} to earn back. /diet now anyway sweeps all the same.",
    rebuildCosts: "It costs about {amount} to pay for {tokens} again.",
    rebuildTokens: "It means paying for {tokens} again.",
    queued: "The next request will sweep {items} ({tokens}). {rebuilt} will be paid for again, and earned back in about {requests}.",
    sweepOnRequest: "/diet now would sweep {items} ({tokens}) at once. {rebuilt} would be paid for again, and earned back in about {requests}.",
    fetchBacks: "The model fetched trimmed text back {times}. That is taken off the saving.",
    fetchBacksCost: "The model fetched trimmed text back {times}. That cost about {cost}, which is taken off the saving.",
    keepsText: "Backed off: the newest text of {subject} is no longer swept.",
    showsWhole: "Backed off: the output of {subject} is no longer shortened.",
    widerWindow: "Backed off: text stays {factor} times as long before a sweep.",
    paused: "Paused for {rules}: {pause}.",
    pausedByWatchdog: "Paused for {rules}: {pause}. /diet resume tries again.",
    "pause.refused": "the provider refused a trimmed request and took the original",
    "pause.emptyReplies": "replies came back empty after thinking was swept",
    "pause.thinkingShrank": "the model's thinking stayed very short after a sweep",
    "pause.record": "this session's record cannot be read",
    "pause.archive": "the model's tools cannot reach the archive",
    "pause.host": "this version of DSH does not let a plugin change a request",
    settings: "The settings in force in this session:",
    "value.session": "{value} (set for this session)",
    "value.global": "{value} (set for all sessions)",
    "value.level": "{value} (by the level)",
    "value.model": "decided by the model",
    set: "{name} is {value} for this session.",
    unset: "{name} is {value} again, as for all sessions.",
    level: "This session's level is {level}.",
    "level.careful": "careful. It makes no new sweep, so it starts no cache rebuild. What was swept stays swept",
    "level.balanced": "balanced. It also sweeps old thinking and old results, when that pays",
    "level.lean": "lean. It sweeps sooner, so the model may have to fetch more back",
    levelOverruled: "What you set wins over it: {names}.",
    settingsMistake: "Diet ignores {place}: {cause}",
    found: "{files} with {text}",
    foundFirst: "The first {files} with {text}",
    hit: "{place} ({rules}{tool})",
    hitElsewhere: "{place} ({rules}{tool}, another session)",
    purgedNothing: "Nothing was deleted.",
    purged: "Deleted {files} ({size}) of this session and its subagents.",
    purgedAll: "Deleted {files} ({size}) of all sessions.",
    purgedForGood: "Gone for good: {files} of output that was cut.",
    purgedSwept: "Still in DSH's log, and archived again when a request needs it: the text of {files}.",
    keptShared: "Kept for other sessions, such as forks: {files}.",
    nothingToPurge: "Nothing was deleted, since there are no originals to purge.",
    archiveFull: "The archive is at its cap of {size} MB, and all that it holds is needed. New results go as on stock DSH, and nothing more is swept. Raise archiveMaxMegabytes, or use /diet purge.",
    archiveMoved: "The archive has moved to {folder}. This model accepts no change to earlier results, so their notices still name the old place.",
    noSuchItem: "this session has no such item",
    cannotPin: "that cut is in DSH's log and cannot be pinned; the archive has the whole text",
    archiveOutOfReach: "The model's tools cannot reach the archive, so old results and middle turns are not swept.",
    budgetConflict: "This session's budget does not fit the one for all sessions, which holds: {cause}",
    unreadableFile: "{path} cannot be read, and is kept as it is: {cause}",
    meterNotWrapped: "DSH's token meter could not be wrapped, so sessions compact as early as without dsh-diet.",
    earlierPlugin: "{name} is active too. dsh-diet does its work, and the two can undo each other: disable it.",
    core: "{cause}",
    seamMissing: "{part}: off on this DSH, since {cause}",
    fault: "Failed while {doing}: {cause}",
    "doubt.stockCompacted": "DSH alone would have compacted sooner. Its cost from there on is an estimate.",
    "doubt.assumedPrices": "A reseller is assumed to charge DeepSeek's own prices. The option “prices” takes the real ones.",
    "doubt.unknownHolidays": "This version lacks most of that year's Chinese holidays, and charges peak prices on them.",
    "doubt.cutByDsh": "DSH had cut some outputs, and their whole text is gone. The saving on those is a lower bound.",
    rule: "{rules}",
    "rules.fetchBack": "text fetched back",
    "rules.compaction": "later compaction",
    "rules.other": "cache rebuilds",
    "kind.thinking": "thinking",
    "kind.fileReads": "file reads",
    "kind.otherResults": "other results",
    "kind.calls": "the model's calls",
    "kind.messages": "prompts and replies",
    "kind.systemPrompt": "the system prompt",
    "kind.toolSchemas": "tool schemas",
    ledgerUnreadable: "Figures of {session} are left out: {cause}",
    ledgerDamaged: "The ledger of {session} is damaged, and lacks at least {lost}. The rest is counted.",
    "skipped.ranWithDiet": "Left out {logs} that ran with dsh-diet.",
    "skipped.damaged": "Left out {logs} that cannot be read: {names}",
    "skipped.newer": "Left out {logs} of a newer format. The forecast in the web UI reads those: {names}",
    "skipped.sqlite": "Left out an SQLite store. The forecast in the web UI reads it: {names}",
    "skipped.failed": "Left out {logs} on which dsh-diet failed: {names}",
    "spend.otherTools": "other tools",
    "spend.otherText": "prompts, replies and schemas",
    "spend.answers": "replies and calls",
    "spend.output": "Output",
    "spend.new": "Text at first sight",
    "spend.resent": "Text sent again",
    "spend.misses": "Cache misses",
    "miss.pause": "after a pause",
    "miss.model": "after a change of model",
    "miss.prompt": "after a changed prompt or tool list",
    "miss.compaction": "compaction, with its summary",
    "miss.provider": "with no cause in the request",
    "finding.server": "The MCP server {server} was never called, and its schemas cost {amount} ({share} of the bill). Switch it off where you do not need it.",
    "finding.provider": "{provider} missed its cache with no cause in the request, which cost {amount} ({share} of the bill). Another provider of that model may cache better.",
    "finding.pause": "The cache ran out during pauses, which cost {amount} ({share} of the bill). After a long break, a new session is cheaper than an old one.",
    "finding.model": "Changes of model within a session cost {amount} ({share} of the bill), since each model has a cache of its own.",
    "finding.output": "Output cost {amount} ({share} of the bill), and no trimmer can touch it. {thinking} of that is thinking, which a lower reasoning effort shortens.",
    "advice.small": "The saving is small: {share} at {name}. dsh-diet would change little for sessions like these.",
    "advice.level": "We recommend the level {name}.",
    "advice.pace": "At the pace of {days} of use, it would save about {amount} in 30 days.",
    settingsUnreadable: "DSH cannot read its settings, so the last good ones hold: {cause}",
    "wrong.switch": "{option} must be true or false, not {value}",
    "wrong.count": "{option} must be a whole number from {min} to {max}, not {value}",
    "wrong.number": "{option} must be a number from {min} to {max}, not {value}",
    "wrong.choice": "{option} must be one of {choices}, not {value}",
    "wrong.names": "{option} must be a list of names, not {value}",
    "wrong.wildcards": "{option} must be a list of up to {max} patterns, each of 1 to {chars} characters, not {value}",
    "wrong.text": "{option} must be a regular expression in a string, not {value}",
    "wrong.pattern": "{option} {why}",
    "wrong.folder": "{option} must be empty, an absolute path or a path that starts with ~/, not {value}",
    "wrong.globalOnly": "{option} can only be set for all sessions",
    "wrong.price": "prices must be a list of MODEL=CACHED/INPUT/OUTPUT for a million tokens, the cached price being the lowest, such as my-model=$0.1/1/4, not {value}",
    "wrong.inline": "maxInlineChars must be 0, for no limit, or at least {min}, not {value}",
    "wrong.budget": "headChars + tailChars + significantChars + {room} must not exceed maxInlineChars, but {sum}",
    "wrong.depth": "{option} must be indented under config",
    "wrong.colon": "{option} needs a plain colon and a space after it",
    "unknown.replaced": "unknown option {name}; use {new}",
    "unknown.similar": "unknown option {name}; did you mean {similar}?",
    "unknown.option": "unknown option {name}; /diet settings lists them all",
    partNotShown: "{part}: off on this DSH, since its web UI has changed",
    "unit.archivedFile": "archived files",
    "unit.archivedFile.one": "archived file",
    "unit.cachedToken": "cached tokens",
    "unit.cachedToken.one": "cached token",
    "unit.day": "days",
    "unit.day.one": "day",
    "unit.item": "items",
    "unit.item.one": "item",
    "unit.log": "logs",
    "unit.log.one": "log",
    "unit.original": "originals",
    "unit.original.one": "original",
    "unit.request": "requests",
    "unit.request.one": "request",
    "unit.row": "rows",
    "unit.row.one": "row",
    "unit.session": "sessions",
    "unit.session.one": "session",
    "unit.time": "times",
    "unit.time.one": "time",
    "unit.token": "tokens",
    "unit.token.one": "token",
    "unit.toolResult": "tool results",
    "unit.toolResult.one": "tool result",
    "text.warning": "Warning: {text}",
    "text.and": "{first} and {last}",
    "log.refused": "The provider refused a trimmed request and took the original, so requests are no longer rewritten. /diet resume lifts this",
    "log.emptyReplies": "Replies came back empty after thinking was swept, so thinking is sent in full again. /diet resume lifts this",
    "log.thinkingShrank": "The model's thinking stayed very short after thinking was swept, so it is sent in full again. /diet resume lifts this",
    "table.results": "results inspected",
    "table.chars": "characters in, out",
    "table.tokens": "tokens in, out",
    "table.removed": "characters removed",
    "table.byPass": "{normalized} normalized, {folded} folded, {cut} cut",
    "table.requests": "requests",
    "table.sent": "tokens sent",
    "table.counted": "{all}, {cached} of them cached (the provider's count)",
    "table.stock": "stock DSH would send",
    "table.estimated": "{all}, {cached} of them cached (estimated)",
    "table.input": "input cost",
    "table.output": "output cost",
    "table.against": "{ours} against stock's {stock}",
    "table.byRule": "saved by rule",
    "table.next": "the next request",
    "table.costliest": "its costliest results",
    "table.partColumns": "tokens, and their price from the cache",
    "table.sweeps": "sweeps",
    "table.core": "core",
    "unsaved.yaml": "DSH's settings file is not valid YAML: {cause}",
    "unsaved.notList": "DSH's settings file is not a list",
    "unsaved.mistake": "Diet's block in DSH's settings file has a mistake. /diet names its line",
    "unsaved.host": "this DSH cannot save settings. Edit its settings file, or set them for one session",
    "unsaved.overridden": "Diet's settings are overridden by a home patch or on the command line",
    "unsaved.archiveDir": "archiveDir can only be set in DSH's settings file",
    noSuchSession: "there is no session {id}",
    "part.history": "Repeats and sweeps",
    "part.output": "Trimming tool output",
    "part.markerCheck": "The check for copied markers",
    "part.panel": "The panel",
    "doing.trimOutput": "trimming tool output",
    "doing.trimRequest": "trimming a request",
    "doing.countReply": "counting a reply",
    "doing.answerFailure": "answering a failure",
    "doing.archiveText": "archiving swept text",
    "doing.checkCall": "checking a call",
    "doing.measure": "measuring the context",
    "doing.tidyArchive": "tidying the archive",
    "doing.openSession": "opening a session",
    "doing.closeSession": "closing a session",
    "doing.recordSweep": "recording a sweep",
    "doing.saveCounters": "saving the counters",
    "doing.writeTrace": "writing the trace",
    "doing.followSession": "following a session",
    "part.tab": "The Diet tab",
    "part.card": "The /diet card",
    "doing.followJob": "following a background job",
    "part.command": "/diet",
    "part.jobs": "Reading a job's dropped output"
  }
};

// locale/zh.json
var zh_default = {
  meta: {
    title: "Diet 上下文瘦身",
    description: "精简过长的工具输出、重复读取和早期历史，降低输入费用。省了多少、移除了什么一目了然，原文归档可查。",
    detail: "智能体每一步都会把全部历史重新发给模型。Diet 让这些内容变小：精简过长的工具输出，对模型已有的内容只留一处指引，并在划算时把早期内容移入归档。模型随时可以读回原文，你的聊天记录也保持完整。点击输入框旁的叶子图标可查看节省金额和各项开关，/diet 命令则以文字显示同样的信息。短会话一般只省几个百分点，会话越长省得越多。"
  },
  ui: {
    loading: "加载中…",
    language: "zh",
    saving: "保存中…",
    retry: "重试",
    dismiss: "关闭提示",
    crashed: "Diet 显示出错，点击重试",
    listSeparator: "、",
    "failure.load": "加载失败：{reason}",
    "failure.change": "保存失败：{reason}",
    "failure.command": "命令未完成：{reason}",
    "failure.noAnswer": "DSH 没有响应，请确认它仍在运行。",
    "failure.signedOut": "DSH 的登录已失效，请重新打开它的链接。",
    "failure.refused": "DSH 拒绝了请求，请刷新页面。",
    "failure.late": "尚未确认：DSH 还没有响应，更改可能未生效。",
    "failure.lost": "未能确认：DSH 没有响应。开关显示的是它最近一次报告的状态。",
    "tokens.change": "{before} → {after} token",
    "control.name": "Diet：{details}",
    "control.saved": "已省 {size}",
    "control.extra": "多花 {size}",
    "control.off": "已关闭",
    "control.unconfirmed": "未确认",
    "control.attention": "有待查看的提示",
    "summary.saved.money": "已节省 {size}",
    "summary.extra.money": "目前多花了 {size}",
    "summary.saved.share": "已节省 {size} 的输入费用",
    "summary.extra.share": "目前多花了 {size} 的输入费用",
    "summary.whyExtra": "改动旧内容后，提供方会对其重新计费；之后的请求更短，会逐步省回来。",
    "shares.both": "占输入费用的 {input}，总账单的 {bill}",
    "shares.input": "占输入费用的 {input}",
    "summary.none": "还没有请求",
    "summary.none.hint": "模型首次回复后，这里会显示节省情况。",
    "summary.tokens": "实际发送 {sent} token，不用 Diet 需 {stock}",
    "summary.off": "Diet 已关闭",
    "off.untrimmed": "本会话的请求将原样发送。",
    "off.butCut": "已截短的工具输出不会恢复，其余内容将原样发送。",
    "scope.label": "应用范围",
    "scope.session": "本会话",
    "scope.global": "所有会话",
    "override.session": "单独设置",
    "override.global": "本会话另有设置",
    "override.level": "已自定义，不随档位",
    "override.clear": "清除 {count} 项单独设置",
    "override.clear.one": "清除 1 项单独设置",
    "override.clearHint": "恢复为所有会话的设置。可能会重建缓存。",
    "rule.output": "工具输出",
    "rule.repeats": "重复读取",
    "rule.thinking": "早期思考",
    "rule.results": "早期工具结果",
    "rule.terminal": "终端输入",
    "rule.middle": "中间轮次",
    "switch.master": "精简上下文",
    "switch.output": "精简过长的工具输出",
    "switch.repeats": "移除重复读取的内容",
    "switch.thinking": "移除早期思考",
    "switch.results": "移除早期工具结果",
    "switch.terminal": "移除终端输入",
    "switch.middle": "移除上下文的中间部分",
    "hint.master": "总开关，控制下方所有规则",
    "hint.output": "去掉新结果中的噪音，保留报错",
    "hint.repeats": "改为指向模型已看到的那一份",
    "hint.thinking": "最近的思考保持完整",
    "hint.results": "只留摘要和原文路径",
    "hint.terminal": "清空早期命令。实测比保留更贵。",
    "hint.middle": "轮",
    "keepHeadTurns.before": "保留开头",
    "keepHeadTurns.label": "开头保留的轮数",
    "keepTailTurns.before": "轮和最后",
    "keepTailTurns.label": "末尾保留的轮数",
    "rebuilds.mark": "更改此项会重建缓存",
    "rebuilds.none": "现在切换任何开关都不会重建缓存。",
    "rebuilds.session": "切换带此标记的开关会重建一次缓存。",
    "rebuilds.global": "切换带此标记的开关可能重建各会话的缓存。",
    "timing.label": "何时清理旧内容",
    "timing.auto": "划算时",
    "timing.always": "每次请求",
    "timing.auto.hint": "清理会重建提供方的缓存，因此等到划算时才进行。",
    "timing.always.hint": "几乎每次请求都重建缓存，实测费用约为默认设置的两倍。",
    trimNow: "立即清理",
    "outlook.off": "当前没有生效的清理规则。",
    "outlook.nothing": "暂时没有可清理的旧内容。",
    "outlook.queued": "将在下次请求时移除 {count} 项（{tokens} token）。",
    "outlook.queued.one": "将在下次请求时移除 1 项（{tokens} token）。",
    "outlook.removes": "可移除 {count} 项（{tokens} token）。",
    "outlook.removes.one": "可移除 1 项（{tokens} token）。",
    "outlook.costs": "{tokens} 已缓存的 token 需重新计费，{count} 次请求后回本。",
    "outlook.costs.one": "{tokens} 已缓存的 token 需重新计费，1 次请求后回本。",
    "rebuilds.about": "约需 {amount}。",
    "rebuilds.atMost": "最多约 {amount}。",
    "outlook.free": "不会损失缓存。",
    "paused.tag": "已暂停",
    "paused.byModel": "此模型不适用",
    "paused.rules": "已暂停：{rules}",
    "paused.refused": "提供方拒绝了精简后的请求，但接受了原始请求。",
    "paused.thinkingShrank": "移除旧的思考后，模型的思考持续过短，因此已恢复思考内容。",
    "paused.emptyReplies": "移除思考后模型多次返回空回复，因此已恢复思考内容。",
    "paused.record": "无法读取 Diet 为本会话保存的记录。",
    "paused.archive": "模型的工具无法访问归档目录。",
    "paused.host": "当前版本的 DSH 不允许 Diet 修改请求。",
    "paused.resume": "恢复",
    "warning.middle.title": "要移除上下文的中间部分吗？",
    "warning.middle.risk": "这可能会在发送时移除长对话中间的重要内容，包括你输入过的要求。",
    "warning.terminal.title": "要移除终端输入吗？",
    "warning.terminal.risk": "早期的终端调用将以空参数发送。模型可能会照着模仿，发出同样的空调用。",
    "warning.undo": "聊天记录不受影响，关闭此项即可重新发送原文。每次清理都会重建缓存。",
    "warning.cancel": "取消",
    "warning.accept": "仍要开启",
    "total.saved": "已节省",
    "total.extra": "多花的费用",
    "total.ofInput": "占输入费用",
    "total.sent.one": "1 次请求发送的 token",
    "total.sent": "{count} 次请求发送的 token",
    "total.cached": "缓存命中",
    "total.stock": "不用 Diet 为 {value}",
    "total.results": "已检查的结果（不含读取）",
    "byRule.title": "各规则的节省",
    "chart.title": "每次请求的 token",
    "chart.stock": "不用 Diet",
    "chart.sent": "实际发送",
    "chart.sweep": "清理",
    "chart.point": "第 {request} 次请求：发送 {sent}，原为 {stock}",
    "chart.summary": "每次请求的 token，其间清理 {count} 次。{latest}",
    "chart.summary.one": "每次请求的 token，其间清理 1 次。{latest}",
    "chart.empty": "下次请求后开始绘制。",
    "tab.whyExtra": "清理或更改规则后需按原价重建缓存。只要清理不过于频繁，后续请求会把这笔费用省回来。",
    "tab.whyBreakdown": "DSH 的上下文明细统计的是完整历史，而 Diet 精简的是发出的副本，所以那里的数字更大。“不用 Diet”的数字为估算值。",
    "fetchBacks.title": "模型取回的内容",
    "fetchBacks.latest": "最近几次",
    "fetchBacks.archive": "{rule}：从归档读取",
    "fetchBacks.reread": "{rule}：再次读取",
    "fetchBacks.rerun": "{rule}：再次运行",
    "fetchBacks.failedEdit": "{rule}：编辑失败",
    "items.title": "已精简的内容",
    "items.search": "搜索工具、路径或原文",
    "items.empty": "本会话目前发送的内容没有被精简。",
    "items.filter": "规则",
    "items.allRules": "全部规则",
    "items.noneOfRule": "此规则没有精简任何内容。",
    "items.noMatch": "没有包含“{query}”的内容。",
    "item.place": "第 {turn} 轮第 {step} 步",
    "item.pinned": "已保留全文",
    "item.pin": "保留全文",
    "item.pinHint": "从下次请求起发送原文，直到 DSH 压缩对话。会重建一次缓存。",
    "item.pinnedAsCut": "已保留截短版",
    "item.pinAsCut": "保留截短版",
    "item.pinAsCutHint": "重新发送截短后的输出，而非完整原文。会重建一次缓存。",
    "item.wasCut": "这段输出在写入 DSH 日志前就已截短。如需全文，可让模型读取归档文件。",
    "item.compacted": "已压缩",
    "item.compactedPin": "曾保留，已压缩",
    "item.compactedNote": "DSH 已压缩对话，模型收到的是摘要，不再包含此项。",
    "item.compactedPinNote": "你曾保留此项，但 DSH 随后压缩了对话，模型收到的是摘要。",
    "item.purged": "已删除",
    "item.purgedNote": "原文已不在归档中：它已被清除，或文件已被移走。",
    "item.release": "允许精简",
    "item.releaseHint": "从下次请求起保留。再次精简会重建缓存。",
    "item.original": "原文",
    "item.originalClipped": "原文（第 {line} 行起的 1 MiB）",
    "item.removed": "已移除",
    "item.sent": "模型收到的内容",
    "item.nothingSent": "（空）",
    "item.file": "归档位置",
    "item.copy": "复制路径",
    "item.copied": "已复制",
    "card.sweeps": "已清理 {count} 次。",
    "card.sweeps.one": "已清理 1 次。",
    "card.footnote": "工具结果：原有 {before} 字符，保留 {after} 字符。当前内核：{core}。",
    "core.native": "原生",
    "core.wasm": "WebAssembly",
    "level.careful": "谨慎",
    "level.balanced": "均衡",
    "level.lean": "精简",
    "level.label": "档位",
    "level.careful.hint": "不再改动已发送的内容，已清理的保持不变。",
    "level.balanced.hint": "划算时还会“清理”：把旧内容移出请求并归档。",
    "level.lean.hint": "更早把旧内容清理归档，模型更可能需要取回。",
    "overview.open": "所有会话的节省",
    "overview.title": "所有会话的节省",
    "overview.close": "关闭",
    "overview.today": "今日节省",
    "overview.month": "本月",
    "overview.all": "累计",
    "overview.shares": "占输入的 {input}，账单的 {bill}",
    "overview.inputShare": "占输入成本的 {input}",
    "overview.tokens": "{tokens} token",
    "overview.noRequests": "没有请求",
    "overview.method": "以上为估算：用提供方报告的用量对比不用 Diet 时会发送的内容，按标价计算。",
    "overview.empty": "Diet 还没有统计到请求，之后的节省会显示在这里。",
    "overview.days": "最近 {count} 天",
    "overview.day": "每日节省",
    "overview.sessions": "会话（按节省排序）",
    "overview.more": "再显示 {count} 个",
    "overview.fewer": "收起",
    "overview.untitled": "未命名会话",
    "overview.deleted": "已删除的会话",
    "overview.subagent": "子智能体",
    "overview.subagents": "含 {count} 个子智能体",
    "overview.subagents.one": "含 1 个子智能体",
    "overview.forecast.title": "以前的会话本可以省多少？",
    "overview.forecast.about": "回放未使用 Diet 的会话。不会调用模型，也不会改动任何内容。",
    "overview.forecast.run": "开始预估",
    "overview.forecast.again": "重新预估",
    "overview.forecast.progress": "已回放 {done} / {total} 个会话",
    "overview.forecast.failed": "预估失败：{reason}",
    "overview.forecast.none": "没有可回放的、未使用 Diet 的会话。",
    "overview.forecast.stock": "{count} 个会话共用去 {stock}。各档位预计可节省：",
    "overview.forecast.stock.one": "1 个会话共用去 {stock}。各档位预计可节省：",
    "overview.forecast.blind": "{share} 的调用引用了被隐藏的内容",
    "overview.forecast.blindMeans": "实际运行时，模型要先取回被隐藏的内容才能引用它，这部分开销未计入。",
    "overview.forecast.use": "使用“{level}”",
    "overview.forecast.inUse": "所有会话正在使用",
    "overview.forecast.unconfirmed": "档位更改未得到确认：{reason}",
    "overview.forecast.gains": "“{level}”档下节省最多",
    "overview.forecast.losses": "“{level}”档下多花最多",
    sentenceSeparator: "",
    "request.kinds": "下次请求的 token 构成",
    "request.results": "其中最贵的工具结果",
    "request.amounts": "金额是每次请求从缓存发送这部分内容的费用。",
    "chart.fetchBack": "取回",
    "chart.fetchBackPoint": "第 {request} 次请求：发送 {sent}，仅用于取回内容",
    "overview.fork": "分支",
    "overview.archived": "已归档",
    "overview.andUnpriced": "另有 {tokens} token 价格未知",
    "overview.forecast.restarted": "预估尚未完成，DSH 就重启了。请重新预估。",
    "overview.forecast.ranAt": "预估时间：{time}。",
    "overview.forecast.breakdown": "钱花在了哪里",
    "overview.forecast.partlyPriced": "{cost}（另有 {count} 次请求价格未知）",
    "rules.toggle": "规则：{on} / {all} 条生效中",
    "item.hit": "第 {number} / {count} 处匹配，位于第 {line} 行",
    "item.wasCleaned": "只去掉了颜色、重绘的进度条和完全相同的行，因此没有保留原文。",
    "prices.title": "货币与价格",
    "prices.currency": "货币",
    "prices.hint": "自定义价格，每行一个模型：依次为缓存命中、输入、输出，单位是每百万 token。",
    "prices.save": "保存价格"
  },
  said: {
    verbatim: "{text}",
    excerpt: "  {text}",
    usage: "未做任何更改。写法示例：/diet {example}",
    unknownCommand: "未做任何更改：没有 /diet {word} 这个命令。输入 /diet help 查看用法。",
    extraWords: "未做任何更改：/diet {word} 不接受“{rest}”。输入 /diet help 查看用法。",
    help: "/diet 显示节省情况。“清理”是指把旧内容移出请求并存入归档。",
    "help.details": "显示本会话的全部数据",
    "help.all": "显示所有会话的节省",
    "help.switch": "在本会话中开启或关闭精简",
    "help.level": "为本会话选择档位：careful（谨慎）、balanced（均衡）或 lean（精简）",
    "help.now": "在下次请求时清理；加上 anyway 则即使可能亏本也清理",
    "help.settings": "列出当前生效的设置",
    "help.set": "为本会话设置某个选项",
    "help.unset": "恢复为所有会话的设置",
    "help.find": "搜索归档",
    "help.purge": "从归档中删除本会话的原文",
    "help.purgeAll": "删除所有会话的原文",
    "help.resume": "解除自动暂停",
    "help.reset": "清零本会话的统计",
    on: "本会话已开启 Diet。",
    off: "本会话已关闭 Diet，下次请求将完整发送。",
    offButCut: "本会话已关闭 Diet。已截短的工具输出不会恢复，其余内容将完整发送。",
    reset: "本会话的统计已清零。",
    resumed: "将从下次请求起恢复精简。",
    nothingPaused: "本会话没有被自动暂停的规则。",
    noRequests: "还没有统计到请求。",
    saved: "约节省 {amount}：占输入费用的 {input}，总账单的 {bill}。",
    lost: "目前约多花 {amount}：输入费用增加 {input}，总账单增加 {bill}。",
    savedTokens: "约节省 {tokens} token，占输入费用的 {input}。",
    lostTokens: "目前输入费用约增加 {input}。",
    sent: "{requests} 次请求共发送 {sent} token，不用 Diet 约需 {stock}。",
    inspected: "已检查 {outputs} 条工具结果（不含读取文件和搜索）：原有 {before} token，保留 {after}。",
    whyExtra: "改动旧内容后，提供方会对其重新计费；之后的请求更短，会逐步省回来。",
    unpriced: "有 {requests} 次请求的价格未知，只统计 token。可在“prices”选项中填写，例如 my-model=¥0.1/1/4。",
    converted: "部分价格由另一种货币换算而来。",
    "doubt.noCacheFigures": "提供方未报告缓存用量。这里按有缓存计算，即取较低的节省值。",
    "doubt.missingRequests": "有些请求未能记录或读取，没有计入这些数字。",
    "doubt.unreportedRequest": "有请求在返回用量前被取消，按已计费处理。",
    "doubt.stockWouldCompact": "不用 Diet 时 DSH 本应压缩上下文，此后的请求不计入节省。",
    "period.all": "全部 {sessions} 个会话",
    "period.month": "本月",
    "period.today": "今天",
    noModel: "可运行哪些规则，取决于下次请求所用的模型。",
    model: "在 {model} 上精简：{rules}。{why}。",
    "rules.none": "无",
    "rules.output": "工具输出",
    "rules.repeats": "重复读取",
    "rules.thinking": "早期思考",
    "rules.results": "早期工具结果",
    "rules.terminal": "终端输入",
    "rules.middle": "中间轮次",
    "why.deepSeek": "DeepSeek 接受改动过的历史",
    "why.keepsThinking": "此模型可能需要完整保留它自己的消息",
    "why.bindsThinking": "此模型会拒绝改动过的历史",
    "why.signsThinking": "此模型会对思考签名，可能拒绝改动过的历史",
    "why.notYetKnown": "从回复中还看不出它是否接受改动过的历史",
    "why.listed": "你的设置允许在此提供方上清理",
    "why.notListed": "你的设置不允许在此提供方上清理",
    noSweepRule: "本会话没有生效的清理规则，输入 /diet 查看原因。",
    noSweeps: "不会清理旧内容。",
    nothingToSweep: "暂无可清理的内容：剩下的都是最近的、正在使用的或受保护的。",
    sweepWaits: "现在清理还不划算。",
    sweepHeld: "这要约 {requests} 次请求才能回本，因此没有清理。如仍要清理，请输入 /diet now anyway。",
    rebuildCosts: "{tokens} 已缓存的 token 需重新计费，约 {amount}。",
    rebuildTokens: "{tokens} 已缓存的 token 需重新计费。",
    queued: "下次请求将清理 {items} 项（{tokens} token）。{rebuilt} 已缓存的 token 需重新计费，约 {requests} 次请求后回本。",
    sweepOnRequest: "/diet now 可立即清理 {items} 项（{tokens} token）。{rebuilt} 已缓存的 token 需重新计费，约 {requests} 次请求后回本。",
    fetchBacks: "模型取回了 {times} 次被精简的内容，这部分已从节省中扣除。",
    fetchBacksCost: "模型取回了 {times} 次被精简的内容，约花费 {cost}，已从节省中扣除。",
    keepsText: "已放宽：不再清理 {subject} 的最新内容。",
    showsWhole: "已放宽：不再截短 {subject} 的输出。",
    widerWindow: "已放宽：内容在清理前的保留时间延长为 {factor} 倍。",
    paused: "已暂停{rules}的精简：{pause}。",
    pausedByWatchdog: "已暂停{rules}的精简：{pause}。输入 /diet resume 可重试。",
    "pause.refused": "提供方拒绝了精简后的请求，但接受了原始请求",
    "pause.emptyReplies": "清理思考后模型多次返回空回复",
    "pause.thinkingShrank": "清理后模型的思考持续过短",
    "pause.record": "无法读取本会话的记录",
    "pause.archive": "模型的工具无法访问归档",
    "pause.host": "当前版本的 DSH 不允许插件修改请求",
    settings: "本会话当前生效的设置：",
    "value.session": "{value}（本会话单独设置）",
    "value.global": "{value}（所有会话的设置）",
    "value.level": "{value}（由档位决定）",
    "value.model": "由模型决定",
    set: "本会话的 {name} 已设为 {value}。",
    unset: "{name} 已恢复为所有会话的设置：{value}。",
    level: "本会话的档位是{level}。",
    "level.careful": "“谨慎”：不再进行新的清理，因此不会主动重建缓存；已清理的内容保持不变",
    "level.balanced": "“均衡”：划算时还会清理早期思考和工具结果",
    "level.lean": "“精简”：更早清理，模型可能需要取回更多内容",
    levelOverruled: "你单独设置的选项优先于档位：{names}。",
    settingsMistake: "Diet 已忽略 {place}：{cause}",
    found: "有 {files} 个归档文件包含 {text}",
    foundFirst: "包含 {text} 的前 {files} 个归档文件",
    hit: "{place}（{rules}{tool}）",
    hitElsewhere: "{place}（{rules}{tool}，来自其他会话）",
    purgedNothing: "没有删除任何内容。",
    purged: "已删除本会话及其子智能体的 {files} 份原文（{size}）。",
    purgedAll: "已删除所有会话的 {files} 份原文（{size}）。",
    purgedForGood: "其中 {files} 份是被截短的输出，已无法恢复。",
    purgedSwept: "有 {files} 份的内容仍在 DSH 的日志中，请求需要时会重新归档。",
    keptShared: "有 {files} 份仍被其他会话（如分支）引用，已保留。",
    nothingToPurge: "没有可删除的原文。",
    archiveFull: "归档已达到 {size} MB 的上限，其中的内容都还有用。新的工具结果将按原版 DSH 的方式处理，也不再清理早期内容。可以调高 archiveMaxMegabytes，或使用 /diet purge。",
    archiveMoved: "归档已移到 {folder}。当前模型不允许改动之前的结果，因此其中的提示仍指向旧位置。",
    noSuchItem: "本会话没有这一项",
    cannotPin: "这段输出在写入 DSH 日志前就已截短，无法保留全文；完整内容在归档中",
    archiveOutOfReach: "模型的工具无法访问归档，因此不会清理早期工具结果和中间轮次。",
    budgetConflict: "本会话的长度限制与所有会话的设置冲突，以后者为准：{cause}",
    unreadableFile: "无法读取 {path}，该文件保持原样：{cause}",
    meterNotWrapped: "无法接入 DSH 的 token 计量，会话压缩的时机将与不用 Diet 时相同。",
    earlierPlugin: "{name} 也在运行。Diet 已包含它的功能，两者可能互相干扰，请停用它。",
    core: "未能使用首选内核：{cause}",
    seamMissing: "{part}在当前版本的 DSH 上已关闭：{cause}",
    fault: "{doing}时出错：{cause}",
    "doubt.stockCompacted": "不用 Diet 时 DSH 会更早压缩上下文，此后的对比费用为估算值。",
    "doubt.assumedPrices": "这里假定转售商按 DeepSeek 官方价格收费。可在“prices”选项中填写实际价格。",
    "doubt.unknownHolidays": "此版本缺少该年份的大部分节假日安排，这些日子仍按高峰价格计算。",
    "doubt.cutByDsh": "有些输出已被 DSH 截短，且完整内容已不存在，这部分的节省只是下限。",
    rule: "{rules}",
    "rules.fetchBack": "取回的内容",
    "rules.compaction": "推迟的压缩",
    "rules.other": "缓存重建",
    "kind.thinking": "思考",
    "kind.fileReads": "读取的文件",
    "kind.otherResults": "其他工具结果",
    "kind.calls": "模型的工具调用",
    "kind.messages": "提问与回复",
    "kind.systemPrompt": "系统提示词",
    "kind.toolSchemas": "工具定义",
    ledgerUnreadable: "{session} 的统计未计入：{cause}",
    ledgerDamaged: "{session} 的账本已损坏，至少缺少 {lost} 条记录，其余已计入。",
    "skipped.ranWithDiet": "有 {logs} 份日志使用过 Diet，未计入。",
    "skipped.damaged": "有 {logs} 份日志无法读取，未计入：{names}",
    "skipped.newer": "有 {logs} 份日志格式过新，未计入：{names}",
    "skipped.sqlite": "SQLite 存储未计入：{names}",
    "skipped.failed": "Diet 处理 {logs} 份日志时出错，未计入：{names}",
    "spend.otherTools": "其他工具",
    "spend.otherText": "提问、回复和工具定义",
    "spend.answers": "回复与工具调用",
    "spend.output": "输出",
    "spend.new": "首次发送的内容",
    "spend.resent": "重复发送的内容",
    "spend.misses": "缓存未命中",
    "miss.pause": "暂停之后",
    "miss.model": "切换模型之后",
    "miss.prompt": "提示词或工具列表变化之后",
    "miss.compaction": "压缩上下文（含摘要）",
    "miss.provider": "请求本身没有原因",
    "finding.server": "MCP 服务器 {server} 从未被调用，其工具定义却花了 {amount}（占账单的 {share}）。用不到时可以关闭它。",
    "finding.provider": "{provider} 在请求没有变化时也未命中缓存，多花了 {amount}（占账单的 {share}）。同一模型的其他提供方可能缓存得更好。",
    "finding.pause": "缓存在暂停期间过期，多花了 {amount}（占账单的 {share}）。长时间休息后，新开会话比继续旧会话便宜。",
    "finding.model": "每个模型的缓存各自独立，会话中切换模型多花了 {amount}（占账单的 {share}）。",
    "finding.output": "输出花了 {amount}（占账单的 {share}），这部分任何精简工具都省不了。其中 {thinking} 是思考，调低推理强度可以减少。",
    "advice.small": "节省很少：“{name}”档只有 {share}。对这类会话，Diet 作用不大。",
    "advice.level": "建议使用“{name}”档。",
    "name.careful": "谨慎",
    "name.balanced": "均衡",
    "advice.pace": "按这 {days} 天的使用量，30 天约可节省 {amount}。",
    settingsUnreadable: "DSH 无法读取设置，目前沿用上一次有效的设置：{cause}",
    "wrong.switch": "{option}只能是 true 或 false，不能是 {value}",
    "wrong.count": "{option}必须是 {min} 到 {max} 之间的整数，不能是 {value}",
    "wrong.number": "{option}必须是 {min} 到 {max} 之间的数，不能是 {value}",
    "wrong.choice": "{option}只能是 {choices} 之一，不能是 {value}",
    "wrong.names": "{option}必须是名称列表，不能是 {value}",
    "wrong.wildcards": "{option}必须是最多 {max} 个模式的列表，每个 1 到 {chars} 个字符，不能是 {value}",
    "wrong.text": "{option}必须是写成字符串的正则表达式，不能是 {value}",
    "wrong.pattern": "{option}不是可用的正则表达式（{why}）",
    "wrong.folder": "{option}必须留空，或是绝对路径、以 ~/ 开头的路径，不能是 {value}",
    "wrong.globalOnly": "{option}只能为所有会话设置",
    "wrong.price": "价格应写成“模型=缓存命中/输入/输出”（每百万 token，缓存价最低），例如 my-model=¥0.1/1/4，不能是 {value}",
    "wrong.inline": "maxInlineChars 必须为 0（不限制）或至少 {min}，不能是 {value}",
    "wrong.budget": "headChars + tailChars + significantChars + {room} 不能超过 maxInlineChars，而现在 {sum}",
    "wrong.depth": "{option}应缩进在 config 之下",
    "wrong.colon": "{option}后面应是半角冒号加一个空格",
    "option.keepHeadTurns": "开头保留的轮数",
    "option.keepTailTurns": "末尾保留的轮数",
    "unknown.replaced": "没有 {name} 这个选项，请改用 {new}",
    "unknown.similar": "没有 {name} 这个选项，是不是想写 {similar}？",
    "unknown.option": "没有 {name} 这个选项，/diet settings 可列出全部选项",
    partNotShown: "{part}在当前版本的 DSH 上已关闭：其网页界面已有变化。",
    "unsaved.yaml": "DSH 的设置文件不是有效的 YAML：{cause}",
    "unsaved.notList": "DSH 设置文件的最外层不是列表",
    "unsaved.mistake": "DSH 设置文件中 Diet 的配置有误，输入 /diet 可查看在哪一行",
    "unsaved.host": "此版本的 DSH 无法保存设置。请直接编辑设置文件，或只为单个会话设置",
    "unsaved.overridden": "Diet 的设置已被主目录下的补丁或命令行参数覆盖",
    "unsaved.archiveDir": "archiveDir 只能在 DSH 的设置文件中修改",
    noSuchSession: "找不到会话 {id}",
    "part.history": "重复内容移除和清理",
    "part.output": "工具输出精简",
    "part.markerCheck": "对误抄标记的检查",
    "part.panel": "面板",
    "doing.trimOutput": "精简工具输出",
    "doing.trimRequest": "精简请求",
    "doing.countReply": "统计回复",
    "doing.answerFailure": "处理请求失败",
    "doing.archiveText": "归档被清理的内容",
    "doing.checkCall": "检查工具调用",
    "doing.measure": "计量上下文",
    "doing.tidyArchive": "整理归档",
    "doing.openSession": "打开会话",
    "doing.closeSession": "关闭会话",
    "doing.recordSweep": "记录清理",
    "doing.saveCounters": "保存统计",
    "doing.writeTrace": "写入跟踪日志",
    "doing.followSession": "跟踪会话",
    "part.tab": "Diet 标签页",
    "part.card": "/diet 卡片",
    "doing.followJob": "跟踪后台任务",
    "part.command": "/diet",
    "part.jobs": "读取后台任务被丢弃的输出"
  }
};

// client/command-card.tsx
var import_react4 = require("react");

// client/sentences.ts
var CHINESE = new Map(Object.entries(zh_default.said));
var translate = (key) => key;
function connectLanguage(bound) {
  translate = bound;
}
var textOf = (key, values) => translate(key, values);
function word({ code, values, text, cause }) {
  const template = textOf("language") === "zh" ? CHINESE.get(code) : void 0;
  return template?.replace(
    /\{(\w+)\}/g,
    (_, name) => name === "cause" && cause ? word(cause) : wordValue(name, values[name] ?? "")
  ) ?? text;
}
function wordValue(name, value) {
  const parts = value.split(",").map((part) => CHINESE.get(`${name}.${part}`));
  return parts.includes(void 0) ? value : parts.join(textOf("listSeparator"));
}

// client/api.ts
var TIMEOUT_MS = 6e4;
var Refused = class extends Error {
  constructor(sentence) {
    super(sentence.text);
    this.sentence = sentence;
  }
  sentence;
};
async function call(endpoint, query, body) {
  const response = await fetch(`api/diet/${endpoint}?${new URLSearchParams(query)}`, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    cache: "no-store",
    ...body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) }
  });
  if (response.ok) return response.json();
  const failure = await response.json().catch(() => null);
  if (!failure?.error && response.status >= 500) throw new Error(`HTTP ${response.status}`);
  const text = failure?.error ?? textOf(response.status === 401 ? "failure.signedOut" : "failure.refused");
  throw new Refused(failure?.notice ?? { code: "", values: {}, text });
}
var api = {
  settings: (sessionId) => call("settings", { sessionId }),
  saveForSession: (sessionId, patch) => call("settings", { sessionId, least: "" }, patch),
  saveForAll: (patch) => call("settings", { least: "" }, patch),
  reportParts: (notShown2) => call("client", {}, { notShown: notShown2 }),
  answer: (sessionId, commandId) => call("answer", { sessionId, ...commandId && { commandId } }),
  report: (sessionId) => call("report", { sessionId }),
  commandReport: (sessionId, commandId) => call("report", { sessionId, commandId }),
  items: (sessionId, q) => call("items", { sessionId, q }),
  item: (sessionId, id, q) => call("item", { sessionId, id, q }),
  pin: (sessionId, request) => call("pin", { sessionId }, request),
  sweep: (sessionId) => call("sweep", { sessionId }, {}),
  resume: (sessionId) => call("resume", { sessionId }, {}),
  settingsForAll: () => call("settings", {}),
  overview: () => call("overview", { utcOffset: String(-(/* @__PURE__ */ new Date()).getTimezoneOffset()) }),
  forecast: () => call("forecast", {}),
  startForecast: () => call("forecast", {}, {})
};
var reasonOf = (error) => error instanceof Refused ? word(error.sentence) : textOf("failure.noAnswer");

// client/hooks.ts
var import_react = require("react");

// client/store.ts
var LATE_MS = 5e3;
var Store = class {
  constructor(sessionId) {
    this.sessionId = sessionId;
  }
  sessionId;
  #state = { pending: [] };
  #listeners = /* @__PURE__ */ new Set();
  #queue = Promise.resolve();
  #refreshQueued = false;
  #wasEdited = false;
  #wasOutOfReach = false;
  #commands = 0;
  /** Why the chat's cards cannot be seen. */
  coveredBy = /* @__PURE__ */ new Set();
  getState = () => this.#state;
  subscribe = (listener) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };
  refresh = () => {
    if (this.#refreshQueued) return;
    this.#refreshQueued = true;
    const load = async () => {
      this.#refreshQueued = false;
      const [saved, report2] = await Promise.all([api.settings(this.sessionId), api.report(this.sessionId)]);
      this.#update({ saved, report: report2, loadFailure: void 0 });
    };
    this.#queue = this.#queue.then(load).catch((error) => this.#update({ loadFailure: reasonOf(error) }));
  };
  /** Looks for a change that another window made, and for a DSH that is back. */
  async poll() {
    const saved = await api.settings(this.sessionId).catch(() => void 0);
    if (saved && (this.#wasOutOfReach || JSON.stringify(saved) !== JSON.stringify(this.#state.saved))) this.refresh();
    this.#wasOutOfReach = !saved;
  }
  save(edit) {
    this.#wasEdited = true;
    this.#update({ pending: [...this.#state.pending, edit] });
    this.#change(async () => {
      let { saved } = this.#state;
      try {
        saved = await this.#send(edit);
      } finally {
        this.#update({ saved, pending: this.#state.pending.slice(1) });
        this.refresh();
      }
    });
  }
  async #send({ scope, patch }) {
    if (scope === "session") return api.saveForSession(this.sessionId, patch);
    await api.saveForAll(patch);
    return api.settings(this.sessionId);
  }
  /** Both sessions are blank, and the other gives its overrides up. One that the user has not touched leaves this one as it is. */
  takeOverridesOf(other) {
    const overrides = expectedSettings(other.#state)?.overrides ?? {};
    if (other.#state.report?.requests || !(other.#wasEdited || Object.keys(overrides).length > 0)) return;
    this.#change(async () => {
      const own = Object.keys((await api.settings(this.sessionId)).overrides).map((name) => [name, null]);
      this.save({ scope: "session", patch: { ...Object.fromEntries(own), ...overrides } });
      other.save({ scope: "session", patch: Object.fromEntries(Object.keys(overrides).map((name) => [name, null])) });
      other.#wasEdited = false;
    });
  }
  commandRan(outcome) {
    this.#wasEdited = true;
    if (this.coveredBy.size > 0) this.#update({ echo: { outcome, serial: this.#commands++ } });
    this.refresh();
  }
  /** It waits for the edits before it, which can change whether there is anything to sweep. */
  sweep = () => this.#change(async () => {
    const report2 = await api.report(this.sessionId);
    this.#update({ report: report2.outlook.state === "waiting" ? await api.sweep(this.sessionId) : report2 });
  });
  resume = () => this.#change(async () => this.#update({ report: await api.resume(this.sessionId) }));
  pin = (id, pinned) => this.#change(async () => this.#update({ report: await api.pin(this.sessionId, { id, pinned }) }));
  dismissFailure = () => this.#update({ changeFailure: void 0, unconfirmed: void 0 });
  dismissEcho = () => this.#update({ echo: void 0 });
  forget = () => this.#update({ saved: void 0, report: void 0 });
  #change(work) {
    this.dismissFailure();
    const late = setTimeout(() => this.#update({ unconfirmed: this.#state.unconfirmed ?? "late" }), LATE_MS);
    this.#queue = this.#queue.then(work).catch(
      (error) => this.#update(error instanceof Refused ? { changeFailure: reasonOf(error) } : { unconfirmed: "lost" })
    ).finally(() => {
      clearTimeout(late);
      if (this.#state.unconfirmed === "late") this.#update({ unconfirmed: void 0 });
    });
  }
  #update(change) {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
  }
};
var stores = /* @__PURE__ */ new Map();
function storeOf(sessionId) {
  const store = stores.get(sessionId) ?? new Store(sessionId);
  stores.set(sessionId, store);
  return store;
}
function expectedSettings({ saved, pending }) {
  if (!saved) return void 0;
  const edits = (scope) => Object.assign({}, ...pending.filter((it) => it.scope === scope).map((it) => it.patch));
  const withoutNulls = (layer) => Object.fromEntries(Object.entries(layer).filter(([, value]) => value !== null));
  const overrides = withoutNulls({ ...saved.overrides, ...edits("session") });
  const global = { ...saved.global, ...edits("global") };
  return { ...saved, global, overrides, settings: { ...saved.settings, ...edits("global"), ...overrides } };
}

// client/hooks.ts
var POLL_MS = 3e3;
function useStore({ sessionId, useProjection }) {
  const store = storeOf(sessionId);
  const usage = JSON.stringify([
    useProjection("tokenUsage"),
    useProjection("modelSelection"),
    useProjection("contextBreakdown")
  ]);
  (0, import_react.useEffect)(store.refresh, [store, usage]);
  (0, import_react.useEffect)(() => {
    const refresh = () => store.refresh();
    window.addEventListener("focus", refresh);
    return () => window.removeEventListener("focus", refresh);
  }, [store]);
  return { store, state: (0, import_react.useSyncExternalStore)(store.subscribe, store.getState) };
}
function usePolling(store) {
  (0, import_react.useEffect)(() => {
    let timer;
    async function poll() {
      if (!document.hidden) await store.poll();
      timer &&= setTimeout(poll, POLL_MS);
    }
    timer = setTimeout(poll, POLL_MS);
    return () => {
      clearTimeout(timer);
      timer = void 0;
    };
  }, [store]);
}
function useCover(store, cover, applies = true) {
  (0, import_react.useEffect)(() => {
    if (applies) store.coveredBy.add(cover);
    return () => {
      if (store.coveredBy.delete(cover)) store.dismissEcho();
    };
  }, [store, cover, applies]);
}
function useAnswer(load, version) {
  const [answer, setAnswer] = (0, import_react.useState)({});
  (0, import_react.useEffect)(() => {
    let latest = true;
    load().then(
      (value) => latest && setAnswer({ value }),
      (error) => latest && setAnswer(({ value }) => ({ value, failure: reasonOf(error) }))
    );
    return () => {
      latest = false;
    };
  }, [load, version]);
  return answer;
}
function useSettled(value, milliseconds) {
  const [settled, setSettled] = (0, import_react.useState)(value);
  (0, import_react.useEffect)(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}
function useRemembered(key) {
  const [isOn, setOn] = (0, import_react.useState)(() => localStorage.getItem(key) === "true");
  function set(on) {
    setOn(on);
    localStorage.setItem(key, String(on));
  }
  return [isOn, set];
}

// client/parts/answer.tsx
var import_react3 = require("react");

// client/text.ts
var import_react2 = require("react");
var TextContext = (0, import_react2.createContext)({ translate: (key) => key });
function useText() {
  const { translate: translate2 } = (0, import_react2.useContext)(TextContext);
  return (key, values) => {
    const singular = `${key}.one`;
    const count = values?.count;
    if (typeof count !== "number") return translate2(key, values);
    return translate2(count === 1 && singular in en_default.ui ? singular : key, { ...values, count: exact(count) });
  };
}
var compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;
var exact = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;
function percent(share) {
  const rounded = Math.round(Math.abs(share) * 100);
  return rounded === 0 && Math.abs(share) > 1e-9 ? "<1%" : `${rounded}%`;
}
var dateTime = (time) => new Date(time).toLocaleString("sv").slice(0, 16);

// client/parts/icon.tsx
var import_jsx_runtime = require("react/jsx-runtime");
var LEAF = "M4.4 11.2C2.4 6.4 6 2.5 13.5 2.5c0 7.5-3.7 10.8-9.1 8.7ZM2.5 14C4 11 6.3 8.3 9.5 6.5";
var PATHS = {
  leaf: LEAF,
  leafOff: `${LEAF}M2 2l12 12`,
  cache: "M2.8 4a5.2 2 0 1 0 10.4 0A5.2 2 0 1 0 2.8 4v8a5.2 2 0 0 0 10.4 0V4M2.8 8a5.2 2 0 0 0 10.4 0",
  alert: "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8ZM8 4.8v3.8M8 11.1v.1",
  pause: "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8ZM6.4 5.8v4.4M9.6 5.8v4.4",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.4 10.4l3.1 3.1",
  chevron: "M6 4l4 4-4 4",
  close: "M4 4l8 8M12 4l-8 8"
};
function Icon({ name }) {
  return /* @__PURE__ */ (0, import_jsx_runtime.jsx)("svg", { className: "diet-icon", "data-icon": name, viewBox: "0 0 16 16", "aria-hidden": "true", children: /* @__PURE__ */ (0, import_jsx_runtime.jsx)("path", { d: PATHS[name] }) });
}

// client/parts/banners.tsx
var import_jsx_runtime2 = require("react/jsx-runtime");
function Banner({ tone, icon = "alert", action, children }) {
  return /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)("div", { className: "diet-banner", "data-tone": tone, role: tone === "error" ? "alert" : void 0, children: [
    /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Icon, { name: icon }),
    /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("p", { children }),
    action
  ] });
}
function Failures({ store, state }) {
  const t = useText();
  const retry = /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("button", { type: "button", className: "diet-link", onClick: store.refresh, children: t("retry") });
  const dismiss = /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("button", { type: "button", className: "diet-dismiss", "aria-label": t("dismiss"), onClick: store.dismissFailure, children: /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Icon, { name: "close" }) });
  if (state.changeFailure !== void 0) {
    return /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Banner, { tone: "error", action: dismiss, children: t("failure.change", { reason: state.changeFailure }) });
  }
  if (state.unconfirmed) {
    return /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Banner, { tone: "error", action: state.unconfirmed === "lost" && dismiss, children: t(`failure.${state.unconfirmed}`) });
  }
  if (state.loadFailure === void 0) return null;
  return /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Banner, { tone: "error", action: retry, children: t("failure.load", { reason: state.loadFailure }) });
}
var isWorthAWarning = (reason) => reason !== "provider";
var BY_WATCHDOG = ["refused", "emptyReplies", "thinkingShrank"];
function Warnings({ report: report2, onResume }) {
  const t = useText();
  const reasons = [...new Set(report2.paused.map((pause) => pause.reason))].filter(isWorthAWarning);
  const rulesPausedBy = (reason) => report2.paused.filter((pause) => pause.reason === reason).map((pause) => t(`rule.${pause.rule}`));
  const resume = onResume && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("button", { type: "button", className: "diet-link", onClick: onResume, children: t("paused.resume") });
  return /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)(import_jsx_runtime2.Fragment, { children: [
    reasons.map((reason) => /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)(Banner, { tone: "warning", icon: "pause", action: BY_WATCHDOG.includes(reason) && resume, children: [
      /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("strong", { children: t("paused.rules", { rules: rulesPausedBy(reason).join(t("listSeparator")) }) }),
      t(`paused.${reason}`)
    ] }, reason)),
    [...new Set(report2.warnings.map(word))].map((warning) => /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Banner, { tone: "warning", children: warning }, warning))
  ] });
}

// client/parts/answer.tsx
var import_jsx_runtime3 = require("react/jsx-runtime");
function Answer({ sessionId, commandId, outcome, standIn, table }) {
  const t = useText();
  const load = (0, import_react3.useCallback)(() => api.answer(sessionId, commandId), [sessionId, commandId]);
  const { value: answer, failure } = useAnswer(load);
  const failed = outcome.kind === "error";
  if (!answer && failure === void 0) return /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("p", { className: "diet-muted", children: t("loading") });
  const [first] = answer?.lines ?? [];
  if (answer && first && outcome.text?.includes(first.said.text))
    return /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)(import_jsx_runtime3.Fragment, { children: [
      /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(Lines, { lines: answer.lines }),
      answer.hasTable && table
    ] });
  if (failed) return /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("p", { children: t("failure.command", { reason: outcome.text ?? "" }) });
  return standIn ?? /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("pre", { lang: "en", children: outcome.text });
}
function Lines({ lines }) {
  const rows = lines.flatMap(({ term, said }) => term ? [{ term, said }] : []);
  const table = rows.length > 0 && /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("dl", { className: "diet-answer-rows", children: rows.map(({ term, said }) => /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)(import_react3.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("dt", { children: term.code === "verbatim" ? /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("code", { children: term.text }) : word(term) }),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("dd", { children: word(said) })
  ] }, term.text)) });
  const firstRow = lines.findIndex(({ term }) => term);
  return /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("div", { className: "diet-answer", children: lines.map((line, index) => /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(import_react3.Fragment, { children: line.term ? index === firstRow && table : /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(Sentence, { ...line }) }, index)) });
}
function Sentence({ said, isWarning }) {
  if (isWarning) return /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(Banner, { tone: "warning", children: word(said) });
  return said.code === "excerpt" ? /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("pre", { children: said.text }) : /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("p", { children: word(said) });
}

// host/forecast/money.js
var hasPrice = ({ requests, unpriced }) => unpriced < requests;
function money(amount, currency) {
  const size = Math.abs(amount);
  const places = size >= 0.1 || size < 1e-6 ? 2 : Math.min(6, 1 - Math.floor(Math.log10(size)));
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  const style = (
    /** @type {const} */
    { style: "currency", currencyDisplay: "narrowSymbol", signDisplay: "negative" }
  );
  return new Intl.NumberFormat("en", { ...style, ...digits, currency }).format(amount);
}

// client/rules.ts
var SWITCHES = {
  output: "trimOutput",
  repeats: "dedupeReads",
  thinking: "stripThink",
  results: "stripOldResults",
  terminal: "stripTerminal",
  middle: "stripMiddle"
};
var RULES = Object.keys(SWITCHES);
var isRisky = (rule) => rule === "terminal" || rule === "middle";
function ruleSwitchRebuilds(rule, situation) {
  const { settings } = situation;
  return settings.enabled && changesHistory(rule, !settings[SWITCHES[rule]], situation);
}
function masterSwitchRebuilds(situation) {
  const { settings } = situation;
  return RULES.some((rule) => settings[SWITCHES[rule]] && changesHistory(rule, !settings.enabled, situation));
}
function changesHistory(rule, turningOn, { scope, settings, report: report2 }) {
  if (rule === "output") return false;
  const global = scope === "global";
  if (report2.rulesInHistory.includes(rule)) return true;
  if (!turningOn) return global;
  return (global || report2.cachedTokens > 0) && rule !== "repeats" && settings.timing === "always";
}

// client/parts/bars.tsx
var import_jsx_runtime4 = require("react/jsx-runtime");
function Bars({ rows, whole }) {
  const full = whole ?? Math.max(...rows.map(({ size }) => Math.abs(size)));
  return /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("dl", { className: "diet-bars", children: rows.map(({ label, isVerbatim, size, figures }, index) => /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("div", { children: [
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("dt", { title: label, "data-verbatim": isVerbatim, children: label }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("dd", { className: "diet-bar", "aria-hidden": "true", children: size !== 0 && /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("span", { "data-loss": size < 0, style: { width: `${100 * Math.abs(size) / full}%` } }) }),
    figures.map((figure, column) => /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("dd", { children: figure }, column))
  ] }, index)) });
}

// client/parts/figures.tsx
var import_jsx_runtime5 = require("react/jsx-runtime");
function amountOf({ totals }) {
  return hasPrice(totals) ? money(Math.abs(totals.saved), totals.currency) : void 0;
}
function sharesOf(t, { totals }) {
  const [input, bill] = [percent(totals.inputShare ?? 0), totals.billShare];
  return bill === null ? t("shares.input", { input }) : t("shares.both", { input, bill: percent(bill) });
}
var offHint = (t, report2) => t(report2.hasCutOutput ? "off.butCut" : "off.untrimmed");
function Totals({ report: report2 }) {
  const t = useText();
  const { results } = report2;
  const { inputShare: saving, tokens } = report2.totals;
  const amount = amountOf(report2);
  const hitRate = (cached, all) => all > 0 ? percent(cached / all) : "–";
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("dl", { className: "diet-totals", children: [
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(
      Total,
      {
        name: t((saving ?? 0) < 0 ? "total.extra" : "total.saved"),
        value: amount ?? (saving === null ? "–" : percent(saving)),
        note: amount ? sharesOf(t, report2) : t("total.ofInput")
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(
      Total,
      {
        name: t("total.sent", { count: report2.requests }),
        value: compact(tokens.sent),
        note: t("total.stock", { value: compact(tokens.stock) })
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(
      Total,
      {
        name: t("total.cached"),
        value: hitRate(tokens.cached, tokens.sent),
        note: t("total.stock", { value: hitRate(tokens.stockCached, tokens.stock) })
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(
      Total,
      {
        name: t("total.results"),
        value: exact(results.inspected),
        note: t("tokens.change", { before: compact(results.tokensIn), after: compact(results.tokensOut) })
      }
    )
  ] });
}
function Total({ name, value, note }) {
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("div", { children: [
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("dt", { children: name }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("dd", { className: "diet-total-value", children: value }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("dd", { children: note })
  ] });
}
function SavingByRule({ report: report2 }) {
  const t = useText();
  const { rules = [], savedByRule, totals } = report2;
  const inMoney = rules.length > 0 && hasPrice(totals);
  const row = (label, tokens, saved = 0) => ({
    label,
    size: inMoney ? saved : tokens,
    figures: [tokens === 0 && saved !== 0 ? "" : compact(tokens), ...inMoney ? [money(saved, totals.currency)] : []]
  });
  const own = RULES.map(
    (rule) => row(t(`rule.${rule}`), savedByRule[rule], rules.find(({ name }) => name === rule)?.saved)
  );
  const costs = rules.filter(({ name }) => !(name in savedByRule)).map(({ label, tokens, saved }) => row(word(label), tokens, saved));
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Bars, { rows: [...own, ...costs] });
}
function NextRequest({ report: { nextRequest, totals } }) {
  const t = useText();
  if (!nextRequest?.kinds.length || !totals) return null;
  const row = ({ label, tokens, amount }) => ({
    label: word(label),
    isVerbatim: label.code === "verbatim",
    size: tokens,
    figures: [compact(tokens), ...amount === null ? [] : [money(amount, totals.currency)]]
  });
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)(import_jsx_runtime5.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "diet-makeup", children: ["kinds", "results"].filter((list) => nextRequest[list].length > 0).map((list) => /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("div", { className: "diet-box", children: [
      /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("h2", { children: t(`request.${list}`) }),
      /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Bars, { rows: nextRequest[list].map(row) })
    ] }, list)) }),
    hasPrice(totals) && /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("p", { className: "diet-muted", children: t("request.amounts") })
  ] });
}
function rebuildCost(t, key, tokens, report2) {
  const amount = tokens * (report2.rebuildPrice ?? 0);
  return amount > 0 ? t(key, { amount: money(amount, report2.totals.currency) }) : "";
}
function describeOutlook(t, report2) {
  const { outlook } = report2;
  if (outlook.state === "off" || outlook.state === "nothing") return t(`outlook.${outlook.state}`);
  const removal = { count: outlook.items, tokens: compact(outlook.tokens) };
  if (outlook.state === "queued") return t("outlook.queued", removal);
  const cost = { count: Math.ceil(outlook.paybackRequests), tokens: compact(outlook.rebuildTokens) };
  return rebuildCost(t, "rebuilds.about", outlook.rebuildTokens, report2) + t("outlook.removes", removal) + (outlook.rebuildTokens > 0 ? t("outlook.costs", cost) : t("outlook.free"));
}
function Details({ report: report2 }) {
  const t = useText();
  const { charsIn, charsOut } = report2.results;
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)(import_jsx_runtime5.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(Totals, { report: report2 }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("p", { className: "diet-muted", children: t("byRule.title") }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(SavingByRule, { report: report2 }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(NextRequest, { report: report2 }),
    /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("footer", { className: "diet-muted", children: [
      t("card.sweeps", { count: report2.sweeps }),
      t("card.footnote", { before: compact(charsIn), after: compact(charsOut), core: t(`core.${report2.core}`) })
    ] })
  ] });
}

// client/command-card.tsx
var import_jsx_runtime6 = require("react/jsx-runtime");
function CommandCard({ sessionId, node }) {
  const t = useText();
  const { commandId, outcome } = node;
  const words = node.args?.trim() ?? "";
  const command = `/diet ${words}`.trim();
  const failed = outcome?.kind === "error";
  return /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("section", { className: "diet diet-card", "aria-label": command, "data-failed": failed, children: [
    /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("header", { children: [
      /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Icon, { name: failed ? "alert" : "leaf" }),
      /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { children: command })
    ] }),
    outcome ? /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Body, { ...{ sessionId, commandId, outcome, words } }) : /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("p", { className: "diet-muted", children: t("loading") })
  ] });
}
function Body({ words, ...props }) {
  const succeeded = props.outcome.kind === "success";
  const standIn = succeeded && !words ? /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Figures, { ...props, orText: true }) : void 0;
  return /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)(import_jsx_runtime6.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Answer, { ...props, standIn }),
    succeeded && words.toLowerCase() === "details" && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Figures, { ...props })
  ] });
}
function Figures({ sessionId, commandId, outcome, orText }) {
  const load = (0, import_react4.useCallback)(() => api.commandReport(sessionId, commandId), [sessionId, commandId]);
  const { value: report2, failure } = useAnswer(load);
  if (!report2) return orText && failure !== void 0 ? /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("pre", { lang: "en", children: outcome.text }) : null;
  return /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Details, { report: report2 });
}

// client/overview/navigation.ts
var services;
function connectNavigation(ctx) {
  ctx.inject(["sessions", "uiWorkspace", "workspaces"], (scope) => {
    scope.effect(() => {
      services = scope;
      return () => {
        services = void 0;
      };
    });
  });
}
var titleOf = (id) => services?.sessions.list.getSnapshot().byId[id]?.title;
var isArchived = (id) => services?.workspaces.list.getSnapshot().archivedSessionIds?.includes(id) === true;
var canOpen = (id) => services?.sessions.list.getSnapshot().byId[id] !== void 0 && !isArchived(id);
var openSession = (id) => services?.uiWorkspace.openSession(id);

// client/overview/overview.css
var overview_default = '/* The overview of all sessions. */\n\n.diet-all {\n  width: min(760px, 100vw - 16px);\n  max-width: none;\n  max-height: min(900px, 100dvh - 32px);\n  padding: 0;\n  border: 0;\n  border-radius: var(--dsw-radius-xl);\n  background: var(--dsw-alias-bg-layer-2);\n  box-shadow: var(--dsw-elevation-prominent);\n  text-align: start;\n  white-space: normal;\n  overflow-wrap: anywhere;\n  overscroll-behavior: contain;\n  scroll-padding: 72px 0 16px;\n  cursor: default;\n}\n.diet-all::backdrop {\n  background: var(--dsw-alias-bg-mask-1);\n}\n.diet-all > header {\n  position: sticky;\n  top: 0;\n  z-index: 1;\n  display: flex;\n  align-items: center;\n  justify-content: space-between;\n  padding: 18px 24px 12px;\n  background: inherit;\n  font-size: 16px;\n}\n.diet-all-body,\n.diet-all section,\n.diet-all [aria-live] {\n  display: grid;\n  grid-template-columns: minmax(0, 1fr);\n  gap: 8px;\n}\n.diet-all-body {\n  padding: 4px 24px 16px;\n}\n.diet-all section {\n  margin-top: 12px;\n}\n.diet-all-list + .diet-link {\n  justify-self: start;\n}\n\n.diet-all-totals,\n.diet-all-levels {\n  display: grid;\n  grid-template-columns: repeat(3, minmax(0, 1fr));\n  gap: 8px;\n}\n.diet-all-totals > div,\n.diet-all-levels > li {\n  display: flex;\n  flex-direction: column;\n  padding: 10px 14px;\n  border: 1px solid var(--dsw-alias-border-l2);\n  border-radius: var(--dsw-radius-md);\n}\n.diet-all-totals {\n  color: var(--diet-muted);\n  font-size: 12px;\n  line-height: 18px;\n}\n.diet-all-amount {\n  color: var(--diet-text);\n  font-size: 22px;\n  font-weight: 500;\n  line-height: 30px;\n}\n.diet-all-levels > [data-current="true"] {\n  border-color: var(--diet-accent);\n}\n.diet-all-levels .diet-button {\n  margin-top: 10px;\n}\n\n.diet-all-days {\n  position: relative;\n  display: flex;\n  height: 96px;\n  border-radius: 2px;\n}\n.diet-all-days:has(:focus-visible) {\n  outline: 2px solid var(--diet-accent);\n  outline-offset: 3px;\n}\n.diet-all-days :is(input, i, span) {\n  position: absolute;\n  inset-inline: 0;\n  margin: 0;\n}\n.diet-all-days input {\n  opacity: 0;\n  pointer-events: none;\n}\n.diet-all-days i {\n  border-top: 1px solid var(--dsw-alias-border-l3);\n}\n.diet-all-days div {\n  position: relative;\n  flex: 1;\n}\n.diet-all-days [data-chosen="true"] {\n  background: var(--diet-wash);\n}\n.diet-all-days span {\n  inset-inline: 18%;\n  min-height: 2px;\n  border-radius: 2px 2px 0 0;\n  background: var(--diet-accent);\n}\n.diet-all-days [data-loss="true"] {\n  border-radius: 0 0 2px 2px;\n  background: var(--diet-warning);\n}\n.diet-all-days [data-unpriced="true"] {\n  border: 1px dashed var(--diet-accent);\n  background: none;\n}\n\n.diet-all-list > li {\n  padding: 6px 0;\n  border-top: var(--diet-line);\n}\n.diet-all-list ul {\n  margin: 4px 0 0 18px;\n}\n.diet-all-row {\n  display: grid;\n  grid-template-columns: minmax(0, 1fr) auto;\n  gap: 0 16px;\n}\n.diet-all-row > :nth-child(odd) {\n  justify-self: start;\n  max-width: 100%;\n  text-align: start;\n  white-space: normal;\n}\n.diet-all-row > :nth-child(even) {\n  text-align: end;\n}\n.diet-all-row .diet-link {\n  font-size: inherit;\n}\n.diet-all-toggle {\n  display: flex;\n  align-items: center;\n  gap: 4px;\n  border-radius: var(--dsw-radius-xs);\n  color: var(--diet-muted);\n  font-size: 12px;\n}\n.diet-all-toggle[aria-expanded="true"] .diet-icon {\n  rotate: 90deg;\n}\n\n.diet-all-findings li {\n  margin-top: 4px;\n  padding-left: 10px;\n  border-left: 2px solid var(--diet-accent);\n}\n.diet-all-prices textarea {\n  display: block;\n  width: 100%;\n  margin-top: 4px;\n  padding: 6px 10px;\n  border: 1px solid var(--dsw-alias-border-l3);\n  border-radius: var(--dsw-radius-sm);\n  background: none;\n  color: var(--diet-text);\n  font: 12px / 18px var(--ds-font-family-code);\n  resize: vertical;\n}\n.diet-all-prices > .diet-button {\n  justify-self: start;\n}\n.diet-all-prices,\n.diet-all-forecast:not(:first-child) {\n  padding-top: 16px;\n  border-top: var(--diet-line);\n}\n.diet-all progress {\n  display: block;\n  width: 100%;\n  accent-color: var(--diet-accent);\n}\n\n@media (width <= 600px) {\n  .diet-all > header,\n  .diet-all-body {\n    padding-inline: 16px;\n  }\n  .diet-all-totals,\n  .diet-all-levels {\n    grid-template-columns: minmax(0, 1fr);\n  }\n  .diet-all-totals > div,\n  .diet-all-levels > li {\n    display: grid;\n    grid-template-columns: minmax(0, 1fr) auto;\n    align-items: baseline;\n  }\n  .diet-all-row > :nth-child(n + 3) {\n    grid-column: span 2;\n    text-align: start;\n  }\n  .diet-all-totals dd + dd,\n  .diet-all-levels li > :nth-child(n + 3) {\n    grid-column: span 2;\n  }\n}\n';

// client/panel/control.tsx
var import_react19 = require("react");

// client/panel/echo.tsx
var import_react6 = require("react");

// client/panel/popover.tsx
var import_react5 = require("react");

// client/panel/focus.ts
var TAB_STOPS = "button, input:not([type=radio]), input:checked";
function handleDialogKey(event, close) {
  if (event.key !== "Escape" && event.key !== "Tab") return;
  event.stopPropagation();
  if (event.key === "Escape") {
    event.preventDefault();
    close();
    return;
  }
  const stops = [...event.currentTarget.querySelectorAll(TAB_STOPS)];
  if (event.shiftKey) stops.reverse();
  if (event.target === stops.at(-1) || event.target === event.currentTarget) {
    event.preventDefault();
    stops[0]?.focus();
  }
}

// client/panel/popover.tsx
var import_jsx_runtime7 = require("react/jsx-runtime");
var GAP = 8;
var ROOM_ABOVE = 600;
function useFloating(ref, anchor, onClose) {
  (0, import_react5.useLayoutEffect)(() => {
    const popover = ref.current;
    if (!popover) return;
    popover.popover = "manual";
    popover.showPopover();
    let frame = 0;
    const follow = () => {
      if (anchor.current) place(popover, anchor.current.getBoundingClientRect());
      popover.toggleAttribute("data-has-more", popover.scrollHeight - popover.scrollTop > popover.clientHeight + GAP);
      frame = requestAnimationFrame(follow);
    };
    follow();
    return () => cancelAnimationFrame(frame);
  }, [ref, anchor]);
  (0, import_react5.useEffect)(() => {
    const closeIfOutside = (event) => {
      const path = event.composedPath();
      if (![ref.current, anchor.current].some((part) => part && path.includes(part))) onClose();
    };
    document.addEventListener("pointerdown", closeIfOutside, true);
    return () => document.removeEventListener("pointerdown", closeIfOutside, true);
  }, [ref, anchor, onClose]);
}
function Popover({ anchor, label, onClose, children }) {
  const ref = (0, import_react5.useRef)(null);
  useFloating(ref, anchor, onClose);
  (0, import_react5.useLayoutEffect)(() => ref.current?.focus(), []);
  (0, import_react5.useEffect)(() => {
    if (document.activeElement === document.body) ref.current?.focus();
  });
  return /* @__PURE__ */ (0, import_jsx_runtime7.jsx)(
    "div",
    {
      ref,
      className: "diet-popover",
      role: "dialog",
      "aria-label": label,
      tabIndex: -1,
      onKeyDown: (event) => handleDialogKey(event, onClose),
      children
    }
  );
}
function place(popover, anchor) {
  const { innerWidth, innerHeight } = window;
  const width = popover.offsetWidth;
  const beside = anchor.top < ROOM_ABOVE && anchor.right + width + 2 * GAP <= innerWidth;
  const room = (beside ? innerHeight : anchor.top) - 2 * GAP;
  popover.style.maxHeight = `${room}px`;
  const within = (start, last) => `${Math.round(Math.max(GAP, Math.min(start, last - GAP)))}px`;
  popover.style.left = within(beside ? anchor.right + GAP : anchor.left, innerWidth - width);
  popover.style.top = within(anchor.top - GAP - popover.offsetHeight, innerHeight - popover.offsetHeight);
}

// client/panel/echo.tsx
var import_jsx_runtime8 = require("react/jsx-runtime");
function Echo({ store, outcome, anchor }) {
  const t = useText();
  const ref = (0, import_react6.useRef)(null);
  useFloating(ref, anchor, store.dismissEcho);
  (0, import_react6.useEffect)(() => {
    const dismiss = ({ key, ctrlKey, metaKey }) => {
      if (key === "Escape" || key.length === 1 && !ctrlKey && !metaKey) store.dismissEcho();
    };
    document.addEventListener("keydown", dismiss, true);
    return () => document.removeEventListener("keydown", dismiss, true);
  }, [store]);
  const { report: report2 } = store.getState();
  const failed = outcome.kind === "error";
  return /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("div", { ref, className: "diet-popover diet-echo", role: failed ? "alert" : "status", "data-failed": failed, children: [
    /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Icon, { name: failed ? "alert" : "leaf" }),
    /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("div", { children: /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Answer, { sessionId: store.sessionId, outcome, table: report2 && /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Details, { report: report2 }) }) }),
    /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("button", { type: "button", className: "diet-dismiss", "aria-label": t("dismiss"), onClick: store.dismissEcho, children: /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Icon, { name: "close" }) })
  ] });
}

// client/panel/new-session.ts
var import_react7 = require("react");
var lastBlank;
function useNewSession({ useSession }, store) {
  const isBlank = useSession(({ blank, openState }) => openState === "open" ? blank : void 0);
  (0, import_react7.useEffect)(() => {
    if (isBlank === void 0) return;
    if (isBlank && lastBlank && lastBlank !== store) store.takeOverridesOf(lastBlank);
    lastBlank = isBlank ? store : void 0;
  }, [store, isBlank]);
  return isBlank === true;
}

// client/panel/panel.tsx
var import_react18 = require("react");

// client/overview/index.tsx
var import_react14 = require("react");

// client/overview/days.tsx
var import_react8 = require("react");

// client/overview/parts.tsx
var import_jsx_runtime9 = require("react/jsx-runtime");
var savedTokens = ({ tokens }) => tokens.stock - tokens.sent;
var shareText = (share) => share === null ? "–" : `${share < -1e-9 ? "-" : ""}${percent(share)}`;
function savedText(t, totals, inMoney) {
  if (totals.requests > 0 ? hasPrice(totals) : inMoney) return money(totals.saved, totals.currency);
  return t("overview.tokens", { tokens: compact(savedTokens(totals)) });
}
function sharesText(t, { inputShare, billShare }) {
  if (inputShare === null) return t("overview.noRequests");
  const shares = { input: shareText(inputShare), bill: shareText(billShare) };
  return t(billShare === null ? "overview.inputShare" : "overview.shares", shares);
}
function Notes({ notes }) {
  return /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("ul", { className: "diet-muted", children: notes.map((note) => /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("li", { children: note }, note)) });
}
function LoadFailure({ failure, onRetry }) {
  const t = useText();
  if (failure === void 0) return null;
  const retry = /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("button", { type: "button", className: "diet-link", onClick: onRetry, children: t("retry") });
  return /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Banner, { tone: "error", action: retry, children: t("failure.load", { reason: failure }) });
}
function SessionRow({ id, name, workspace, isFork, lastTime, totals, onLeave }) {
  const t = useText();
  const title = titleOf(id) || name;
  const marks = [lastTime && dateTime(lastTime), isFork && t("overview.fork"), isArchived(id) && t("overview.archived")];
  const note = [...marks, workspace].filter(Boolean).join(" · ");
  function go() {
    onLeave();
    openSession(id);
  }
  return /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("div", { className: "diet-all-row", tabIndex: -1, children: [
    canOpen(id) ? /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("button", { type: "button", className: "diet-link", onClick: go, children: /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("bdi", { children: title }) }) : /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("bdi", { children: title }),
    /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("b", { children: savedText(t, totals, true) }),
    /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("bdi", { className: "diet-muted", children: note }),
    /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("span", { className: "diet-muted", children: sharesText(t, totals) })
  ] });
}

// client/overview/days.tsx
var import_jsx_runtime10 = require("react/jsx-runtime");
var DAYS = 30;
function lastDays() {
  const now = /* @__PURE__ */ new Date();
  const dayOf = (back) => new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - back));
  return Array.from({ length: DAYS }, (_, index) => dayOf(DAYS - 1 - index).toISOString()).map((it) => it.slice(0, 10));
}
function Days({ days, whole }) {
  const t = useText();
  const [chosen, setChosen] = (0, import_react8.useState)(DAYS - 1);
  const inMoney = hasPrice(whole);
  const moneyPerToken = Math.abs(whole.saved / (savedTokens(whole) - whole.unpricedTokensSaved || 1)) || 1;
  const bars = lastDays().map((name2) => {
    const totals2 = days.find((day) => day.name === name2)?.totals;
    const isUnpriced = inMoney && totals2 !== void 0 && !hasPrice(totals2);
    const inTokens = isUnpriced ? savedTokens(totals2) * moneyPerToken : savedTokens(totals2 ?? whole);
    return { name: name2, totals: totals2, isUnpriced, saved: totals2 ? inMoney && !isUnpriced ? totals2.saved : inTokens : 0 };
  });
  const amounts = bars.map(({ saved }) => saved);
  const [top, bottom] = [Math.max(0, ...amounts), Math.min(0, ...amounts)];
  const height = (amount) => `${100 * amount / (top - bottom || 1)}%`;
  const { name, totals } = bars[chosen] ?? {};
  const figures = totals ? `${savedText(t, totals, inMoney)} · ${sharesText(t, totals)}` : t("overview.noRequests");
  return /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)("section", { children: [
    /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)("div", { className: "diet-heading", children: [
      /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("h3", { children: t("overview.days", { count: DAYS }) }),
      /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("p", { className: "diet-muted", children: `${name} · ${figures}` })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)("div", { className: "diet-all-days", children: [
      /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(
        "input",
        {
          type: "range",
          max: DAYS - 1,
          value: chosen,
          "aria-label": t("overview.day"),
          "aria-valuetext": `${name} · ${figures}`,
          onChange: (event) => setChosen(event.target.valueAsNumber)
        }
      ),
      /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("i", { style: { bottom: height(-bottom) } }),
      bars.map(({ name: name2, saved, isUnpriced }, index) => /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("div", { "data-chosen": index === chosen, onPointerEnter: () => setChosen(index), children: saved !== 0 && /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(
        "span",
        {
          "data-loss": saved < 0,
          "data-unpriced": isUnpriced,
          style: { height: height(Math.abs(saved)), bottom: height(Math.min(saved, 0) - bottom) }
        }
      ) }, name2))
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime10.jsxs)("div", { className: "diet-heading diet-muted", "aria-hidden": "true", children: [
      /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("span", { children: bars[0]?.name }),
      /* @__PURE__ */ (0, import_jsx_runtime10.jsx)("span", { children: bars.at(-1)?.name })
    ] })
  ] });
}

// client/overview/forecast.tsx
var import_react10 = require("react");

// client/overview/result.tsx
var import_react9 = require("react");
var import_jsx_runtime11 = require("react/jsx-runtime");
function Result({
  forecast,
  sessionId,
  onLeave
}) {
  const t = useText();
  const { current, choose, failure } = useLevel(sessionId);
  const { sessions, levels, recommendation, skippedBecause } = forecast;
  const shown = levels.find(({ level }) => level === current) ?? levels[0];
  if (!shown || sessions === 0) return /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(Notes, { notes: [t("overview.forecast.none"), ...skippedBecause.map(word)] });
  const { totals } = shown;
  const cost = money(totals.stock.input + totals.stock.output, totals.currency);
  const priced = totals.unpriced > 0 ? t("overview.forecast.partlyPriced", { cost, count: totals.unpriced }) : cost;
  const stock = hasPrice(totals) ? priced : t("overview.tokens", { tokens: compact(totals.tokens.stock) });
  return /* @__PURE__ */ (0, import_jsx_runtime11.jsxs)(import_jsx_runtime11.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("p", { children: t("overview.forecast.stock", { count: sessions, stock }) }),
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("ul", { className: "diet-all-levels", children: levels.map((one) => /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(Offer, { forecast: one, isCurrent: one.level === current, onChoose: choose }, one.level)) }),
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("p", { children: recommendation.map(word).join(t("sentenceSeparator")) }),
    failure !== void 0 && /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(Banner, { tone: "error", children: t("overview.forecast.unconfirmed", { reason: failure }) }),
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(Notes, { notes: [t("overview.forecast.blindMeans"), ...totals.caveats.map(word), ...skippedBecause.map(word)] }),
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(Breakdown, { forecast, currency: totals.currency }),
    ["gains", "losses"].filter((kind) => shown[kind].length > 0).map((kind) => /* @__PURE__ */ (0, import_jsx_runtime11.jsxs)("section", { children: [
      /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("h3", { children: t(`overview.forecast.${kind}`, { level: t(`level.${shown.level}`) }) }),
      /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("ul", { className: "diet-all-list", children: shown[kind].map((session) => /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("li", { children: /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(SessionRow, { ...session, name: session.title || t("overview.untitled"), onLeave }) }, session.id)) })
    ] }, kind))
  ] });
}
function useLevel(sessionId) {
  const [save, setSave] = (0, import_react9.useState)({});
  const { value } = useAnswer(api.settingsForAll, save);
  async function choose(level) {
    const failure = await api.saveForAll({ level }).then(() => void 0, reasonOf);
    setSave({ failure });
    storeOf(sessionId).refresh();
  }
  return { current: value?.global.level, choose, failure: save.failure };
}
function Offer({ forecast: { level, totals, calls, blindCalls }, isCurrent, onChoose }) {
  const t = useText();
  const name = t(`level.${level}`);
  const blind = `${(100 * blindCalls / (calls || 1)).toFixed(1)}%`;
  return /* @__PURE__ */ (0, import_jsx_runtime11.jsxs)("li", { "data-current": isCurrent, children: [
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("b", { children: name }),
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("span", { className: "diet-all-amount", children: savedText(t, totals, true) }),
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("span", { className: "diet-muted", children: sharesText(t, totals) }),
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("span", { className: "diet-muted", children: t("overview.forecast.blind", { share: blind }) }),
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(
      "button",
      {
        type: "button",
        className: "diet-button",
        "aria-disabled": isCurrent,
        onClick: () => isCurrent || onChoose(level),
        children: isCurrent ? t("overview.forecast.inUse") : t("overview.forecast.use", { level: name })
      }
    )
  ] });
}
function Breakdown({ forecast: { breakdown, findings }, currency }) {
  const t = useText();
  if (breakdown.length === 0) return null;
  const figures = ({ amount, share }) => [money(amount, currency), percent(share)];
  const row = (part) => ({
    label: word(part.label),
    isVerbatim: part.label.code === "verbatim",
    size: part.share,
    figures: figures(part)
  });
  const largest = Math.max(...breakdown.flatMap(({ parts }) => parts.map(({ share }) => share)));
  return /* @__PURE__ */ (0, import_jsx_runtime11.jsxs)("section", { children: [
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("h3", { children: t("overview.forecast.breakdown") }),
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("div", { className: "diet-makeup", children: breakdown.map((group) => /* @__PURE__ */ (0, import_jsx_runtime11.jsxs)("div", { className: "diet-box", children: [
      /* @__PURE__ */ (0, import_jsx_runtime11.jsxs)("p", { className: "diet-heading", children: [
        /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("b", { children: word(group.label) }),
        /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("b", { children: figures(group).join(" · ") })
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(Bars, { rows: group.parts.map(row), whole: largest })
    ] }, group.label.code)) }),
    /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("ul", { className: "diet-all-findings", children: findings.map((finding) => /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("li", { children: word(finding) }, finding.text)) })
  ] });
}

// client/overview/forecast.tsx
var import_jsx_runtime12 = require("react/jsx-runtime");
var POLL_MS2 = 400;
var wasRunning = false;
var reveal = (element) => element?.scrollIntoView({ block: "nearest" });
function Forecast({ sessionId, currency, onLeave }) {
  const t = useText();
  const [request, setRequest] = (0, import_react10.useState)({ send: api.forecast });
  const answer = useAnswer(request.send, request);
  const shownIn = answer.value?.forecast?.levels[0]?.totals.currency;
  (0, import_react10.useEffect)(() => {
    if (shownIn && currency && shownIn !== currency) setRequest({ send: api.forecast });
  }, [shownIn, currency]);
  const { value: run, failure } = answer;
  const isRunning = run?.state === "running" && failure === void 0;
  const poll = () => setRequest({ send: api.forecast });
  (0, import_react10.useEffect)(() => {
    if (run && run.state !== "idle") wasRunning = run.state === "running";
    const timer = run?.state === "running" ? setTimeout(poll, POLL_MS2) : void 0;
    return () => clearTimeout(timer);
  }, [answer]);
  return /* @__PURE__ */ (0, import_jsx_runtime12.jsxs)("section", { className: "diet-all-forecast", children: [
    /* @__PURE__ */ (0, import_jsx_runtime12.jsxs)("div", { className: "diet-heading", children: [
      /* @__PURE__ */ (0, import_jsx_runtime12.jsx)("h3", { children: t("overview.forecast.title") }),
      /* @__PURE__ */ (0, import_jsx_runtime12.jsx)(
        "button",
        {
          type: "button",
          className: "diet-button",
          "aria-disabled": isRunning,
          onClick: () => isRunning || setRequest({ send: api.startForecast }),
          children: t(run?.forecast ? "overview.forecast.again" : "overview.forecast.run")
        }
      )
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime12.jsx)("p", { className: "diet-muted", children: t("overview.forecast.about") }),
    /* @__PURE__ */ (0, import_jsx_runtime12.jsx)(LoadFailure, { failure, onRetry: poll }),
    run?.error && /* @__PURE__ */ (0, import_jsx_runtime12.jsx)(Banner, { tone: "error", children: t("overview.forecast.failed", { reason: run.error }) }),
    run?.state === "idle" && wasRunning && /* @__PURE__ */ (0, import_jsx_runtime12.jsx)(Banner, { tone: "warning", children: t("overview.forecast.restarted") }),
    run?.forecast && /* @__PURE__ */ (0, import_jsx_runtime12.jsx)("p", { className: "diet-muted", children: t("overview.forecast.ranAt", { time: dateTime(run.startedAt) }) }),
    isRunning && /* @__PURE__ */ (0, import_jsx_runtime12.jsxs)("label", { ref: reveal, className: "diet-muted", children: [
      t("overview.forecast.progress", { done: exact(run.done), total: exact(run.total) }),
      /* @__PURE__ */ (0, import_jsx_runtime12.jsx)("progress", { value: run.done, max: run.total || 1 })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime12.jsx)("div", { "aria-live": "polite", children: run?.forecast && /* @__PURE__ */ (0, import_jsx_runtime12.jsx)(Result, { forecast: run.forecast, sessionId, onLeave }) })
  ] });
}

// client/overview/prices.tsx
var import_react12 = require("react");

// client/panel/inputs.tsx
var import_react11 = require("react");
var import_jsx_runtime13 = require("react/jsx-runtime");
function Switch({ id, describedBy, checked, onChange }) {
  return /* @__PURE__ */ (0, import_jsx_runtime13.jsx)(
    "button",
    {
      id,
      type: "button",
      className: "diet-switch",
      role: "switch",
      "aria-checked": checked,
      "aria-describedby": describedBy,
      onClick: () => onChange(!checked)
    }
  );
}
function Segments({ label, options, value, onChange }) {
  const name = (0, import_react11.useId)();
  return /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("div", { className: "diet-segments", role: "radiogroup", "aria-label": label, children: options.map((option) => /* @__PURE__ */ (0, import_jsx_runtime13.jsxs)("label", { children: [
    /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("input", { type: "radio", name, checked: option.value === value, onChange: () => onChange(option.value) }),
    option.label
  ] }, option.value)) });
}
function Count({ label, value, onChange }) {
  const [draft, setDraft] = (0, import_react11.useState)();
  function commit() {
    setDraft(void 0);
    const typed = Math.max(1, Number(draft));
    if (draft && typed !== value) onChange(typed);
  }
  function handleKey(event) {
    if (event.key === "Enter") commit();
    if (event.key !== "Escape" || draft === void 0) return;
    event.stopPropagation();
    setDraft(void 0);
  }
  return /* @__PURE__ */ (0, import_jsx_runtime13.jsx)(
    "input",
    {
      className: "diet-count",
      type: "number",
      min: 1,
      "aria-label": label,
      value: draft ?? Math.max(1, value),
      onChange: (event) => setDraft(event.target.value),
      onBlur: commit,
      onKeyDown: handleKey
    }
  );
}

// client/overview/prices.tsx
var import_jsx_runtime14 = require("react/jsx-runtime");
var SIGNS = { USD: "$", CNY: "¥" };
var CURRENCIES = ["USD", "CNY"].map((value) => ({ value, label: `${SIGNS[value]} ${value}` }));
var signed = (prices, currency) => prices.map(
  (price) => /[$¥￥]/.test(price) ? price : price.replace(/[=＝]\s*(?=[^=＝]*$)/, () => `=${SIGNS[currency]}`)
);
function Prices({ onSaved }) {
  const t = useText();
  const [saved, setSaved] = (0, import_react12.useState)({});
  const [draft, setDraft] = (0, import_react12.useState)();
  const settings = useAnswer(api.settingsForAll, saved).value?.global;
  if (!settings) return null;
  const { currency, prices } = settings;
  async function save(patch) {
    const failure = await api.saveForAll(patch).then(() => void 0, reasonOf);
    setSaved({ failure });
    if (failure === void 0) onSaved();
  }
  const typed = (draft ?? prices.join("\n")).split("\n").map((line) => line.trim()).filter(Boolean);
  return /* @__PURE__ */ (0, import_jsx_runtime14.jsxs)("section", { className: "diet-all-prices", children: [
    /* @__PURE__ */ (0, import_jsx_runtime14.jsxs)("div", { className: "diet-heading", children: [
      /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("h3", { children: t("prices.title") }),
      /* @__PURE__ */ (0, import_jsx_runtime14.jsx)(
        Segments,
        {
          label: t("prices.currency"),
          options: CURRENCIES,
          value: currency,
          onChange: (chosen) => save({ currency: chosen, prices: signed(prices, currency) })
        }
      )
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime14.jsxs)("label", { className: "diet-muted", children: [
      t("prices.hint"),
      /* @__PURE__ */ (0, import_jsx_runtime14.jsx)(
        "textarea",
        {
          rows: 2,
          spellCheck: false,
          placeholder: `my-model=${SIGNS[currency]}0.1/1/4`,
          value: draft ?? prices.join("\n"),
          onChange: (event) => setDraft(event.target.value)
        }
      )
    ] }),
    saved.failure !== void 0 && /* @__PURE__ */ (0, import_jsx_runtime14.jsx)(Banner, { tone: "error", children: t("failure.change", { reason: saved.failure }) }),
    /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("button", { type: "button", className: "diet-button", onClick: () => save({ prices: signed(typed, currency) }), children: t("prices.save") })
  ] });
}

// client/overview/sessions.tsx
var import_react13 = require("react");
var import_jsx_runtime15 = require("react/jsx-runtime");
var FIRST_ROWS = 5;
var MORE_ROWS = 50;
function Sessions({ sessions, onLeave }) {
  const t = useText();
  const [shown, setShown2] = (0, import_react13.useState)(FIRST_ROWS);
  const hidden = sessions.length - shown;
  const list = (0, import_react13.useRef)(null);
  (0, import_react13.useEffect)(() => {
    if (shown > FIRST_ROWS) list.current?.children[shown - MORE_ROWS]?.querySelector("div")?.focus();
  }, [shown]);
  return /* @__PURE__ */ (0, import_jsx_runtime15.jsxs)("section", { children: [
    /* @__PURE__ */ (0, import_jsx_runtime15.jsx)("h3", { children: t("overview.sessions") }),
    /* @__PURE__ */ (0, import_jsx_runtime15.jsx)("ul", { ref: list, className: "diet-all-list", children: sessions.slice(0, shown).map((session) => /* @__PURE__ */ (0, import_jsx_runtime15.jsx)(Family, { session, onLeave }, session.id)) }),
    sessions.length > FIRST_ROWS && /* @__PURE__ */ (0, import_jsx_runtime15.jsx)(
      "button",
      {
        type: "button",
        className: "diet-link",
        onClick: () => setShown2(hidden > 0 ? shown + MORE_ROWS : FIRST_ROWS),
        children: hidden > 0 ? t("overview.more", { count: Math.min(hidden, MORE_ROWS) }) : t("overview.fewer")
      }
    )
  ] });
}
function Family({ session, onLeave }) {
  const t = useText();
  const [isOpen, setOpen] = (0, import_react13.useState)(false);
  const { exists, subagents } = session;
  const name = t(exists ? "overview.untitled" : "overview.deleted");
  return /* @__PURE__ */ (0, import_jsx_runtime15.jsxs)("li", { children: [
    /* @__PURE__ */ (0, import_jsx_runtime15.jsx)(SessionRow, { ...session, name, onLeave }),
    subagents.length > 0 && /* @__PURE__ */ (0, import_jsx_runtime15.jsxs)("button", { type: "button", className: "diet-all-toggle", "aria-expanded": isOpen, onClick: () => setOpen(!isOpen), children: [
      /* @__PURE__ */ (0, import_jsx_runtime15.jsx)(Icon, { name: "chevron" }),
      t("overview.subagents", { count: subagents.length })
    ] }),
    isOpen && /* @__PURE__ */ (0, import_jsx_runtime15.jsx)("ul", { children: subagents.map((subagent) => /* @__PURE__ */ (0, import_jsx_runtime15.jsx)("li", { children: /* @__PURE__ */ (0, import_jsx_runtime15.jsx)(SessionRow, { ...subagent, name: t("overview.subagent"), onLeave }) }, subagent.id)) })
  ] });
}

// client/overview/index.tsx
var import_jsx_runtime16 = require("react/jsx-runtime");
var REFRESH_MS = 5e3;
function OverviewButton({ sessionId }) {
  const t = useText();
  const [isOpen, setOpen] = (0, import_react14.useState)(false);
  return /* @__PURE__ */ (0, import_jsx_runtime16.jsxs)(import_jsx_runtime16.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("button", { type: "button", className: "diet-link", "aria-haspopup": "dialog", onClick: () => setOpen(true), children: t("overview.open") }),
    isOpen && /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Dialog, { sessionId, onClosed: () => setOpen(false) })
  ] });
}
function Dialog({ sessionId, onClosed }) {
  const t = useText();
  const id = (0, import_react14.useId)();
  const dialog = (0, import_react14.useRef)(null);
  (0, import_react14.useLayoutEffect)(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  const [attempts, setAttempts] = (0, import_react14.useState)(0);
  const answer = useAnswer(api.overview, attempts);
  const { value: overview, failure } = answer;
  (0, import_react14.useEffect)(() => {
    const timer = setTimeout(() => setAttempts((count) => count + 1), REFRESH_MS);
    return () => clearTimeout(timer);
  }, [answer]);
  return /* @__PURE__ */ (0, import_jsx_runtime16.jsxs)(
    "dialog",
    {
      ref: dialog,
      className: "diet diet-all",
      "aria-labelledby": id,
      onClose: onClosed,
      onKeyDown: (event) => handleDialogKey(event, close),
      onClick: (event) => event.target === event.currentTarget && close(),
      children: [
        /* @__PURE__ */ (0, import_jsx_runtime16.jsxs)("header", { children: [
          /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("h2", { id, children: t("overview.title") }),
          /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("button", { type: "button", className: "diet-dismiss", "aria-label": t("overview.close"), onClick: close, children: /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Icon, { name: "close" }) })
        ] }),
        /* @__PURE__ */ (0, import_jsx_runtime16.jsxs)("div", { className: "diet-all-body", children: [
          /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(LoadFailure, { failure, onRetry: () => setAttempts(attempts + 1) }),
          overview && /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Savings, { overview, onLeave: close }),
          !overview && failure === void 0 && /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("p", { className: "diet-empty", children: t("loading") }),
          (overview || failure !== void 0) && /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Forecast, { sessionId, currency: overview?.all.currency, onLeave: close }),
          overview && /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(
            Prices,
            {
              onSaved: () => {
                setAttempts((count) => count + 1);
                storeOf(sessionId).refresh();
              }
            }
          )
        ] })
      ]
    }
  );
}
function Savings({ overview, onLeave }) {
  const t = useText();
  const { all, days, sessions, unreadable } = overview;
  const inMoney = hasPrice(all);
  const damage = unreadable.map(({ said }) => word(said));
  if (all.requests === 0) return /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Notes, { notes: [t("overview.empty"), ...damage] });
  return /* @__PURE__ */ (0, import_jsx_runtime16.jsxs)(import_jsx_runtime16.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("dl", { className: "diet-all-totals", children: ["today", "month", "all"].map((period) => /* @__PURE__ */ (0, import_jsx_runtime16.jsxs)("div", { children: [
      /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("dt", { children: t(`overview.${period}`) }),
      /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("dd", { className: "diet-all-amount", children: savedText(t, overview[period], inMoney) }),
      /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("dd", { children: sharesText(t, overview[period]) }),
      hasPrice(overview[period]) && overview[period].unpriced > 0 && /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("dd", { children: t("overview.andUnpriced", { tokens: compact(overview[period].unpricedTokensSaved) }) })
    ] }, period)) }),
    /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Notes, { notes: [t("overview.method"), ...all.caveats.map(word), ...damage] }),
    /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Days, { days, whole: all }),
    /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Sessions, { sessions, onLeave })
  ] });
}

// client/panel/options.tsx
var import_react17 = require("react");

// client/panel/question.tsx
var import_react15 = require("react");
var import_jsx_runtime17 = require("react/jsx-runtime");
function Question({ title, risk, note, accept, onAnswer }) {
  const t = useText();
  const id = (0, import_react15.useId)();
  const dialog = (0, import_react15.useRef)(null);
  (0, import_react15.useLayoutEffect)(() => dialog.current?.showModal(), []);
  function answer(accepted) {
    dialog.current?.close();
    onAnswer(accepted);
  }
  return /* @__PURE__ */ (0, import_jsx_runtime17.jsxs)(
    "dialog",
    {
      ref: dialog,
      className: "diet-warning",
      role: "alertdialog",
      "aria-labelledby": `${id}-title`,
      "aria-describedby": `${id}-risk`,
      onCancel: () => answer(false),
      onKeyDown: (event) => handleDialogKey(event, () => answer(false)),
      children: [
        /* @__PURE__ */ (0, import_jsx_runtime17.jsx)("h2", { id: `${id}-title`, children: title }),
        /* @__PURE__ */ (0, import_jsx_runtime17.jsx)("p", { id: `${id}-risk`, children: risk }),
        /* @__PURE__ */ (0, import_jsx_runtime17.jsx)("p", { className: "diet-muted", children: note }),
        /* @__PURE__ */ (0, import_jsx_runtime17.jsxs)("footer", { children: [
          /* @__PURE__ */ (0, import_jsx_runtime17.jsx)("button", { type: "button", className: "diet-button", onClick: () => answer(false), children: t("warning.cancel") }),
          /* @__PURE__ */ (0, import_jsx_runtime17.jsx)("button", { type: "button", className: "diet-button", "data-primary": true, onClick: () => answer(true), children: accept })
        ] })
      ]
    }
  );
}

// client/panel/row.tsx
var import_react16 = require("react");
var import_jsx_runtime18 = require("react/jsx-runtime");
function SwitchRow({ label, checked, onChange, tags, rebuilds, isIdle, children }) {
  const t = useText();
  const id = (0, import_react16.useId)();
  return /* @__PURE__ */ (0, import_jsx_runtime18.jsxs)("div", { className: "diet-row", "data-idle": isIdle, children: [
    /* @__PURE__ */ (0, import_jsx_runtime18.jsxs)("div", { children: [
      /* @__PURE__ */ (0, import_jsx_runtime18.jsxs)("div", { className: "diet-row-title", children: [
        /* @__PURE__ */ (0, import_jsx_runtime18.jsx)("label", { htmlFor: id, children: label }),
        /* @__PURE__ */ (0, import_jsx_runtime18.jsx)("span", { id: `${id}-tags`, children: tags })
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime18.jsx)("div", { id: `${id}-hint`, className: "diet-muted", children })
    ] }),
    rebuilds && /* @__PURE__ */ (0, import_jsx_runtime18.jsx)("span", { id: `${id}-cache`, role: "img", "aria-label": t("rebuilds.mark"), title: t("rebuilds.mark"), children: /* @__PURE__ */ (0, import_jsx_runtime18.jsx)(Icon, { name: "cache" }) }),
    /* @__PURE__ */ (0, import_jsx_runtime18.jsx)(Switch, { id, describedBy: `${id}-tags ${id}-hint ${id}-cache`, checked, onChange })
  ] });
}

// client/panel/options.tsx
var import_jsx_runtime19 = require("react/jsx-runtime");
var TURNS = ["keepHeadTurns", "keepTailTurns"];
var LEVELS = ["careful", "balanced", "lean"];
var BY_LEVEL = [SWITCHES.thinking, SWITCHES.results];
var TIMINGS = ["auto", "always"];
function Options({ store, scope, view, report: report2 }) {
  const t = useText();
  const [asking, setAsking] = (0, import_react17.useState)();
  const [isOpen, setOpen] = useRemembered("dsh-diet.rules.open");
  const settings = scope === "session" ? view.settings : view.global;
  const situation = { scope, settings, report: report2 };
  function set(name, value) {
    store.save({ scope, patch: { [name]: value } });
  }
  function flip(rule, on) {
    if (on && isRisky(rule)) setAsking(rule);
    else set(SWITCHES[rule], on);
  }
  function answer(rule, accepted) {
    setAsking(void 0);
    if (accepted) set(SWITCHES[rule], true);
  }
  function overrideTag(...names) {
    if (names.some((name) => name in view.overrides)) return /* @__PURE__ */ (0, import_jsx_runtime19.jsx)("span", { className: "diet-tag", children: t(`override.${scope}`) });
    const beatsLevel = names.some((name) => BY_LEVEL.includes(name) && view.chosen.includes(name));
    return beatsLevel && /* @__PURE__ */ (0, import_jsx_runtime19.jsx)("span", { className: "diet-tag", children: t("override.level") });
  }
  const pausedTag = (rule) => report2.paused.some((pause) => pause.rule === rule) && /* @__PURE__ */ (0, import_jsx_runtime19.jsx)("span", { className: "diet-tag", "data-tone": "warning", children: t(report2.paused.some((it) => it.rule === rule && it.reason === "provider") ? "paused.byModel" : "paused.tag") });
  const isPaused = (rule) => scope === "session" && report2.paused.some((pause) => pause.rule === rule);
  const running = RULES.filter((rule) => settings.enabled && settings[SWITCHES[rule]] && !isPaused(rule));
  const anyRebuilds = masterSwitchRebuilds(situation) || RULES.some((rule) => ruleSwitchRebuilds(rule, situation));
  const turns = TURNS.map((name) => /* @__PURE__ */ (0, import_jsx_runtime19.jsxs)(import_react17.Fragment, { children: [
    t(`${name}.before`),
    /* @__PURE__ */ (0, import_jsx_runtime19.jsx)(Count, { label: t(`${name}.label`), value: settings[name], onChange: (count) => set(name, count) })
  ] }, name));
  return /* @__PURE__ */ (0, import_jsx_runtime19.jsxs)(import_jsx_runtime19.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime19.jsxs)("div", { className: "diet-choice", children: [
      /* @__PURE__ */ (0, import_jsx_runtime19.jsxs)("div", { className: "diet-row-title", children: [
        t("level.label"),
        overrideTag("level")
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime19.jsx)(
        Segments,
        {
          label: t("level.label"),
          options: LEVELS.map((value) => ({ value, label: t(`level.${value}`) })),
          value: settings.level,
          onChange: (level) => set("level", level)
        }
      ),
      /* @__PURE__ */ (0, import_jsx_runtime19.jsx)("p", { className: "diet-muted", children: t(`level.${settings.level}.hint`) })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime19.jsx)(
      SwitchRow,
      {
        label: t("switch.master"),
        checked: settings.enabled,
        onChange: (on) => set("enabled", on),
        tags: overrideTag("enabled"),
        rebuilds: masterSwitchRebuilds(situation),
        children: scope === "session" && settings.enabled && report2.enabled ? word(report2.model) : t("hint.master")
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime19.jsxs)(
      "button",
      {
        type: "button",
        className: "diet-all-toggle diet-rules-toggle",
        "aria-expanded": isOpen,
        onClick: () => setOpen(!isOpen),
        children: [
          /* @__PURE__ */ (0, import_jsx_runtime19.jsx)(Icon, { name: "chevron" }),
          t("rules.toggle", { on: running.length, all: RULES.length })
        ]
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime19.jsxs)("div", { hidden: !isOpen, children: [
      /* @__PURE__ */ (0, import_jsx_runtime19.jsxs)("div", { className: "diet-rules", "data-idle": !settings.enabled, children: [
        RULES.map((rule) => /* @__PURE__ */ (0, import_jsx_runtime19.jsxs)(
          SwitchRow,
          {
            label: t(`switch.${rule}`),
            checked: settings[SWITCHES[rule]],
            onChange: (on) => flip(rule, on),
            tags: /* @__PURE__ */ (0, import_jsx_runtime19.jsxs)(import_jsx_runtime19.Fragment, { children: [
              overrideTag(SWITCHES[rule], ...rule === "middle" ? TURNS : []),
              pausedTag(rule)
            ] }),
            rebuilds: ruleSwitchRebuilds(rule, situation),
            isIdle: isPaused(rule),
            children: [
              rule === "middle" && turns,
              t(`hint.${rule}`)
            ]
          },
          rule
        )),
        /* @__PURE__ */ (0, import_jsx_runtime19.jsxs)("p", { className: "diet-muted diet-legend", children: [
          /* @__PURE__ */ (0, import_jsx_runtime19.jsx)(Icon, { name: "cache" }),
          t(anyRebuilds ? `rebuilds.${scope}` : "rebuilds.none"),
          anyRebuilds && scope === "session" && rebuildCost(t, "rebuilds.atMost", report2.cachedTokens, report2)
        ] })
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime19.jsxs)("div", { className: "diet-choice", children: [
        /* @__PURE__ */ (0, import_jsx_runtime19.jsxs)("div", { className: "diet-row-title", children: [
          t("timing.label"),
          overrideTag("timing")
        ] }),
        /* @__PURE__ */ (0, import_jsx_runtime19.jsx)(
          Segments,
          {
            label: t("timing.label"),
            options: TIMINGS.map((value) => ({ value, label: t(`timing.${value}`) })),
            value: settings.timing,
            onChange: (timing) => set("timing", timing)
          }
        ),
        /* @__PURE__ */ (0, import_jsx_runtime19.jsx)("p", { className: "diet-muted", children: t(`timing.${settings.timing}.hint`) })
      ] })
    ] }),
    asking && /* @__PURE__ */ (0, import_jsx_runtime19.jsx)(
      Question,
      {
        title: t(`warning.${asking}.title`),
        risk: t(`warning.${asking}.risk`),
        note: t("warning.undo"),
        accept: t("warning.accept"),
        onAnswer: (accepted) => answer(asking, accepted)
      }
    )
  ] });
}

// client/panel/panel.tsx
var import_jsx_runtime20 = require("react/jsx-runtime");
function Panel({ store, state }) {
  const t = useText();
  const [scope, setScope] = (0, import_react18.useState)("session");
  const view = expectedSettings(state);
  const { report: report2 } = state;
  const scopes = ["session", "global"].map((value) => ({ value, label: t(`scope.${value}`) }));
  return /* @__PURE__ */ (0, import_jsx_runtime20.jsxs)(import_jsx_runtime20.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime20.jsxs)("div", { className: "diet-banners", children: [
      /* @__PURE__ */ (0, import_jsx_runtime20.jsx)(Failures, { store, state }),
      report2 && /* @__PURE__ */ (0, import_jsx_runtime20.jsx)(Warnings, { report: report2, onResume: store.resume })
    ] }),
    view && report2 ? /* @__PURE__ */ (0, import_jsx_runtime20.jsxs)(import_jsx_runtime20.Fragment, { children: [
      /* @__PURE__ */ (0, import_jsx_runtime20.jsx)(Summary, { store, report: report2, busy: state.pending.length > 0 }),
      /* @__PURE__ */ (0, import_jsx_runtime20.jsx)(Options, { store, scope, view, report: report2 }),
      /* @__PURE__ */ (0, import_jsx_runtime20.jsxs)("footer", { className: "diet-panel-footer", children: [
        /* @__PURE__ */ (0, import_jsx_runtime20.jsx)(Icon, { name: "chevron" }),
        /* @__PURE__ */ (0, import_jsx_runtime20.jsx)(TrimNow, { store, report: report2, busy: state.pending.length > 0 }),
        /* @__PURE__ */ (0, import_jsx_runtime20.jsxs)("div", { className: "diet-scope", children: [
          /* @__PURE__ */ (0, import_jsx_runtime20.jsx)("span", { className: "diet-muted", children: t("scope.label") }),
          /* @__PURE__ */ (0, import_jsx_runtime20.jsx)(Segments, { label: t("scope.label"), options: scopes, value: scope, onChange: setScope }),
          /* @__PURE__ */ (0, import_jsx_runtime20.jsx)(ClearOverrides, { store, view })
        ] })
      ] })
    ] }) : state.loadFailure === void 0 && /* @__PURE__ */ (0, import_jsx_runtime20.jsx)("p", { className: "diet-muted", children: t("loading") })
  ] });
}
function Summary({ store, report: report2, busy }) {
  const t = useText();
  const { enabled, totals } = report2;
  const { inputShare: saving, tokens } = totals;
  const measured = enabled && saving !== null;
  const sizes = { sent: compact(tokens.sent), stock: compact(tokens.stock) };
  const notes = measured ? [
    amountOf(report2) && sharesOf(t, report2),
    t("summary.tokens", sizes),
    totals.isLoss && t("summary.whyExtra"),
    ...totals.caveats.map(word)
  ] : [enabled ? t("summary.none.hint") : offHint(t, report2)];
  return /* @__PURE__ */ (0, import_jsx_runtime20.jsxs)("div", { className: "diet-summary", children: [
    /* @__PURE__ */ (0, import_jsx_runtime20.jsx)("h2", { children: measured ? /* @__PURE__ */ (0, import_jsx_runtime20.jsx)(Saving, { report: report2, share: saving }) : t(enabled ? "summary.none" : "summary.off") }),
    /* @__PURE__ */ (0, import_jsx_runtime20.jsxs)("div", { className: "diet-muted", children: [
      /* @__PURE__ */ (0, import_jsx_runtime20.jsx)("span", { role: "status", children: busy && t("saving") }),
      /* @__PURE__ */ (0, import_jsx_runtime20.jsx)(OverviewButton, { sessionId: store.sessionId })
    ] }),
    notes.map(
      (note) => note && /* @__PURE__ */ (0, import_jsx_runtime20.jsx)("p", { className: "diet-muted", children: note }, note)
    )
  ] });
}
function Saving({ report: report2, share }) {
  const t = useText();
  const amount = amountOf(report2);
  const key = `summary.${report2.totals.isLoss ? "extra" : "saved"}.${amount ? "money" : "share"}`;
  const [before, after] = t(key).split("{size}");
  return /* @__PURE__ */ (0, import_jsx_runtime20.jsxs)(import_jsx_runtime20.Fragment, { children: [
    before,
    /* @__PURE__ */ (0, import_jsx_runtime20.jsx)("strong", { children: amount ?? percent(share) }),
    after
  ] });
}
function ClearOverrides({ store, view }) {
  const t = useText();
  const names = Object.keys(view.overrides);
  if (names.length === 0) return null;
  const patch = Object.fromEntries(names.map((name) => [name, null]));
  return /* @__PURE__ */ (0, import_jsx_runtime20.jsx)(
    "button",
    {
      type: "button",
      className: "diet-link",
      title: t("override.clearHint"),
      onClick: () => store.save({ scope: "session", patch }),
      children: t("override.clear", { count: names.length })
    }
  );
}
function TrimNow({ store, report: report2, busy }) {
  const t = useText();
  const ready = busy || report2.outlook.state === "waiting";
  return /* @__PURE__ */ (0, import_jsx_runtime20.jsxs)("div", { className: "diet-row diet-trim-now", children: [
    /* @__PURE__ */ (0, import_jsx_runtime20.jsx)("p", { className: "diet-muted", "aria-live": "polite", children: describeOutlook(t, report2) }),
    /* @__PURE__ */ (0, import_jsx_runtime20.jsx)("button", { type: "button", className: "diet-button", "aria-disabled": !ready, onClick: ready ? store.sweep : void 0, children: t("trimNow") })
  ] });
}

// client/panel/control.tsx
var import_jsx_runtime21 = require("react/jsx-runtime");
function Control(props) {
  const t = useText();
  const { store, state } = useStore(props);
  const [open, setOpen] = (0, import_react19.useState)(false);
  const button = (0, import_react19.useRef)(null);
  usePolling(store);
  useCover(store, "newSession", useNewSession(props, store));
  const off = state.saved?.settings.enabled === false;
  const status = describe(t, state);
  const failed = (state.changeFailure ?? state.loadFailure ?? state.unconfirmed) !== void 0;
  const warned = state.report?.warnings.length || state.report?.paused.some(({ reason }) => isWorthAWarning(reason));
  const needsAttention = failed || Boolean(warned);
  const details = [status, needsAttention && t("control.attention")].filter(Boolean).join(t("listSeparator"));
  const name = details ? t("control.name", { details }) : "Diet";
  function show() {
    store.refresh();
    store.dismissEcho();
    setOpen(true);
  }
  function hide() {
    button.current?.focus();
    setOpen(false);
  }
  return /* @__PURE__ */ (0, import_jsx_runtime21.jsxs)("span", { className: "diet diet-anchor", children: [
    /* @__PURE__ */ (0, import_jsx_runtime21.jsxs)(
      "button",
      {
        ref: button,
        type: "button",
        className: "diet-control",
        "aria-label": name,
        title: name,
        "aria-haspopup": "dialog",
        "aria-expanded": open,
        onClick: open ? hide : show,
        children: [
          /* @__PURE__ */ (0, import_jsx_runtime21.jsx)(Icon, { name: off ? "leafOff" : "leaf" }),
          /* @__PURE__ */ (0, import_jsx_runtime21.jsx)("span", { className: "diet-control-label", children: status ?? "Diet" }),
          needsAttention && /* @__PURE__ */ (0, import_jsx_runtime21.jsx)("span", { className: "diet-attention" })
        ]
      }
    ),
    open && /* @__PURE__ */ (0, import_jsx_runtime21.jsx)(Popover, { anchor: button, label: "Diet", onClose: hide, children: /* @__PURE__ */ (0, import_jsx_runtime21.jsx)(Panel, { store, state }) }),
    state.echo && /* @__PURE__ */ (0, import_jsx_runtime21.jsx)(Echo, { store, outcome: state.echo.outcome, anchor: button }, state.echo.serial)
  ] });
}
function describe(t, { saved, report: report2, unconfirmed }) {
  if (unconfirmed) return t("control.unconfirmed");
  if (saved?.settings.enabled === false) return t("control.off");
  return report2 && describeSaving(t, report2);
}
function describeSaving(t, report2) {
  if (report2.totals.inputShare === null) return void 0;
  const amount = amountOf(report2);
  const size = amount ? `${amount} · ${percent(report2.totals.inputShare)}` : percent(report2.totals.inputShare);
  return t(report2.totals.isLoss ? "control.extra" : "control.saved", { size });
}

// client/parts/boundary.tsx
var import_react20 = require("react");
var import_jsx_runtime22 = require("react/jsx-runtime");
var Boundary = class extends import_react20.Component {
  state = { failed: false };
  static getDerivedStateFromError() {
    return { failed: true };
  }
  componentDidCatch() {
    this.props.onFailure(true);
  }
  retry = () => {
    this.props.onFailure(false);
    storeOf(this.props.sessionId).forget();
    this.setState({ failed: false });
  };
  render() {
    return this.state.failed ? /* @__PURE__ */ (0, import_jsx_runtime22.jsx)(Retry, { onClick: this.retry }) : this.props.children;
  }
};
function Retry({ onClick }) {
  const t = useText();
  return /* @__PURE__ */ (0, import_jsx_runtime22.jsxs)("button", { type: "button", className: "diet diet-control diet-crashed", "aria-label": t("crashed"), onClick, children: [
    /* @__PURE__ */ (0, import_jsx_runtime22.jsx)(Icon, { name: "alert" }),
    /* @__PURE__ */ (0, import_jsx_runtime22.jsx)("span", { className: "diet-control-label", children: t("crashed") })
  ] });
}

// client/seams.ts
var PATIENCE_MS = 1e4;
var notShown = /* @__PURE__ */ new Set();
var hasReported = false;
function report() {
  hasReported = true;
  api.reportParts([...notShown]).catch(() => {
  });
}
function setShown(part, isShown) {
  const wasShown = !notShown.has(part);
  if (isShown) notShown.delete(part);
  else notShown.add(part);
  if (hasReported && wasShown !== isShown) report();
}
function reportWhenLoaded() {
  const timer = setTimeout(report, PATIENCE_MS);
  return () => clearTimeout(timer);
}

// client/styles/base.css
var base_default = `/* Shared pieces. Every colour is one of DSH's theme tokens. Its tertiary label is under 4.5:1, so we never use it. */

.diet {
  --diet-text: var(--dsw-alias-label-primary);
  --diet-muted: var(--dsw-alias-label-secondary);
  --diet-accent: var(--dsw-alias-state-business-primary);
  --diet-warning: var(--dsw-alias-state-warn-primary);
  --diet-error: var(--dsw-alias-state-error-primary);
  --diet-wash: var(--dsw-alias-interactive-bg-hover);
  --diet-line: 0.5px solid var(--dsw-alias-border-l3);
  color: var(--diet-text);
  font-size: 13px;
  line-height: 20px;
  font-variant-numeric: tabular-nums;
}
.diet,
:where(.diet) * {
  box-sizing: border-box;
}
:where(.diet) :where(h2, h3, p, dl, dd, ul, pre) {
  margin: 0;
  padding: 0;
  font: inherit;
  list-style: none;
}
:where(.diet) :where(h2, h3, strong, b) {
  font-weight: 500;
}
:where(.diet) :where(button, input) {
  padding: 0;
  border: 0;
  background: none;
  color: inherit;
  font: inherit;
}
:where(.diet) button {
  cursor: pointer;
}
:where(.diet) :is(pre, code) {
  font: 12px / 18px var(--ds-font-family-code);
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
:where(.diet) :focus-visible {
  outline: 2px solid var(--diet-accent);
  outline-offset: 2px;
}

.diet-icon {
  display: block;
  flex: none;
  width: 14px;
  height: 14px;
  fill: none;
  stroke: currentColor;
  stroke-width: 1.3;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.diet-muted {
  color: var(--diet-muted);
  font-size: 12px;
  line-height: 18px;
}
.diet-empty {
  padding: 40px 16px;
  color: var(--diet-muted);
  text-align: center;
  overflow-wrap: anywhere;
}
.diet-tag {
  padding: 1px 6px;
  border-radius: 6px;
  background: var(--dsw-alias-state-business-tertiary);
  color: var(--diet-text);
  font-size: 11px;
  line-height: 16px;
  white-space: nowrap;
}
.diet-tag[data-tone="warning"] {
  background: color-mix(in srgb, var(--diet-warning) 20%, transparent);
}

.diet-button {
  flex: none;
  height: 28px;
  padding: 0 12px;
  border: 1px solid var(--dsw-alias-border-l3);
  border-radius: var(--dsw-radius-sm);
  font-weight: 500;
}
.diet-button:hover {
  background: var(--diet-wash);
}
.diet-button[data-primary] {
  border-color: transparent;
  background: var(--dsw-alias-button-primary-fill);
  color: var(--dsw-alias-label-primary-foreground);
}
.diet-button[data-primary]:hover {
  background: var(--dsw-alias-button-primary-hover);
}
.diet-button[aria-disabled="true"] {
  background: none;
  opacity: 0.45;
  cursor: default;
}
.diet-link {
  flex: none;
  border-radius: var(--dsw-radius-xs);
  font-size: 12px;
  text-decoration: underline;
  text-decoration-color: var(--dsw-alias-label-caption);
  text-underline-offset: 3px;
}
.diet-link:hover {
  text-decoration-color: currentColor;
}

.diet-banners {
  display: grid;
  gap: 6px;
}
.diet-banners:empty {
  display: none;
}
.diet-banner {
  --diet-tone: var(--diet-warning);
  display: flex;
  align-items: flex-start;
  gap: 8px;
  padding: 8px 10px;
  border-radius: var(--dsw-radius-sm);
  background: color-mix(in srgb, var(--diet-tone) 12%, transparent);
  font-size: 12px;
  line-height: 18px;
}
.diet-banner[data-tone="error"] {
  --diet-tone: var(--diet-error);
}
.diet-banner > .diet-icon {
  margin-top: 2px;
  color: var(--diet-tone);
}
.diet-banner p {
  flex: 1;
  overflow-wrap: anywhere;
}
.diet-banner strong {
  display: block;
}
.diet-dismiss {
  margin: -3px;
  padding: 5px;
  border-radius: var(--dsw-radius-xs);
}

@media (prefers-reduced-motion: reduce) {
  .diet *,
  .diet ::before {
    transition: none;
  }
}
`;

// client/styles/items.css
var items_default = `/* The tab's list of trimmed items. */

.diet-items {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 10px;
  margin-top: 8px;
}
.diet-items h2 {
  flex: 1 0 auto;
  font-size: 14px;
}
.diet-items h2 span {
  margin-left: 4px;
  color: var(--diet-muted);
  font-weight: 400;
}
.diet-items select {
  height: 32px;
  padding: 0 6px;
  border: 1px solid var(--dsw-alias-border-l3);
  border-radius: var(--dsw-radius-sm);
  background: var(--dsw-alias-bg-base);
  color: inherit;
  font: inherit;
}
.diet-search {
  display: flex;
  align-items: center;
  gap: 6px;
  width: 300px;
  height: 32px;
  padding: 0 10px;
  border: 1px solid var(--dsw-alias-border-l3);
  border-radius: var(--dsw-radius-sm);
  color: var(--diet-muted);
}
.diet-search:focus-within {
  border-color: var(--diet-accent);
  box-shadow: 0 0 0 1px var(--diet-accent);
}
.diet-search input {
  flex: 1;
  min-width: 0;
  outline: none;
  color: var(--diet-text);
}
.diet-search input::placeholder {
  color: var(--diet-muted);
}

.diet-list {
  position: relative;
  contain: size layout;
}
.diet-list > li {
  position: absolute;
  width: 100%;
  border-top: 1px solid var(--dsw-alias-border-l2);
}
.diet-item {
  display: grid;
  grid-template-columns: 14px 104px minmax(0, 1fr) auto 136px;
  align-items: center;
  gap: 0 10px;
  width: 100%;
  min-height: 40px;
  padding: 0 8px;
  outline-offset: -2px;
  color: var(--diet-muted);
  font-size: 12px;
  text-align: left;
  white-space: nowrap;
}
.diet-item:hover {
  background: var(--diet-wash);
}
.diet-item .diet-icon {
  transition: rotate 0.12s;
}
.diet-item[aria-expanded="true"] .diet-icon {
  rotate: 90deg;
}
.diet-item-label {
  overflow: hidden;
  color: var(--diet-text);
  font-size: 13px;
  text-overflow: ellipsis;
}
.diet-item-label b {
  margin-right: 2px;
  font-weight: 600;
}
.diet-item-size {
  text-align: right;
}

.diet-detail {
  display: grid;
  gap: 10px;
  padding: 2px 8px 14px 32px;
}
.diet-pin {
  display: flex;
  align-items: center;
  gap: 10px;
}
.diet-panes {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(40%, 1fr));
  gap: 10px;
}
.diet-pane {
  display: grid;
  grid-template-rows: auto 1fr;
  overflow: hidden;
  border: var(--diet-line);
  border-radius: var(--dsw-radius-sm);
  background: var(--dsw-alias-markdown-code-block);
}
.diet-pane .diet-heading {
  padding: 5px 10px;
  border-bottom: var(--diet-line);
  font-size: 12px;
}
.diet-pane section {
  max-height: 280px;
  padding: 6px 0;
  overflow-y: auto;
  outline-offset: -2px;
}
.diet-pane pre > span {
  display: block;
  padding: 0 10px;
}
.diet-pane pre > span:has(> [data-removed]):not(:has(mark)) {
  content-visibility: auto;
}
.diet-pane mark {
  background: color-mix(in srgb, var(--diet-warning) 45%, transparent);
  box-shadow: 0 0 0 1px var(--diet-warning);
  color: inherit;
}
.diet-pane [data-removed="true"],
.diet-pane [data-key="removed"]::before {
  background: var(--dsw-alias-code-diff-deleted);
  box-shadow: 0 0 0 2px var(--dsw-alias-code-diff-deleted);
}
.diet-pane [data-key="removed"]::before {
  content: "";
  outline: 1px solid var(--diet-error);
  width: 12px;
  height: 12px;
}

@container (width <= 720px) {
  .diet-search {
    width: 100%;
  }
  .diet-item {
    grid-template-columns: 14px minmax(0, 1fr) auto;
    padding: 6px 0;
  }
  .diet-item-label {
    grid-area: 1 / 2;
  }
  .diet-item-rule {
    grid-area: 2 / 2;
  }
  .diet-item-size {
    grid-area: 2 / 3;
  }
  .diet-item-place {
    grid-area: 1 / 3;
    text-align: right;
  }
  .diet-detail {
    padding-inline: 0;
  }
  .diet-panes {
    grid-template-columns: minmax(0, 1fr);
  }
}
`;

// client/styles/panel.css
var panel_default = '/* The control in the composer, its panel and the warning. */\n\n.diet-anchor {\n  display: inline-flex;\n  flex: none;\n}\n.diet-control {\n  position: relative;\n  display: inline-flex;\n  align-items: center;\n  gap: 4px;\n  height: 28px;\n  padding: 0 7px;\n  border-radius: var(--dsw-radius-sm);\n  color: var(--diet-muted);\n  font-weight: 500;\n  white-space: nowrap;\n}\n.diet-control:hover,\n.diet-control[aria-expanded="true"] {\n  background: var(--diet-wash);\n}\n.diet-control [data-icon="leaf"] {\n  color: var(--diet-accent);\n}\n.diet-crashed {\n  align-self: center;\n  border: 0;\n  background: none;\n  cursor: pointer;\n}\n.diet-attention {\n  position: absolute;\n  top: 3px;\n  left: 17px;\n  width: 6px;\n  height: 6px;\n  border-radius: 50%;\n  background: var(--diet-warning);\n}\n/* The width at which DSH tightens the same row. */\n@container (width <= 560px) {\n  .diet-control-label {\n    display: none;\n  }\n}\n\n.diet-popover,\n.diet-warning {\n  border: 0;\n  background: var(--dsw-alias-bg-layer-2);\n  box-shadow: var(--dsw-elevation-prominent);\n  color: inherit;\n  cursor: default;\n}\n.diet-popover {\n  inset: auto;\n  width: min(420px, 100vw - 16px);\n  margin: 0;\n  padding: 12px 16px 0;\n  scroll-padding-bottom: 120px;\n  border-radius: var(--dsw-radius-lg);\n  outline: none;\n  overscroll-behavior: contain;\n}\n.diet-popover > .diet-banners {\n  position: sticky;\n  top: -8px;\n  z-index: 1;\n  margin: -8px -10px 10px;\n  border-radius: var(--dsw-radius-sm);\n  background: var(--dsw-alias-bg-layer-2);\n}\n.diet-popover > .diet-banners:not(:has([role="alert"])) {\n  position: static;\n}\n\n.diet-summary {\n  display: grid;\n  grid-template-columns: 1fr auto;\n  align-items: baseline;\n}\n.diet-summary h2 {\n  height: 30px;\n  font-size: 14px;\n  line-height: 28px;\n}\n.diet-summary strong {\n  font-size: 22px;\n  font-weight: 600;\n}\n.diet-summary [role="status"] {\n  margin-right: 8px;\n}\n.diet-summary p {\n  grid-column: 1 / -1;\n}\n.diet-scope {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  gap: 6px 8px;\n}\n.diet-scope .diet-link {\n  margin-left: auto;\n}\n.diet-echo:popover-open {\n  display: grid;\n  grid-template-columns: auto minmax(0, 1fr) auto;\n  align-items: start;\n  gap: 8px;\n  width: min(520px, 100vw - 16px);\n  padding-bottom: 12px;\n}\n.diet-echo > div {\n  display: grid;\n  grid-template-columns: minmax(0, 1fr);\n  gap: 8px;\n  container-type: inline-size;\n}\n.diet-echo > .diet-icon {\n  margin-top: 3px;\n  color: var(--diet-accent);\n}\n\n.diet-panel-footer {\n  position: sticky;\n  bottom: 0;\n  margin: 8px -16px 0;\n  padding: 2px 16px 10px;\n  border-top: var(--diet-line);\n  background: var(--dsw-alias-bg-layer-2);\n}\n/* The cue that there is more to scroll to. */\n.diet-panel-footer > .diet-icon {\n  display: none;\n  position: absolute;\n  top: -12px;\n  left: calc(50% - 10px);\n  width: 20px;\n  height: 20px;\n  padding: 3px;\n  border-radius: 50%;\n  background: inherit;\n  box-shadow: 0 0 0 1px var(--dsw-alias-border-l4);\n  rotate: 90deg;\n}\n[data-has-more] > .diet-panel-footer {\n  box-shadow: 0 -14px 14px var(--dsw-alias-bg-layer-2);\n}\n[data-has-more] > .diet-panel-footer > .diet-icon {\n  display: block;\n}\n.diet-echo[data-failed="true"] > .diet-icon {\n  color: var(--diet-error);\n}\n.diet-popover > .diet-muted {\n  padding-bottom: 12px;\n}\n\n.diet-row {\n  display: flex;\n  align-items: center;\n  gap: 8px;\n  padding: 3px 0;\n}\n.diet-row > :first-child {\n  flex: 1;\n  min-width: 0;\n}\n.diet-row > [role="img"] {\n  color: var(--diet-muted);\n}\n.diet-row-title {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  gap: 0 6px;\n}\n.diet-popover > .diet-row > div > .diet-row-title {\n  font-weight: 500;\n}\n.diet-row-title > span {\n  display: contents;\n}\n.diet-rules {\n  margin-top: 2px;\n  padding: 2px 0 6px;\n  border-block: var(--diet-line);\n}\n.diet [data-idle="true"] {\n  color: var(--diet-muted);\n}\n.diet-rules-toggle {\n  margin: 4px 0;\n}\n.diet-legend {\n  display: flex;\n  align-items: center;\n  gap: 6px;\n  margin-top: 4px;\n}\n.diet-choice {\n  margin-top: 8px;\n  display: grid;\n  grid-template-columns: 1fr auto;\n  align-items: center;\n  gap: 2px 8px;\n}\n.diet-choice p {\n  grid-column: 1 / -1;\n}\n.diet-trim-now {\n  min-height: 48px;\n}\n\n.diet-switch {\n  flex: none;\n  width: 36px;\n  height: 20px;\n  padding: 2px;\n  border-radius: 10px;\n  background: var(--dsw-alias-border-l4);\n  corner-shape: round;\n}\n.diet-switch::before {\n  content: "";\n  display: block;\n  width: 16px;\n  height: 16px;\n  border-radius: 50%;\n  background: var(--dsw-alias-switch-thumb);\n  corner-shape: round;\n  transition: translate 0.12s;\n}\n.diet-switch[aria-checked="true"] {\n  background: var(--dsw-alias-brand-primary);\n}\n.diet-switch[aria-checked="true"]::before {\n  background: var(--dsw-alias-label-primary-foreground);\n  translate: 16px;\n}\n.diet-rules[data-idle="true"] .diet-switch {\n  opacity: 0.5;\n}\n\n.diet-segments {\n  display: inline-flex;\n  padding: 2px;\n  border-radius: var(--dsw-radius-sm);\n  background: var(--diet-wash);\n}\n.diet-segments label {\n  position: relative;\n  padding: 2px 10px;\n  border-radius: 6px;\n  color: var(--diet-muted);\n  font-size: 12px;\n  white-space: nowrap;\n}\n.diet-segments input {\n  position: absolute;\n  inset: 0;\n  width: 100%;\n  height: 100%;\n  margin: 0;\n  border-radius: inherit;\n  outline-offset: 0;\n  appearance: none;\n  cursor: pointer;\n}\n.diet-segments label:has(:checked) {\n  background: var(--dsw-alias-button-elevated-fill);\n  box-shadow: 0 0 0 0.5px var(--dsw-alias-border-l3);\n  color: var(--diet-text);\n}\n\n.diet-count {\n  width: 38px;\n  height: 20px;\n  margin: 0 5px;\n  border: 1px solid var(--dsw-alias-border-l4);\n  border-radius: 6px;\n  outline-offset: -1px;\n  color: var(--diet-text);\n  text-align: center;\n  appearance: textfield;\n}\n.diet-count::-webkit-inner-spin-button {\n  display: none;\n}\n\n.diet-warning {\n  width: min(420px, 100vw - 32px);\n  padding: 24px;\n  border-radius: var(--dsw-radius-xl);\n  outline: none;\n  font-size: 14px;\n  line-height: 22px;\n}\n.diet-warning::backdrop {\n  background: var(--dsw-alias-bg-mask-1);\n}\n.diet-warning h2 {\n  font-size: 16px;\n}\n.diet-warning p {\n  overflow-wrap: anywhere;\n  margin-top: 10px;\n}\n.diet-warning footer {\n  display: flex;\n  justify-content: flex-end;\n  gap: 8px;\n  margin-top: 20px;\n}\n.diet-warning .diet-button {\n  height: 36px;\n  padding: 0 16px;\n  border-radius: var(--dsw-radius-md);\n}\n\n@media (forced-colors: active) {\n  .diet-switch,\n  .diet-switch::before,\n  .diet-segments label:has(:checked),\n  .diet-popover,\n  .diet-warning {\n    outline: 1px solid;\n  }\n}\n.diet [data-idle="true"] .diet-switch {\n  opacity: 0.4;\n}\n';

// client/styles/report.css
var report_default = `/* The figures: the tab's overview and the /diet card. */

.diet-tab {
  position: relative;
  height: 100%;
  overflow-y: auto;
  scroll-padding-bottom: var(--dsh-composer-height, 152px);
  container-type: inline-size;
}
.diet-page {
  display: flex;
  flex-direction: column;
  gap: 12px;
  max-width: 1160px;
  margin: 0 auto;
  padding: 20px 28px calc(var(--dsh-composer-height, 152px) + 16px);
}
.diet-heading {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: space-between;
  gap: 4px 16px;
}
.diet-overview {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 360px;
  gap: 12px;
  margin-top: 4px;
}
.diet-box {
  display: grid;
  grid-template-rows: auto 1fr;
  grid-template-columns: minmax(0, 1fr);
  gap: 12px;
  padding: 12px 16px;
  border: var(--diet-line);
  border-radius: var(--dsw-radius-md);
}

.diet-totals {
  display: grid;
  grid-template-columns: repeat(4, 1fr);
  gap: 12px 16px;
  color: var(--diet-muted);
  font-size: 12px;
  line-height: 18px;
}
.diet-total-value {
  color: var(--diet-text);
  font-size: 22px;
  font-weight: 500;
  line-height: 30px;
}
.diet-totals > :first-child .diet-total-value {
  font-weight: 600;
}

.diet-bars {
  display: grid;
  grid-template-columns: fit-content(55%) minmax(24px, 1fr) auto auto;
  align-content: start;
  gap: 4px 12px;
  font-size: 12px;
}
.diet-bars > div {
  display: grid;
  grid-column: span 4;
  grid-template-columns: subgrid;
  align-items: center;
}
.diet-bars dt {
  overflow: hidden;
  color: var(--diet-muted);
  text-overflow: ellipsis;
  white-space: nowrap;
}
.diet-bars dt:not([data-verbatim="true"])::first-letter {
  text-transform: uppercase;
}
.diet-bars dd {
  text-align: right;
  white-space: nowrap;
}
.diet-bar {
  height: 6px;
  border-radius: 3px;
  background: var(--diet-wash);
}
.diet-bar span {
  display: block;
  min-width: 3px;
  height: 100%;
  border-radius: inherit;
  background: var(--diet-accent);
}
.diet-bar [data-loss="true"] {
  background: var(--diet-warning);
}
.diet-makeup {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr));
  gap: 12px;
}

.diet-keys {
  display: flex;
  flex-wrap: wrap;
  gap: 0 14px;
}
.diet [data-key] {
  display: flex;
  align-items: center;
  gap: 6px;
  color: var(--diet-muted);
  font-size: 12px;
}
.diet [data-key="stock"]::before {
  content: "";
  width: 14px;
  border-top: 2px dashed var(--dsw-alias-label-tertiary);
}
.diet [data-key="sent"]::before {
  content: "";
  width: 14px;
  border-top: 2px solid var(--diet-accent);
}
.diet [data-key="sweep"]::before {
  content: "";
  width: 8px;
  height: 8px;
  border-radius: 50%;
  background: var(--diet-warning);
  corner-shape: round;
}
.diet [data-key="fetchBack"]::before {
  content: "";
  width: 6px;
  height: 6px;
  border-radius: 50%;
  background: var(--diet-error);
  corner-shape: round;
}

.diet-chart {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 6px 8px;
  padding-top: 4px;
  color: var(--diet-muted);
  font-size: 11px;
  line-height: 16px;
}
.diet-chart-scale {
  display: grid;
  align-content: space-between;
  margin: -8px 0;
  text-align: right;
}
.diet-chart-axis {
  display: flex;
  grid-column: 2;
  justify-content: space-between;
  gap: 12px;
  text-align: center;
}
.diet-chart svg {
  width: 100%;
  height: 120px;
  overflow: visible;
  fill: none;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.diet-chart path {
  vector-effect: non-scaling-stroke;
}
.diet-chart [data-part="grid"] {
  stroke: var(--dsw-alias-border-l2);
}
.diet-chart [data-part="gap"] {
  fill: var(--diet-accent);
  opacity: 0.1;
}
.diet-chart [data-part^="stock"] {
  stroke: var(--dsw-alias-label-tertiary);
  stroke-width: 1.5;
}
.diet-chart [data-part="stock"] {
  stroke-dasharray: 4;
}
.diet-chart [data-part^="sent"] {
  stroke: var(--diet-accent);
  stroke-width: 2;
}
.diet-chart [data-part$="dot"] {
  stroke-width: 6;
}
.diet-chart [data-part="fetch-backs"] {
  stroke: var(--diet-error);
  stroke-width: 6;
}
.diet-chart [data-part="sweeps"] {
  stroke: var(--diet-warning);
  stroke-width: 8;
}

.diet-card {
  display: flex;
  flex-direction: column;
  gap: 8px;
  margin: 4px 0;
  padding: 12px 16px;
  border: var(--diet-line);
  border-radius: var(--dsw-radius-md);
  overflow-wrap: anywhere;
  container-type: inline-size;
}
.diet-card header {
  display: flex;
  align-items: center;
  gap: 6px;
  font-weight: 500;
}
.diet-card header .diet-icon {
  color: var(--diet-accent);
}
.diet-card[data-failed="true"] header .diet-icon {
  color: var(--diet-error);
}
.diet-answer {
  display: grid;
  gap: 2px;
  overflow-wrap: anywhere;
}
.diet-answer > p ~ p,
.diet-answer dt {
  color: var(--diet-muted);
}
.diet-answer .diet-banner {
  margin-top: 4px;
}
.diet-answer-rows {
  display: grid;
  grid-template-columns: fit-content(50%) minmax(0, 1fr);
  align-items: baseline;
  gap: 2px 16px;
}
.diet-fetch-backs {
  gap: 4px;
  overflow-wrap: anywhere;
}
.diet-answer + .diet-totals {
  padding-top: 10px;
  border-top: var(--diet-line);
}
.diet-card pre {
  color: var(--diet-muted);
}
.diet-card .diet-totals {
  padding-bottom: 10px;
  border-bottom: var(--diet-line);
}
.diet-card .diet-bars {
  row-gap: 0;
}
.diet-card footer {
  padding-top: 10px;
  border-top: var(--diet-line);
}

@container (width <= 720px) {
  .diet-page {
    padding-inline: 16px;
  }
  .diet-overview {
    grid-template-columns: minmax(0, 1fr);
  }
}
@container (width <= 520px) {
  .diet-totals {
    grid-template-columns: 1fr 1fr;
  }
  .diet-chart-axis {
    flex-wrap: wrap;
    row-gap: 0;
  }
  .diet-chart-axis > :nth-child(2) {
    order: 1;
    width: 100%;
  }
}
`;

// client/tab/tab.tsx
var import_react24 = require("react");

// client/tab/chart.tsx
var import_react21 = require("react");
var import_jsx_runtime23 = require("react/jsx-runtime");
function Chart({ series }) {
  const t = useText();
  const [first, last] = [series[0], series.at(-1)];
  return /* @__PURE__ */ (0, import_jsx_runtime23.jsxs)("div", { className: "diet-box", children: [
    /* @__PURE__ */ (0, import_jsx_runtime23.jsxs)("div", { className: "diet-heading", children: [
      /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("h2", { children: t("chart.title") }),
      /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("ul", { className: "diet-keys", children: ["stock", "sent", "sweep", "fetchBack"].filter((key) => key !== "fetchBack" || series.some((point) => point.isFetchBack)).map((key) => /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("li", { "data-key": key, children: t(`chart.${key}`) }, key)) })
    ] }),
    first && last ? /* @__PURE__ */ (0, import_jsx_runtime23.jsx)(Plot, { series, first, last }) : /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("p", { className: "diet-empty", children: t("chart.empty") })
  ] });
}
function Plot({ series, first, last }) {
  const t = useText();
  const [hovered, setHovered] = (0, import_react21.useState)();
  const top = roundUp(Math.max(...series.map((point) => Math.max(point.stock, point.sent))));
  const x = (index) => series.length > 1 ? 100 * index / (series.length - 1) : 50;
  const at = (index, tokens) => `${x(index).toFixed(2)} ${(100 - 100 * tokens / top).toFixed(2)}`;
  const line = (key) => series.map((point, index) => at(index, point[key]));
  const sent = line("sent");
  const stock = line("stock").filter((_, index) => !series[index]?.isFetchBack);
  const sweeps = sent.filter((_, index) => series[index]?.sweep);
  const shown = series[hovered ?? -1] ?? last;
  const describe2 = (point) => t(point.isFetchBack ? "chart.fetchBackPoint" : "chart.point", {
    request: exact(point.request),
    sent: compact(point.sent),
    stock: compact(point.stock)
  });
  function hover(event) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    setHovered(Math.round((event.clientX - left) / width * (series.length - 1)));
  }
  const dots = (points) => points.map((point) => `M${point}h0`).join("");
  const marked = series.indexOf(shown);
  return /* @__PURE__ */ (0, import_jsx_runtime23.jsxs)("div", { className: "diet-chart", children: [
    /* @__PURE__ */ (0, import_jsx_runtime23.jsxs)("div", { className: "diet-chart-scale", "aria-hidden": "true", children: [
      /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("span", { children: compact(top) }),
      /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("span", { children: compact(top / 2) }),
      /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("span", { children: "0" })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime23.jsxs)(
      "svg",
      {
        viewBox: "0 0 100 100",
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": t("chart.summary", { count: sweeps.length, latest: describe2(last) }),
        onPointerMove: hover,
        onPointerLeave: () => setHovered(void 0),
        children: [
          /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("path", { "data-part": "grid", d: `M0 0H100M0 50H100M0 100H100${hovered === void 0 ? "" : `M${x(marked)} 0V100`}` }),
          /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("path", { "data-part": "gap", d: `M${[...stock, ...sent.toReversed()].join("L")}Z` }),
          /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("path", { "data-part": "stock", d: `M${stock.join("L")}` }),
          /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("path", { "data-part": "sent", d: `M${sent.join("L")}` }),
          /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("path", { "data-part": "stock-dot", d: dots(shown.isFetchBack ? [] : [at(marked, shown.stock)]) }),
          /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("path", { "data-part": "sent-dot", d: dots([at(marked, shown.sent)]) }),
          /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("path", { "data-part": "fetch-backs", d: dots(sent.filter((_, index) => series[index]?.isFetchBack)) }),
          /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("path", { "data-part": "sweeps", d: dots(sweeps) })
        ]
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime23.jsxs)("div", { className: "diet-chart-axis", "aria-hidden": "true", children: [
      /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("span", { children: exact(first.request) }),
      /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("span", { children: describe2(shown) }),
      /* @__PURE__ */ (0, import_jsx_runtime23.jsx)("span", { children: exact(last.request) })
    ] })
  ] });
}
function roundUp(tokens) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(tokens, 10)));
  return unit * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((step) => step * unit >= tokens) ?? 10);
}

// client/tab/fetch-backs.tsx
var import_jsx_runtime24 = require("react/jsx-runtime");
var MAX_LISTED = 5;
function FetchBacks({ report: { fetchBacks, learned } }) {
  const t = useText();
  if (learned.length === 0) return null;
  return /* @__PURE__ */ (0, import_jsx_runtime24.jsxs)("div", { className: "diet-box diet-fetch-backs", children: [
    /* @__PURE__ */ (0, import_jsx_runtime24.jsx)("h2", { children: t("fetchBacks.title") }),
    /* @__PURE__ */ (0, import_jsx_runtime24.jsx)("div", { children: learned.map((sentence) => /* @__PURE__ */ (0, import_jsx_runtime24.jsx)("p", { children: word(sentence) }, sentence.text)) }),
    /* @__PURE__ */ (0, import_jsx_runtime24.jsx)("ul", { className: "diet-muted", "aria-label": t("fetchBacks.latest"), children: fetchBacks.slice(-MAX_LISTED).toReversed().map(({ messageId, how, rule, subject, place: place2 }) => /* @__PURE__ */ (0, import_jsx_runtime24.jsxs)("li", { children: [
      place2 && `${t("item.place", { ...place2 })} · `,
      t(`fetchBacks.${how}`, { rule: t(`rule.${rule}`) }),
      " ",
      /* @__PURE__ */ (0, import_jsx_runtime24.jsx)("code", { children: subject })
    ] }, messageId)) })
  ] });
}

// client/tab/items.tsx
var import_react_virtual = require("@tanstack/react-virtual");
var import_react23 = require("react");

// client/tab/detail.tsx
var import_react22 = require("react");

// client/tab/removed.ts
var BLOCK = /(?:[^\n]*\n){1,200}|[^\n]+/g;
var MAX_HITS = 200;
function hitsIn(text, query, firstLine) {
  const characters = [...query].map((character) => character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
  const hits = [];
  for (const { 0: found, index } of query ? text.matchAll(new RegExp(characters.join("\\n?"), "giu")) : []) {
    const last = hits.at(-1) ?? { span: [0], line: firstLine };
    const line = last.line + text.slice(last.span[0], index).split("\n").length - 1;
    if (hits.push({ span: [index, index + found.length], line }) === MAX_HITS) break;
  }
  return hits;
}
function blocksOf(original, removed, found) {
  const edges = [...removed, ...found].flat().sort((a, b) => a - b);
  const covers = (spans, at) => spans.some(([start, end]) => start <= at && at < end);
  return [...original.matchAll(BLOCK)].map(({ 0: text, index: first }) => {
    const end = first + text.length;
    const starts = [.../* @__PURE__ */ new Set([first, ...edges.filter((edge) => first < edge && edge < end)])];
    const pieces = starts.map((start, index) => {
      const text2 = original.slice(start, starts[index + 1] ?? end);
      return { start, text: text2, removed: covers(removed, start), found: covers(found, start) };
    });
    return { start: first, lines: text.split("\n").length - 1, pieces };
  });
}

// client/tab/detail.tsx
var import_jsx_runtime25 = require("react/jsx-runtime");
function Detail({ store, item, query, report: report2, onShown }) {
  const t = useText();
  const load = (0, import_react22.useCallback)(() => api.item(store.sessionId, item.id, query), [store, item.id, query]);
  const version = `${item.pinned} ${item.isPurged} ${item.isCompacted} ${report2.requests}`;
  const { value: detail, failure } = useAnswer(load, version);
  const note = noteOf(item);
  return /* @__PURE__ */ (0, import_jsx_runtime25.jsxs)("div", { className: "diet-detail", children: [
    note && /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("p", { className: "diet-muted", children: t(note) }),
    item.isPurged && /* @__PURE__ */ (0, import_jsx_runtime25.jsx)(Banner, { tone: "warning", children: t("item.purgedNote") }),
    item.canPin && /* @__PURE__ */ (0, import_jsx_runtime25.jsx)(Pin, { store, item, report: report2 }),
    failure !== void 0 && /* @__PURE__ */ (0, import_jsx_runtime25.jsx)(Banner, { tone: "error", children: t("failure.load", { reason: failure }) }),
    detail && /* @__PURE__ */ (0, import_jsx_runtime25.jsx)(Comparison, { detail, item, query, onShown }),
    detail?.file && /* @__PURE__ */ (0, import_jsx_runtime25.jsx)(Path, { file: detail.file }),
    !detail && failure === void 0 && /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("p", { className: "diet-empty", children: t("loading") })
  ] });
}
function noteOf({ rule, isCompacted, isPurged, pinned, wasCut }) {
  if (isCompacted) return pinned ? "item.compactedPinNote" : "item.compactedNote";
  if (rule === "output" && !wasCut) return "item.wasCleaned";
  return wasCut && !isPurged ? "item.wasCut" : void 0;
}
function Pin({ store, item: { id, pinned, wasCut, rebuildTokens }, report: report2 }) {
  const t = useText();
  const [wasPressed, setPressed] = (0, import_react22.useState)(false);
  const { changeFailure } = store.getState();
  function press() {
    setPressed(true);
    store.pin(id, !pinned);
  }
  const action = pinned ? "release" : wasCut ? "pinAsCut" : "pin";
  return /* @__PURE__ */ (0, import_jsx_runtime25.jsxs)("div", { className: "diet-pin", children: [
    /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("button", { type: "button", className: "diet-button", onClick: press, children: t(`item.${action}`) }),
    /* @__PURE__ */ (0, import_jsx_runtime25.jsxs)("p", { className: "diet-muted", children: [
      rebuildCost(t, "rebuilds.about", pinned ? 0 : rebuildTokens, report2),
      t(`item.${action}Hint`)
    ] }),
    wasPressed && changeFailure !== void 0 && /* @__PURE__ */ (0, import_jsx_runtime25.jsx)(Banner, { tone: "error", children: t("failure.change", { reason: changeFailure }) })
  ] });
}
function Comparison({
  detail,
  item,
  query,
  onShown
}) {
  const t = useText();
  const { original, sent, removed, clipped, firstLine } = detail;
  const hits = (0, import_react22.useMemo)(() => hitsIn(original, query, firstLine), [original, query, firstLine]);
  const blocks = (0, import_react22.useMemo)(
    () => blocksOf(
      original,
      removed,
      hits.map(({ span }) => span)
    ),
    [original, removed, hits]
  );
  const [steps, setSteps] = (0, import_react22.useState)(0);
  const current = hits[steps % hits.length];
  const nextHit = current && /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("button", { type: "button", className: "diet-link", onClick: () => setSteps(steps + 1), children: t("item.hit", { number: steps % hits.length + 1, count: hits.length, line: exact(current.line) }) });
  const legend = removed.length > 0 && /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("span", { "data-key": "removed", children: t("item.removed") });
  const title = clipped ? t("item.originalClipped", { line: exact(firstLine) }) : t("item.original");
  return /* @__PURE__ */ (0, import_jsx_runtime25.jsxs)("div", { ref: onShown, className: "diet-panes", children: [
    original && /* @__PURE__ */ (0, import_jsx_runtime25.jsx)(
      Pane,
      {
        title,
        legend: /* @__PURE__ */ (0, import_jsx_runtime25.jsxs)(import_jsx_runtime25.Fragment, { children: [
          nextHit,
          legend
        ] }),
        children: blocks.map(({ start, lines, pieces }) => /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("span", { style: { containIntrinsicHeight: `auto ${lines}lh` }, children: pieces.map((piece) => /* @__PURE__ */ (0, import_jsx_runtime25.jsx)(Text, { ...piece, isCurrent: piece.start === current?.span[0] }, piece.start)) }, start))
      }
    ),
    !item.isCompacted && /* @__PURE__ */ (0, import_jsx_runtime25.jsx)(Pane, { title: t("item.sent"), children: /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("span", { children: sent || /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("i", { children: t("item.nothingSent") }) }) })
  ] });
}
function center(mark) {
  const pane = mark?.closest("section");
  if (!mark || !pane) return;
  const scroll = () => {
    pane.scrollTop += mark.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 2;
  };
  scroll();
  requestAnimationFrame(() => requestAnimationFrame(scroll));
}
function Text({ text, removed, found, isCurrent }) {
  return /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("span", { "data-removed": removed, children: found ? /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("mark", { ref: isCurrent ? center : void 0, children: text }) : text });
}
function Path({ file }) {
  const t = useText();
  const path = (0, import_react22.useRef)(null);
  const [isCopied, setCopied] = (0, import_react22.useState)(false);
  async function copy() {
    if (path.current) getSelection()?.selectAllChildren(path.current);
    setCopied(
      await navigator.clipboard?.writeText(file).then(
        () => true,
        () => false
      )
    );
  }
  return /* @__PURE__ */ (0, import_jsx_runtime25.jsxs)("p", { className: "diet-muted", children: [
    t("item.file"),
    " ",
    /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("code", { ref: path, children: file }),
    " ",
    /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("button", { type: "button", className: "diet-link", onClick: copy, children: t(isCopied ? "item.copied" : "item.copy") })
  ] });
}
function Pane({ title, legend, children }) {
  const id = (0, import_react22.useId)();
  return /* @__PURE__ */ (0, import_jsx_runtime25.jsxs)("div", { className: "diet-pane", children: [
    /* @__PURE__ */ (0, import_jsx_runtime25.jsxs)("div", { className: "diet-heading", children: [
      /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("h3", { id, children: title }),
      legend
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("section", { "aria-labelledby": id, tabIndex: 0, children: /* @__PURE__ */ (0, import_jsx_runtime25.jsx)("pre", { children }) })
  ] });
}

// client/tab/items.tsx
var import_jsx_runtime26 = require("react/jsx-runtime");
var ROW_HEIGHT = 41;
var BATCH = 12;
var TYPING_PAUSE_MS = 200;
var isOf = (rule, item) => item.rule === rule || rule === "output" && item.wasCut;
function Items({ store, report: report2, scroller }) {
  const t = useText();
  const [typed, setTyped] = (0, import_react23.useState)("");
  const query = useSettled(typed.trim(), TYPING_PAUSE_MS);
  const load = (0, import_react23.useCallback)(() => api.items(store.sessionId, query), [store, query]);
  const { value, failure } = useAnswer(load, report2);
  const [rule, setRule] = (0, import_react23.useState)("");
  const items = (0, import_react23.useMemo)(() => value?.items.filter((item) => !rule || isOf(rule, item)).toReversed(), [value, rule]);
  const countOf = (rule2) => exact(value?.items.filter((item) => isOf(rule2, item)).length ?? 0);
  const nothing = query ? t("items.noMatch", { query }) : t(rule ? "items.noneOfRule" : "items.empty");
  return /* @__PURE__ */ (0, import_jsx_runtime26.jsxs)("div", { className: "diet-items", children: [
    /* @__PURE__ */ (0, import_jsx_runtime26.jsxs)("div", { className: "diet-heading", children: [
      /* @__PURE__ */ (0, import_jsx_runtime26.jsxs)("h2", { children: [
        t("items.title"),
        " ",
        /* @__PURE__ */ (0, import_jsx_runtime26.jsx)("span", { "aria-live": "polite", children: items && exact(items.length) })
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime26.jsxs)(
        "select",
        {
          "aria-label": t("items.filter"),
          value: rule,
          onChange: ({ target }) => setRule(target.value),
          children: [
            /* @__PURE__ */ (0, import_jsx_runtime26.jsx)("option", { value: "", children: t("items.allRules") }),
            RULES.map((rule2) => /* @__PURE__ */ (0, import_jsx_runtime26.jsxs)("option", { value: rule2, children: [
              t(`rule.${rule2}`),
              " (",
              countOf(rule2),
              ")"
            ] }, rule2))
          ]
        }
      ),
      /* @__PURE__ */ (0, import_jsx_runtime26.jsxs)("label", { className: "diet-search", children: [
        /* @__PURE__ */ (0, import_jsx_runtime26.jsx)(Icon, { name: "search" }),
        /* @__PURE__ */ (0, import_jsx_runtime26.jsx)(
          "input",
          {
            type: "search",
            "aria-label": t("items.search"),
            placeholder: t("items.search"),
            value: typed,
            onChange: (event) => setTyped(event.target.value)
          }
        )
      ] })
    ] }),
    failure !== void 0 && /* @__PURE__ */ (0, import_jsx_runtime26.jsx)(Banner, { tone: "error", children: t("failure.load", { reason: failure }) }),
    items?.length === 0 && /* @__PURE__ */ (0, import_jsx_runtime26.jsx)("p", { className: "diet-empty", children: nothing }),
    items && /* @__PURE__ */ (0, import_jsx_runtime26.jsx)(List, { store, report: report2, scroller, items, query })
  ] });
}
function inBatches(range) {
  const startIndex = range.startIndex - range.startIndex % BATCH;
  const batches = Math.ceil((range.endIndex - range.startIndex) / BATCH) + 1;
  return (0, import_react_virtual.defaultRangeExtractor)({ ...range, startIndex, endIndex: startIndex + batches * BATCH });
}
function List({ store, report: report2, scroller, items, query }) {
  const [openId, setOpenId] = (0, import_react23.useState)();
  const list = (0, import_react23.useRef)(null);
  const justOpened = (0, import_react23.useRef)(false);
  const offset = list.current?.offsetTop ?? 0;
  const rows = (0, import_react_virtual.useVirtualizer)({
    count: items.length,
    getScrollElement: () => scroller,
    getItemKey: (0, import_react23.useCallback)((index) => items[index]?.id ?? index, [items]),
    estimateSize: () => ROW_HEIGHT,
    initialOffset: scroller?.scrollTop,
    scrollMargin: offset,
    rangeExtractor: inBatches,
    overscan: 6
  });
  const toggle = (0, import_react23.useCallback)((id) => {
    justOpened.current = true;
    setOpenId((current) => current === id ? void 0 : id);
  }, []);
  const reveal2 = (0, import_react23.useCallback)((comparison) => {
    if (!comparison || !justOpened.current) return;
    justOpened.current = false;
    const scroll = () => comparison.closest("li")?.scrollIntoView({ block: "nearest" });
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(scroll)));
  }, []);
  return /* @__PURE__ */ (0, import_jsx_runtime26.jsx)("ul", { ref: list, className: "diet-list", style: { height: rows.getTotalSize() }, children: rows.getVirtualItems().map(({ index, start }) => {
    const item = items[index];
    if (!item) return null;
    const open = item.id === openId;
    return /* @__PURE__ */ (0, import_jsx_runtime26.jsxs)(
      "li",
      {
        ref: rows.measureElement,
        "data-index": index,
        "aria-posinset": index + 1,
        "aria-setsize": items.length,
        style: { top: start - offset },
        children: [
          /* @__PURE__ */ (0, import_jsx_runtime26.jsx)(Row, { item, open, onToggle: toggle }),
          open && /* @__PURE__ */ (0, import_jsx_runtime26.jsx)(Detail, { store, item, query, report: report2, onShown: reveal2 })
        ]
      },
      item.id
    );
  }) });
}
function tagOf({ isCompacted, isPurged, pinned, wasCut }) {
  if (isCompacted) return pinned ? "item.compactedPin" : "item.compacted";
  if (pinned) return wasCut ? "item.pinnedAsCut" : "item.pinned";
  return isPurged ? "item.purged" : void 0;
}
var Row = (0, import_react23.memo)(({ item, open, onToggle }) => {
  const t = useText();
  const change = t("tokens.change", { before: compact(item.tokensBefore), after: compact(item.tokensAfter) });
  const tag = tagOf(item);
  return /* @__PURE__ */ (0, import_jsx_runtime26.jsxs)("button", { type: "button", className: "diet-item", "aria-expanded": open, onClick: () => onToggle(item.id), children: [
    /* @__PURE__ */ (0, import_jsx_runtime26.jsx)(Icon, { name: "chevron" }),
    /* @__PURE__ */ (0, import_jsx_runtime26.jsx)("span", { className: "diet-item-rule", children: t(`rule.${item.rule}`) }),
    /* @__PURE__ */ (0, import_jsx_runtime26.jsxs)("span", { className: "diet-item-label", children: [
      item.tool && /* @__PURE__ */ (0, import_jsx_runtime26.jsx)("b", { children: item.tool }),
      " ",
      item.label
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime26.jsx)("span", { className: "diet-item-place", children: t("item.place", { turn: item.turn, step: item.step }) }),
    /* @__PURE__ */ (0, import_jsx_runtime26.jsx)("span", { className: "diet-item-size", children: tag ? /* @__PURE__ */ (0, import_jsx_runtime26.jsx)("span", { className: "diet-tag", children: t(tag) }) : change })
  ] });
});

// client/tab/tab.tsx
var import_jsx_runtime27 = require("react/jsx-runtime");
function Tab(props) {
  const t = useText();
  const { store, state } = useStore(props);
  const { report: report2 } = state;
  useCover(store, "tab");
  const [scroller, setScroller] = (0, import_react24.useState)(null);
  return /* @__PURE__ */ (0, import_jsx_runtime27.jsx)("section", { ref: setScroller, className: "diet diet-tab", "aria-label": "Diet", "data-conversation-composer-overlay": "", children: /* @__PURE__ */ (0, import_jsx_runtime27.jsxs)("div", { className: "diet-page", children: [
    /* @__PURE__ */ (0, import_jsx_runtime27.jsxs)("div", { className: "diet-banners", children: [
      /* @__PURE__ */ (0, import_jsx_runtime27.jsx)(Failures, { store, state }),
      report2?.enabled === false && /* @__PURE__ */ (0, import_jsx_runtime27.jsxs)(Banner, { tone: "warning", icon: "leafOff", children: [
        /* @__PURE__ */ (0, import_jsx_runtime27.jsx)("strong", { children: t("summary.off") }),
        offHint(t, report2)
      ] }),
      report2 && /* @__PURE__ */ (0, import_jsx_runtime27.jsx)(Warnings, { report: report2, onResume: store.resume })
    ] }),
    report2 && /* @__PURE__ */ (0, import_jsx_runtime27.jsx)(Figures2, { sessionId: props.sessionId, report: report2 }),
    report2 && /* @__PURE__ */ (0, import_jsx_runtime27.jsx)(FetchBacks, { report: report2 }),
    report2 && /* @__PURE__ */ (0, import_jsx_runtime27.jsx)(Items, { store, report: report2, scroller }),
    !report2 && state.loadFailure === void 0 && /* @__PURE__ */ (0, import_jsx_runtime27.jsx)("p", { className: "diet-empty", children: t("loading") })
  ] }) });
}
function Figures2({ sessionId, report: report2 }) {
  const t = useText();
  return /* @__PURE__ */ (0, import_jsx_runtime27.jsxs)(import_jsx_runtime27.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime27.jsx)(Totals, { report: report2 }),
    report2.totals.isLoss && /* @__PURE__ */ (0, import_jsx_runtime27.jsx)("p", { className: "diet-muted", children: t("tab.whyExtra") }),
    report2.totals.caveats.map(word).map((caveat) => /* @__PURE__ */ (0, import_jsx_runtime27.jsx)("p", { className: "diet-muted", children: caveat }, caveat)),
    /* @__PURE__ */ (0, import_jsx_runtime27.jsxs)("div", { className: "diet-heading diet-muted", children: [
      /* @__PURE__ */ (0, import_jsx_runtime27.jsx)("p", { children: report2.enabled && word(report2.model) }),
      /* @__PURE__ */ (0, import_jsx_runtime27.jsx)(OverviewButton, { sessionId })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime27.jsxs)("div", { className: "diet-overview", children: [
      /* @__PURE__ */ (0, import_jsx_runtime27.jsx)(Chart, { series: report2.series }),
      /* @__PURE__ */ (0, import_jsx_runtime27.jsxs)("div", { className: "diet-box", children: [
        /* @__PURE__ */ (0, import_jsx_runtime27.jsx)("h2", { children: t("byRule.title") }),
        /* @__PURE__ */ (0, import_jsx_runtime27.jsx)(SavingByRule, { report: report2 })
      ] })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime27.jsx)(NextRequest, { report: report2 }),
    /* @__PURE__ */ (0, import_jsx_runtime27.jsx)("p", { className: "diet-muted", children: t("tab.whyBreakdown") })
  ] });
}

// client/index.tsx
var import_jsx_runtime28 = require("react/jsx-runtime");
var NAME = "dsh-diet";
var inject = ["slots", "locale"];
function apply(ctx) {
  guard(() => {
    ctx.effect(() => ctx.locale.register(NAME, { en: ui, zh: zh_default.ui }));
    connectLanguage(ctx.locale.bind(NAME));
  });
  guard(() => ctx.effect(addStyles));
  guard(
    () => ctx.on("command/executed", (sessionId, name, outcome) => {
      if (name === "diet") storeOf(sessionId).commandRan(outcome);
    })
  );
  mount(ctx, "panel", { name: "conversation.input.left", id: NAME, order: 50 }, Control);
  mount(ctx, "tab", { name: "conversation.view", id: NAME, order: 20, label: () => "Diet" }, Tab);
  mount(ctx, "card", { name: "conversation.chat.commandview", key: "diet" }, CommandCard);
  guard(() => connectNavigation(ctx));
  guard(() => ctx.effect(reportWhenLoaded));
}
function mount(ctx, part, slot, Shown) {
  function Root(props) {
    const fits = typeof props.sessionId === "string" && [props.t, props.useProjection].every((it) => typeof it === "function");
    (0, import_react25.useEffect)(() => setShown(part, fits), [fits]);
    if (!fits) return null;
    return /* @__PURE__ */ (0, import_jsx_runtime28.jsx)(TextContext.Provider, { value: { translate: props.t }, children: /* @__PURE__ */ (0, import_jsx_runtime28.jsx)(
      Boundary,
      {
        sessionId: props.sessionId,
        onFailure: (hasFailed) => setShown(part, !hasFailed),
        children: /* @__PURE__ */ (0, import_jsx_runtime28.jsx)(Shown, { ...props })
      },
      props.sessionId
    ) });
  }
  function register() {
    const dispose = ctx.slots.register({ ...slot, locale: NAME }, Root);
    setShown(part, true);
    return dispose;
  }
  setShown(part, false);
  guard(() => ctx.slots.inject(slot.name, () => guard(register)));
}
function addStyles() {
  const style = document.createElement("style");
  style.dataset.plugin = NAME;
  style.textContent = base_default + panel_default + report_default + items_default + overview_default;
  document.head.append(style);
  return () => style.remove();
}
function guard(work) {
  try {
    return work();
  } catch (error) {
    console.error(`${NAME}: the web UI could not start`, error);
    return void 0;
  }
}
return module.exports;
} catch (error) {
  console.error("dsh-diet: the web UI could not load", error);
  return { apply() {} };
} } });
