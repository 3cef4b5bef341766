import { coversRequest, type Effect } from '../../../effects';
import { MASK } from '../../../plugin/secrets';
import type { Allowance, SentRequest } from '../../../protocol/run';
import { framesIn } from '../../frames';
import type { Excuse, Job } from '../../job';
import { caller, report, Stopped } from '../events';

/** Something that the connector is about to do. */
export interface Attempt {
  readonly effect: Pick<Effect, 'nature' | 'reason'> & Partial<Pick<Effect, 'detail'>>;
  readonly summary: string;
  readonly allowances: readonly Allowance[];
  /** Further spellings under which the author may have allowed it. */
  readonly aliases?: readonly string[];
  readonly request?: { readonly method: string; readonly url: string };
  readonly stack: string;
}

/** Decides what gets through. */
export class Policy {
  readonly #allowed: readonly RegExp[];

  constructor(private readonly job: Pick<Job, 'request' | 'excuses'>) {
    this.#allowed = (job.request.allow ?? []).map(patternOf);
  }

  /** Throws unless the attempt only reads or has leave, and says whose leave it needed. */
  admit(attempt: Attempt): SentRequest['allowedBy'] {
    const { effect, summary, allowances, aliases = [], request, stack } = attempt;
    if (effect.nature === 'read') return undefined;
    const names = [...allowances.map(({ what }) => what), ...aliases];
    const isAllowed =
      this.job.request.allowWrites || this.#allowed.some((pattern) => names.some((name) => pattern.test(name)));
    const allowedBy = this.isExcused(attempt) ? 'comment' : isAllowed ? 'author' : undefined;
    if (!allowedBy) {
      report({ kind: 'stopped', summary, nature: effect.nature, reason: effect.reason, allowances, stack });
      throw new Stopped(`The write guard stopped ${summary}`);
    }
    // A request says so in its own row.
    if (!request) report({ kind: 'remark', severity: 'info', message: `Let through: ${summary}` });
    return allowedBy;
  }

  isExcused(attempt: Attempt): boolean {
    return this.job.excuses.some((excuse) => covers(excuse, attempt));
  }
}

/** What cannot be judged is held, as a write is. */
export function unjudged(reason: string): Attempt['effect'] {
  return { nature: 'unknown', reason };
}

/** `*` stands for any text without a slash. So does a mask, so that what was shown can be pasted back. */
function patternOf(what: string): RegExp {
  const pieces = what.trim().replaceAll(MASK, '*').split(/\*+/);
  return new RegExp(`^${pieces.map((piece) => piece.replace(/[\\^$.+?()[\]{}|]/g, '\\$&')).join('[^/]*')}$`);
}

function covers({ detail, by, path, lines: [first, last] }: Excuse, { effect, request, stack }: Attempt): boolean {
  if (by !== undefined && by !== caller.getStore()) return false;
  const isThere = framesIn(stack).some((frame) => frame.path === path && frame.line >= first && frame.line <= last);
  if (detail.channel === 'http') {
    // Where the checker could tell nothing of the path, only the call under the comment is meant.
    const isTold = /[a-z]/i.test(detail.path.replace(/\{[^}]*\}/g, ''));
    return request !== undefined && (isTold || isThere) && coversRequest(detail, request.method, request.url);
  }
  // The checker cannot see the request that a package makes of a call, so it is the one sent from within that call.
  if (detail.channel === 'package') return request !== undefined && isThere;
  const real = effect.detail;
  const isSame =
    (detail.channel === 'file' && real?.channel === 'file' && real.operation === detail.operation) ||
    (detail.channel === 'command' && real?.channel === 'command' && real.command === detail.command);
  return isSame && isThere;
}
