import {
  type Fault,
  freeNamesOf,
  isGlobalName,
  type Node,
  nodesAround,
  spanOf,
  undefinedNameFault,
  WRAPPER_NAMES,
} from '../evaluate';
import { spanKey, textOf } from '../files/source-file';
import { nodesAt } from '../fixes/code';
import { type Fix, replace, suggestion } from '../fixes/fix';
import { addImports } from '../fixes/imports';
import type { Plugin } from '../plugin/model';
import { didYouMean, quote } from '../text/words';
import { faultsOf, problemOf } from './support/faults';
import type { Rule } from './rule';

export const undefinedName: Rule = {
  id: 'undefined-name',
  bearsOn: 'used',
  summary: 'A name that the code uses must be declared, imported, or a global of Node.',
  *check(plugin) {
    const reached = faultsOf(plugin, 'undefined-name');
    for (const { fault, isLoading } of reached) {
      const problem = problemOf(fault, isLoading);
      yield { ...problem, message: problem.message + adviceOn(fault), fixes: () => [fixFor(plugin, fault)] };
    }
    const reported = new Set(reached.map(({ fault }) => spanKey(fault.chain.at(-1)!)));
    for (const fault of undeclaredNames(plugin, reported)) {
      yield {
        severity: 'warning',
        at: fault.chain[0]!,
        message: `${fault.message}. Murph was not seen to reach this code, but it throws if it runs.${adviceOn(fault)}`,
        fixes: () => [fixFor(plugin, fault)],
      };
    }
  },
};

function adviceOn({ message, remedy }: Fault): string {
  if (remedy?.kind === 'replace' && !remedy.isSure) return didYouMean(remedy.text);
  return message.endsWith('is not defined') ? ' Declare or import it.' : '';
}

/** The names that nothing declares, where the evaluator did not get to. */
function undeclaredNames({ parses }: Plugin, reported: ReadonlySet<string>): Fault[] {
  const files = [...parses.values()].flatMap((parsed) =>
    'program' in parsed ? [{ syntax: parsed, names: freeNamesOf(parsed) }] : [],
  );
  return files.flatMap(({ syntax: { file, program, isModule }, names: { uses, declared, tested } }) => {
    const isMissing = (name: string): boolean =>
      !declared.has(name) &&
      !isGlobalName(name) &&
      name !== 'arguments' &&
      (isModule || !WRAPPER_NAMES.includes(name)) &&
      !files.some(({ names }) => names.provided.has(name) && !WRAPPER_NAMES.includes(name));
    // Code that asks for `typeof window`, or tries a name and catches the error, is written for other runtimes too.
    if ([...tested].some(isMissing)) return [];
    return uses
      .filter((node) => isMissing(node.name) && !reported.has(spanKey(spanOf(file, node))))
      .filter((node) => !isProbe(nodesAround(program, spanOf(file, node))))
      .map((node): Fault => ({
        ...undefinedNameFault(node.name, declared),
        certain: false,
        chain: [spanOf(file, node)],
      }));
  });
}

function isProbe(around: readonly Node[]): boolean {
  return around.some((node, index) => node.type === 'TryStatement' && node.handler && node.block === around[index - 1]);
}

function fixFor(plugin: Plugin, { subject, remedy, chain }: Fault): Fix | undefined {
  const at = chain.at(-1)!;
  const [node, parent, grandparent, statement] = nodesAt(plugin, at);
  if (remedy?.kind === 'replace') {
    const edit = node?.type === 'Property' ? replace(at, `${subject}: ${remedy.text}`) : replace(at, remedy.text);
    return suggestion(`Change to ${quote(remedy.text)}`, edit);
  }
  if (subject === 'require') {
    return suggestion(
      'Define require with createRequire',
      addImports(
        plugin,
        at.file,
        ["import { createRequire } from 'node:module';"],
        'const require = createRequire(import.meta.url);',
      ),
    );
  }
  const isExport =
    parent &&
    textOf(spanOf(at.file, parent)) === 'module.exports' &&
    grandparent?.type === 'AssignmentExpression' &&
    statement?.type === 'ExpressionStatement';
  return isExport
    ? suggestion(
        'Use export default',
        replace(at.file.span(grandparent.start!, at.file.text.indexOf('=', parent.end) + 1), 'export default'),
      )
    : undefined;
}
