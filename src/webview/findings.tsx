import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { FindingView } from '../protocol/view';
import { countsOf } from '../protocol/wording';
import { Icon } from './icon';
import { breakable, SourceLink } from './source-link';

const MAX_UNFOLDED = 3;

/** The first few findings that count. The rest, and the notes, are a click away. */
export function Findings({ findings }: { findings: readonly FindingView[] }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  if (findings.length === 0) return null;
  const counting = findings.filter(({ level }) => level !== 'yes');
  const first = counting.slice(0, MAX_UNFOLDED);
  const rest = findings.filter((finding) => !first.includes(finding));
  const folded = countsOf({ 'more finding': counting.length - first.length, note: findings.length - counting.length });
  return (
    <div class="findings">
      <FindingList findings={first} />
      {folded && (
        <button class="fold" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name="chevron" />
          {folded}
        </button>
      )}
      {isOpen && <FindingList findings={rest} />}
    </div>
  );
}

function FindingList({ findings }: { findings: readonly FindingView[] }): VNode | null {
  if (findings.length === 0) return null;
  return (
    <ul>
      {findings.map(({ rule, level, message, isSilenced, file, at }) => (
        <li class={`finding ${level === 'yes' ? 'note' : level}`}>
          <p>{message}</p>
          <p class="where">
            <SourceLink at={at}>
              {breakable(file)}:{at.range.start.line + 1}
            </SourceLink>{' '}
            <span>{isSilenced ? `${rule}, silenced` : rule}</span>
          </p>
        </li>
      ))}
    </ul>
  );
}
