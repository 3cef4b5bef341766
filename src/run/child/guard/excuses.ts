import { coversRequest, type Detail } from '../../../effects';
import { framesIn } from '../../frames';
import type { Excuse } from '../../job';
import { caller } from '../events';
import type { Attempt } from './attempt';

/** Whether ignore comments excuse the attempt. Each operation of a request needs one that excuses it. */
export function isExcused(excuses: readonly Excuse[], attempt: Attempt): boolean {
  const own = excuses.filter(({ by }) => by === undefined || by === caller.getStore());
  if (own.length === 0) return false;
  const frames = framesIn(attempt.stack);
  const isUnder = ({ path, lines: [first, last] }: Excuse): boolean =>
    frames.some((frame) => frame.path === path && frame.line >= first && frame.line <= last);
  const covering = own.filter((excuse) => covers(excuse.detail, attempt, isUnder(excuse)));
  const { operations = [] } = attempt.request ?? {};
  if (operations.length === 0) return covering.some((excuse) => !excuse.operations);
  // Where neither the comment nor the checker could name the operation, only the call under the comment is meant.
  return operations.every(({ name }) =>
    covering.some((excuse) => excuse.operations?.includes(name) ?? isUnder(excuse)),
  );
}

function covers(detail: Detail, { effect, request }: Attempt, isUnder: boolean): boolean {
  if (detail.channel === 'http') {
    // Where the checker could tell nothing of the path, only the call under the comment is meant.
    const isTold = /[a-z]/i.test(detail.path.replace(/\{[^}]*\}/g, ''));
    return request !== undefined && (isTold || isUnder) && coversRequest(detail, request.method, request.url);
  }
  // The checker cannot see the request that a package makes of a call, so it is the one sent from within that call.
  if (detail.channel === 'package' || detail.channel === 'graphql') return request !== undefined && isUnder;
  const real = effect.detail;
  const isSame =
    (detail.channel === 'file' && real?.channel === 'file' && real.operation === detail.operation) ||
    (detail.channel === 'command' && real?.channel === 'command' && real.command === detail.command);
  return isSame && isUnder;
}
