// The parts of DSH's packages that the plugin imports. DSH provides them at run time.

declare module '@deepseek-ai/dsh-llm' {
  export function isAgentLoopRequest(request: object): boolean
  export function markAgentLoopRequest<Request extends object>(request: Request): Request
}

declare module '@deepseek-ai/schemastery' {
  const schemastery: any
  export default schemastery
}
