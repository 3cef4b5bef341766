import { join, relative } from '../files/paths';
import { type FieldFact, MANIFEST_FIELDS } from '../murph/fields';
import { CAPABILITIES, type Capability } from '../murph/layout';
import { readManifest } from '../plugin/manifest';
import {
  blank,
  factOf,
  fieldHover,
  type Hover,
  type Insertion,
  keySuggestions,
  type Suggestion,
  wrapped,
} from './help';
import { jsonSiteAt } from './json-site';
import type { Subject } from './subject';

const MODULE = /(?<![.-](?:test|spec|config))\.[cm]?js$/;
const FILE_NAMES: Record<Capability, RegExp> = {
  skills: /(?<!^(?:README|CHANGELOG|LICENSE))\.md$/i,
  integrations: MODULE,
  channels: MODULE,
};
const MAX_FOLDERS = 200;

const MANIFEST: FieldFact = { type: 'object', doc: '', fields: MANIFEST_FIELDS };

function factAt(path: readonly string[]): FieldFact | undefined {
  return path.reduce<FieldFact | undefined>((fact, key) => factOf(fact?.fields, key), MANIFEST);
}

function capabilityAt([first, second, ...deeper]: readonly string[]): Capability | undefined {
  return first === 'capabilities' && deeper.length === 0 ? CAPABILITIES.find((each) => each === second) : undefined;
}

export function completeManifest(subject: Subject, offset: number): Suggestion[] {
  const site = jsonSiteAt(subject.file, offset);
  if (!site || site.kind === 'value') return [];
  const { at, path, commaAt, next } = site;
  const comma = next === '"' ? ',' : '';
  if (site.kind === 'item') {
    return unlistedFiles(subject, capabilityAt(path), at.start).map((label) => ({
      at,
      commaAt,
      label,
      kind: 'file',
      insert: { before: JSON.stringify(label) + comma },
    }));
  }
  return keySuggestions(factAt(path)?.fields ?? {}, site.siblings, { at, commaAt }, (key, fact) =>
    next === ':' ? { before: `"${key}"` } : wrapped(`"${key}": `, valueInsertion(subject, [...path, key], fact), comma),
  );
}

function valueInsertion(subject: Subject, path: readonly string[], { type }: FieldFact): Insertion {
  if (type === 'object') return { before: '{\n\t', after: '\n}' };
  if (type === 'string') return { before: '"', after: '"' };
  const capability = capabilityAt(path);
  const usual = unlistedFiles(subject, capability).filter((file) => file.startsWith(`${capability}/`));
  return blank(
    '["',
    usual.map((file) => JSON.stringify(file).slice(1, -1)),
    '"]',
  );
}

/** The files that could be listed, those in the capability's usual folder first. The entry at `editing` does not count. */
function unlistedFiles({ files, root }: Subject, capability: Capability | undefined, editing?: number): string[] {
  if (!capability) return [];
  const listed = readManifest(files, root).paths.filter(({ at }) => at.start !== editing);
  const folders = [root];
  const found: string[] = [];
  for (const folder of folders) {
    for (const [name, { kind, isLink }] of files.list(folder) ?? []) {
      if (name.startsWith('.') || name === 'node_modules') continue;
      const path = join(folder, name);
      if (kind === 'folder' && !isLink && folders.length < MAX_FOLDERS) folders.push(path);
      if (kind === 'file' && FILE_NAMES[capability].test(name) && !listed.some((each) => each.path === path))
        found.push(relative(root, path));
    }
  }
  const isUsual = (path: string): number => Number(path.startsWith(`${capability}/`));
  return found.sort().sort((first, second) => isUsual(second) - isUsual(first));
}

export function hoverManifest({ file }: Subject, offset: number): Hover | undefined {
  const site = jsonSiteAt(file, offset);
  const fact = site?.kind === 'key' ? factAt([...site.path, site.text]) : undefined;
  return fact && fieldHover(site!.at, site!.text, fact);
}
