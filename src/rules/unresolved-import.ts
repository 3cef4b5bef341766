import { type Fault, nameOf } from '../evaluate';
import { relative } from '../files/paths';
import { type Span, textOf } from '../files/source-file';
import { isStringLiteral, nodesAt } from '../fixes/code';
import { type Change, type Fix, insertAfter, insertBefore, replace, safeFix, suggestion } from '../fixes/fix';
import { literalLike, restyle } from '../fixes/style';
import type { Plugin } from '../plugin/model';
import { quote } from '../text/words';
import { faultsOf, problemOf } from './support/faults';
import type { Rule } from './rule';

export const unresolvedImport: Rule = {
  id: 'unresolved-import',
  bearsOn: 'loads',
  summary: "Imports must resolve by Node's rules on Linux, with their packages installed and their names exported.",
  hasSafeFixes: true,
  check: (plugin) =>
    faultsOf(plugin, 'import').map(({ fault, isLoading }) => ({
      ...problemOf(fault, isLoading),
      fixes: () => [fixFor(plugin, fault)],
    })),
};

function fixFor(plugin: Plugin, { remedy, chain, subject = '' }: Fault): Fix | undefined {
  const at = chain.at(-1)!;
  switch (remedy?.kind) {
    case 'replace': {
      const make = remedy.isSure ? safeFix : suggestion;
      return make(
        `Change to ${quote(remedy.text)}`,
        isStringLiteral(at) ? replace(at, literalLike(at, remedy.text)) : renameImport(plugin, at, remedy.text),
      );
    }
    case 'json-attribute':
      return safeFix("Add with { type: 'json' }", addAttribute(plugin, at));
    case 'export':
      return suggestion(`Export ${quote(subject)}`, insertBefore(remedy.declaration, 'export '));
    case 'create-file':
      return suggestion(`Create ${quote(relative(plugin.root, remedy.path))}`, {
        kind: 'create',
        path: remedy.path,
        text: stubFor(plugin, at, remedy.path),
      });
    default:
      return undefined;
  }
}

/** Keeps the local name, which the rest of the file uses. */
function renameImport(plugin: Plugin, at: Span, name: string): Change | undefined {
  const [node] = nodesAt(plugin, at);
  if (node?.type === 'ImportSpecifier' || node?.type === 'ExportSpecifier')
    return replace(at, `${name} as ${textOf(at)}`);
  return node?.type === 'Identifier' ? replace(at, name) : undefined;
}

function addAttribute(plugin: Plugin, at: Span): Change | undefined {
  const [, parent] = nodesAt(plugin, at);
  if (parent?.type === 'ImportExpression')
    return parent.options ? undefined : insertAfter(at, restyle(", { with: { type: 'json' } }", at.file));
  return parent && 'attributes' in parent && parent.attributes.length === 0
    ? insertAfter(at, restyle(" with { type: 'json' }", at.file))
    : undefined;
}

/** A module with the exports that the import asks for, each still to be written. */
function stubFor(plugin: Plugin, at: Span, path: string): string {
  const [, parent] = nodesAt(plugin, at);
  if (path.endsWith('.cjs') || parent?.type !== 'ImportDeclaration') return '';
  const stubs = parent.specifiers.flatMap((specifier) => {
    if (specifier.type === 'ImportNamespaceSpecifier') return [];
    const name = specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : 'default';
    const head = name === 'default' ? `export default function ${specifier.local.name}` : `export function ${name}`;
    return /^[\w$]+$/.test(name) ? [`${head}() {\n  throw new Error('Not written yet');\n}\n`] : [];
  });
  return restyle(stubs.join('\n'), at.file).replaceAll('\n', at.file.eol);
}
