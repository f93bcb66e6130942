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

// locale/en.json
var en_default = {
  meta: {
    title: "Diet",
    description: "Lowers the input bill by trimming long tool output, repeated reads and old history. Shows what it saved and what it removed, and archives the originals."
  },
  ui: {
    loading: "Loading…",
    saving: "Saving…",
    retry: "Retry",
    dismiss: "Dismiss",
    crashed: "Diet could not be shown. Try again",
    listSeparator: ", ",
    "failure.load": "Could not load: {reason}",
    "failure.change": "Not saved: {reason}",
    "tokens.change": "{before} → {after} tokens",
    "control.name": "Diet: {details}",
    "control.saved": "{percent} saved",
    "control.extra": "{percent} extra",
    "control.off": "Off",
    "control.attention": "needs attention",
    "summary.saved": "{percent} of input cost saved",
    "summary.extra": "{percent} more input cost so far",
    "summary.none": "No requests yet",
    "summary.none.hint": "The saving appears after the first reply.",
    "summary.tokens": "{sent} tokens sent, against {stock} without Diet",
    "summary.off": "Diet is off",
    "summary.off.hint": "This session's requests go out untrimmed.",
    offNotice: "Diet is off in this session. Requests go out untrimmed.",
    "scope.label": "Apply to",
    "scope.session": "This session",
    "scope.global": "All sessions",
    "override.session": "Override",
    "override.global": "Overridden here",
    "override.clear": "Clear {count} overrides",
    "override.clear.one": "Clear 1 override",
    "override.clearHint": "Follow the settings for all sessions again: {names}. This can rebuild the cache.",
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
    "hint.terminal": "Empties old commands and keeps their output",
    "hint.middle": "turns",
    "keepHeadTurns.before": "Keeps the first",
    "keepHeadTurns.label": "Leading turns kept",
    "keepTailTurns.before": "and the last",
    "keepTailTurns.label": "Trailing turns kept",
    "rebuilds.mark": "Changing this rebuilds the cache",
    "rebuilds.none": "No switch would rebuild the cache right now.",
    "rebuilds.session": "Changing a marked switch rebuilds the cache once.",
    "rebuilds.global": "Changing a marked switch can rebuild each session's cache.",
    "timing.label": "Sweep timing",
    "timing.auto": "When it pays",
    "timing.always": "Every request",
    "timing.auto.hint": "Waits until the saving covers the cache rebuild.",
    "timing.always.hint": "Rebuilds the cache at nearly every request, which is costly.",
    trimNow: "Trim now",
    "outlook.off": "No rule for old text is running.",
    "outlook.nothing": "Nothing is old enough to sweep yet.",
    "outlook.queued": "The next request will drop {count} items ({tokens} tokens).",
    "outlook.queued.one": "The next request will drop 1 item ({tokens} tokens).",
    "outlook.removes": "Removes {count} items ({tokens} tokens). ",
    "outlook.removes.one": "Removes 1 item ({tokens} tokens). ",
    "outlook.costs": "Rebuilds {tokens} of cache, repaid in {count} requests.",
    "outlook.costs.one": "Rebuilds {tokens} of cache, repaid in 1 request.",
    "outlook.free": "No cache is lost.",
    "paused.tag": "Paused",
    "paused.rules": "Paused: {rules}",
    "paused.provider": "This provider may refuse edited history. List it in sweepProviders if it does not.",
    "paused.refused": "The provider refused a trimmed request and accepted the original.",
    "paused.emptyReplies": "Replies came back empty after thinking was removed, so it was restored.",
    "paused.record": "Diet's record of this session cannot be read.",
    "paused.resume": "Resume",
    "warning.middle.title": "Remove the middle of the context?",
    "warning.middle.risk": "This can remove important content from the middle of a long conversation while it is being sent, including instructions that you typed.",
    "warning.terminal.title": "Remove terminal inputs?",
    "warning.terminal.risk": "Old shell calls are sent with empty arguments. Models may imitate them and make empty calls of their own.",
    "warning.undo": "Your chat stays complete, and turning this off sends the text again. Each sweep rebuilds the cache.",
    "warning.cancel": "Cancel",
    "warning.accept": "Turn on",
    "total.saved": "Input cost saved",
    "total.extra": "Extra input cost",
    "total.requests": "over {count} requests",
    "total.requests.one": "over 1 request",
    "total.sent": "Tokens sent",
    "total.cached": "Cache hit",
    "total.stock": "{value} without Diet",
    "total.results": "Tool results checked",
    "byRule.title": "Tokens saved by rule",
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
    "items.title": "Trimmed items",
    "items.search": "Search tools, paths and text",
    "items.empty": "Nothing is trimmed in this session.",
    "items.noMatch": "No trimmed item contains “{query}”.",
    "item.place": "Turn {turn}, step {step}",
    "item.pinned": "Kept in full",
    "item.pin": "Keep in full",
    "item.pinHint": "Sends the original from the next request on. Rebuilds the cache once.",
    "item.release": "Allow trimming",
    "item.releaseHint": "The original is sent from the next request on. Trimming it again rebuilds the cache.",
    "item.cannotPin": "This output was trimmed before DSH logged it. To bring it back, ask the model to read the archived file.",
    "item.original": "Original",
    "item.originalClipped": "Original (first 1 MiB)",
    "item.removed": "Removed or changed",
    "item.sent": "What the model got",
    "item.nothingSent": "Nothing",
    "item.file": "Archived at",
    "card.sweeps": "{count} sweeps so far. ",
    "card.sweeps.one": "1 sweep so far. ",
    "card.waiting": "{tokens} tokens could go; sweeping them will pay in about {count} requests.",
    "card.waiting.one": "{tokens} tokens could go; sweeping them will pay at the next request.",
    "card.footnote": "Tool results: {before} characters in, {after} out. Running on the {core} core.",
    "core.native": "native",
    "core.wasm": "WebAssembly"
  }
};

