import type { VNode } from 'preact';
import { RESULT_LIMIT } from '../../murph/running';
import type { ModelInput, Turn } from '../../protocol/turn';
import { artifactFacts, barLength, OWN_RESULTS_FIRST, searchFacts, shareFacts } from '../../protocol/turn-wording';
import { grouped } from '../../protocol/wording';
import { send } from '../host';
import { breakable } from '../source-link';

/** As many as turn.css has colours for. */
const COLOURS = 5;

/** The two things that the model gets from plugins, each with its exact text folded under it. */
export function ModelReads({ model: { artifacts, toolResult }, turn }: { model: ModelInput; turn: Turn }): VNode {
  return (
    <>
      <Exact name="artifacts" facts={artifactFacts(artifacts)} text={JSON.stringify(artifacts)} />
      <Exact name="search results" facts={searchFacts(turn, toolResult)} text={toolResult} />
      {turn.shares.length > 0 && (
        <>
          <Bar turn={turn} />
          <ul class="legend">
            {turn.shares.map((share, index) => (
              <li>
                <span class={`swatch colour-${index % COLOURS} ${share.kept}`} />
                <span>
                  <code>{breakable(share.name)}</code>{' '}
                  <span class={share.kept === 'whole' ? 'muted' : 'loss'}>{shareFacts(share)}</span>
                </span>
              </li>
            ))}
          </ul>
          <p class="hint">{OWN_RESULTS_FIRST}</p>
        </>
      )}
    </>
  );
}

function Exact({ name, facts, text }: { name: string; facts: string; text: string | null }): VNode {
  if (text === null) return <p>{facts}</p>;
  return (
    <details class="exact">
      <summary>
        {facts} <span class="opener">Exact text</span>
      </summary>
      <pre class="block" tabIndex={0} aria-label={`Exact text of the ${name}`}>
        {text}
      </pre>
      <button class="link" aria-label={`Copy the ${name}`} onClick={() => send({ kind: 'copy', text })}>
        Copy
      </button>
    </details>
  );
}

/** Each tool's share of the joined results, and the point where Murph cuts them. */
function Bar({ turn: { shares, length = 0 } }: { turn: Turn }): VNode {
  const percent = (characters: number): string => `${(100 * characters) / barLength(length)}%`;
  const isCut = length > RESULT_LIMIT;
  const limit = `${isCut ? 'cut at ' : ''}${grouped(RESULT_LIMIT)}`;
  return (
    <div role="img" aria-label={`${grouped(length)} characters, ${isCut ? limit : `of ${limit}`}`}>
      <div class="bar">
        {shares.map((share, index) => (
          <span
            class={`share colour-${index % COLOURS}`}
            style={{ left: percent(share.start), width: percent(share.length) }}
            title={`${share.name}: ${shareFacts(share)}`}
          />
        ))}
        {isCut && <span class="lost" style={{ left: percent(RESULT_LIMIT) }} />}
      </div>
      <div class={isCut ? 'scale cut' : 'scale'} style={{ width: percent(RESULT_LIMIT) }}>
        <span class="muted">0</span>
        <span>{limit}</span>
      </div>
    </div>
  );
}
