import { boundNames, describe, isNullish, type Snapshot, spanOf, unexported } from '../../evaluate';
import { type Span, textOf } from '../../files/source-file';
import { type Fix, insertAfter, insertBefore, replace, suggestion } from '../../fixes/fix';
import { NAMED_EXPORTS } from '../../murph/connector';
import { headOf } from '../../plugin/members';
import type { ListedModule, Plugin } from '../../plugin/model';
import { quote } from '../../text/words';
import { judge, REFUSES, refusal, untoldVerdict } from './judge';
import type { Problem } from '../rule';

/** Murph's first check of a connector or channel module: that it exports an object. */
export function checkExport(plugin: Plugin, module: ListedModule, noun: 'connector' | 'channel'): Problem[] {
  const { exports, exported, file, listed } = module;
  if (!exports) return [];
  const named = NAMED_EXPORTS[listed.capability as keyof typeof NAMED_EXPORTS];
  if (!exported) {
    if (exports.open) return [untoldVerdict(`whether this module exports a ${noun}`, file.lineSpan(0))];
    const candidates = candidatesIn(plugin, module);
    const message = `The module exports no ${noun}, so ${REFUSES}. Murph takes the default export, or else one named "${named}".`;
    return [
      refusal({
        at: candidates[0] ?? firstCode(plugin, module),
        message,
        fixes: () => candidates.map(exportAsDefault),
      }),
    ];
  }
  const at = exported.keyAt ?? exported.value.at ?? file.lineSpan(0);
  const hidesNamed = exports.fields.has(named) && exports.fields.get(named) !== exported;
  return judge({
    value: exported.value,
    presence: 'always',
    subject: `what the ${noun} is`,
    at,
    refuses: (option) => option.kind !== 'fields' || option.className === 'Promise',
    explain: (option) => ({
      at,
      message: `The export is ${describe(option)}, not a ${noun} object, so ${REFUSES}.${hidesNamed ? ` A default export hides the one named "${named}".` : adviceFor(option)}`,
      fixes: () => (hidesNamed ? [] : [unwrap(plugin, at, option)]),
    }),
  });
}

function adviceFor(value: Snapshot): string {
  if (value.kind === 'function') return value.isClass ? ' Export an instance of it.' : ' Export what it returns.';
  if (value.kind === 'list') return ' A module holds one; list a module for each.';
  return isNullish(value) || value.kind !== 'fields' ? '' : ' Await it.';
}

/** The top-level names that may be what the author meant to export, the likeliest first. */
function candidatesIn({ parses }: Plugin, { file, exports }: ListedModule): Span[] {
  const parsed = parses.get(file.path);
  const declarations =
    parsed && 'program' in parsed
      ? parsed.program.body
          .map(unexported)
          .flatMap((node) => (node.type === 'VariableDeclaration' ? node.declarations : []))
      : [];
  return declarations
    .filter(({ id, init }) => {
      const value = id.type === 'Identifier' ? exports?.fields.get(id.name)?.value : undefined;
      if (value) return value.kind === 'fields' && value.fields.has('id');
      const text = init ? textOf(spanOf(file, init)) : '';
      return /\bid\b/.test(text) && /\b(?:credential|runtime)\b/.test(text) && init?.type !== 'ArrowFunctionExpression';
    })
    .flatMap(({ id }) => boundNames(id).map((name) => spanOf(file, name)))
    .reverse();
}

function firstCode({ parses }: Plugin, { file, listed }: ListedModule): Span {
  const parsed = parses.get(file.path);
  const first =
    parsed && 'program' in parsed ? parsed.program.body.find((node) => node.type !== 'ImportDeclaration') : undefined;
  return first ? headOf(spanOf(file, first)) : listed.at;
}

function exportAsDefault(name: Span): Fix | undefined {
  const { file } = name;
  const end = file.span(file.text.length, file.text.length);
  return suggestion(
    `Export ${quote(textOf(name))} as the default`,
    replace(end, `${file.text.endsWith('\n') ? '' : '\n'}\nexport default ${textOf(name)};\n`),
  );
}

function unwrap(plugin: Plugin, at: Span, value: Snapshot): Fix | undefined {
  const parsed = plugin.parses.get(at.file.path);
  const node =
    parsed && 'program' in parsed
      ? parsed.program.body.find(
          (each) => each.type === 'ExportDefaultDeclaration' && each.start! <= at.start && at.end <= each.end!,
        )
      : undefined;
  if (node?.type !== 'ExportDefaultDeclaration') return undefined;
  const expression = spanOf(at.file, node.declaration);
  if (value.kind === 'fields')
    return node.declaration.type === 'ConditionalExpression'
      ? undefined
      : suggestion('Await the promise', insertBefore(expression, 'await '));
  if (value.kind !== 'function') return undefined;
  const [open, close] =
    node.declaration.type === 'Identifier'
      ? ['', '()']
      : ['(', node.declaration.type.endsWith('Declaration') ? ')();' : ')()'];
  const prefix = value.isClass ? 'new ' : value.isAsync ? 'await ' : '';
  return suggestion(
    value.isClass ? 'Export an instance' : 'Export what it returns',
    insertBefore(expression, prefix + open),
    insertAfter(expression, close),
  );
}