// locale/zh.json
var zh_default = {
  meta: {
    title: "Diet 上下文瘦身",
    description: "精简过长的工具输出、重复读取和早期历史，降低输入费用。省了多少、移除了什么一目了然，原文归档可查。"
  },
  ui: {
    loading: "加载中…",
    saving: "保存中…",
    retry: "重试",
    dismiss: "关闭提示",
    crashed: "Diet 显示出错，点击重试",
    listSeparator: "、",
    "failure.load": "加载失败：{reason}",
    "failure.change": "保存失败：{reason}",
    "tokens.change": "{before} → {after} token",
    "control.name": "Diet：{details}",
    "control.saved": "已省 {percent}",
    "control.extra": "多花 {percent}",
    "control.off": "已关闭",
    "control.attention": "有待查看的提示",
    "summary.saved": "已节省 {percent} 的输入费用",
    "summary.extra": "目前多花了 {percent} 的输入费用",
    "summary.none": "还没有请求",
    "summary.none.hint": "模型首次回复后，这里会显示节省情况。",
    "summary.tokens": "实际发送 {sent} token，不用 Diet 需 {stock}",
    "summary.off": "Diet 已关闭",
    "summary.off.hint": "本会话的请求将原样发送。",
    offNotice: "本会话已关闭 Diet，请求将原样发送。",
    "scope.label": "应用范围",
    "scope.session": "本会话",
    "scope.global": "所有会话",
    "override.session": "单独设置",
    "override.global": "本会话另有设置",
    "override.clear": "清除 {count} 项单独设置",
    "override.clear.one": "清除 1 项单独设置",
    "override.clearHint": "以下选项将恢复为所有会话的设置：{names}。可能会重建缓存。",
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
    "hint.terminal": "清空早期命令，保留其输出",
    "hint.middle": "轮",
    "keepHeadTurns.before": "保留开头",
    "keepHeadTurns.label": "开头保留的轮数",
    "keepTailTurns.before": "轮和最后",
    "keepTailTurns.label": "末尾保留的轮数",
    "rebuilds.mark": "更改此项会重建缓存",
    "rebuilds.none": "现在切换任何开关都不会重建缓存。",
    "rebuilds.session": "切换带此标记的开关会重建一次缓存。",
    "rebuilds.global": "切换带此标记的开关可能重建各会话的缓存。",
    "timing.label": "清理时机",
    "timing.auto": "划算时",
    "timing.always": "每次请求",
    "timing.auto.hint": "等到节省的费用足以抵消缓存重建时再清理。",
    "timing.always.hint": "几乎每次请求都会重建缓存，费用可能更高。",
    trimNow: "立即清理",
    "outlook.off": "当前没有生效的清理规则。",
    "outlook.nothing": "暂时没有可清理的旧内容。",
    "outlook.queued": "将在下次请求时移除 {count} 项（{tokens} token）。",
    "outlook.queued.one": "将在下次请求时移除 1 项（{tokens} token）。",
    "outlook.removes": "可移除 {count} 项（{tokens} token）。",
    "outlook.removes.one": "可移除 1 项（{tokens} token）。",
    "outlook.costs": "需重建 {tokens} 缓存，{count} 次请求后回本。",
    "outlook.costs.one": "需重建 {tokens} 缓存，1 次请求后回本。",
    "outlook.free": "不会损失缓存。",
    "paused.tag": "已暂停",
    "paused.rules": "已暂停：{rules}",
    "paused.provider": "当前提供方可能拒绝改动过的历史。若确认它能接受，可将其加入 sweepProviders。",
    "paused.refused": "提供方拒绝了精简后的请求，但接受了原始请求。",
    "paused.emptyReplies": "移除思考后模型多次返回空回复，因此已恢复思考内容。",
    "paused.record": "无法读取 Diet 为本会话保存的记录。",
    "paused.resume": "恢复",
    "warning.middle.title": "要移除上下文的中间部分吗？",
    "warning.middle.risk": "这可能会在发送时移除长对话中间的重要内容，包括你输入过的要求。",
    "warning.terminal.title": "要移除终端输入吗？",
    "warning.terminal.risk": "早期的终端调用将以空参数发送。模型可能会照着模仿，发出同样的空调用。",
    "warning.undo": "聊天记录不受影响，关闭此项即可重新发送原文。每次清理都会重建缓存。",
    "warning.cancel": "取消",
    "warning.accept": "仍要开启",
    "total.saved": "节省的输入费用",
    "total.extra": "多花的输入费用",
    "total.requests": "共 {count} 次请求",
    "total.requests.one": "共 1 次请求",
    "total.sent": "已发送 token",
    "total.cached": "缓存命中",
    "total.stock": "不用 Diet 为 {value}",
    "total.results": "已检查的工具结果",
    "byRule.title": "各规则节省的 token",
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
    "items.title": "已精简的内容",
    "items.search": "搜索工具、路径或原文",
    "items.empty": "本会话目前没有被精简的内容。",
    "items.noMatch": "没有包含“{query}”的内容。",
    "item.place": "第 {turn} 轮第 {step} 步",
    "item.pinned": "已保留全文",
    "item.pin": "保留全文",
    "item.pinHint": "从下次请求起发送原文，会重建一次缓存。",
    "item.release": "允许精简",
    "item.releaseHint": "从下次请求起发送原文。再次精简会重建缓存。",
    "item.cannotPin": "这段输出在写入 DSH 日志前就已精简。如需全文，可让模型读取归档文件。",
    "item.original": "原文",
    "item.originalClipped": "原文（前 1 MiB）",
    "item.removed": "已移除或改动",
    "item.sent": "模型收到的内容",
    "item.nothingSent": "（空）",
    "item.file": "归档位置",
    "card.sweeps": "已清理 {count} 次。",
    "card.sweeps.one": "已清理 1 次。",
    "card.waiting": "还有 {tokens} token 可清理，约 {count} 次请求后清理才划算。",
    "card.waiting.one": "还有 {tokens} token 可清理，下次请求时清理即划算。",
    "card.footnote": "工具结果：原有 {before} 字符，保留 {after} 字符。当前内核：{core}。",
    "core.native": "原生",
    "core.wasm": "WebAssembly"
  }
};

// client/command-card.tsx
var import_react3 = require("react");

// client/api.ts
var TIMEOUT_MS = 6e4;
async function call(route, query, body) {
  const response = await fetch(`api/diet/${route}?${new URLSearchParams(query)}`, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    cache: "no-store",
    ...body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) }
  });
  if (response.ok) return response.json();
  const failure = await response.json().catch(() => null);
  throw new Error(failure?.error ?? `HTTP ${response.status}`);
}
var api = {
  settings: (sessionId) => call("settings", { sessionId }),
  saveForSession: (sessionId, patch) => call("settings", { sessionId }, patch),
  saveForAll: (patch) => call("settings", {}, patch),
  report: (sessionId) => call("report", { sessionId }),
  commandReport: (sessionId, commandId) => call("report", { sessionId, commandId }),
  items: (sessionId, q) => call("items", { sessionId, q }),
  item: (sessionId, id) => call("item", { sessionId, id }),
  pin: (sessionId, request) => call("pin", { sessionId }, request),
  sweep: (sessionId) => call("sweep", { sessionId }, {}),
  resume: (sessionId) => call("resume", { sessionId }, {})
};
var reasonOf = (error) => error instanceof Error ? error.message : String(error);

// client/hooks.ts
var import_react = require("react");

// client/store.ts
var Store = class {
  constructor(sessionId) {
    this.sessionId = sessionId;
  }
  sessionId;
  #state = { pending: [] };
  #listeners = /* @__PURE__ */ new Set();
  #queue = Promise.resolve();
  #refreshQueued = false;
  getState = () => this.#state;
  subscribe = (listener) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };
  refresh = () => {
    if (this.#refreshQueued) return;
    this.#refreshQueued = true;
    this.#enqueue("loadFailure", async () => {
      this.#refreshQueued = false;
      const [saved, report] = await Promise.all([api.settings(this.sessionId), api.report(this.sessionId)]);
      this.#update({ saved, report, loadFailure: void 0 });
    });
  };
  save(edit) {
    this.#update({ pending: [...this.#state.pending, edit], changeFailure: void 0 });
    this.#enqueue("changeFailure", async () => {
      let { saved } = this.#state;
      try {
        if (edit.scope === "session") saved = await api.saveForSession(this.sessionId, edit.patch);
        else saved = { global: (await api.saveForAll(edit.patch)).global, overrides: saved?.overrides ?? {} };
      } finally {
        this.#update({ saved, pending: this.#state.pending.slice(1) });
        this.refresh();
      }
    });
  }
  sweep = () => this.#change(() => api.sweep(this.sessionId));
  resume = () => this.#change(() => api.resume(this.sessionId));
  dismissFailure = () => this.#update({ changeFailure: void 0 });
  forget = () => this.#update({ saved: void 0, report: void 0 });
  #change(request) {
    this.dismissFailure();
    this.#enqueue("changeFailure", async () => this.#update({ report: await request() }));
  }
  #enqueue(failure, work) {
    this.#queue = this.#queue.then(work).catch((error) => this.#update({ [failure]: reasonOf(error) }));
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
  const layered = (scope, layer) => {
    const patches = pending.filter((edit) => edit.scope === scope).map((edit) => edit.patch);
    const values = Object.entries(Object.assign({}, layer, ...patches));
    return Object.fromEntries(values.filter(([, value]) => value !== null));
  };
  const global = layered("global", saved.global);
  const overrides = layered("session", saved.overrides);
  return { global, overrides, settings: { ...global, ...overrides } };
}

