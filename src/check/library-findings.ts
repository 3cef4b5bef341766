import { isFunction, nodesAround } from '../evaluate';
import { WRITE_RULE } from '../plugin/effects';
import type { Plugin } from '../plugin/model';
import type { Problem } from '../rules/rule';

/**
 * Where a bundle does not say which code is a library's, some of that is evaluated, and it is not the author's to mend.
 * So what is found in its functions is only told. A write or a refusal counts whoever's code it is.
 */
export function softenedInLibraries<Found extends Problem>({ parses }: Plugin, problem: Found): Found {
  const { at, severity, load, rule, message } = problem;
  const parsed = parses.get(at.file.path);
  if (!parsed || !('program' in parsed) || !parsed.bundle?.mayKeepLibraries) return problem;
  if (severity === 'info' || load || rule === WRITE_RULE) return problem;
  if (!nodesAround(parsed.program, at).some(isFunction)) return problem;
  return {
    ...problem,
    severity: 'info',
    isTentative: true,
    message: `${message} This may be a library's doing, which a source map would tell.`,
  };
}
