// The two places where the whole text of a cut result can go.
import { open, rm } from 'node:fs/promises'
import { Digest } from './digest.js'

/** @typedef {(chunks: AsyncIterable<Uint8Array>) => Promise<string>} Store Resolves to the path once all is stored. */

/**
 * @param {import('../../storage/archive/index.js').Archive} archive
 * @param {Parameters<import('../../storage/archive/index.js').Archive['put']>[1]} entry
 * @returns {Store}
 */
export function archiveStore(archive, entry) {
  return async (chunks) => {
    const draft = await archive.draftPath()
    const digest = new Digest(draft)
    const file = await open(draft, 'wx', 0o600)
    try {
      let written = Promise.resolve()
      for await (const chunk of chunks) {
        await written
        // The write goes on while the next chunk is made. Its failure is seen at the next `await`.
        written = file.writeFile(chunk)
        written.catch(() => {})
        digest.grew(chunk.length)
      }
      await written
      await file.close()
      return await archive.adopt(draft, await digest.hex(), entry)
    } catch (error) {
      await Promise.all([file.close(), digest.close()])
      await rm(draft, { force: true })
      throw error
    }
  }
}

/**
 * DSH's own store, for tools that run where the archive is out of reach.
 * @param {import('../../dsh.js').Services['spillStore'] | undefined} service
 * @param {{ sessionId: string, toolName: string, callId: string }} call
 * @returns {Store}
 */
export function spillStore(service, { sessionId, toolName, callId }) {
  return async (chunks) => {
    if (!service) throw new Error("the model's tools cannot reach the archive, and DSH has no spill store")
    const all = []
    for await (const chunk of chunks) all.push(chunk)
    const { locator } = await service.saveText({
      owner: { sessionId },
      source: { kind: 'tool', toolName, callId, label: 'result' },
      suggestedName: `${toolName}.txt`,
      content: Buffer.concat(all).toString(),
    })
    return locator
  }
}