// client/hooks.ts
function useStore({ sessionId, useProjection }) {
  const store = storeOf(sessionId);
  const usage = JSON.stringify(useProjection("tokenUsage"));
  (0, import_react.useEffect)(store.refresh, [store, usage]);
  (0, import_react.useEffect)(() => {
    const refresh = () => store.refresh();
    window.addEventListener("focus", refresh);
    return () => window.removeEventListener("focus", refresh);
  }, [store]);
  return { store, state: (0, import_react.useSyncExternalStore)(store.subscribe, store.getState) };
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

// client/text.ts
var import_react2 = require("react");
var TextContext = (0, import_react2.createContext)({ translate: (key) => key });
function useText() {
  const { translate } = (0, import_react2.useContext)(TextContext);
  return (key, values) => {
    const singular = `${key}.one`;
    const count = values?.count;
    if (typeof count !== "number") return translate(key, values);
    return translate(count === 1 && singular in en_default.ui ? singular : key, { ...values, count: exact(count) });
  };
}
var compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;
var exact = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;
var percent = (share) => `${Math.round(Math.abs(share) * 100)}%`;
var costsMore = (saving) => saving <= -5e-3;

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
  if (state.loadFailure === void 0) return null;
  return /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Banner, { tone: "error", action: retry, children: t("failure.load", { reason: state.loadFailure }) });
}
var BY_WATCHDOG = ["refused", "emptyReplies"];
function Warnings({ report, onResume }) {
  const t = useText();
  const reasons = [...new Set(report.paused.map((pause) => pause.reason))];
  const rulesPausedBy = (reason) => report.paused.filter((pause) => pause.reason === reason).map((pause) => t(`rule.${pause.rule}`));
  const resume = onResume && /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("button", { type: "button", className: "diet-link", onClick: onResume, children: t("paused.resume") });
  return /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)(import_jsx_runtime2.Fragment, { children: [
    reasons.map((reason) => /* @__PURE__ */ (0, import_jsx_runtime2.jsxs)(Banner, { tone: "warning", icon: "pause", action: BY_WATCHDOG.includes(reason) && resume, children: [
      /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("strong", { children: t("paused.rules", { rules: rulesPausedBy(reason).join(t("listSeparator")) }) }),
      t(`paused.${reason}`)
    ] }, reason)),
    [...new Set(report.notices)].map((notice) => /* @__PURE__ */ (0, import_jsx_runtime2.jsx)(Banner, { tone: "warning", children: /* @__PURE__ */ (0, import_jsx_runtime2.jsx)("span", { lang: "en", children: notice }) }, notice))
  ] });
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
function changesHistory(rule, turningOn, { scope, settings, report }) {
  if (rule === "output") return false;
  const global = scope === "global";
  if (report.savedByRule[rule] > 0) return true;
  if (!turningOn) return global;
  return (global || report.requests > 0) && (rule === "repeats" || settings.timing === "always");
}

