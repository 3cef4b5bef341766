// What a `.murph.json` file holds. docs/testing.md describes it for users.
import type { SessionMode } from '../../murph/connector';

export const FORMAT_VERSION = 1;

export interface Recording extends Circumstances {
  readonly version: typeof FORMAT_VERSION;
  readonly run: RecordedRun;
  /** Settings as they were, and a stand-in for each secret. */
  readonly variables: Readonly<Record<string, string>>;
  readonly exchanges: readonly RecordedExchange[];
  readonly expected: unknown;
}

/** What makes the time and the random numbers of a replay those of the recorded run. */
export interface Circumstances {
  /** When the run began, in ISO form. */
  readonly clock: string;
  readonly timeZone: string;
  readonly seed: string;
}

/** It has one of the first four. */
export interface RecordedRun {
  readonly tool?: string;
  readonly source?: string;
  /** The connector's id. */
  readonly isConfigured?: string;
  readonly ask?: string;
  readonly input?: unknown;
  readonly thread?: string;
  readonly focus?: string;
  readonly mode?: SessionMode;
  readonly disabled?: boolean;
}

/** With neither a response nor an error, the service never answered. With both, the reply broke off. */
export interface RecordedExchange {
  readonly request: RecordedRequest;
  readonly response?: RecordedResponse;
  readonly error?: { readonly code?: string; readonly message: string; readonly ms: number };
}

export type RecordedHeaders = Readonly<Record<string, string | readonly string[]>>;

/** At most one of these, with any compression undone. */
export interface RecordedBody {
  readonly json?: unknown;
  /** Text of several lines is a list of them. */
  readonly text?: string | readonly string[];
  readonly base64?: string;
}

export interface RecordedRequest extends RecordedBody {
  readonly method: string;
  readonly url: string;
  readonly headers?: RecordedHeaders;
}

export interface RecordedResponse extends RecordedBody {
  readonly status: number;
  /** How long after the request it came, on the replay's clock. */
  readonly ms?: number;
  readonly headers?: RecordedHeaders;
  /** The body had not ended when the run did. */
  readonly isUnfinished?: boolean;
}
