import { isFunction, nodesAround } from '../evaluate';
import { contains } from '../files/source-file';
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
  if (!parsed || !('program' in parsed) || !parsed.bundle?.doubtful.length) return problem;
  const { doubtful } = parsed.bundle;
  if (severity === 'info' || load || rule === WRITE_RULE) return problem;
  const places = [at, ...(problem.related ?? []).map((each) => each.at)];
  const isInDoubtfulCode = places.some((place) => doubtful.some((code) => contains(code, place)));
  // A library's promise may have methods of its own, which the evaluator does not see it get.
  if (!isInDoubtfulCode && rule !== 'missing-await') return problem;
  if (!nodesAround(parsed.program, at).some(isFunction)) return problem;
  return {
    ...problem,
    severity: 'info',
    isTentative: true,
    message: `${message} This may be a library's doing, which a source map would tell.`,
  };
}
