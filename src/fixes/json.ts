import type { Node as JsonNode } from 'jsonc-parser';
import { jsonMember, jsonSpan } from '../files/json';
import { relative } from '../files/paths';
import type { SourceFile } from '../files/source-file';
import type { Capability } from '../murph/layout';
import type { Plugin } from '../plugin/model';
import { type Change, replace } from './fix';
import { type CommaList, insertElement, removeElement } from './lists';

function listOf(file: SourceFile, container: JsonNode): CommaList {
  return { whole: jsonSpan(file, container), elements: container.children!.map((child) => jsonSpan(file, child)) };
}

/** Removes an array's item or an object's property. */
export function removeJson(file: SourceFile, node: JsonNode): Change[] {
  return removeElement(listOf(file, node.parent!), node.parent!.children!.indexOf(node));
}

/** Sets a property to some JSON text. A new one goes after the last of `after` that is there, or first. */
export function setJson(
  file: SourceFile,
  object: JsonNode,
  key: string,
  json: string,
  after?: readonly string[],
): Change[] {
  const existing = jsonMember(object, key);
  if (existing) return [replace(jsonSpan(file, existing), json.replace(/\n\s*/g, ' '))];
  const index = after && object.children!.findLastIndex((property) => after.includes(property.children![0]!.value));
  return insertElement(listOf(file, object), `${JSON.stringify(key)}: ${json}`, index);
}

/** Lists files in the manifest. */
export function listInManifest(
  { manifest: { file, tree }, root }: Plugin,
  capability: Capability,
  paths: readonly string[],
): Change[] | undefined {
  if (tree?.type !== 'object') return undefined;
  const entries = paths.map((path) => JSON.stringify(relative(root, path))).join(', ');
  const capabilities = jsonMember(tree, 'capabilities');
  if (!capabilities) return setJson(file, tree, 'capabilities', `{\n  "${capability}": [${entries}]\n}`);
  if (capabilities.type !== 'object') return undefined;
  const list = jsonMember(capabilities, capability);
  if (!list) return setJson(file, capabilities, capability, `[${entries}]`);
  return list.type === 'array' ? insertElement(listOf(file, list), entries) : undefined;
}