// client/parts/figures.tsx
var import_jsx_runtime3 = require("react/jsx-runtime");
function Totals({ report }) {
  const t = useText();
  const { saving, tokens, results } = report;
  const hitRate = (cached, all) => all > 0 ? percent(cached / all) : "–";
  return /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)("dl", { className: "diet-totals", children: [
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(
      Total,
      {
        name: t(costsMore(saving ?? 0) ? "total.extra" : "total.saved"),
        value: saving === null ? "–" : percent(saving),
        note: t("total.requests", { count: report.requests })
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(
      Total,
      {
        name: t("total.sent"),
        value: compact(tokens.sent),
        note: t("total.stock", { value: compact(tokens.stock) })
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(
      Total,
      {
        name: t("total.cached"),
        value: hitRate(tokens.cached, tokens.sent),
        note: t("total.stock", { value: hitRate(tokens.stockCached, tokens.stock) })
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)(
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
  return /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)("div", { children: [
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("dt", { children: name }),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("dd", { className: "diet-total-value", children: value }),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("dd", { children: note })
  ] });
}
function SavingByRule({ saved }) {
  const t = useText();
  const most = Math.max(1, ...Object.values(saved));
  return /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("dl", { className: "diet-by-rule", children: RULES.map((rule) => /* @__PURE__ */ (0, import_jsx_runtime3.jsxs)("div", { children: [
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("dt", { children: t(`rule.${rule}`) }),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("dd", { className: "diet-bar", "aria-hidden": "true", children: saved[rule] > 0 && /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("span", { style: { width: percent(saved[rule] / most) } }) }),
    /* @__PURE__ */ (0, import_jsx_runtime3.jsx)("dd", { children: compact(saved[rule]) })
  ] }, rule)) });
}
function describeOutlook(t, outlook) {
  if (outlook.state === "off" || outlook.state === "nothing") return t(`outlook.${outlook.state}`);
  const removal = { count: outlook.items, tokens: compact(outlook.tokens) };
  if (outlook.state === "queued") return t("outlook.queued", removal);
  const cost = { count: Math.ceil(outlook.paybackRequests), tokens: compact(outlook.rebuildTokens) };
  return t("outlook.removes", removal) + (outlook.rebuildTokens > 0 ? t("outlook.costs", cost) : t("outlook.free"));
}

// client/command-card.tsx
var import_jsx_runtime4 = require("react/jsx-runtime");
function CommandCard({ sessionId, node }) {
  const t = useText();
  const { commandId, outcome } = node;
  const words = node.args?.trim() ?? "";
  const command = `/diet ${words}`.trim();
  const finished = outcome !== null;
  const failed = outcome?.kind === "error";
  return /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("section", { className: "diet diet-card", "aria-label": command, "data-failed": failed, children: [
    /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("header", { children: [
      /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(Icon, { name: failed ? "alert" : "leaf" }),
      /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("span", { children: command })
    ] }),
    !finished && /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("p", { className: "diet-muted", children: t("loading") }),
    finished && (words || failed) && /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(PlainText, { text: outcome.text }),
    finished && !words && !failed && /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(Snapshot, { sessionId, commandId, text: outcome.text })
  ] });
}
function PlainText({ text = "" }) {
  const [headline, ...lines] = text.split("\n");
  const rest = lines.join("\n").replace(/^\n+/, "");
  return /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)(import_jsx_runtime4.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("p", { children: headline }),
    rest && /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("pre", { children: rest })
  ] });
}
function Snapshot({ sessionId, commandId, text }) {
  const t = useText();
  const load = (0, import_react3.useCallback)(() => api.commandReport(sessionId, commandId), [sessionId, commandId]);
  const { value: report, failure } = useAnswer(load);
  if (failure !== void 0) return /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(PlainText, { text });
  if (!report) return /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("p", { className: "diet-muted", children: t("loading") });
  const { outlook, results } = report;
  const waiting = outlook.state === "waiting" && outlook.dueInRequests;
  const footnote = {
    before: compact(results.charsIn),
    after: compact(results.charsOut),
    core: t(`core.${report.core}`)
  };
  return /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)(import_jsx_runtime4.Fragment, { children: [
    !report.enabled && /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("p", { children: t("offNotice") }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(Totals, { report }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("p", { className: "diet-muted", children: t("byRule.title") }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(SavingByRule, { saved: report.savedByRule }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsx)(Warnings, { report }),
    /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("footer", { className: "diet-muted", children: [
      /* @__PURE__ */ (0, import_jsx_runtime4.jsxs)("p", { children: [
        t("card.sweeps", { count: report.sweeps }),
        waiting ? t("card.waiting", { count: waiting, tokens: compact(outlook.tokens) }) : describeOutlook(t, outlook)
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime4.jsx)("p", { children: t("card.footnote", footnote) })
    ] })
  ] });
}

// client/panel/control.tsx
var import_react10 = require("react");

// client/panel/panel.tsx
var import_react8 = require("react");

// client/panel/inputs.tsx
var import_react4 = require("react");
var import_jsx_runtime5 = require("react/jsx-runtime");
function Switch({ id, describedBy, checked, onChange }) {
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(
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
  const name = (0, import_react4.useId)();
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("div", { className: "diet-segments", role: "radiogroup", "aria-label": label, children: options.map((option) => /* @__PURE__ */ (0, import_jsx_runtime5.jsxs)("label", { children: [
    /* @__PURE__ */ (0, import_jsx_runtime5.jsx)("input", { type: "radio", name, checked: option.value === value, onChange: () => onChange(option.value) }),
    option.label
  ] }, option.value)) });
}
function Count({ label, value, onChange }) {
  const [draft, setDraft] = (0, import_react4.useState)();
  function commit() {
    setDraft(void 0);
    const typed = Math.max(1, Number(draft));
    if (draft && typed !== value) onChange(typed);
  }
  return /* @__PURE__ */ (0, import_jsx_runtime5.jsx)(
    "input",
    {
      className: "diet-count",
      type: "number",
      min: 1,
      "aria-label": label,
      value: draft ?? Math.max(1, value),
      onChange: (event) => setDraft(event.target.value),
      onBlur: commit,
      onKeyDown: (event) => event.key === "Enter" && commit()
    }
  );
}

// client/panel/options.tsx
var import_react7 = require("react");

// client/panel/row.tsx
var import_react5 = require("react");
var import_jsx_runtime6 = require("react/jsx-runtime");
function SwitchRow({ label, checked, onChange, tags, rebuilds, children }) {
  const t = useText();
  const id = (0, import_react5.useId)();
  return /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { className: "diet-row", children: [
    /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { children: [
      /* @__PURE__ */ (0, import_jsx_runtime6.jsxs)("div", { className: "diet-row-title", children: [
        /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("label", { htmlFor: id, children: label }),
        /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { id: `${id}-tags`, children: tags })
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("div", { id: `${id}-hint`, className: "diet-muted", children })
    ] }),
    rebuilds && /* @__PURE__ */ (0, import_jsx_runtime6.jsx)("span", { id: `${id}-cache`, role: "img", "aria-label": t("rebuilds.mark"), title: t("rebuilds.mark"), children: /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Icon, { name: "cache" }) }),
    /* @__PURE__ */ (0, import_jsx_runtime6.jsx)(Switch, { id, describedBy: `${id}-tags ${id}-hint ${id}-cache`, checked, onChange })
  ] });
}

// client/panel/warning.tsx
var import_react6 = require("react");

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

// client/panel/warning.tsx
var import_jsx_runtime7 = require("react/jsx-runtime");
function Warning({ rule, onAnswer }) {
  const t = useText();
  const id = (0, import_react6.useId)();
  const dialog = (0, import_react6.useRef)(null);
  (0, import_react6.useLayoutEffect)(() => dialog.current?.showModal(), []);
  function answer(accepted) {
    dialog.current?.close();
    onAnswer(accepted);
  }
  return /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)(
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
        /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("h2", { id: `${id}-title`, children: t(`warning.${rule}.title`) }),
        /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("p", { id: `${id}-risk`, children: t(`warning.${rule}.risk`) }),
        /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("p", { className: "diet-muted", children: t("warning.undo") }),
        /* @__PURE__ */ (0, import_jsx_runtime7.jsxs)("footer", { children: [
          /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("button", { type: "button", className: "diet-button", onClick: () => answer(false), children: t("warning.cancel") }),
          /* @__PURE__ */ (0, import_jsx_runtime7.jsx)("button", { type: "button", className: "diet-button", "data-primary": true, onClick: () => answer(true), children: t("warning.accept") })
        ] })
      ]
    }
  );
}

// client/panel/options.tsx
var import_jsx_runtime8 = require("react/jsx-runtime");
var TURNS = ["keepHeadTurns", "keepTailTurns"];
var TIMINGS = ["auto", "always"];
function Options({ store, scope, view, report }) {
  const t = useText();
  const [asking, setAsking] = (0, import_react7.useState)();
  const settings = scope === "session" ? view.settings : view.global;
  const situation = { scope, settings, report };
  function set(name, value) {
    const follows = scope === "session" && value === view.global[name];
    store.save({ scope, patch: { [name]: follows ? null : value } });
  }
  function flip(rule, on) {
    if (on && isRisky(rule)) setAsking(rule);
    else set(SWITCHES[rule], on);
  }
  function answer(rule, accepted) {
    setAsking(void 0);
    if (accepted) set(SWITCHES[rule], true);
  }
  const overrideTag = (...names) => names.some((name) => name in view.overrides) && /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("span", { className: "diet-tag", children: t(`override.${scope}`) });
  const pausedTag = (rule) => report.paused.some((pause) => pause.rule === rule) && /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("span", { className: "diet-tag", "data-tone": "warning", children: t("paused.tag") });
  const anyRebuilds = masterSwitchRebuilds(situation) || RULES.some((rule) => ruleSwitchRebuilds(rule, situation));
  const turns = TURNS.map((name) => /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)(import_react7.Fragment, { children: [
    t(`${name}.before`),
    /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Count, { label: t(`${name}.label`), value: settings[name], onChange: (count) => set(name, count) })
  ] }, name));
  return /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)(import_jsx_runtime8.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(
      SwitchRow,
      {
        label: t("switch.master"),
        checked: settings.enabled,
        onChange: (on) => set("enabled", on),
        tags: overrideTag("enabled"),
        rebuilds: masterSwitchRebuilds(situation),
        children: t("hint.master")
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("div", { className: "diet-rules", "data-idle": !settings.enabled, children: [
      RULES.map((rule) => /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)(
        SwitchRow,
        {
          label: t(`switch.${rule}`),
          checked: settings[SWITCHES[rule]],
          onChange: (on) => flip(rule, on),
          tags: /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)(import_jsx_runtime8.Fragment, { children: [
            overrideTag(SWITCHES[rule], ...rule === "middle" ? TURNS : []),
            pausedTag(rule)
          ] }),
          rebuilds: ruleSwitchRebuilds(rule, situation),
          children: [
            rule === "middle" && turns,
            t(`hint.${rule}`)
          ]
        },
        rule
      )),
      /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("p", { className: "diet-muted diet-legend", children: [
        /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Icon, { name: "cache" }),
        t(anyRebuilds ? `rebuilds.${scope}` : "rebuilds.none")
      ] })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("div", { className: "diet-timing", children: [
      /* @__PURE__ */ (0, import_jsx_runtime8.jsxs)("div", { className: "diet-row-title", children: [
        t("timing.label"),
        overrideTag("timing")
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(
        Segments,
        {
          label: t("timing.label"),
          options: TIMINGS.map((value) => ({ value, label: t(`timing.${value}`) })),
          value: settings.timing,
          onChange: (timing) => set("timing", timing)
        }
      ),
      /* @__PURE__ */ (0, import_jsx_runtime8.jsx)("p", { className: "diet-muted", children: t(`timing.${settings.timing}.hint`) })
    ] }),
    asking && /* @__PURE__ */ (0, import_jsx_runtime8.jsx)(Warning, { rule: asking, onAnswer: (accepted) => answer(asking, accepted) })
  ] });
}

// client/panel/panel.tsx
var import_jsx_runtime9 = require("react/jsx-runtime");
function Panel({ store, state }) {
  const t = useText();
  const [scope, setScope] = (0, import_react8.useState)("session");
  const view = expectedSettings(state);
  const { report } = state;
  const scopes = ["session", "global"].map((value) => ({ value, label: t(`scope.${value}`) }));
  return /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)(import_jsx_runtime9.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("div", { className: "diet-banners", children: [
      /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Failures, { store, state }),
      report && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Warnings, { report, onResume: store.resume })
    ] }),
    view && report ? /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)(import_jsx_runtime9.Fragment, { children: [
      /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Summary, { report, enabled: view.settings.enabled, busy: state.pending.length > 0 }),
      /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("div", { className: "diet-scope", children: [
        /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Segments, { label: t("scope.label"), options: scopes, value: scope, onChange: setScope }),
        /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(ClearOverrides, { store, view })
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Options, { store, scope, view, report }),
      /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(TrimNow, { store, report })
    ] }) : state.loadFailure === void 0 && /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("p", { className: "diet-muted", children: t("loading") })
  ] });
}
function Summary({ report, enabled, busy }) {
  const t = useText();
  const { saving, tokens } = report;
  const sizes = { sent: compact(tokens.sent), stock: compact(tokens.stock) };
  const measured = enabled && saving !== null;
  const idle = enabled ? "summary.none" : "summary.off";
  return /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("div", { className: "diet-summary", children: [
    /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("h2", { children: measured ? /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(Saving, { share: saving }) : t(idle) }),
    /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("span", { className: "diet-muted", role: "status", children: busy && t("saving") }),
    /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("p", { className: "diet-muted", children: measured ? t("summary.tokens", sizes) : t(`${idle}.hint`) })
  ] });
}
function Saving({ share }) {
  const t = useText();
  const [before, after] = t(costsMore(share) ? "summary.extra" : "summary.saved").split("{percent}");
  return /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)(import_jsx_runtime9.Fragment, { children: [
    before,
    /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("strong", { children: percent(share) }),
    after
  ] });
}
function ClearOverrides({ store, view }) {
  const t = useText();
  const names = Object.keys(view.overrides);
  if (names.length === 0) return null;
  const patch = Object.fromEntries(names.map((name) => [name, null]));
  return /* @__PURE__ */ (0, import_jsx_runtime9.jsx)(
    "button",
    {
      type: "button",
      className: "diet-link",
      title: t("override.clearHint", { names: names.join(", ") }),
      onClick: () => store.save({ scope: "session", patch }),
      children: t("override.clear", { count: names.length })
    }
  );
}
function TrimNow({ store, report }) {
  const t = useText();
  const ready = report.outlook.state === "waiting";
  return /* @__PURE__ */ (0, import_jsx_runtime9.jsxs)("div", { className: "diet-row diet-trim-now", children: [
    /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("p", { className: "diet-muted", "aria-live": "polite", children: describeOutlook(t, report.outlook) }),
    /* @__PURE__ */ (0, import_jsx_runtime9.jsx)("button", { type: "button", className: "diet-button", "aria-disabled": !ready, onClick: ready ? store.sweep : void 0, children: t("trimNow") })
  ] });
}

