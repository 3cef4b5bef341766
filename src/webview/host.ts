import type { FromPage, PageState } from '../protocol/panel';
import type { FromRunPage } from '../protocol/run-panel';
import type { FromWhyPage } from '../protocol/why';

type Message = FromPage | FromRunPage | FromWhyPage;

declare function acquireVsCodeApi(): {
  postMessage(message: Message): void;
  getState(): PageState | undefined;
  setState(state: PageState): void;
};

const api = acquireVsCodeApi();

export function send(message: Message): void {
  api.postMessage(message);
}

export function remembered(): PageState {
  return api.getState() ?? {};
}

export function remember(change: PageState): void {
  api.setState({ ...remembered(), ...change });
}
