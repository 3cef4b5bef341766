import type { Fault } from '../evaluate';
import { faultsOf, problemOf } from './support/faults';
import type { Rule } from './rule';

export const moduleSyntax: Rule = {
  id: 'module-syntax',
  bearsOn: 'loads',
  summary: 'Every listed module, and everything that it imports, must parse in Node.',
  check: (plugin) =>
    faultsOf(plugin, 'syntax').map(({ fault, isLoading }) =>
      problemOf({ ...fault, message: explain(fault) }, isLoading),
    ),
};

function explain({ message, chain }: Fault): string {
  const { file, start } = chain.at(-1)!;
  if (file.text.slice(0, 200).includes('\0')) return 'The file is not UTF-8 text, and may be UTF-16. Save it as UTF-8';
  if (message.includes('end of source')) return 'The file ends too early: a bracket or a statement is not closed';
  if (/^assert\s*\{/.test(file.text.slice(start, start + 20)))
    return 'Node has no import assertions since version 22. Write "with" in place of "assert"';
  if (message.includes("'Illegal'")) {
    const code = file.text.codePointAt(start)!.toString(16).toUpperCase().padStart(4, '0');
    return `Syntax error: the character U+${code} cannot stand here`;
  }
  const isCommonJs = /\.c?js$/.test(file.path) && /^(?:import|export)\b/.test(file.text.slice(start, start + 7));
  return isCommonJs
    ? 'Node takes this file for CommonJS, which has no import or export. Name it .mjs'
    : `Syntax error: ${message.replace("token: 'identifier'", 'name')}`;
}
