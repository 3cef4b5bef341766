import type { Detail } from '../effects';
import type { JoinedResults } from '../murph/search-result';
import type { SkillConditions } from '../murph/selection';
import type { Allowance, HandlerKind, Output, Remark, RunRequest, SentRequest, Skipped } from '../protocol/run';
import type { Turn } from '../protocol/turn';
import type { Values } from './environment';
import type { Fault } from './recording/faults';
import type { Circumstances, RecordedExchange, RecordedRequest } from './recording/format';
import type { HeaderValues } from './secrets/in-traffic';
import type { Secret } from './secrets/secret';

/** The descriptor on which the child reports, one JSON event a line. */
export const EVENTS_FD = 3;

/** What the child reads from its standard input. Paths are native. */
export interface Job {
  readonly request: RunRequest;
  /** In the order in which Murph loads them. */
  readonly plugins: readonly JobPlugin[];
  readonly homeSkills: readonly JobSkill[];
  /** The one plugin is run even if Murph would refuse it. */
  readonly isAlone: boolean;
  readonly excuses: readonly Excuse[];
  readonly secrets: readonly Secret[];
  readonly scratch: string;
  /** The run may be saved as a test. */
  readonly isCaptured?: boolean;
}

/** Node waits for a debugger on a free loopback port, and tells the session's address to its parent alone. */
export const INSPECTOR_OPTIONS = ['--inspect-wait=127.0.0.1:0', '--inspect-publish-uid=stderr'] as const;

/** What the child reads instead of a job, when it is to replay recordings. */
export interface Batch {
  readonly jobs: readonly ReplayJob[];
  readonly scratch: string;
}

export interface ReplayJob extends Job {
  readonly environment: Values;
  readonly replay: Replay;
}

export interface Replay extends Circumstances {
  readonly exchanges: readonly RecordedExchange[];
  /** The service fails in this way, from the exchange at that index on. */
  readonly drill?: { readonly fault: Fault; readonly from: number };
  /** A request with no recording gets the nearest. One that is signed with a stand-in differs from the live one. */
  readonly isApproximate?: boolean;
}

/** An exchange of a live run. Its times are on the run's own clock. */
export interface CapturedExchange extends Pick<RecordedExchange, 'error'> {
  readonly method: string;
  readonly url: string;
  readonly response?: { readonly status: number; readonly headers: HeaderValues; readonly ms: number };
  readonly isUnfinished?: boolean;
  /** Unpacked, in base64. Missing if they are too large or cannot be unpacked. */
  readonly bodies?: { readonly sent: string; readonly received: string };
}

export interface JobPlugin {
  readonly id: string;
  /** A `neighbour` only accompanies the `named` plugin. Where none is named, all are `peer`s. */
  readonly role: 'named' | 'neighbour' | 'peer';
  readonly modules: readonly string[];
  readonly skills: readonly JobSkill[];
}

export interface JobSkill extends SkillConditions {
  readonly name: string;
  readonly description: string;
  readonly knowledgeDomains: readonly string[];
  readonly priority: number;
  readonly instructions: string;
}

/** What has become known about a turn since the last such event. */
export interface TurnProgress extends Partial<Pick<Turn, 'plugins' | 'focus' | 'queries'>> {
  /** Their JSON. */
  readonly artifacts?: string;
  /** Null if Murph offers none. */
  readonly search?: JoinedResults | { readonly error: string } | null;
}

/** A call that an ignore comment excuses. */
export interface Excuse {
  readonly detail: Detail;
  /** The only operations that it excuses. Missing if neither the comment nor the code names any. */
  readonly operations?: readonly string[];
  /** The name of the handler that makes it. Missing for a module's top level, and for a name known only at run time. */
  readonly by?: string;
  readonly path: string;
  /** One-based, from the call's first line to its last. */
  readonly lines: readonly [number, number];
}

export interface Thrown {
  readonly message: string;
  /** As V8 writes it. */
  readonly stack: string;
  /** The guard threw it, or it was caused by one that the guard threw. */
  readonly isStop: boolean;
}

/** Nothing in an event is masked yet. */
export type Event =
  | { readonly kind: 'alive' }
  /** Under a debugger: how long the run has taken so far, without its pauses. */
  | { readonly kind: 'ran'; readonly ms: number }
  | { readonly kind: 'invalid'; readonly message: string }
  | {
      readonly kind: 'remark';
      readonly severity: Remark['severity'];
      readonly message: string;
      readonly thrown?: Thrown;
    }
  | { readonly kind: 'selected'; readonly skills: readonly string[] }
  | { readonly kind: 'turn'; readonly progress: TurnProgress }
  | { readonly kind: 'skipped'; readonly skipped: Skipped }
  | {
      readonly kind: 'call';
      readonly id: number;
      readonly handler: HandlerKind;
      readonly name: string;
      readonly input?: unknown;
    }
  | ({ readonly kind: 'settled'; readonly id: number } & Settled)
  | ({ readonly kind: 'request'; readonly id: number } & SentRequest)
  | ({ readonly kind: 'response'; readonly id: number } & Pick<SentRequest, 'status' | 'error' | 'ms'>)
  | ({ readonly kind: 'stopped' } & Stop)
  /** A write, or what may be one, went through on the author's permission. */
  | ({ readonly kind: 'written' } & Shown)
  /** A variable was looked up that the run does not have. */
  | { readonly kind: 'unset'; readonly name: string }
  | ({ readonly kind: 'output' } & Output)
  /** A credential that was seen on the wire, such as a token that the connector has just been given. */
  | { readonly kind: 'secret'; readonly secret: Secret }
  | { readonly kind: 'circumstances'; readonly circumstances: Circumstances }
  | { readonly kind: 'exchange'; readonly id: number; readonly exchange: CapturedExchange }
  /** In a batch, the events of each replay lie between `begun` and `replayed`. */
  | { readonly kind: 'begun' }
  | { readonly kind: 'served'; readonly request: RecordedRequest; readonly index?: number }
  | { readonly kind: 'replayed'; readonly isSettled: boolean }
  | { readonly kind: 'done' };

export interface Settled {
  readonly ms: number;
  /** The result, or the start of it if it is shorter than `length`. */
  readonly json?: string;
  readonly length?: number;
  readonly thrown?: Thrown;
  readonly isGivenUp?: boolean;
  readonly flags: readonly Remark[];
}

/** A call as the author is shown it. */
export interface Shown {
  readonly summary: string;
  /** The start of what a request sends. */
  readonly body?: string;
  /** How an exact permission names it: the summary, and for a request the fingerprint of its body. */
  readonly exact: string;
}

export interface Stop extends Shown {
  readonly nature: 'write' | 'unknown';
  readonly reason?: string;
  readonly noun: 'request' | 'connection' | 'command' | 'change' | 'call';
  /** It is no write in itself and every run needs it, as with a database connection. */
  readonly isReusable?: boolean;
  /** The permissions that cover more than what the summary shows, narrowest first. */
  readonly wider: readonly Allowance[];
  readonly stack: string;
}
