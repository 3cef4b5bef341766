import type { VNode } from 'preact';
import type { PanelPlugin } from '../../protocol/run-panel';
import { send } from '../host';

export function Variables({ variables }: Pick<PanelPlugin, 'variables'>): VNode {
  return (
    <div class="row tight" role="group" aria-label="Variables">
      <span>Variables</span>
      {variables.map(({ name, isSet, shown }) => (
        <button
          key={name}
          class={`chip variable ${isSet ? 'yes' : 'unset'}`}
          title={`Change ${name}`}
          onClick={() => send({ kind: 'set-variable', name })}
        >
          <code>{name}</code> {!isSet ? 'not set' : shown ? <code>= {shown}</code> : 'set'}
        </button>
      ))}
      <button class="link" onClick={() => send({ kind: 'set-variable' })}>
        Add…
      </button>
      {variables.some(({ isSet }) => isSet) && (
        <button class="link" onClick={() => send({ kind: 'forget-variables' })}>
          Forget all
        </button>
      )}
    </div>
  );
}