// client/panel/popover.tsx
var import_react9 = require("react");
var import_jsx_runtime10 = require("react/jsx-runtime");
var GAP = 8;
var ROOM_ABOVE = 600;
function Popover({ anchor, label, onClose, children }) {
  const ref = (0, import_react9.useRef)(null);
  (0, import_react9.useLayoutEffect)(() => {
    const popover = ref.current;
    if (!popover) return;
    popover.popover = "manual";
    popover.showPopover();
    let frame = 0;
    const follow = () => {
      if (anchor.current) place(popover, anchor.current.getBoundingClientRect());
      frame = requestAnimationFrame(follow);
    };
    follow();
    popover.focus();
    return () => cancelAnimationFrame(frame);
  }, [anchor]);
  (0, import_react9.useEffect)(() => {
    if (document.activeElement === document.body) ref.current?.focus();
  });
  (0, import_react9.useEffect)(() => {
    const closeIfOutside = (event) => {
      const path = event.composedPath();
      if (![ref.current, anchor.current].some((part) => part && path.includes(part))) onClose();
    };
    document.addEventListener("pointerdown", closeIfOutside, true);
    return () => document.removeEventListener("pointerdown", closeIfOutside, true);
  }, [anchor, onClose]);
  return /* @__PURE__ */ (0, import_jsx_runtime10.jsx)(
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

// client/panel/control.tsx
var import_jsx_runtime11 = require("react/jsx-runtime");
function Control(props) {
  const t = useText();
  const { store, state } = useStore(props);
  const [open, setOpen] = (0, import_react10.useState)(false);
  const button = (0, import_react10.useRef)(null);
  const off = expectedSettings(state)?.settings.enabled === false;
  const status = off ? t("control.off") : describeSaving(t, state.report?.saving ?? null);
  const failed = (state.changeFailure ?? state.loadFailure) !== void 0;
  const warned = state.report?.notices.length || state.report?.paused.some((pause) => pause.reason !== "provider");
  const needsAttention = failed || Boolean(warned);
  const details = [status, needsAttention && t("control.attention")].filter(Boolean).join(t("listSeparator"));
  const name = details ? t("control.name", { details }) : "Diet";
  function show() {
    store.refresh();
    setOpen(true);
  }
  function hide() {
    button.current?.focus();
    setOpen(false);
  }
  return /* @__PURE__ */ (0, import_jsx_runtime11.jsxs)("span", { className: "diet diet-anchor", children: [
    /* @__PURE__ */ (0, import_jsx_runtime11.jsxs)(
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
          /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(Icon, { name: off ? "leafOff" : "leaf" }),
          /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("span", { className: "diet-control-label", children: status ?? "Diet" }),
          needsAttention && /* @__PURE__ */ (0, import_jsx_runtime11.jsx)("span", { className: "diet-attention" })
        ]
      }
    ),
    open && /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(Popover, { anchor: button, label: "Diet", onClose: hide, children: /* @__PURE__ */ (0, import_jsx_runtime11.jsx)(Panel, { store, state }) })
  ] });
}
function describeSaving(t, saving) {
  if (saving === null) return void 0;
  return t(costsMore(saving) ? "control.extra" : "control.saved", { percent: percent(saving) });
}

