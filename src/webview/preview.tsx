import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { type CardState, type Connect, drawCard, drawConnect } from '../murph/card';
import { CREDENTIAL_KINDS } from '../murph/connector';
import type { StatusEntry } from '../murph/status';
import type { ConnectorView } from '../protocol/view';
import { useKept } from './memory';
import { CardRow, Dialog } from './murph-look';
import { Tabs } from './tabs';

type Tab = CardState | 'connect';

const TABS: Record<Tab, string> = {
  disconnected: 'Not connected',
  stored: 'Stored key',
  env: 'By variable',
  reconnect: 'Reconnect',
  connect: 'Connect dialog',
};

/** The card in each of its states. Its buttons lead to the state that they would in Murph. */
export function Preview({ connector, entry }: { connector: ConnectorView; entry: StatusEntry }): VNode {
  const [tab, choose] = useKept<Tab>(`tab ${connector.key}`, 'disconnected');
  const container = useRef<HTMLDivElement>(null);
  const connect = drawConnect(entry);
  const kind = connector.credential?.find(({ key }) => key === 'credentialKind')?.text;
  const storesNoKey = kind === CREDENTIAL_KINDS.path;

  /** The pressed button goes away, so the focus moves to the tab that it led to. */
  function press(next: Tab): void {
    choose(next);
    container.current?.querySelectorAll<HTMLElement>('[role=tab]')[Object.keys(TABS).indexOf(next)]?.focus();
  }

  return (
    <div class="preview" ref={container}>
      <Tabs label="State of the card" tabs={TABS} chosen={tab} onChoose={choose}>
        {tab !== 'connect' ? (
          <CardRow
            card={drawCard(entry, tab)}
            state={tab}
            onPress={(button) => press(button === 'Connect' ? 'connect' : 'disconnected')}
          />
        ) : connect.kind === 'dialog' ? (
          <Dialog
            dialog={connect}
            onClose={() => press('disconnected')}
            onConnect={() => press(storesNoKey ? 'reconnect' : 'stored')}
          />
        ) : (
          <p class="placeholder">
            Connect is a link to <code>{connect.href}</code>
          </p>
        )}
        <p class="caption">{captionOf(tab, connect, storesNoKey)}</p>
      </Tabs>
    </div>
  );
}

function captionOf(tab: Tab, connect: Connect, storesNoKey: boolean): string {
  switch (tab) {
    case 'disconnected':
      return 'What an operator sees first.';
    case 'stored':
      return storesNoKey
        ? 'Connect never leads here: Murph stores no key for a path. Only the variable connects it.'
        : 'Once a key is stored. Murph accepts any text as a key.';
    case 'env':
      return 'When the variable named by envKey is set on Murph’s host.';
    case 'reconnect':
      return storesNoKey ? 'Where Connect leads for a path.' : 'When it was connected, but the key is gone.';
    case 'connect':
      return connect.kind === 'link'
        ? 'Murph opens no dialog for OAuth with an installPath, and has no OAuth flow of its own.'
        : 'A likeness: the field takes no key.';
  }
}
