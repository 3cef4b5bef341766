import type { StatusEntry } from './status';

/** The states that the admin page can show a connector in, with our name for each. */
export const CARD_STATES = {
  disconnected: 'Not connected',
  stored: 'Connected, stored key',
  env: 'Connected, by variable',
  reconnect: 'Reconnect required',
} as const;
export type CardState = keyof typeof CARD_STATES;

/** A connector's row on the admin page. */
export interface Card {
  readonly dot: 'grey' | 'green' | 'amber';
  readonly name: string;
  readonly lines: readonly CardLine[];
  readonly buttons: readonly CardButton[];
}

export interface CardLine {
  readonly text: string;
  /** Follows the text, in a fixed-width font. */
  readonly code?: string;
}

export type CardButton = 'Connect' | 'Disconnect';

/** What pressing Connect leads to. */
export type Connect = ConnectLink | ConnectDialog;

export interface ConnectLink {
  readonly kind: 'link';
  readonly href: string;
}

export interface ConnectDialog {
  readonly kind: 'dialog';
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly label: string;
  readonly field: 'password' | 'text';
  readonly hint: string;
}

export function drawCard(entry: StatusEntry, state: CardState): Card {
  const name = textOf(entry.name);
  const count = entry.tools.length;
  const tools = count === 0 ? [] : [{ text: `Adds ${count} ${count === 1 ? 'tool' : 'tools'}` }];
  switch (state) {
    case 'disconnected':
      return { dot: 'grey', name, lines: [{ text: authLabel(entry) }, ...tools], buttons: ['Connect'] };
    case 'stored':
      return {
        dot: 'green',
        name,
        lines: [{ text: 'Key: ****1234' }, { text: 'Validated just now' }],
        buttons: ['Disconnect'],
      };
    case 'env':
      return {
        dot: 'green',
        name,
        lines: [
          { text: 'Connected from server env' },
          { text: 'Env key: ', code: textOf(entry.envKey ?? 'undefined') },
        ],
        buttons: [],
      };
    case 'reconnect':
      return {
        dot: 'amber',
        name,
        lines: [tools[0] ?? { text: textOf(entry.description) }],
        buttons: ['Connect', 'Disconnect'],
      };
  }
}

export function drawConnect(entry: StatusEntry): Connect {
  if (entry.authType === 'oauth' && entry.installPath) {
    return { kind: 'link', href: `${textOf(entry.installPath)}?workspaceId=…` };
  }
  const name = textOf(entry.name);
  const isPath = entry.authType === 'path';
  const storage = isPath ? '' : 'Stored locally for Murph and available to all channel workspaces. ';
  return {
    kind: 'dialog',
    name,
    title: `Connect ${name}`,
    description: textOf(entry.description),
    label: textOf(entry.credentialLabel ?? 'API key'),
    field: isPath ? 'text' : 'password',
    // Murph does not check that there is an `envKey`, so its page can say "undefined" too.
    hint: `${storage}${textOf(entry.envKey ?? 'undefined')} still works as a server env override.`,
  };
}

function authLabel({ authType }: StatusEntry): string {
  return authType === 'oauth' ? 'OAuth' : authType === 'path' ? 'Vault path' : 'API key';
}

function textOf(value: unknown): string {
  return value != null && typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
}
