import { contains, spanKey } from '../files/source-file';
import { useArgumentList, endOptions } from '../fixes/commands';
import { encodeValue, escapePattern, escapeQuotes } from '../fixes/escaping';
import type { Fix } from '../fixes/fix';
import { useParameter } from '../fixes/sql-parameter';
import type { Plugin } from '../plugin/model';
import { quote } from '../text/words';
import type { Problem, Rule } from './rule';
import { type Occurrence, occurrenceOf, problemsByCause, subjectsIn } from './support/causes';
import { namesOf, subjectsOf } from './support/subjects';
import { type UnsafeInput, unsafeInputsOf } from './support/unsafe-inputs';

const RULE = 'unsafe-input';

type Found = Occurrence & UnsafeInput;

export const unsafeInput: Rule = {
  id: RULE,
  bearsOn: 'safe',
  summary:
    "A tool's input and a thread's text must be made safe for the command, query, path or address that they go into.",
  check(plugin) {
    const found = subjectsOf(plugin).flatMap((subject) =>
      (subject.member ? unsafeInputsOf(plugin, subject.member, subject.run.trace) : []).map((each): Found => ({
        ...each,
        ...occurrenceOf(plugin, RULE, subject, each.chain, each.cause),
        kind: each.reach.place.id,
        ending: `It reaches ${each.reach.place.noun} here`,
      })),
    );
    const problems = problemsByCause(withoutRepeats(found), (group) => {
      const { reach, text, witness } = group[0]!;
      const { severity, noun, remedy } = reach.place;
      const names = namesOf(subjectsIn(group));
      return {
        severity,
        message: `${text.label} goes into ${noun} without being made safe for it, in ${names}. The text ${shown(witness.message)} ${witness.outcome}. ${remedy}.`,
        fixes: () => [fixFor(plugin, group[0]!)],
      };
    });
    return problems.map((problem) => withOrigins(problem, found));
  },
};

function shown(message: string): string {
  return message.includes('\n') ? quote(message) : message.includes('"') ? `'${message}'` : `"${message}"`;
}

/** Text that can change the host can change the path too, and one remedy serves both. So it is with a shell's line and its options. */
const COVERED_BY: Readonly<Record<string, string>> = { path: 'host', option: 'shell' };

function withoutRepeats(found: readonly Found[]): Found[] {
  const reported = new Set(found.map(({ kind, cause }) => `${kind} ${spanKey(cause)}`));
  return found.filter(({ kind = '', cause }) => !reported.has(`${COVERED_BY[kind]} ${spanKey(cause)}`));
}

/** Starts the chain where the text is read. */
function withOrigins(problem: Problem, found: readonly Found[]): Problem {
  const { at, related = [] } = problem;
  const reads = found.flatMap(({ cause, readAt }) => (readAt && spanKey(cause) === spanKey(at) ? [readAt] : []));
  const origins = [...new Map(reads.map((read) => [spanKey(read), read])).values()]
    .filter((read) => !contains(at, read))
    .map((read) => ({ at: read, message: 'The text comes from here' }));
  return { ...problem, related: [...origins, ...related] };
}

function fixFor(plugin: Plugin, { reach, cause, chain }: Found): Fix | undefined {
  const call = chain.at(-1)!;
  switch (reach.place.id) {
    case 'path':
    case 'parameter':
      return encodeValue(plugin, cause, reach);
    case 'query':
      return escapeQuotes(plugin, cause, reach);
    case 'pattern':
      return escapePattern(plugin, cause, reach);
    case 'sql':
      return useParameter(plugin, cause, call, reach);
    case 'shell':
      return useArgumentList(plugin, cause, call);
    case 'option':
      return endOptions(plugin, cause, reach);
    default:
      return undefined;
  }
}
