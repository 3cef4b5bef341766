import type { ComponentChildren, VNode } from 'preact';
import type { StackFrame, Remark } from '../../protocol/run';
import { Icon } from '../icon';
import { breakable, SourceLink } from '../source-link';

const TONES = { error: 'no', warning: 'warning', info: 'unknown' } as const;

export function Notice({ severity, message, stack, children }: Remark & { children?: ComponentChildren }): VNode {
  return (
    <div class={`notice ${TONES[severity]}`}>
      <span role="img" aria-label={severity}>
        <Icon name={severity === 'info' ? 'info' : TONES[severity]} />
      </span>
      <div>
        <p>{message}</p>
        <Stack frames={stack} />
        {children}
      </div>
    </div>
  );
}

export function Stack({ frames = [] }: { frames?: readonly StackFrame[] }): VNode | null {
  if (frames.length === 0) return null;
  return (
    <ul class="stack" aria-label="Stack">
      {frames.map(({ name, path, file, line, column }) => {
        const start = { line: line - 1, character: column - 1 };
        return (
          <li>
            <span class="muted">at {name} </span>
            <SourceLink at={{ path, range: { start, end: start } }}>
              {breakable(file)}:{line}:{column}
            </SourceLink>
          </li>
        );
      })}
    </ul>
  );
}
