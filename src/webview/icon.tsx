import type { VNode } from 'preact';

const CIRCLE = 'M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13z';

const PATHS = {
  yes: `${CIRCLE}M5.2 8.2l2 2 3.6-4`,
  no: `${CIRCLE}M5.7 5.7l4.6 4.6m0-4.6l-4.6 4.6`,
  unknown: `${CIRCLE}M6.2 6.4a1.8 1.8 0 1 1 2.7 1.6c-.6.3-.9.7-.9 1.3M8 11.3v.1`,
  info: `${CIRCLE}M8 7.3v4M8 4.9v.1`,
  warning: 'M8 2l6.5 11.5h-13zM8 6.5v3.2M8 11.6v.1',
  chevron: 'M6 4l4 4-4 4',
  play: 'M5 3.5v9l7.5-4.5z',
  card: 'M1.5 3.5h13v9h-13zM4 6.5h.1M6.5 6.5h5M4 9.5h5',
} as const;

export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
