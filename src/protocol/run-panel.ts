import type { SessionMode } from '../murph/connector';
import type { HandlerKind, Runnable, RunRecord, RunRequest, Variable } from './run';
import type { Place } from './view';

/** The argument of `murph.run` and `murph.debug` from a CodeLens or the card panel. */
export interface RunArgument {
  readonly root: string;
  readonly kind: HandlerKind;
  readonly name: string;
}

export const ASK_KEY = 'ask';

export function keyOf({ kind, name }: Pick<Runnable, 'kind' | 'name'>): string {
  return `${kind}:${name}`;
}

/** What the author last entered for a plugin. */
export interface Draft {
  /** `ASK_KEY`, or a handler's key. */
  readonly target?: string;
  readonly message?: string;
  readonly focus?: string;
  /** The message and the focus were taken from Murph's record. They are other people's words, and are never stored. */
  readonly isFromChat?: boolean;
  readonly withOthers?: boolean;
  readonly mode?: SessionMode;
  readonly disabled?: boolean;
  /** By the tool's key. */
  readonly inputs?: Readonly<Record<string, InputDraft>>;
}

/** `withOthers`: the workspace's other plugins take part in the turn. `debug`: it stops at breakpoints. */
export type PanelRequest = RunRequest & Pick<Draft, 'withOthers'> & { readonly debug?: boolean };

/** The text in each control of the form or, once the author has switched to it, raw JSON. */
export type InputDraft = { readonly fields: Readonly<Record<string, string>> } | { readonly json: string };

/** Of a secret, the page learns only whether it has a value. */
export interface PanelPlugin {
  readonly root: string;
  readonly name: string;
  readonly handlers: readonly Runnable[];
  readonly variables: readonly (Variable & { readonly isSet: boolean })[];
}

export type ToRunPage =
  /** `start`: run at once, if the draft holds all that is needed. `debug`: that run, or the next, is debugged. */
  | {
      readonly kind: 'open';
      readonly plugin: PanelPlugin;
      readonly draft: Draft;
      readonly start: boolean;
      readonly debug?: boolean;
      /** Not when the window has restored the panel by itself. */
      readonly takesFocus: boolean;
    }
  | { readonly kind: 'plugin'; readonly plugin: PanelPlugin }
  | { readonly kind: 'record'; readonly request: RunRequest; readonly record: RunRecord }
  /** The run is over, or never began. */
  | { readonly kind: 'idle'; readonly error?: string };

export type FromRunPage =
  | { readonly kind: 'ready' }
  | { readonly kind: 'reveal'; readonly at: Place }
  | { readonly kind: 'copy'; readonly text: string }
  | { readonly kind: 'draft'; readonly root: string; readonly draft: Draft }
  | { readonly kind: 'run'; readonly root: string; readonly request: PanelRequest }
  | { readonly kind: 'cancel' }
  | { readonly kind: 'save-test' }
  | { readonly kind: 'install' }
  /** Without a name, it asks for one. */
  | { readonly kind: 'set-variable'; readonly name?: string }
  | { readonly kind: 'forget-variables' };
