import { render, type VNode } from 'preact';
import type { ToRunPage } from '../../protocol/run-panel';
import { RUN_WORDS } from '../../protocol/wording';
import { send } from '../host';
import '../styles/run.css';
import { Notice } from './notice';
import { Outcome } from './outcome';
import { Setup } from './setup';
import { type State, Store } from './store';

const store = new Store((state, focus) => {
  render(<Page {...state} />, document.getElementById('page')!);
  if (focus) document.querySelector<HTMLElement>(focus)?.focus();
});

/** Enter runs from a one-line field, and with Ctrl or Cmd from anywhere in the form. */
function runOnEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || event.isComposing) return;
  if (!event.ctrlKey && !event.metaKey && !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  store.run();
}

/**
 * A click changes what lies under the pointer: Run becomes Cancel, and a permission gives way to another run's.
 * So the second click of a double click does nothing, and nor does a key that is held down.
 */
function ignoreRepeat(event: MouseEvent | KeyboardEvent): void {
  const isRepeat = 'key' in event ? event.repeat && event.key === 'Enter' : event.detail > 1;
  if (!isRepeat || !(event.target as Element).closest('button')) return;
  event.preventDefault();
  event.stopPropagation();
}

function Page({ plugin, draft, fault, isBusy, debug, last, error, allowed }: State): VNode {
  return (
    <>
      <header class="top">
        <h1>Run {plugin.name}</h1>
        <button
          class="action"
          title="Copy the plugin into the Murph home, and have Murph reload"
          onClick={() => send({ kind: 'install' })}
        >
          Install
        </button>
      </header>
      <main>
        <section class="setup" aria-label="Setup" onKeyDown={runOnEnter}>
          <Setup
            plugin={plugin}
            draft={draft}
            fault={fault}
            onChange={(change) => store.edit(change)}
            onFault={(found) => store.set({ fault: found })}
          />
          {allowed.length > 0 && (
            <div class="row tight" role="group" aria-label="Allowed">
              <span>Allowed</span>
              {allowed.map((what) => (
                <button
                  class="chip warning"
                  aria-label={`Stop allowing ${what}`}
                  onClick={() => store.set({ allowed: allowed.filter((each) => each !== what) }, '.run')}
                >
                  <code>{what}</code> ×
                </button>
              ))}
            </div>
          )}
          <div role="alert">{(fault || error) && <Notice severity="error" message={fault?.fault ?? error!} />}</div>
          <div class="row">
            <button
              class={isBusy || debug ? 'action run' : 'action run primary'}
              onClick={() => (isBusy ? send({ kind: 'cancel' }) : store.run(false))}
            >
              {isBusy ? 'Cancel' : 'Run'}
            </button>
            {!isBusy && (
              <button class={debug ? 'action primary' : 'action'} onClick={() => store.run(true)}>
                Debug
              </button>
            )}
            <span class="hint">Reads go out for real. Writes are stopped before they happen.</span>
          </div>
        </section>
        <p class="unseen" role="status">
          {last ? RUN_WORDS[last.record.status] : isBusy && RUN_WORDS.running}
        </p>
        {last && <Outcome record={last.record} onAllow={store.allow} />}
      </main>
    </>
  );
}

window.addEventListener('message', ({ data }: MessageEvent<ToRunPage>) => store.receive(data));
window.addEventListener('click', ignoreRepeat, { capture: true });
window.addEventListener('keydown', ignoreRepeat, { capture: true });
send({ kind: 'ready' });
