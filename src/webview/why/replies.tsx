import type { VNode } from 'preact';
import {
  type Explanation,
  NO_REPLIES,
  type Note,
  type Reply,
  RERUN_REASON,
  USED_WORDS,
  whenAndWhere,
} from '../../protocol/why';
import { send } from '../host';
import { Icon } from '../icon';

const TONES = { ok: 'yes', error: 'no', warning: 'warning', info: 'unknown' } as const;
const USED_TONES = { yes: 'yes', no: 'warning', unknown: 'unknown' } as const;

export function Replies({ explanation, hasMore }: { explanation: Explanation; hasMore: boolean }): VNode {
  const { url, plugins, replies, problems } = explanation;
  const used = replies.filter((reply) => reply.used === 'yes').length;
  return (
    <>
      <section aria-label="Now">
        <h3>Now</h3>
        <Notes notes={[...plugins.flatMap(({ notes }) => notes), ...problems]} />
        <p class="hint">Read from {url}. No message is stored.</p>
      </section>
      <section aria-label="Replies">
        <h3>{replies.length > 0 ? `Used in ${used} of the last ${replies.length}` : 'Replies'}</h3>
        <ul class="replies">
          {replies.map((reply) => (
            <ReplyCard key={reply.id} reply={reply} />
          ))}
        </ul>
        <p class="hint">{replies.length > 0 ? `${RERUN_REASON} Running a message again does.` : NO_REPLIES}</p>
        {hasMore && (
          <p>
            <button class="action" onClick={() => send({ kind: 'more' })}>
              Show older replies
            </button>
          </p>
        )}
      </section>
    </>
  );
}

function ReplyCard({ reply }: { reply: Reply }): VNode {
  const { id, message, used, notes } = reply;
  return (
    <li class="reply">
      <header>
        <span class={`chip ${USED_TONES[used]}`}>{USED_WORDS[used]}</span>
        <span class="hint">{whenAndWhere(reply)}</span>
        {message && (
          <button
            class="action"
            title="Runs your saved files on this message. Nothing is sent to Murph or to the chat."
            onClick={() => send({ kind: 'rerun', id })}
          >
            Run again here
          </button>
        )}
      </header>
      {message === undefined ? <p class="muted">A turn with no message.</p> : <blockquote>{message}</blockquote>}
      <Notes notes={notes} />
    </li>
  );
}

export function Notes({ notes }: { notes: readonly Omit<Note, 'cause'>[] }): VNode {
  return (
    <ul class="notes">
      {notes.map(({ severity, message, remedy }) => (
        <li class={`notice ${TONES[severity]}`}>
          <span role="img" aria-label={severity}>
            <Icon name={severity === 'info' ? 'info' : TONES[severity]} />
          </span>
          <div>
            <p>{message}</p>
            {remedy && <p class="hint">{remedy}</p>}
          </div>
        </li>
      ))}
    </ul>
  );
}
