const LEAF = 'M4.4 11.2C2.4 6.4 6 2.5 13.5 2.5c0 7.5-3.7 10.8-9.1 8.7ZM2.5 14C4 11 6.3 8.3 9.5 6.5'

const PATHS = {
  leaf: LEAF,
  leafOff: `${LEAF}M2 2l12 12`,
  cache: 'M2.8 4a5.2 2 0 1 0 10.4 0A5.2 2 0 1 0 2.8 4v8a5.2 2 0 0 0 10.4 0V4M2.8 8a5.2 2 0 0 0 10.4 0',
  alert: 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8ZM8 4.8v3.8M8 11.1v.1',
  pause: 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8ZM6.4 5.8v4.4M9.6 5.8v4.4',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.4 10.4l3.1 3.1',
  chevron: 'M6 4l4 4-4 4',
  close: 'M4 4l8 8M12 4l-8 8',
}

export type IconName = keyof typeof PATHS

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="diet-icon" data-icon={name} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  )
}
