import { Component, type ReactNode } from 'react'
import { storeOf } from '../store'
import { useText } from '../text'
import { Icon } from './icon'

interface Props {
  sessionId: string
  onFailure: (hasFailed: boolean) => void
  children: ReactNode
}

/** Keeps a fault in rendering inside our own part. DSH's boundary would retire the part until the page is reloaded. */
export class Boundary extends Component<Props, { failed: boolean }> {
  state = { failed: false }

  static getDerivedStateFromError() {
    return { failed: true }
  }

  componentDidCatch() {
    this.props.onFailure(true)
  }

  retry = () => {
    this.props.onFailure(false)
    // The same answer would fail in the same way.
    storeOf(this.props.sessionId).forget()
    this.setState({ failed: false })
  }

  render() {
    return this.state.failed ? <Retry onClick={this.retry} /> : this.props.children
  }
}

function Retry({ onClick }: { onClick: () => void }) {
  const t = useText()
  return (
    <button type="button" className="diet diet-control diet-crashed" aria-label={t('crashed')} onClick={onClick}>
      <Icon name="alert" />
      <span className="diet-control-label">{t('crashed')}</span>
    </button>
  )
}
