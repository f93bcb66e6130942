// The packages that DSH provides at run time.

declare module '@deepseek-ai/dsh-llm' {
  export function isAgentLoopRequest(request: object): boolean
  export function markAgentLoopRequest(request: object): void
}

declare module '@deepseek-ai/schemastery' {
  export interface Schema {
    min(value: number): Schema
    max(value: number): Schema
    default(value: unknown): Schema
    volatile(): Schema
    '~standard': { validate(value: unknown): unknown }
  }
  const z: Record<'boolean' | 'natural' | 'number' | 'string' | 'union' | 'array' | 'object', (of?: unknown) => Schema>
  export default z
}

declare module '@earendil-works/pi-ai/providers/all' {
  export function getBuiltinModels(provider: string): { id: string; cost?: import('./protocol.js').Listed }[]
}
