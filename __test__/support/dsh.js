// The real DSH (web profile) with this working tree installed, talking to a scripted model.
// Run one file with `npm test -- FILE`. A boot takes seconds and a session milliseconds, so share boots.
//
//   const dsh = await boot({ settings: { timing: 'always' } })
//   const session = await dsh.session()
//   const request = await session.prompt('Build it', [{ think: 'Hm.', ...bash('make') }, 'Built.'])
//   assert.match(request.results[0], /error/)
//
// boot(options) closes when the test that called it ends, or the file if called at the top level. Options:
//   settings     the plugin's settings                  stock       true: no plugin at all
//   patch        more patch rows                        plugins     paths, or (ctx) => {} with llm and tools injected
//   env, args    for DSH's process                      permission  'danger-full-access' unless given
//   window       DSH's context window. It compacts at window - 69,632, so 100,000 is small
//   limit        above this many tokens the model answers with the overflow 400
//   countTokens  the model's count for a text: length / 4 unless given, or `denseTokens`
//   anthropic    true: adds the ANTHROPIC route, through DSH's pi-ai adapter, to the same model
//   routes       more of those, as { provider, model, api? }. 'openai-completions' speaks Chat Completions
//   binding      the models whose thinking is refused once anything before it has changed
//   prepare      (dsh) => {}, run on the new home before DSH starts
//
// dsh      .session({ preset, cwd }?)  .resume(id)  .configure(settings)  .write(name, content)
//          .fetch('api/…', { json }?)  signed in     .url  signs a browser in
//          .evaluate((ctx, ...args) => value, ...args)  runs inside DSH: no closures, JSON in and out
//          .stop()  .kill()  .start(options?)  .restart(options?)  .uninstall()  .another()  on the same home
//          .plugin(['add', spec])  .stderr  .warnings  .pid  .home  .workspace  .pluginFolder  .model
// session  .prompt(text, replies?)  gives the last request, and throws unless the turn completes and uses every reply
//          .attempt(text, replies?)  gives { kind, error?, unusedReplies }
//          .command('/diet')  .fork()  .selectModel(PRO)  .messages()  .events()  .evaluate((ctx, agent) => value)
//          .id  .requests  .compactions  .titles.  It outlives a restart. DSH makes a selected model the default.
// reply    'text', or { think?, text?, calls?: [{ name, args }] }, or {} for an empty one, or { status, message? } for
//          an HTTP error, or an (async) function from the request to one of those. Past the script's end: 'Done.'
//          bash(), read(), call(), subagent(prompt, replies) and together() write replies whose calls really run.
//          A subagent answers later, in a user message. `prompt` waits for that, and for the turn that it starts.
// request  .raw  .body  .headers  .sessionId  .purpose  .status  .usage { sent, cached, output }
//          .blocks [{ kind, text, id? }]  .texts('thinking' | 'user' | 'text' | 'call')  .results
// model    .requests  .limit  .expireCache()  .refuses = (request) => status
//          .defaults { step, title, compaction }  .script(replies)  for a prompt typed in a browser
import { after } from 'node:test'
import { Dsh } from '../../scripts/dsh/dsh.js'

export { bash, call, read, subagent, together } from '../../scripts/dsh/replies.js'
export { ANTHROPIC, FLASH, PRO } from '../../scripts/dsh/rows.js'

export function boot(options) {
  const booting = Dsh.boot(options)
  after(async () => (await booting.catch(() => null))?.close())
  return booting
}

/** Counts a character outside ASCII as 0.6 of a token, about what Chinese costs. */
export function denseTokens(text) {
  const ascii = text.replace(/\P{ASCII}/gu, '').length
  return Math.ceil(ascii / 4 + (text.length - ascii) * 0.6)
}
