import type { Node as JsonNode } from 'jsonc-parser';
import { knownString, valueOf } from '../evaluate';
import { jsonMember, jsonSpan } from '../files/json';
import { basename } from '../files/paths';
import { type Fix, replace, suggestion } from '../fixes/fix';
import { setJson } from '../fixes/json';
import { slugOf } from '../fixes/rename';
import { MANIFEST_FIELDS } from '../murph/fields';
import { ID_RULE, isValidId } from '../murph/names';
import type { Plugin } from '../plugin/model';
import { nameFor } from '../templates';
import { closest, quote } from '../text/words';
import { REFUSES, refusal } from './support/judge';
import type { Problem, Rule } from './rule';

const KEYS = Object.keys(MANIFEST_FIELDS);
const REQUIRED_TEXTS = ['id', 'name', 'description'] as const;
type TextField = (typeof REQUIRED_TEXTS)[number];

export const manifestField: Rule = {
  id: 'manifest-field',
  bearsOn: 'loads',
  summary: 'The manifest needs a valid `id`, and a `name` and `description` that are not blank.',
  *check(plugin) {
    const { file, tree } = plugin.manifest;
    if (tree?.type !== 'object') return;
    for (const key of REQUIRED_TEXTS) yield* checkText(plugin, tree, key);
    const version = jsonMember(tree, 'version');
    if (version && version.type !== 'string' && version.type !== 'null') {
      const at = jsonSpan(file, version);
      const fixes = (): (Fix | undefined)[] =>
        version.type === 'number'
          ? [suggestion('Put the version in quotes', replace(at, `"${file.text.slice(at.start, at.end)}"`))]
          : [];
      yield { severity: 'warning', at, message: 'Murph ignores a version that is not a string.', fixes };
    }
    for (const object of [tree, jsonMember(tree, 'capabilities')]) yield* repeatedKeys(plugin, object);
  },
};

function* checkText(plugin: Plugin, tree: JsonNode, key: TextField): Iterable<Problem> {
  const { file } = plugin.manifest;
  const node = jsonMember(tree, key);
  const text = node?.type === 'string' ? (node.value as string).trim() : undefined;
  if (key === 'id' ? text !== undefined && isValidId(text) : text) return;
  const misspelt = node
    ? undefined
    : tree
        .children!.map((property) => property.children![0]!)
        .find(({ value }) => !KEYS.includes(value) && closest(value, KEYS) === key);
  if (misspelt) {
    const at = jsonSpan(file, misspelt);
    const message = `The manifest has ${quote(misspelt.value)} but no "${key}", so ${REFUSES}.`;
    return yield refusal({ at, message, fixes: () => [suggestion(`Change to "${key}"`, replace(at, `"${key}"`))] });
  }
  const fault = !node
    ? `The manifest has no "${key}"`
    : text === undefined
      ? `The ${key} is not a string`
      : text === ''
        ? `The ${key} is blank`
        : `${quote(text)} is not a valid id`;
  yield refusal({
    at: node ? jsonSpan(file, node) : file.span(tree.offset, tree.offset + 1),
    message: `${fault}, so ${REFUSES}.${key === 'id' ? ` An id has ${ID_RULE}.` : ''}`,
    fixes() {
      const value = proposal(plugin, key, node?.value);
      return [
        suggestion(
          `Set "${key}" to ${quote(value)}`,
          setJson(file, tree, key, JSON.stringify(value), ['$schema', ...KEYS.slice(0, KEYS.indexOf(key))]),
        ),
      ];
    },
  });
}

/** The value that is there as text, else the connector's, else one made from the folder's name. */
function proposal({ connectors, root, manifest }: Plugin, key: TextField, written: unknown): string {
  const given = typeof written === 'string' || typeof written === 'number' ? String(written).trim() : '';
  const ofConnector = knownString(valueOf(connectors[0]?.object, key))?.trim();
  const id = slugOf((key === 'id' && (given || ofConnector)) || manifest.id || basename(root)) || 'plugin';
  if (key === 'id') return id;
  return given || ofConnector || (key === 'name' ? nameFor(id) : `${manifest.name || nameFor(id)} for Murph.`);
}

function* repeatedKeys({ manifest: { file } }: Plugin, object: JsonNode | undefined): Iterable<Problem> {
  const keys = object?.type === 'object' ? object.children!.map((property) => property.children![0]!) : [];
  const last = new Map(keys.map((key) => [key.value as string, key]));
  for (const key of keys) {
    const winner = last.get(key.value)!;
    if (winner === key || /^(?:\/\/|[_$]?comment)/.test(key.value)) continue;
    const related = [{ at: jsonSpan(file, winner), message: 'This one wins' }];
    yield {
      severity: 'warning',
      at: jsonSpan(file, key),
      related,
      message: `${quote(key.value)} is given again further down, and Murph sees only the last. Merge the two.`,
    };
  }
}
