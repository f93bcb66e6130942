// A plugin that lets the process which started DSH run functions inside it, over Node's private IPC channel.
import { format } from 'node:util'

const WARNING_LEVEL = 2

/** @param {any} ctx */
export function apply(ctx) {
  ctx.logger.exporter({
    levels: { default: WARNING_LEVEL },
    /** @param {{ type: string, name: string, args: unknown[] }} message */
    export({ type, name, args }) {
      if (type !== 'info' && process.connected) process.send?.({ warning: `${name}: ${format(...args)}` })
    },
  })
  process.on('disconnect', () => process.exit(1))
  process.on('message', async (/** @type {{ id: number, source: string, args: unknown[] }} */ { id, source, args }) => {
    try {
      process.send?.({ id, value: await new Function(`return ${source}`)()(ctx.root, ...args) })
    } catch (error) {
      process.send?.({ id, error: format(error) })
    }
  })
}
