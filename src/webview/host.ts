import type { FromPage, PageState } from '../protocol/panel';
import type { FromRunPage } from '../protocol/run-panel';

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage | FromRunPage): void;
  getState(): PageState | undefined;
  setState(state: PageState): void;
};

const api = acquireVsCodeApi();

export function send(message: FromPage | FromRunPage): void {
  api.postMessage(message);
}

export function remembered(): PageState {
  return api.getState() ?? {};
}

export function remember(change: PageState): void {
  api.setState({ ...remembered(), ...change });
}
