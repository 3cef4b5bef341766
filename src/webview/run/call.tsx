import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { RESULT_LIMIT } from '../../murph/running';
import type { Call } from '../../protocol/run';
import { grouped, handlerLabel, remarksOn } from '../../protocol/wording';
import { send } from '../host';
import { breakable } from '../source-link';
import { Tabs } from '../tabs';
import { Notice } from './notice';

const MAX_CARDS = 50;

/** One handler's outcome. A source's artifacts are cards. */
export function CallResult({ call, isRunning }: { call: Call; isRunning: boolean }): VNode {
  const { kind, input, ms, result, length } = call;
  const facts = [
    ms === undefined ? (isRunning ? 'running' : 'did not finish') : `${grouped(ms)} ms`,
    kind === 'tool' && length && `${grouped(length)} of ${grouped(RESULT_LIMIT)} characters`,
  ];
  const json = JSON.stringify(result, null, 2) as string | undefined;
  return (
    <li class="member call">
      <header>
        <h4>{breakable(handlerLabel(call))}</h4>
        <span class="muted">{facts.filter(Boolean).join(' · ')}</span>
        {json && (
          <button
            class="link"
            aria-label={`Copy the result of ${handlerLabel(call)}`}
            onClick={() => send({ kind: 'copy', text: json })}
          >
            Copy
          </button>
        )}
      </header>
      {input !== undefined && (
        <p class="hint">
          Input: <code>{JSON.stringify(input)}</code>
        </p>
      )}
      {remarksOn(call).map((remark) => (
        <Notice {...remark} />
      ))}
      <CallBody call={call} />
    </li>
  );
}

export function CallBody({ call: { kind, result } }: { call: Call }): VNode | null {
  if (result === undefined) return null;
  const json = JSON.stringify(result, null, 2);
  return kind === 'source' && Array.isArray(result) ? (
    <Artifacts artifacts={result} json={json} />
  ) : (
    <Json json={json} />
  );
}

function Json({ json }: { json: string }): VNode {
  return (
    <pre class="block result" tabIndex={0} aria-label="Result">
      {json}
    </pre>
  );
}

function Artifacts({ artifacts, json }: { artifacts: readonly unknown[]; json: string }): VNode {
  const [tab, setTab] = useState<'cards' | 'json'>('cards');
  if (artifacts.length === 0) return <p class="muted">No artifacts.</p>;
  return (
    <div>
      <Tabs
        label="Result"
        tabs={{ cards: `Artifacts (${artifacts.length})`, json: 'JSON' }}
        chosen={tab}
        onChoose={(chosen) => setTab(chosen)}
      >
        {tab === 'json' ? (
          <Json json={json} />
        ) : (
          <ul class="artifacts">
            {artifacts.slice(0, MAX_CARDS).map((artifact) => (
              <Artifact artifact={Object(artifact)} />
            ))}
            {artifacts.length > MAX_CARDS && <li class="muted">The rest are under JSON.</li>}
          </ul>
        )}
      </Tabs>
    </div>
  );
}

function Artifact({ artifact }: { artifact: Readonly<Record<string, unknown>> }): VNode {
  const [id, source, type, title, text, url] = ['id', 'source', 'type', 'title', 'text', 'url'].map((key) =>
    typeof artifact[key] === 'object' ? JSON.stringify(artifact[key]) : String(artifact[key] ?? ''),
  );
  return (
    <li class="artifact">
      <header>
        <strong>{title || <i class="muted">No title</i>}</strong>
        {type && <span class="count">{type}</span>}
      </header>
      {text && <p class="text">{text}</p>}
      <p class="hint">
        {[source, id].filter(Boolean).join(' · ')} {/^https?:\/\//.test(url!) ? <a href={url}>{url}</a> : url}
      </p>
    </li>
  );
}
