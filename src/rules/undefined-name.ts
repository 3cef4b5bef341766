import type { Fault } from '../evaluate/trace';
import { textOf } from '../files/source-file';
import { nodesAt } from '../fixes/code';
import { type Fix, replace, suggestion } from '../fixes/fix';
import { addImports } from '../fixes/imports';
import { spanOf } from '../evaluate/syntax/parse';
import type { Plugin } from '../plugin/model';
import { didYouMean, quote } from '../text/words';
import { faultsOf, problemOf } from './faults';
import type { Rule } from './rule';

export const undefinedName: Rule = {
  id: 'undefined-name',
  summary: 'A name that the code reaches must be declared, imported, or a global of Node 22.',
  check: (plugin) =>
    faultsOf(plugin, 'undefined-name').map(({ fault, isLoading }) => {
      const guess = fault.remedy?.kind === 'replace' && !fault.remedy.isSure ? fault.remedy.text : undefined;
      return {
        ...problemOf({ ...fault, message: `${fault.message}.${didYouMean(guess)}` }, isLoading),
        fixes: () => [fixFor(plugin, fault)],
      };
    }),
};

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
