import path from 'node:path';
import type { Job } from '../../job';
import { report, Stopped } from '../events';
import type { Attempt } from '../guard/attempt';
import { isExcused } from '../guard/excuses';
import type { Policy } from '../guard/policy';

/** In a replay every request goes to the recording, so none is held. Whatever else reaches outside is refused. */
export class ReplayPolicy implements Policy {
  readonly chosen = [];
  job: Job | undefined;

  admit(attempt: Attempt): undefined {
    if (this.#staysInside(attempt)) return undefined;
    const { summary, noun, stack } = attempt;
    report({ kind: 'stopped', nature: 'unknown', summary, exact: summary, noun, wider: [], stack });
    throw new Stopped(`A test cannot replay ${summary}`);
  }

  #staysInside(attempt: Attempt): boolean {
    const { effect, noun, request, names } = attempt;
    if (request) return !request.isUpgrade;
    if (noun !== 'change') return noun === 'call' && effect.nature === 'read';
    // A cache in the temporary folder is the test's own.
    const { scratch, excuses } = this.job!;
    return names[0]![0]!.startsWith(scratch + path.sep) && isExcused(excuses, attempt);
  }
}
