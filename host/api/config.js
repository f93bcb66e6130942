// DSH's schema for the plugin's settings, built from the core's list of options.

/** @typedef {typeof import('@deepseek-ai/schemastery').default} Schemastery */

/** @param {Schemastery} z @param {import('../protocol.js').OptionDescription} option */
function fieldOf(z, option) {
  switch (option.kind) {
    case 'switch':
      return z.boolean()
    case 'count':
      return z.natural().min(option.min).max(option.max)
    case 'number':
      return z.number().min(option.min).max(option.max)
    case 'choice':
      return z.union(option.choices)
    case 'names':
    case 'wildcards':
      return z.array(z.string())
    default:
      return z.string()
  }
}

/** @param {import('../core/index.js').Core} core @param {unknown} config As it was written, so it may be anything. */
export function soundOptions(core, config) {
  const isMap = typeof config === 'object' && !Array.isArray(config)
  return core.ask('checkSettings', isMap ? { ...config } : {}).sound
}

/** @param {Schemastery} z @param {import('../core/index.js').Core} core */
export function configSchema(z, core) {
  const fields = core
    .ask('describeSettings', null)
    .map((option) => [option.name, fieldOf(z, option).default(option.varies ? undefined : option.default)])
  // Volatile as a whole: for an unknown key beside volatile fields, DSH would unload the plugin and then refuse it.
  const schema = z.object(Object.fromEntries(fields)).volatile()
  const standard = schema['~standard']
  // DSH would unload the plugin for one wrong option. The others run, and /diet names the mistake.
  const validate = (/** @type {unknown} */ value) => standard.validate(soundOptions(core, value))
  return Object.defineProperty(schema, '~standard', { value: { ...standard, validate } })
}
