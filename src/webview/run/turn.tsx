import type { ComponentChildren, VNode } from 'preact';
import type { Call, RunRecord, Skipped } from '../../protocol/run';
import type { Turn } from '../../protocol/turn';
import {
  callFacts,
  gravestIn,
  lossOf,
  NOTHING_WORDS,
  originWords,
  STEP_TITLES,
  titlesIn,
} from '../../protocol/turn-wording';
import { remarksOn } from '../../protocol/wording';
import { Icon } from '../icon';
import { breakable } from '../source-link';
import '../styles/turn.css';
import { CallBody } from './call';
import { ModelReads } from './model-reads';
import { Notice } from './notice';

/** A turn as four steps, from the skills to what the model reads. */
export function Story({ record, turn }: { record: RunRecord; turn: Turn }): VNode {
  const { skills, calls, skipped, model, status } = record;
  const isRunning = status === 'running';
  const skippedOf = (kind: Skipped['kind']): Skipped[] => skipped.filter((each) => each.kind === kind);
  const called = (kind: 'source' | 'tool'): VNode | false => {
    const own = calls.filter((call) => call.kind === kind);
    return own.length === 0 ? (
      !isRunning && <p class="muted">{NOTHING_WORDS[`${kind}s`]}</p>
    ) : (
      <ul class="turn-calls">
        {own.map((call) => (
          <CallRow key={call.name} call={call} turn={turn} isRunning={isRunning} />
        ))}
      </ul>
    );
  };
  return (
    <ol class="story">
      <Step title={STEP_TITLES.skills} skipped={skippedOf('skill')}>
        <p>
          {skills.length > 0 ? <code>{skills.join(', ')}</code> : <span class="muted">{NOTHING_WORDS.skills}</span>}
        </p>
        {turn.plugins.length > 1 && <p class="hint">Plugins, in Murph's order: {turn.plugins.join(', ')}</p>}
      </Step>
      <Step title={STEP_TITLES.sources} skipped={skippedOf('source')}>
        {called('source')}
      </Step>
      <Step title={STEP_TITLES.tools} skipped={skippedOf('tool')}>
        {called('tool')}
      </Step>
      {model && (
        <Step title={STEP_TITLES.model} skipped={[]}>
          <ModelReads model={model} turn={turn} />
        </Step>
      )}
    </ol>
  );
}

interface StepProps {
  title: string;
  skipped: readonly Skipped[];
  children: ComponentChildren;
}

function Step({ title, skipped, children }: StepProps): VNode {
  return (
    <li class="step">
      <section aria-label={title}>
        <h3>{title}</h3>
        {children}
        {skipped.map(({ name, reason }) => (
          <p class="hint">
            <code>{breakable(name)}</code> was skipped, because {reason}.
          </p>
        ))}
      </section>
    </li>
  );
}

/** What went wrong is in view. The result is folded away. */
function CallRow({ call, turn, isRunning }: { call: Call; turn: Turn; isRunning: boolean }): VNode {
  const tone = toneOf(call, turn, isRunning);
  const origin = turn.queries.find(({ tool }) => call.kind === 'tool' && tool === call.name);
  const titles = call.kind === 'source' ? titlesIn(call.result).filter(Boolean) : [];
  const summary = (
    <>
      <Icon name={tone === 'unknown' ? 'info' : tone} />
      <span class="name">
        <code>{breakable(call.name)}</code> <span class="muted">{callFacts(call, isRunning) + lossOf(call, turn)}</span>
      </span>
      {titles.length > 0 && <span class="titles muted">{titles.join(' · ')}</span>}
      {origin && (
        <span class={origin.source === undefined ? 'query' : 'query borrowed'}>
          <q>{Object(call.input).query}</q> <span class="muted">← {originWords(origin)}</span>
        </span>
      )}
    </>
  );
  return (
    <li class="turn-call">
      {call.result === undefined ? (
        <div class={`line ${tone}`}>{summary}</div>
      ) : (
        <details>
          <summary class={`line ${tone}`}>{summary}</summary>
          <CallBody call={call} />
        </details>
      )}
      {remarksOn(call).map((remark) => (
        <Notice {...remark} />
      ))}
    </li>
  );
}

/** While the turn runs, it is known that a call has finished but not how. */
function toneOf(call: Call, turn: Turn, isRunning: boolean): 'yes' | 'no' | 'warning' | 'unknown' {
  if (isRunning) return call.isGivenUp ? 'no' : 'unknown';
  const gravest = gravestIn(call, turn);
  return gravest === 'error' ? 'no' : (gravest ?? 'yes');
}
