// The patch rows that set DSH up for a scripted run.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

export const FLASH = { provider: 'deepseek-official', model: 'deepseek-flash' }
export const PRO = { provider: 'deepseek-official', model: 'deepseek-v4-pro' }
export const ANTHROPIC = { provider: 'anthropic', model: 'claude-mock' }

/** @param {number} contextWindow */
function windowRow(contextWindow) {
  const flash = { inputModalities: ['text', 'image'], systemPromptUpdate: 'in-history', toolUpdate: 'addition-only' }
  const models = [
    { id: FLASH.model, contextWindow, ...flash },
    { id: PRO.model, contextWindow },
  ]
  return { id: 'llm-deepseek', config: { maxTokens: 4096, models } }
}

/** @typedef {{ provider: string, model: string, api?: string }} Route With no `api`, pi-ai's catalogue has it. */

/** @param {Route[]} routes @param {string} baseURL */
function piAiRow(routes, baseURL) {
  /** @type {Record<string, { models: object[], [field: string]: unknown }>} */
  const providers = {}
  for (const { provider, model, api } of routes) {
    const described = api && { contextWindow: 200_000, maxTokens: 8192, reasoningEfforts: { high: 'high' } }
    const models = [...(providers[provider]?.models ?? []), { id: model, ...described }]
    providers[provider] = { api, apiKeyEnv: 'DEEPSEEK_API_KEY', baseURL, reasoning: 'high', models }
  }
  return { id: 'llm-pi-ai', config: { providers } }
}

/** @param {import('./dsh.js').StartOptions} options @param {string} modelUrl */
export function patchRows({ window, anthropic, routes = [], patch = [] }, modelUrl) {
  const throughPiAi = anthropic ? [...routes, { ...ANTHROPIC, api: 'anthropic-messages' }] : routes
  return [
    // It would copy the untrimmed log into every request body.
    { id: 'session-log-deepseek', disabled: true },
    // The Python build of DSH lacks it.
    { id: 'office-to-pdf', disabled: true },
    ...(window ? [windowRow(window)] : []),
    ...(throughPiAi.length > 0 ? [piAiRow(throughPiAi, modelUrl)] : []),
    ...patch,
  ]
}

/**
 * A row that loads a module, or a function as `apply`, by way of a file in `folder`. DSH would take a file inside this
 * repository for a second copy of dsh-diet.
 * @param {string | Function} plugin @param {string} folder @param {string} id
 */
export function pluginRow(plugin, folder, id) {
  const file = join(folder, `${id}.mjs`)
  if (typeof plugin === 'string') writeFileSync(file, `export * from ${JSON.stringify(pathToFileURL(plugin))}`)
  else writeFileSync(file, `export const inject = ['llm', 'tools']\nexport const apply = ${plugin}`)
  return { id, name: pathToFileURL(file).href }
}
