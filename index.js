export const name = 'dsh-diet'
export const inject = ['llm', 'tools']

export function apply() {}
