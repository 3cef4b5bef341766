import type { SentRequest } from '../../../protocol/run';
import type { Job } from '../../job';
import { report, Stopped } from '../events';
import type { Attempt } from './attempt';
import { isExcused } from './excuses';
import { Permissions } from './permissions';

/** Decides what gets through. */
export interface Policy {
  /** What the author, or someone in the chat, chose. In a path it is a name, whatever it says. */
  readonly chosen: readonly string[];
  /** Throws if the attempt must not happen. For one that does not only read, it says whose word let it through. */
  admit(attempt: Attempt): SentRequest['allowedBy'];
}

/** Lets through what reads, what a comment excuses, and what the author permits. */
export class LivePolicy implements Policy {
  readonly chosen: readonly string[];
  readonly #permissions: Permissions;

  constructor(private readonly job: Pick<Job, 'request' | 'excuses'>) {
    const { input, message, focus } = job.request;
    this.chosen = stringsIn([input, message, focus, Object.values(process.env)]);
    this.#permissions = new Permissions(job.request.allow ?? []);
  }

  admit(attempt: Attempt): SentRequest['allowedBy'] {
    const { effect, summary, noun, isReusable, wider, request, stack } = attempt;
    if (effect.nature === 'read') return undefined;
    const allowedBy = isExcused(this.job.excuses, attempt) ? 'comment' : 'author';
    if (allowedBy === 'author' && !this.job.request.allowWrites && !this.#permissions.use(attempt)) {
      const { nature, reason } = effect;
      report({ kind: 'stopped', nature, reason, summary, noun, isReusable, wider, stack });
      throw new Stopped(`The write guard stopped ${summary}`);
    }
    if (allowedBy === 'author' && !isReusable) report({ kind: 'written', summary });
    // A request says so in its own row.
    if (!request) report({ kind: 'remark', severity: 'info', message: `Let through: ${summary}` });
    return allowedBy;
  }
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