// client/parts/boundary.tsx
var import_react11 = require("react");
var import_jsx_runtime12 = require("react/jsx-runtime");
var Boundary = class extends import_react11.Component {
  state = { failed: false };
  static getDerivedStateFromError() {
    return { failed: true };
  }
  retry = () => {
    storeOf(this.props.sessionId).forget();
    this.setState({ failed: false });
  };
  render() {
    return this.state.failed ? /* @__PURE__ */ (0, import_jsx_runtime12.jsx)(Retry, { onClick: this.retry }) : this.props.children;
  }
};
function Retry({ onClick }) {
  const t = useText();
  return /* @__PURE__ */ (0, import_jsx_runtime12.jsxs)("button", { type: "button", className: "diet diet-control diet-crashed", "aria-label": t("crashed"), onClick, children: [
    /* @__PURE__ */ (0, import_jsx_runtime12.jsx)(Icon, { name: "alert" }),
    /* @__PURE__ */ (0, import_jsx_runtime12.jsx)("span", { className: "diet-control-label", children: t("crashed") })
  ] });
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
  font-size: 14px;
}
.diet-items h2 span {
  margin-left: 4px;
  color: var(--diet-muted);
  font-weight: 400;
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
  grid-template-columns: repeat(2, minmax(0, 1fr));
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
.diet-pane [data-removed] {
  content-visibility: auto;
}
.diet-pane [data-removed="true"],
.diet-pane [data-key="removed"]::before {
  background: var(--dsw-alias-code-diff-deleted);
  box-shadow: inset 2px 0 var(--diet-error);
}
.diet-pane [data-key="removed"]::before {
  content: "";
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
    grid-area: 1 / 2 / 2 / 4;
  }
  .diet-item-rule {
    grid-area: 2 / 2;
  }
  .diet-item-size {
    grid-area: 2 / 3;
  }
  .diet-item-place {
    display: none;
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
var panel_default = '/* The control in the composer, its panel and the warning. */\n\n.diet-anchor {\n  display: inline-flex;\n  flex: none;\n}\n.diet-control {\n  position: relative;\n  display: inline-flex;\n  align-items: center;\n  gap: 4px;\n  height: 28px;\n  padding: 0 7px;\n  border-radius: var(--dsw-radius-sm);\n  color: var(--diet-muted);\n  font-weight: 500;\n  white-space: nowrap;\n}\n.diet-control:hover,\n.diet-control[aria-expanded="true"] {\n  background: var(--diet-wash);\n}\n.diet-control [data-icon="leaf"] {\n  color: var(--diet-accent);\n}\n.diet-crashed {\n  align-self: center;\n  border: 0;\n  background: none;\n  cursor: pointer;\n}\n.diet-attention {\n  position: absolute;\n  top: 3px;\n  left: 17px;\n  width: 6px;\n  height: 6px;\n  border-radius: 50%;\n  background: var(--diet-warning);\n}\n/* The width at which DSH tightens the same row. */\n@container (width <= 560px) {\n  .diet-control-label {\n    display: none;\n  }\n}\n\n.diet-popover,\n.diet-warning {\n  border: 0;\n  background: var(--dsw-alias-bg-layer-2);\n  box-shadow: var(--dsw-elevation-prominent);\n  color: inherit;\n  cursor: default;\n}\n.diet-popover {\n  inset: auto;\n  width: min(384px, 100vw - 16px);\n  margin: 0;\n  padding: 14px 16px 8px;\n  border-radius: var(--dsw-radius-lg);\n  outline: none;\n  overscroll-behavior: contain;\n}\n.diet-popover > .diet-banners {\n  position: sticky;\n  top: -8px;\n  z-index: 1;\n  margin: -8px -10px 10px;\n  border-radius: var(--dsw-radius-sm);\n  background: var(--dsw-alias-bg-layer-2);\n}\n.diet-popover > .diet-banners:not(:has([role="alert"])) {\n  position: static;\n}\n\n.diet-summary {\n  display: grid;\n  grid-template-columns: 1fr auto;\n  align-items: baseline;\n}\n.diet-summary h2 {\n  height: 30px;\n  font-size: 14px;\n  line-height: 28px;\n}\n.diet-summary strong {\n  font-size: 22px;\n  font-weight: 600;\n}\n.diet-summary p {\n  grid-column: 1 / -1;\n}\n.diet-scope {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  justify-content: space-between;\n  gap: 6px;\n  margin: 10px 0 4px;\n}\n\n.diet-row {\n  display: flex;\n  align-items: center;\n  gap: 8px;\n  padding: 4px 0;\n}\n.diet-row > :first-child {\n  flex: 1;\n  min-width: 0;\n}\n.diet-row > [role="img"] {\n  color: var(--diet-muted);\n}\n.diet-row-title {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  gap: 0 6px;\n}\n.diet-popover > .diet-row > div > .diet-row-title {\n  font-weight: 500;\n}\n.diet-row-title > span {\n  display: contents;\n}\n.diet-rules {\n  margin: 4px 0 8px;\n  padding: 4px 0 8px;\n  border-block: var(--diet-line);\n}\n.diet-rules[data-idle="true"] {\n  color: var(--diet-muted);\n}\n.diet-legend {\n  display: flex;\n  align-items: center;\n  gap: 6px;\n  margin-top: 4px;\n}\n.diet-timing {\n  display: grid;\n  grid-template-columns: 1fr auto;\n  align-items: center;\n  gap: 2px 8px;\n}\n.diet-timing p {\n  grid-column: 1 / -1;\n}\n.diet-trim-now {\n  min-height: 49px;\n  margin-top: 8px;\n  padding-top: 8px;\n  border-top: var(--diet-line);\n}\n\n.diet-switch {\n  flex: none;\n  width: 36px;\n  height: 20px;\n  padding: 2px;\n  border-radius: 10px;\n  background: var(--dsw-alias-border-l4);\n  corner-shape: round;\n}\n.diet-switch::before {\n  content: "";\n  display: block;\n  width: 16px;\n  height: 16px;\n  border-radius: 50%;\n  background: var(--dsw-alias-switch-thumb);\n  corner-shape: round;\n  transition: translate 0.12s;\n}\n.diet-switch[aria-checked="true"] {\n  background: var(--dsw-alias-brand-primary);\n}\n.diet-switch[aria-checked="true"]::before {\n  background: var(--dsw-alias-label-primary-foreground);\n  translate: 16px;\n}\n.diet-rules[data-idle="true"] .diet-switch {\n  opacity: 0.5;\n}\n\n.diet-segments {\n  display: inline-flex;\n  padding: 2px;\n  border-radius: var(--dsw-radius-sm);\n  background: var(--diet-wash);\n}\n.diet-segments label {\n  position: relative;\n  padding: 2px 10px;\n  border-radius: 6px;\n  color: var(--diet-muted);\n  font-size: 12px;\n  white-space: nowrap;\n}\n.diet-segments input {\n  position: absolute;\n  inset: 0;\n  width: 100%;\n  height: 100%;\n  margin: 0;\n  border-radius: inherit;\n  outline-offset: 0;\n  appearance: none;\n  cursor: pointer;\n}\n.diet-segments label:has(:checked) {\n  background: var(--dsw-alias-button-elevated-fill);\n  box-shadow: 0 0 0 0.5px var(--dsw-alias-border-l3);\n  color: var(--diet-text);\n}\n\n.diet-count {\n  width: 38px;\n  height: 20px;\n  margin: 0 5px;\n  border: 1px solid var(--dsw-alias-border-l4);\n  border-radius: 6px;\n  outline-offset: -1px;\n  color: var(--diet-text);\n  text-align: center;\n  appearance: textfield;\n}\n.diet-count::-webkit-inner-spin-button {\n  display: none;\n}\n\n.diet-warning {\n  width: min(420px, 100vw - 32px);\n  padding: 24px;\n  border-radius: var(--dsw-radius-xl);\n  outline: none;\n  font-size: 14px;\n  line-height: 22px;\n}\n.diet-warning::backdrop {\n  background: var(--dsw-alias-bg-mask-1);\n}\n.diet-warning h2 {\n  font-size: 16px;\n}\n.diet-warning p {\n  margin-top: 10px;\n}\n.diet-warning footer {\n  display: flex;\n  justify-content: flex-end;\n  gap: 8px;\n  margin-top: 20px;\n}\n.diet-warning .diet-button {\n  height: 36px;\n  padding: 0 16px;\n  border-radius: var(--dsw-radius-md);\n}\n\n@media (forced-colors: active) {\n  .diet-switch,\n  .diet-switch::before,\n  .diet-segments label:has(:checked),\n  .diet-popover,\n  .diet-warning {\n    outline: 1px solid;\n  }\n}\n';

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
  grid-template-columns: minmax(0, 1fr) 300px;
  gap: 12px;
  margin-top: 4px;
}
.diet-box {
  display: grid;
  grid-template-rows: auto 1fr;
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

.diet-by-rule {
  display: grid;
  grid-template-columns: auto 1fr auto;
  align-content: space-between;
  gap: 4px 12px;
  font-size: 12px;
}
.diet-by-rule > div {
  display: grid;
  grid-column: span 3;
  grid-template-columns: subgrid;
  align-items: center;
}
.diet-by-rule dt {
  color: var(--diet-muted);
}
.diet-by-rule dd {
  text-align: right;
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

.diet-keys {
  display: flex;
  gap: 14px;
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
.diet-card pre {
  color: var(--diet-muted);
}
.diet-card .diet-totals {
  padding-bottom: 10px;
  border-bottom: var(--diet-line);
}
.diet-card .diet-by-rule {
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
}
`;

// client/tab/tab.tsx
var import_react15 = require("react");

// client/tab/chart.tsx
var import_react12 = require("react");
var import_jsx_runtime13 = require("react/jsx-runtime");
function Chart({ series }) {
  const t = useText();
  const [first, last] = [series[0], series.at(-1)];
  return /* @__PURE__ */ (0, import_jsx_runtime13.jsxs)("div", { className: "diet-box", children: [
    /* @__PURE__ */ (0, import_jsx_runtime13.jsxs)("div", { className: "diet-heading", children: [
      /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("h2", { children: t("chart.title") }),
      /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("ul", { className: "diet-keys", children: ["stock", "sent", "sweep"].map((key) => /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("li", { "data-key": key, children: t(`chart.${key}`) }, key)) })
    ] }),
    first && last ? /* @__PURE__ */ (0, import_jsx_runtime13.jsx)(Plot, { series, first, last }) : /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("p", { className: "diet-empty", children: t("chart.empty") })
  ] });
}
function Plot({ series, first, last }) {
  const t = useText();
  const [hovered, setHovered] = (0, import_react12.useState)();
  const top = roundUp(Math.max(...series.map((point) => Math.max(point.stock, point.sent))));
  const x = (index) => series.length > 1 ? 100 * index / (series.length - 1) : 50;
  const at = (index, tokens) => `${x(index).toFixed(2)} ${(100 - 100 * tokens / top).toFixed(2)}`;
  const line = (key) => series.map((point, index) => at(index, point[key]));
  const [stock, sent] = [line("stock"), line("sent")];
  const sweeps = sent.filter((_, index) => series[index]?.sweep);
  const shown = series[hovered ?? -1] ?? last;
  const describe = (point) => t("chart.point", { request: exact(point.request), sent: compact(point.sent), stock: compact(point.stock) });
  function hover(event) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    setHovered(Math.round((event.clientX - left) / width * (series.length - 1)));
  }
  const dots = (points) => points.map((point) => `M${point}h0`).join("");
  const marked = series.indexOf(shown);
  return /* @__PURE__ */ (0, import_jsx_runtime13.jsxs)("div", { className: "diet-chart", children: [
    /* @__PURE__ */ (0, import_jsx_runtime13.jsxs)("div", { className: "diet-chart-scale", "aria-hidden": "true", children: [
      /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("span", { children: compact(top) }),
      /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("span", { children: compact(top / 2) }),
      /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("span", { children: "0" })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime13.jsxs)(
      "svg",
      {
        viewBox: "0 0 100 100",
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": t("chart.summary", { count: sweeps.length, latest: describe(last) }),
        onPointerMove: hover,
        onPointerLeave: () => setHovered(void 0),
        children: [
          /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("path", { "data-part": "grid", d: `M0 0H100M0 50H100M0 100H100${hovered === void 0 ? "" : `M${x(marked)} 0V100`}` }),
          /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("path", { "data-part": "gap", d: `M${[...stock, ...sent.toReversed()].join("L")}Z` }),
          /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("path", { "data-part": "stock", d: `M${stock.join("L")}` }),
          /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("path", { "data-part": "sent", d: `M${sent.join("L")}` }),
          /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("path", { "data-part": "stock-dot", d: dots([at(marked, shown.stock)]) }),
          /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("path", { "data-part": "sent-dot", d: dots([at(marked, shown.sent)]) }),
          /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("path", { "data-part": "sweeps", d: dots(sweeps) })
        ]
      }
    ),
    /* @__PURE__ */ (0, import_jsx_runtime13.jsxs)("div", { className: "diet-chart-axis", "aria-hidden": "true", children: [
      /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("span", { children: exact(first.request) }),
      /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("span", { children: describe(shown) }),
      /* @__PURE__ */ (0, import_jsx_runtime13.jsx)("span", { children: exact(last.request) })
    ] })
  ] });
}
function roundUp(tokens) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(tokens, 10)));
  return unit * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((step) => step * unit >= tokens) ?? 10);
}

// client/tab/items.tsx
var import_react_virtual = require("@tanstack/react-virtual");
var import_react14 = require("react");

// client/tab/detail.tsx
var import_react13 = require("react");

// client/tab/removed.ts
var MAX_BLOCK_LINES = 200;
function markRemoved(original, sent) {
  const unmatched = /* @__PURE__ */ new Map();
  for (const line of sent.split("\n")) unmatched.set(line.trimEnd(), (unmatched.get(line.trimEnd()) ?? 0) + 1);
  const blocks = [];
  for (const [firstLine, line] of original.split(/(?<=\n)/).entries()) {
    const text = line.trimEnd();
    const copies = unmatched.get(text) ?? 0;
    if (copies > 0) unmatched.set(text, copies - 1);
    const block = blocks.at(-1);
    const removed = text ? copies === 0 : block?.removed ?? false;
    if (block?.removed === removed && block.lines.length < MAX_BLOCK_LINES) block.lines.push(line);
    else blocks.push({ firstLine, lines: [line], removed });
  }
  return blocks;
}

// client/tab/detail.tsx
var import_jsx_runtime14 = require("react/jsx-runtime");
function Detail({ store, item, requests, onShown }) {
  const t = useText();
  const load = (0, import_react13.useCallback)(() => api.item(store.sessionId, item.id), [store, item.id]);
  const { value: detail, failure } = useAnswer(load, `${item.pinned} ${requests}`);
  return /* @__PURE__ */ (0, import_jsx_runtime14.jsxs)("div", { className: "diet-detail", children: [
    item.canPin ? /* @__PURE__ */ (0, import_jsx_runtime14.jsx)(Pin, { store, item }) : /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("p", { className: "diet-muted", children: t("item.cannotPin") }),
    failure !== void 0 && /* @__PURE__ */ (0, import_jsx_runtime14.jsx)(Banner, { tone: "error", children: t("failure.load", { reason: failure }) }),
    detail && /* @__PURE__ */ (0, import_jsx_runtime14.jsx)(Comparison, { ...detail, onShown }),
    !detail && failure === void 0 && /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("p", { className: "diet-empty", children: t("loading") })
  ] });
}
function Pin({ store, item }) {
  const t = useText();
  const [failure, setFailure] = (0, import_react13.useState)();
  function toggle() {
    setFailure(void 0);
    const request = { id: item.id, pinned: !item.pinned };
    api.pin(store.sessionId, request).then(store.refresh, (error) => setFailure(reasonOf(error)));
  }
  return /* @__PURE__ */ (0, import_jsx_runtime14.jsxs)(import_jsx_runtime14.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime14.jsxs)("div", { className: "diet-pin", children: [
      /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("button", { type: "button", className: "diet-button", onClick: toggle, children: t(item.pinned ? "item.release" : "item.pin") }),
      /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("p", { className: "diet-muted", children: t(item.pinned ? "item.releaseHint" : "item.pinHint") })
    ] }),
    failure !== void 0 && /* @__PURE__ */ (0, import_jsx_runtime14.jsx)(Banner, { tone: "error", children: t("failure.change", { reason: failure }) })
  ] });
}
function Comparison({ original, sent, file, clipped, onShown }) {
  const t = useText();
  const blocks = (0, import_react13.useMemo)(() => markRemoved(original, sent), [original, sent]);
  const legend = blocks.some((block) => block.removed) && /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("span", { "data-key": "removed", children: t("item.removed") });
  return /* @__PURE__ */ (0, import_jsx_runtime14.jsxs)(import_jsx_runtime14.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime14.jsxs)("div", { ref: onShown, className: "diet-panes", children: [
      /* @__PURE__ */ (0, import_jsx_runtime14.jsx)(Pane, { title: t(clipped ? "item.originalClipped" : "item.original"), legend, children: blocks.map(({ firstLine, lines, removed }) => /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("span", { "data-removed": removed, style: { containIntrinsicHeight: `auto ${lines.length}lh` }, children: lines.join("") }, firstLine)) }),
      /* @__PURE__ */ (0, import_jsx_runtime14.jsx)(Pane, { title: t("item.sent"), children: /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("span", { children: sent || /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("i", { children: t("item.nothingSent") }) }) })
    ] }),
    file && /* @__PURE__ */ (0, import_jsx_runtime14.jsxs)("p", { className: "diet-muted", children: [
      t("item.file"),
      " ",
      /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("code", { children: file })
    ] })
  ] });
}
function Pane({ title, legend, children }) {
  const id = (0, import_react13.useId)();
  return /* @__PURE__ */ (0, import_jsx_runtime14.jsxs)("div", { className: "diet-pane", children: [
    /* @__PURE__ */ (0, import_jsx_runtime14.jsxs)("div", { className: "diet-heading", children: [
      /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("h3", { id, children: title }),
      legend
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("section", { "aria-labelledby": id, tabIndex: 0, children: /* @__PURE__ */ (0, import_jsx_runtime14.jsx)("pre", { children }) })
  ] });
}

// client/tab/items.tsx
var import_jsx_runtime15 = require("react/jsx-runtime");
var ROW_HEIGHT = 41;
var BATCH = 12;
var TYPING_PAUSE_MS = 200;
function Items({ store, report, scroller }) {
  const t = useText();
  const [typed, setTyped] = (0, import_react14.useState)("");
  const query = useSettled(typed.trim(), TYPING_PAUSE_MS);
  const load = (0, import_react14.useCallback)(() => api.items(store.sessionId, query), [store, query]);
  const { value, failure } = useAnswer(load, report);
  const items = (0, import_react14.useMemo)(() => value?.items.toReversed(), [value]);
  return /* @__PURE__ */ (0, import_jsx_runtime15.jsxs)("div", { className: "diet-items", children: [
    /* @__PURE__ */ (0, import_jsx_runtime15.jsxs)("div", { className: "diet-heading", children: [
      /* @__PURE__ */ (0, import_jsx_runtime15.jsxs)("h2", { children: [
        t("items.title"),
        " ",
        /* @__PURE__ */ (0, import_jsx_runtime15.jsx)("span", { "aria-live": "polite", children: items && exact(items.length) })
      ] }),
      /* @__PURE__ */ (0, import_jsx_runtime15.jsxs)("label", { className: "diet-search", children: [
        /* @__PURE__ */ (0, import_jsx_runtime15.jsx)(Icon, { name: "search" }),
        /* @__PURE__ */ (0, import_jsx_runtime15.jsx)(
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
    failure !== void 0 && /* @__PURE__ */ (0, import_jsx_runtime15.jsx)(Banner, { tone: "error", children: t("failure.load", { reason: failure }) }),
    items?.length === 0 && /* @__PURE__ */ (0, import_jsx_runtime15.jsx)("p", { className: "diet-empty", children: query ? t("items.noMatch", { query }) : t("items.empty") }),
    items && /* @__PURE__ */ (0, import_jsx_runtime15.jsx)(List, { store, report, scroller, items })
  ] });
}
function inBatches(range) {
  const startIndex = range.startIndex - range.startIndex % BATCH;
  const batches = Math.ceil((range.endIndex - range.startIndex) / BATCH) + 1;
  return (0, import_react_virtual.defaultRangeExtractor)({ ...range, startIndex, endIndex: startIndex + batches * BATCH });
}
function List({ store, report, scroller, items }) {
  const [openId, setOpenId] = (0, import_react14.useState)();
  const list = (0, import_react14.useRef)(null);
  const justOpened = (0, import_react14.useRef)(false);
  const offset = list.current?.offsetTop ?? 0;
  const rows = (0, import_react_virtual.useVirtualizer)({
    count: items.length,
    getScrollElement: () => scroller,
    getItemKey: (0, import_react14.useCallback)((index) => items[index]?.id ?? index, [items]),
    estimateSize: () => ROW_HEIGHT,
    initialOffset: scroller?.scrollTop,
    scrollMargin: offset,
    rangeExtractor: inBatches,
    overscan: 6
  });
  const toggle = (0, import_react14.useCallback)((id) => {
    justOpened.current = true;
    setOpenId((current) => current === id ? void 0 : id);
  }, []);
  const reveal = (0, import_react14.useCallback)((comparison) => {
    if (!comparison || !justOpened.current) return;
    justOpened.current = false;
    comparison.closest("li")?.scrollIntoView({ block: "nearest" });
  }, []);
  return /* @__PURE__ */ (0, import_jsx_runtime15.jsx)("ul", { ref: list, className: "diet-list", style: { height: rows.getTotalSize() }, children: rows.getVirtualItems().map(({ index, start }) => {
    const item = items[index];
    if (!item) return null;
    const open = item.id === openId;
    return /* @__PURE__ */ (0, import_jsx_runtime15.jsxs)(
      "li",
      {
        ref: rows.measureElement,
        "data-index": index,
        "aria-posinset": index + 1,
        "aria-setsize": items.length,
        style: { top: start - offset },
        children: [
          /* @__PURE__ */ (0, import_jsx_runtime15.jsx)(Row, { item, open, onToggle: toggle }),
          open && /* @__PURE__ */ (0, import_jsx_runtime15.jsx)(Detail, { store, item, requests: report.requests, onShown: reveal })
        ]
      },
      item.id
    );
  }) });
}
var Row = (0, import_react14.memo)(({ item, open, onToggle }) => {
  const t = useText();
  const change = t("tokens.change", { before: compact(item.tokensBefore), after: compact(item.tokensAfter) });
  return /* @__PURE__ */ (0, import_jsx_runtime15.jsxs)("button", { type: "button", className: "diet-item", "aria-expanded": open, onClick: () => onToggle(item.id), children: [
    /* @__PURE__ */ (0, import_jsx_runtime15.jsx)(Icon, { name: "chevron" }),
    /* @__PURE__ */ (0, import_jsx_runtime15.jsx)("span", { className: "diet-item-rule", children: t(`rule.${item.rule}`) }),
    /* @__PURE__ */ (0, import_jsx_runtime15.jsxs)("span", { className: "diet-item-label", children: [
      item.tool && /* @__PURE__ */ (0, import_jsx_runtime15.jsx)("b", { children: item.tool }),
      " ",
      item.label
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime15.jsx)("span", { className: "diet-item-place", children: t("item.place", { turn: item.turn, step: item.step }) }),
    /* @__PURE__ */ (0, import_jsx_runtime15.jsx)("span", { className: "diet-item-size", children: item.pinned ? /* @__PURE__ */ (0, import_jsx_runtime15.jsx)("span", { className: "diet-tag", children: t("item.pinned") }) : change })
  ] });
});

// client/tab/tab.tsx
var import_jsx_runtime16 = require("react/jsx-runtime");
function Tab(props) {
  const t = useText();
  const { store, state } = useStore(props);
  const { report } = state;
  const [scroller, setScroller] = (0, import_react15.useState)(null);
  return /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("section", { ref: setScroller, className: "diet diet-tab", "aria-label": "Diet", "data-conversation-composer-overlay": "", children: /* @__PURE__ */ (0, import_jsx_runtime16.jsxs)("div", { className: "diet-page", children: [
    /* @__PURE__ */ (0, import_jsx_runtime16.jsxs)("div", { className: "diet-banners", children: [
      /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Failures, { store, state }),
      report?.enabled === false && /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Banner, { tone: "warning", icon: "leafOff", children: t("offNotice") }),
      report && /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Warnings, { report, onResume: store.resume })
    ] }),
    report && /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Overview, { report }),
    report && /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Items, { store, report, scroller }),
    !report && state.loadFailure === void 0 && /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("p", { className: "diet-empty", children: t("loading") })
  ] }) });
}
function Overview({ report }) {
  const t = useText();
  return /* @__PURE__ */ (0, import_jsx_runtime16.jsxs)(import_jsx_runtime16.Fragment, { children: [
    /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Totals, { report }),
    costsMore(report.saving ?? 0) && /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("p", { className: "diet-muted", children: t("tab.whyExtra") }),
    /* @__PURE__ */ (0, import_jsx_runtime16.jsxs)("div", { className: "diet-overview", children: [
      /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(Chart, { series: report.series }),
      /* @__PURE__ */ (0, import_jsx_runtime16.jsxs)("div", { className: "diet-box", children: [
        /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("h2", { children: t("byRule.title") }),
        /* @__PURE__ */ (0, import_jsx_runtime16.jsx)(SavingByRule, { saved: report.savedByRule })
      ] })
    ] }),
    /* @__PURE__ */ (0, import_jsx_runtime16.jsx)("p", { className: "diet-muted", children: t("tab.whyBreakdown") })
  ] });
}

// client/index.tsx
var import_jsx_runtime17 = require("react/jsx-runtime");
var NAME = "dsh-diet";
var inject = ["slots", "locale"];
function apply(ctx) {
  guard(() => {
    ctx.effect(() => ctx.locale.register(NAME, { en: en_default.ui, zh: zh_default.ui }));
    ctx.effect(addStyles);
    ctx.on("command/executed", (sessionId, name) => {
      if (name === "diet") storeOf(sessionId).refresh();
    });
    mount(ctx, { name: "conversation.input.left", id: NAME, order: 50 }, Control);
    mount(ctx, { name: "conversation.view", id: NAME, order: 20, label: () => "Diet" }, Tab);
    mount(ctx, { name: "conversation.chat.commandview", key: "diet" }, CommandCard);
  });
}
function mount(ctx, slot, Part) {
  const Root = (props) => /* @__PURE__ */ (0, import_jsx_runtime17.jsx)(TextContext.Provider, { value: { translate: props.t }, children: /* @__PURE__ */ (0, import_jsx_runtime17.jsx)(Boundary, { sessionId: props.sessionId, children: /* @__PURE__ */ (0, import_jsx_runtime17.jsx)(Part, { ...props }) }, props.sessionId) });
  ctx.slots.inject(slot.name, () => guard(() => ctx.slots.register({ ...slot, locale: NAME }, Root)));
}
function addStyles() {
  const style = document.createElement("style");
  style.dataset.plugin = NAME;
  style.textContent = base_default + panel_default + report_default + items_default;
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
