import type { Node as JsonNode } from 'jsonc-parser';
import { jsonMember, jsonProperty, jsonSpan } from '../files/json';
import { relative } from '../files/paths';
import { textOf } from '../files/source-file';
import { type Fix, insertAfter, insertBefore, replace, safeFix, suggestion } from '../fixes/fix';
import { listInManifest, removeJson } from '../fixes/json';
import { CAPABILITIES, type Capability } from '../murph/layout';
import { isPathEntry } from '../plugin/manifest';
import type { Plugin } from '../plugin/model';
import { filesFor } from '../plugin/unlisted';
import { closest, didYouMean, listOf, quote } from '../text/words';
import { REFUSES, refusal } from './support/judge';
import type { Problem, Rule } from './rule';

type Dropped = Pick<Problem, 'at' | 'message' | 'fixes'>;

const OTHER_WORDS: Readonly<Record<string, Capability>> = {
  adapters: 'integrations',
  connectors: 'integrations',
  connector: 'integrations',
  modules: 'integrations',
};

export const manifestCapabilities: Rule = {
  id: 'manifest-capabilities',
  bearsOn: 'loads',
  summary: '`capabilities` must list at least one file, and Murph silently drops whatever else is in it.',
  hasSafeFixes: true,
  *check(plugin) {
    const { file, tree, paths } = plugin.manifest;
    if (tree?.type !== 'object') return;
    const capabilities = jsonMember(tree, 'capabilities');
    const dropped = [
      ...misplaced(plugin, tree),
      ...(capabilities?.type === 'object'
        ? capabilities.children!.flatMap((property) => droppedIn(plugin, property))
        : []),
    ];
    const isEmpty = paths.length === 0;
    for (const each of dropped)
      yield isEmpty
        ? refusal({ ...each, message: `${each.message} That leaves nothing to load, so ${REFUSES}.` })
        : { ...each, severity: 'warning' };
    if (!isEmpty || dropped.length > 0) return;
    const key = jsonProperty(tree, 'capabilities')?.children![0];
    const fault =
      capabilities && capabilities.type !== 'object' ? '"capabilities" is not an object' : 'The manifest lists no file';
    yield refusal({
      at: key ? jsonSpan(file, key) : file.span(tree.offset, tree.offset + 1),
      message: `${fault}, so ${REFUSES}. List at least one path in "capabilities", under ${listOf(CAPABILITIES.map(quote), 'or')}.`,
      fixes: () => CAPABILITIES.toReversed().flatMap((capability) => listFiles(plugin, capability)),
    });
  },
};

function listFiles(plugin: Plugin, capability: Capability): (Fix | undefined)[] {
  const paths = filesFor(plugin, capability);
  const names = listOf(
    paths.map((path) => quote(relative(plugin.root, path))),
    'and',
  );
  return paths.length === 0 ? [] : [suggestion(`List ${names}`, listInManifest(plugin, capability, paths))];
}

/** Keys at the top level that belong in `capabilities`, or were meant to be it. */
function misplaced({ manifest: { file } }: Plugin, tree: JsonNode): Dropped[] {
  const hasCapabilities = jsonMember(tree, 'capabilities') !== undefined;
  return tree.children!.flatMap((property): Dropped[] => {
    const [key, value] = property.children as [JsonNode, JsonNode];
    const at = jsonSpan(file, key);
    if (!hasCapabilities && closest(key.value, ['capabilities'])) {
      return [
        {
          at,
          message: `Murph ignores ${quote(key.value)}.${didYouMean('capabilities')}`,
          fixes: () => [suggestion('Change to "capabilities"', replace(at, '"capabilities"'))],
        },
      ];
    }
    if (
      !CAPABILITIES.includes(key.value) ||
      value.type !== 'array' ||
      jsonMember(jsonMember(tree, 'capabilities'), key.value)
    )
      return [];
    const whole = jsonSpan(file, property);
    const fixes = (): (Fix | undefined)[] =>
      hasCapabilities
        ? []
        : [
            suggestion(
              'Move it into "capabilities"',
              insertBefore(whole, '"capabilities": { '),
              insertAfter(whole, ' }'),
            ),
          ];
    return [{ at, message: `Murph ignores ${quote(key.value)} outside "capabilities".`, fixes }];
  });
}

function droppedIn({ manifest: { file } }: Plugin, property: JsonNode): Dropped[] {
  const [key, value] = property.children as [JsonNode, JsonNode];
  const name = key.value as string;
  const at = jsonSpan(file, value);
  if (!CAPABILITIES.includes(key.value)) {
    if (value.type !== 'string' && !value.children?.length) return [];
    const meant = closest(name, CAPABILITIES) ?? (Object.hasOwn(OTHER_WORDS, name) ? OTHER_WORDS[name] : undefined);
    const canRename = meant && !jsonMember(property.parent, meant);
    return [
      {
        at: jsonSpan(file, key),
        message: `Murph silently drops ${quote(name)}: it loads only ${listOf(CAPABILITIES.map(quote), 'and')}.${didYouMean(meant)}`,
        fixes: () => [
          canRename
            ? suggestion(`Change to "${meant}"`, replace(jsonSpan(file, key), `"${meant}"`))
            : suggestion(`Remove ${quote(name)}`, removeJson(file, property)),
        ],
      },
    ];
  }
  if (value.type === 'null') return [];
  if (value.type !== 'array') {
    const fixes = (): (Fix | undefined)[] =>
      isPathEntry(value) ? [suggestion('Put the path in an array', replace(at, `[${textOf(at)}]`))] : [];
    return [{ at, message: `Murph silently drops ${quote(name)}, because it is not an array of paths.`, fixes }];
  }
  return value
    .children!.filter((entry) => !isPathEntry(entry))
    .map((entry) => ({
      at: jsonSpan(file, entry),
      message: 'Murph silently drops this entry, because it is not a path.',
      fixes: () => [
        (entry.type === 'string' || entry.type === 'null' ? safeFix : suggestion)(
          'Remove the entry',
          removeJson(file, entry),
        ),
      ],
    }));
}
