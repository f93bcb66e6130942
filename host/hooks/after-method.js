// Follows a method of one of DSH's services, where DSH has no event for it.

/**
 * Has each result of the method pass through `change`, which must not throw. Returns what undoes that.
 * @param {object} service
 * @param {string} name
 * @param {(result: any, ...args: any[]) => unknown} change
 */
export function afterMethod(service, name, change) {
  const before = Object.getOwnPropertyDescriptor(service, name)
  const inner = before?.value ?? Object.getPrototypeOf(service)[name]
  if (typeof inner !== 'function') throw new TypeError(`the service has no method ${name}`)
  let isActive = true

  /** @this {unknown} @param {unknown[]} args */
  function outer(...args) {
    const result = inner.apply(this, args)
    return isActive ? change(result, ...args) : result
  }

  Object.defineProperty(service, name, { value: outer, configurable: true, writable: true })
  return () => {
    isActive = false
    // Another plugin may have wrapped ours since. Then ours stays, and does nothing.
    if (Object.getOwnPropertyDescriptor(service, name)?.value !== outer) return
    if (before) Object.defineProperty(service, name, before)
    else Reflect.deleteProperty(service, name)
  }
}
