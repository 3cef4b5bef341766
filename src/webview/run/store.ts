import type { RunRecord, RunRequest } from '../../protocol/run';
import type { Draft, PanelPlugin, PanelRequest, ToRunPage } from '../../protocol/run-panel';
import { remember, send } from '../host';
import type { Fault } from './input-form';
import { requestOf } from './setup';
import type { Allow } from './stopped';

export interface State {
  readonly plugin: PanelPlugin;
  readonly draft: Draft;
  /** What keeps the draft from being run. */
  readonly fault?: Fault;
  readonly isBusy: boolean;
  /** Debug was chosen last, so Enter debugs. */
  readonly debug?: boolean;
  readonly last?: { readonly request: RunRequest; readonly record: RunRecord };
  /** Why the run could not start. */
  readonly error?: string;
  /** What the author has allowed for as long as the panel shows this plugin. */
  readonly allowed: readonly string[];
}

/** The page's state, and all that changes it. */
export class Store {
  #state: State | undefined;

  /** `focus` is a selector for the element that should have the focus next. */
  constructor(private readonly draw: (state: State, focus?: string) => void) {}

  receive(message: ToRunPage): void {
    switch (message.kind) {
      case 'open': {
        const { plugin, draft, start, debug, takesFocus } = message;
        remember({ root: plugin.root });
        const same = this.#state?.plugin.root === plugin.root ? this.#state : undefined;
        const last = same?.draft.target === draft.target ? same?.last : undefined;
        this.#state = { isBusy: false, allowed: [], ...same, plugin, draft, debug, last, fault: undefined };
        this.edit({});
        if (start && !('fault' in requestOf(plugin, draft))) return this.run();
        return this.draw(this.#state, takesFocus ? '.entry :is(input, textarea, select), .run' : undefined);
      }
      case 'plugin':
        return message.plugin.root === this.#state?.plugin.root ? this.set({ plugin: message.plugin }) : undefined;
      case 'record':
        return this.set({ last: message });
      case 'idle': {
        const last = this.#state?.last?.record.status === 'running' ? undefined : this.#state?.last;
        return this.set({ isBusy: false, error: message.error, last });
      }
    }
  }

  set(change: Partial<State>, focus?: string): void {
    if (this.#state) this.draw((this.#state = { ...this.#state, ...change }), focus);
  }

  edit(change: Draft): void {
    const draft = { ...this.#state!.draft, ...change };
    send({ kind: 'draft', root: this.#state!.plugin.root, draft });
    // An outcome would pass for that of the handler now chosen.
    this.set({ draft, fault: undefined, ...('target' in change && !this.#state!.isBusy && { last: undefined }) });
  }

  run(debug = this.#state!.debug): void {
    const { plugin, draft, allowed, isBusy } = this.#state!;
    const request = requestOf(plugin, draft);
    if ('fault' in request) this.set({ fault: request }, '[aria-invalid=true]');
    else if (!isBusy) this.#start({ ...request, allow: allowed, debug });
  }

  /**
   * Repeats the run that was stopped, whatever has been typed since. Of that run's permissions it keeps only the writes
   * that they led to, which the card has listed.
   */
  readonly allow: Allow = (allowance) => {
    const { request, record } = this.#state!.last!;
    if (allowance?.times === 'always') this.set({ allowed: [...this.#state!.allowed, allowance.what] });
    const added = allowance && allowance.times !== 'always' ? [allowance] : [];
    const allow = [...this.#state!.allowed, ...[...record.written, ...added].map(({ what }) => what)];
    this.#start({ ...request, allow, allowWrites: !allowance }, '.run');
  };

  #start(request: PanelRequest, focus?: string): void {
    this.set({ isBusy: true, debug: request.debug, last: undefined, error: undefined }, focus);
    send({ kind: 'run', root: this.#state!.plugin.root, request });
  }
}
