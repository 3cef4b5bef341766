import { ANY_BODY, exactPermission, withBody } from '../../../protocol/permission';
import type { Allowance, SentRequest } from '../../../protocol/run';
import type { Job, Shown } from '../../job';
import { report, Stopped } from '../events';
import { masker } from '../secrets';
import type { Attempt } from './attempt';
import { fingerprintOf } from './content';
import { isExcused } from './excuses';
import { Permissions } from './permissions';
import { VolatileParts } from './volatile';

/** More than is shown, since a secret must be masked before the text is cut. */
const MAX_REPORTED_BODY = 50_000;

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
  readonly #volatile: VolatileParts;

  constructor(private readonly job: Pick<Job, 'request' | 'excuses'>) {
    const { input, message, focus } = job.request;
    this.chosen = stringsIn([input, message, focus, Object.values(process.env)]);
    this.#permissions = new Permissions(job.request.allow ?? []);
    this.#volatile = new VolatileParts(this.chosen);
    this.#volatile.watchRandomness();
  }

  admit(attempt: Attempt): SentRequest['allowedBy'] {
    const { effect, summary, request } = attempt;
    if (effect.nature === 'read') return undefined;
    const allowedBy = isExcused(this.job.excuses, attempt) ? 'comment' : 'author';
    if (allowedBy === 'author') this.#demandPermission(attempt);
    // A request says so in its own row.
    if (!request) report({ kind: 'remark', severity: 'info', message: `Let through: ${summary}` });
    return allowedBy;
  }

  #demandPermission(attempt: Attempt): void {
    const { effect, noun, isReusable, stack } = attempt;
    const shown = this.#show(attempt);
    if (this.job.request.allowWrites || this.#permissions.use(attempt, shown)) {
      if (!isReusable) report({ kind: 'written', ...shown });
      return;
    }
    const wider = [...(shown.body ? [withAnyBody(shown)] : []), ...attempt.wider];
    const isOtherBody = this.#permissions.isLeftForOtherBody(shown);
    const reason = isOtherBody ? 'its body is not the one that was allowed' : effect.reason;
    const nature = isOtherBody || effect.nature !== 'write' ? 'unknown' : 'write';
    report({ kind: 'stopped', ...shown, nature, reason, noun, isReusable, wider, stack });
    throw new Stopped(`The write guard stopped ${shown.summary}`);
  }

  /** Without what differs from one run to the next: times, nonces and the tokens that a service hands out. */
  #show({ summary: literal, request }: Attempt): Shown {
    if (!request) return { summary: literal, exact: literal };
    const steady = (text: string): string => this.#volatile.replaceIn(masker().mask(text));
    const [summary, content] = [steady(literal), steady(request.content())];
    const exact = withBody(summary, content === '' ? undefined : fingerprintOf(content));
    return { summary, exact, body: content.slice(0, MAX_REPORTED_BODY) || undefined };
  }
}

function withAnyBody({ summary }: Shown): Allowance {
  return { scope: 'request', what: exactPermission(1, summary + ANY_BODY), label: 'Allow it once, with any body' };
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
