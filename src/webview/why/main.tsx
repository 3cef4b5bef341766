import { render, type VNode } from 'preact';
import type { ToWhyPage } from '../../protocol/why';
import { send } from '../host';
import '../styles/why.css';
import { Notes, Replies } from './replies';

/** The last answer about this plugin. It stays in place while Murph is read again, so that the scroll is kept. */
let shown: ToWhyPage | undefined;

function Page({ state, isLoading }: { state: ToWhyPage; isLoading: boolean }): VNode {
  return (
    <>
      <header class="top">
        <h1>{state.name} in recent replies</h1>
        <button class="action" onClick={() => send({ kind: 'refresh' })}>
          Refresh
        </button>
      </header>
      <main aria-busy={isLoading}>
        <p class={state.kind === 'loading' ? 'muted' : 'unseen'} role="status">
          {isLoading && "Reading Murph's record…"}
        </p>
        {state.kind === 'failed' && (
          <section role="alert">
            <Notes notes={[{ severity: 'error', message: state.message }]} />
            <p>
              <button class="link" onClick={() => send({ kind: 'open-settings' })}>
                Set Murph's address
              </button>
            </p>
          </section>
        )}
        {state.kind === 'explained' && <Replies explanation={state.explanation} hasMore={state.hasMore} />}
      </main>
    </>
  );
}

window.addEventListener('message', ({ data }: MessageEvent<ToWhyPage>) => {
  const isLoading = data.kind === 'loading';
  if (!isLoading || shown?.name !== data.name) shown = data;
  render(<Page state={shown} isLoading={isLoading} />, document.getElementById('page')!);
});
send({ kind: 'ready' });
