import { knownString, nodesAround, type Read, spanOf, valueOf } from '../evaluate';
import { dirname, join, relative } from '../files/paths';
import { type SourceFile, type Span, spanKey } from '../files/source-file';
import { AUTH_TYPES } from '../murph/connector';
import type { Connector, Plugin } from '../plugin/model';
import { credentialReader, jsString } from '../templates';
import { type Change, type Fix, replace, suggestion } from './fix';
import { addImports } from './imports';
import { freeName } from './rename';
import { restyle } from './style';

const TITLE = 'Also read the key stored by Connect';

/** Adds a function that sees the stored key as well as the variable, and calls it wherever the variable is read. */
export function addCredentialReader(
  plugin: Plugin,
  { id, credential }: Connector,
  envKey: string,
  reads: readonly Read[],
): Fix | undefined {
  const found = reads.map((read) => accessOf(plugin, read));
  if (!id || found.length === 0 || found.includes(undefined)) return undefined;
  const accesses = [...new Map((found as Span[]).map((at) => [spanKey(at), at])).values()];
  const files = [...new Set(accesses.map(({ file }) => file))];
  const isModule = (file: SourceFile): boolean =>
    (plugin.parses.get(file.path) as { isModule?: boolean }).isModule === true;
  const reader = credentialReader({
    id,
    envKey,
    authType: AUTH_TYPES.find((each) => each === knownString(valueOf(credential, 'authType'))) ?? 'api_key',
    commonJs: !files.every(isModule),
    freeName: (wanted) =>
      freeName(wanted, (name) => files.some(({ text }) => new RegExp(`(?<![\\w$.])${name}(?![\\w$])`).test(text)), ''),
  });
  const calls = accesses.map((at) => replace(at, `${reader.name}()`));
  const [file] = files as [SourceFile];
  if (files.length === 1) {
    const end = file.span(file.text.length, file.text.length);
    return suggestion(
      TITLE,
      addImports(plugin, file, reader.imports),
      calls,
      replace(end, `${file.text.endsWith('\n') ? '' : '\n'}\n${restyle(reader.code, file)}\n`),
    );
  }
  if (!files.every(isModule)) return undefined;
  const folder = dirname(file.path);
  const path = join(
    folder,
    `${freeName('credential', (name) => Boolean(plugin.files.list(folder)?.has(`${name}.mjs`)), '-')}.mjs`,
  );
  const text = `${restyle(`${reader.imports.join('\n')}\n\n${reader.code.replace(/^function /m, 'export function ')}`, file)}\n`;
  const importInto = (each: SourceFile): Change | undefined =>
    addImports(plugin, each, [
      `import { ${reader.name} } from ${jsString(relative(dirname(each.path), path).replace(/^(?!\.\.\/)/, './'))};`,
    ]);
  return suggestion(TITLE, { kind: 'create', path, text }, ...files.map(importInto), calls);
}

/** The expression `process.env.KEY`, if the variable is read that way and this place reads no other. */
function accessOf({ parses }: Plugin, { keyAt, path }: Read): Span | undefined {
  const parsed = parses.get(keyAt.file.path);
  const [key, member] = parsed && 'program' in parsed ? nodesAround(parsed.program, keyAt) : [];
  if (member?.type !== 'MemberExpression' || member.property !== key) return undefined;
  const isConstant =
    key.type === 'Literal' ||
    (key.type === 'Identifier' && (member.computed ? /^[A-Z_]+$/.test(key.name) : key.name === path[1]));
  return isConstant ? spanOf(keyAt.file, member) : undefined;
}
