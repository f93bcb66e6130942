// Runs in the page. Later builds of DSH supply React 19, so each of our parts gets a root of that inside DSH's React 18.
import * as virtual from '@tanstack/react-virtual'
import * as react from 'react'
import * as jsx from 'react/jsx-runtime'
import { createRoot } from 'react-dom/client'

const MODULES = { react, 'react/jsx-runtime': jsx, '@tanstack/react-virtual': virtual }

function hosted(host, Part) {
  return (props) => {
    // DSH's hooks work only in its own React.
    const [usage, session] = [props.useProjection('tokenUsage'), props.useSession((whole) => whole)]
    const [element, root] = [host.useRef(), host.useRef()]
    host.useEffect(() => {
      root.current = createRoot(element.current)
      return () => root.current.unmount()
    }, [])
    const hooks = { useProjection: () => usage, useSession: (select) => select(session) }
    host.useEffect(() => root.current.render(react.createElement(Part, { ...props, ...hooks })))
    return host.createElement('div', { ref: element, 'data-react': react.version, style: { display: 'contents' } })
  }
}

window.react19 = { hosted, require: (name) => MODULES[name] }
