import type { SessionMode } from '../murph/connector';
import type { Times } from './permission';
import type { ModelInput, Turn } from './turn';
import type { Place } from './view';

export type HandlerKind = 'tool' | 'source' | 'isConfigured';

export type Target =
  /** For `isConfigured`, the name is the connector's id. */
  | { readonly kind: HandlerKind; readonly name: string }
  /** A name as typed on the command line: whichever handler has it. */
  | { readonly kind: 'named'; readonly name: string }
  /** Everything that Murph does before it drafts a reply. */
  | { readonly kind: 'ask' };

export interface RunRequest {
  readonly target: Target;
  /** A tool's first argument. Without it, a tool gets what Murph's search would make of the message. */
  readonly input?: unknown;
  /** The latest message of the thread. */
  readonly message?: string;
  /** For `ask`: the model's wording of its search. It defaults to the message. */
  readonly focus?: string;
  readonly mode?: SessionMode;
  /** The connector has no credential in Murph, so its tools and sources are not enabled. */
  readonly disabled?: boolean;
  readonly timeoutMs?: number;
  /** Requests, hosts, commands and files to let through, written as in `StoppedCall.allowances`. */
  readonly allow?: readonly string[];
  readonly allowWrites?: boolean;
}

export const DEFAULT_MODE: SessionMode = 'manual_review';
export const DEFAULT_TIMEOUT_MS = 30_000;
export const MAX_TIMEOUT_MS = 3_600_000;

/** All that happened in a run, with its secrets masked. */
export interface RunRecord {
  /** Murph would get an answer from everything that was run, and nothing was stopped. */
  readonly ok: boolean;
  /** `invalid`: the name or the input is wrong, so nothing was called. */
  readonly status: 'running' | 'passed' | 'failed' | 'stopped' | 'skipped' | 'invalid' | 'cancelled';
  readonly runtime: Runtime;
  readonly ms: number;
  readonly problems: readonly Remark[];
  readonly stopped: readonly StoppedCall[];
  /** What the author's permissions let through. Another run with them will do it again. */
  readonly written: readonly Written[];
  /** The skills that were selected, in Murph's order. */
  readonly skills: readonly string[];
  readonly skipped: readonly Skipped[];
  readonly calls: readonly Call[];
  /** For `ask`. `model` is missing if the turn ended before the model would have read anything. */
  readonly model?: ModelInput;
  readonly turn?: Turn;
  readonly requests: readonly SentRequest[];
  readonly console: readonly Output[];
}

export interface Runtime {
  readonly version: string;
  readonly origin: 'setting' | 'path' | 'own';
}

/** An `error` fails the run. */
export interface Remark {
  readonly severity: 'error' | 'warning' | 'info';
  readonly message: string;
  readonly stack?: readonly StackFrame[];
  /** It says that a credential would reach the model. */
  readonly isLeak?: boolean;
}

/** One-based. Node's own frames and the runner's are left out. */
export interface StackFrame {
  readonly name?: string;
  readonly path: string;
  /** Relative to the plugin's root. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface StoppedCall {
  /** `DELETE https://api.example.com/tickets/7?hard=1`, `POST …/graphql (mutation close)`, `git push origin`. */
  readonly summary: string;
  /** What a request would send, cut if it is long. */
  readonly body?: string;
  /** How often it was tried. */
  readonly count: number;
  /** `unknown`: it could not be judged, so it was held. */
  readonly nature: 'write' | 'unknown';
  readonly reason?: string;
  /** What would let it through, narrowest first. */
  readonly allowances: readonly Allowance[];
  readonly stack: readonly StackFrame[];
}

export interface Allowance {
  readonly scope: 'request' | 'operation' | 'connection' | 'host' | 'command' | 'file' | 'call';
  /** The value for `--allow`. */
  readonly what: string;
  /** What it permits, in words. */
  readonly label: string;
  /** Set if it permits only the call as shown. The others hold any number of times. */
  readonly times?: Times;
}

export interface Written {
  readonly summary: string;
  readonly body?: string;
  readonly count: number;
  /** The value for `--allow` that permits just this again. */
  readonly what: string;
}

export interface Skipped {
  readonly kind: 'tool' | 'source' | 'skill';
  readonly name: string;
  /** Completes "because…". */
  readonly reason: string;
}

export interface Call {
  readonly kind: HandlerKind;
  readonly name: string;
  readonly input?: unknown;
  /** Missing while it has not settled. */
  readonly ms?: number;
  /** In a turn, a source that Murph stopped waiting for. */
  readonly isGivenUp?: boolean;
  /** Missing when it threw or gave `undefined`. For a result too large or too deep to show, the start of its JSON. */
  readonly result?: unknown;
  /** The length of the result's JSON. */
  readonly length?: number;
  readonly error?: { readonly message: string; readonly stack: readonly StackFrame[] };
  /** `error` is the write guard's own, and the record's `stopped` tells of it. */
  readonly isStopped?: true;
  /** What Murph would make of it, which it would not tell. */
  readonly flags: readonly Remark[];
}

export interface SentRequest {
  readonly method: string;
  readonly url: string;
  /** The name of the handler that sent it. Missing while the modules load. */
  readonly by?: string;
  /** Set for a write that was let through. */
  readonly allowedBy?: 'comment' | 'author';
  readonly status?: number;
  readonly error?: string;
  readonly ms?: number;
}

export interface Output {
  readonly stream: 'stdout' | 'stderr';
  readonly text: string;
}

/** What can be run in a plugin, as far as can be told without running it. */
export interface Runnables {
  readonly root: string;
  readonly name: string;
  readonly handlers: readonly Runnable[];
  readonly variables: readonly Variable[];
}

export interface Runnable {
  readonly kind: HandlerKind;
  readonly name: string;
  readonly description?: string;
  readonly at: Place;
  /** A tool's inputs. Missing when its schema is not fully known. */
  readonly fields?: readonly InputField[];
}

export interface InputField {
  readonly name: string;
  /** `json` stands for everything that no simpler control can hold. */
  readonly type: 'string' | 'number' | 'boolean' | 'choice' | 'json';
  readonly required: boolean;
  readonly description?: string;
  readonly choices?: readonly unknown[];
  readonly default?: unknown;
}

/** An environment variable that the connector reads. */
export interface Variable {
  readonly name: string;
  /** The label of the credential, if this is its `envKey`. */
  readonly credential?: string;
  readonly isSecret: boolean;
  /** A plain setting's value, with any password in it masked. */
  readonly shown?: string;
}
