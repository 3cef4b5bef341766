import type { VNode } from 'preact';
import { SESSION_MODES, type SessionMode } from '../../murph/connector';
import { DEFAULT_MODE, type Runnable } from '../../protocol/run';
import {
  ASK_KEY,
  type Draft,
  type InputDraft,
  keyOf,
  type PanelPlugin,
  type PanelRequest,
} from '../../protocol/run-panel';
import { handlerLabel } from '../../protocol/wording';
import { SourceLink } from '../source-link';
import { firstDraft, readInput } from './input';
import { type Fault, InputForm } from './input-form';
import { Variables } from './variables';

const GROUPS = { tool: 'Tools', source: 'Context sources', isConfigured: 'Checks' } as const;

/** Nothing stands for "Ask as Murph". */
function chosenIn({ handlers }: PanelPlugin, { target }: Draft): Runnable | undefined {
  return handlers.find((handler) => keyOf(handler) === target);
}

function inputOf(tool: Runnable, { inputs }: Draft): InputDraft {
  const draft = inputs?.[keyOf(tool)];
  return draft && (tool.fields || 'json' in draft) ? draft : firstDraft(tool.fields);
}

export function requestOf(plugin: PanelPlugin, draft: Draft): PanelRequest | Fault {
  const handler = chosenIn(plugin, draft);
  const { mode, disabled, message = '' } = draft;
  const target = handler ? { kind: handler.kind, name: handler.name } : ({ kind: 'ask' } as const);
  if (handler?.kind === 'isConfigured') return { target };
  const turn = !handler && { focus: draft.focus || undefined, withOthers: draft.withOthers };
  if (handler?.kind !== 'tool')
    return message.trim() ? { target, mode, disabled, message, ...turn } : { fault: 'Type a message.' };
  const read = readInput(inputOf(handler, draft), handler.fields);
  if ('fault' in read) return read;
  // The tool's `context.task` has a message too.
  const { query } = Object(read.value) as { query?: unknown };
  return { target, mode, disabled, input: read.value, message: typeof query === 'string' ? query : message };
}

interface Props {
  plugin: PanelPlugin;
  draft: Draft;
  fault?: Fault;
  onChange(change: Draft): void;
  onFault(fault: Fault): void;
}

/** What to run, on what, and in what kind of session. */
export function Setup({ plugin, draft, fault, onChange, onFault }: Props): VNode {
  const handler = chosenIn(plugin, draft);
  return (
    <>
      <div class="field">
        <label for="target">What to run</label>
        <select
          id="target"
          value={handler ? keyOf(handler) : ASK_KEY}
          onInput={({ currentTarget }) => onChange({ target: currentTarget.value })}
        >
          <option value={ASK_KEY}>Ask as Murph</option>
          {Object.entries(GROUPS).map(([kind, label]) => {
            const members = plugin.handlers.filter((each) => each.kind === kind);
            return (
              members.length > 0 && (
                <optgroup label={label}>
                  {members.map((each) => (
                    <option value={keyOf(each)}>{handlerLabel(each)}</option>
                  ))}
                </optgroup>
              )
            );
          })}
        </select>
        <p class="hint">
          {handler ? (
            <>
              {handler.description} <SourceLink at={handler.at}>Go to the code</SourceLink>
            </>
          ) : (
            'Does what Murph does before it drafts a reply, and shows what its model would read.'
          )}
        </p>
      </div>
      {handler?.kind === 'tool' && (
        <InputForm
          fields={handler.fields}
          draft={inputOf(handler, draft)}
          fault={fault}
          onChange={(input) => onChange({ inputs: { ...draft.inputs, [keyOf(handler)]: input } })}
          onFault={onFault}
        />
      )}
      {(!handler || handler.kind === 'source') && (
        <div class="field entry">
          <label for="message">Thread message</label>
          <textarea
            id="message"
            rows={2}
            placeholder="What someone asks in the chat"
            aria-invalid={fault !== undefined}
            value={draft.message ?? ''}
            onInput={({ currentTarget }) => onChange(withMessage(currentTarget.value, draft))}
          />
        </div>
      )}
      {!handler && <TurnOptions draft={draft} onChange={onChange} />}
      {handler?.kind !== 'isConfigured' && <Session draft={draft} onChange={onChange} />}
      <Variables variables={plugin.variables} />
    </>
  );
}

/** Chat text counts as such, edited or not, until the field is emptied. Its focus goes with it. */
function withMessage(message: string, { isFromChat }: Draft): Draft {
  return isFromChat && message === '' ? { message, focus: '', isFromChat: false } : { message };
}

function TurnOptions({ draft: { focus = '', withOthers }, onChange }: Pick<Props, 'draft' | 'onChange'>): VNode {
  return (
    <>
      <div class="field">
        <label for="focus">The model's wording of its search</label>
        <input
          id="focus"
          type="text"
          placeholder="The message itself, if left empty"
          value={focus}
          onInput={({ currentTarget }) => onChange({ focus: currentTarget.value })}
        />
      </div>
      <label class="inline" title="They share the queries and the 4,000 characters, as they do in one Murph.">
        <input
          type="checkbox"
          checked={withOthers === true}
          onInput={({ currentTarget }) => onChange({ withOthers: currentTarget.checked })}
        />
        With the workspace's other plugins
      </label>
    </>
  );
}

function Session({ draft: { mode = DEFAULT_MODE, disabled }, onChange }: Pick<Props, 'draft' | 'onChange'>): VNode {
  return (
    <div class="row">
      <label class="inline">
        Session mode
        <select value={mode} onInput={({ currentTarget }) => onChange({ mode: currentTarget.value as SessionMode })}>
          {SESSION_MODES.map((each) => (
            <option value={each}>{each}</option>
          ))}
        </select>
      </label>
      <label class="inline" title="Murph enables a connector's tools and sources while it has a credential.">
        <input
          type="checkbox"
          checked={!disabled}
          onInput={({ currentTarget }) => onChange({ disabled: !currentTarget.checked })}
        />
        Enabled in the workspace
      </label>
    </div>
  );
}
