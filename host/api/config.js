// DSH's schema for the plugin's settings, built from the core's list of options.
import { ask } from '../core/ask.js'
import { messageOf } from '../faults.js'

/**
 * @param {any} z schemastery
 * @param {import('../core/index.js').Core} core
 */
export function configSchema(z, core) {
  /** @type {Record<string, (option: any) => any>} */
  const fields = {
    switch: () => z.boolean(),
    count: ({ min, max }) => z.natural().min(min).max(max),
    number: ({ min, max }) => z.number().min(min).max(max),
    choice: ({ choices }) => z.union(choices),
    names: () => z.array(z.string()),
    pattern: () => z.string(),
    folder: () => z.string(),
  }
  const options = ask(core, 'describeSettings').map((/** @type {any} */ option) => [
    option.name,
    fields[option.kind](option).default(option.default),
  ])
  // Volatile as a whole: for an unknown key beside volatile fields, DSH would unload the plugin and then refuse it.
  const schema = z.object(Object.fromEntries(options)).volatile()
  const standard = schema['~standard']
  const validate = (/** @type {unknown} */ value) => {
    try {
      return standard.validate(ask(core, 'resolveSettings', [value]))
    } catch (error) {
      return { issues: [{ message: `dsh-diet: ${messageOf(error)}` }] }
    }
  }
  return Object.defineProperty(schema, '~standard', { value: { ...standard, validate } })
}
