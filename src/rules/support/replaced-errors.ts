import { failingOf, type Step, type Trace } from '../../evaluate';
import type { Plugin } from '../../plugin/model';
import { hazardsOf } from './hosting/runs';

/** The calls that made the client: none for the package's own instance. */
function makersOf(steps: readonly Step[]): Step[] {
  return steps.filter(({ kind }) => kind === 'call' || kind === 'new');
}

/** Whether each request of a run goes through a client whose interceptor replaces the package's error with another. */
export function replacesRequestErrors(plugin: Plugin, trace: Trace): boolean {
  const replacing = [trace, ...plugin.modules.map((each) => each.trace)].flatMap((each) =>
    hazardsOf(each, 'replaced-errors'),
  );
  const requests = trace.calls.filter(
    ({ target: { module, steps } }) =>
      replacing.some((each) => each.module === module) &&
      steps.every(({ kind }) => kind !== 'await' && kind !== 'callback') &&
      failingOf(module, steps) === 'rejects',
  );
  return (
    requests.length > 0 &&
    requests.every(({ target }) =>
      replacing.some(({ client }) => makersOf(client).at(-1) === makersOf(target.steps).at(-2)),
    )
  );
}
