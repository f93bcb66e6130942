// A list of named amounts, each with a bar.

export interface Bar {
  label: string
  /** A name of the user's, whose letter case stays. */
  isVerbatim?: boolean
  /** Below zero for a cost. */
  size: number
  figures: string[]
}

/** `whole` is the size of a full bar. Without it, that of the largest. */
export function Bars({ rows, whole }: { rows: Bar[]; whole?: number }) {
  const full = whole ?? Math.max(...rows.map(({ size }) => Math.abs(size)))
  return (
    <dl className="diet-bars">
      {rows.map(({ label, isVerbatim, size, figures }, index) => (
        <div key={index}>
          <dt title={label} data-verbatim={isVerbatim}>
            {label}
          </dt>
          <dd className="diet-bar" aria-hidden="true">
            {size !== 0 && <span data-loss={size < 0} style={{ width: `${(100 * Math.abs(size)) / full}%` }} />}
          </dd>
          {figures.map((figure, column) => (
            <dd key={column}>{figure}</dd>
          ))}
        </div>
      ))}
    </dl>
  )
}
