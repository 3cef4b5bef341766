import { parse } from 'jsonc-parser';
import type { FileSystem } from '../files/file-system';
import { entryAt, join } from '../files/paths';
import { CHANNEL_FUNCTIONS } from '../murph/connector';
import { CAPABILITIES, MANIFEST_FILE } from '../murph/layout';
import { memoized } from '../text/memoized';
import { closest } from '../text/words';
import { homeOf, isInCategory } from './home';

type Json = Record<string, unknown>;

const OWN_KEYS: readonly string[] = ['id', 'name', 'description', 'version', 'capabilities', ...CAPABILITIES];
/** Any product's manifest may carry these, so they speak for none. */
const NEUTRAL_KEY = /^(\$schema|authors?|license|homepage|repository|keywords|private|\/\/.*|[_$]?comments?)$/;

const MODULE = /\.[cm]?[jt]s$/i;
const SKILL = /\.md$/i;
const MURPH_WORD = /\b(sideEffectClass|credentialKind|retrievalEligible|contextSourceNames|groundingPolicy)\b/;
const MAX_FILES_SAMPLED = 16;

/**
 * Whether `root` holds a Murph plugin, however broken. Many products have a `plugin.json`, so a strong sign
 * settles it, while a weak one counts only if the manifest has no key that points to another product.
 */
export function isMurphPlugin(files: FileSystem, root: string, murphHome?: string): boolean {
  const path = join(root, MANIFEST_FILE);
  const text = files.read(path);
  if (typeof text !== 'string' && (text.problem === 'missing' || entryAt(files, path)?.kind !== 'file')) return false;
  const manifest = typeof text === 'string' ? salvage(text) : {};
  if (listsMurphFiles(manifest) || homeOf(files, root, murphHome) !== undefined) return true;

  const listsOwnFile = (paths: unknown[]): boolean =>
    paths.some((each) => typeof each === 'string' && files.list(root)?.has(each));
  const hasWeakSign = (): boolean => hasMurphOutline(manifest, listsOwnFile) || hasMurphLayout(files, root, manifest);
  return (Object.keys(manifest).every(isAtHomeInMurph) && hasWeakSign()) || speaksMurph(files, root);
}

/** What can be read of a manifest that may be half typed. */
const salvage = memoized((text): Json => {
  try {
    const value: unknown = parse(text);
    const manifest: unknown = Array.isArray(value) ? value[0] : value;
    return isObject(manifest) ? manifest : {};
  } catch {
    // Nested too deeply for the parser.
    return {};
  }
});

function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Other products' capabilities are flags or names. Murph's are paths of modules and Markdown files. */
function listsMurphFiles({ capabilities }: Json): boolean {
  const lists = (key: string, kind: RegExp): boolean =>
    isObject(capabilities) && [capabilities[key]].flat().some((path) => typeof path === 'string' && kind.test(path));
  // `<name>/SKILL.md` is the habit of other agents, so it is only a weak sign.
  return lists('integrations', MODULE) || lists('channels', MODULE) || lists('skills', /(?<!\/SKILL)\.md$/);
}

function isAtHomeInMurph(key: string): boolean {
  return OWN_KEYS.includes(key) || NEUTRAL_KEY.test(key) || closest(key, OWN_KEYS) !== undefined;
}

/** An id, and capabilities that are all lists of paths, though empty or wrong ones. */
function hasMurphOutline({ id, capabilities }: Json, listsOwnFile: (paths: unknown[]) => boolean): boolean {
  if (id === undefined || !isObject(capabilities)) return false;
  const isPath = (entry: unknown): boolean =>
    typeof entry === 'string' && /^\s*$|[/\\]|\.(md|[cm]?js)\s*$/i.test(entry);
  const keys = Object.keys(capabilities);
  // A bare word is a path too, if there is such a file.
  if (Array.isArray(capabilities.integrations) && listsOwnFile(capabilities.integrations)) return true;
  return (
    (keys.length === 0 || keys.some((key) => OWN_KEYS.includes(closest(key, CAPABILITIES) ?? key))) &&
    Object.values(capabilities).flat().every(isPath)
  );
}

function hasMurphLayout(files: FileSystem, root: string, manifest: Json): boolean {
  const holds = (folder: string, kind: RegExp): boolean => filesIn(files, join(root, folder), kind).length > 0;
  if (holds('integrations', /\.mjs$/i)) return true;
  // Other agents' plugins have skills and categories too, but go by name and have no id.
  if (manifest.id === undefined && Object.keys(manifest).length > 0) return false;
  return holds('skills', /(?<!\/(SKILL|README))\.md$/) || holds('channels', /\.mjs$/i) || isInCategory(root);
}

/** Whether a module or skill near the manifest uses a word that only Murph does. */
function speaksMurph(files: FileSystem, root: string): boolean {
  const near = [
    ...filesIn(files, join(root, 'integrations'), MODULE),
    ...filesIn(files, join(root, 'channels'), MODULE),
    ...filesIn(files, join(root, 'skills'), SKILL),
    ...filesIn(files, root, /\.[cm]js$/i),
  ];
  return near.slice(0, MAX_FILES_SAMPLED).some((path) => {
    const text = files.read(path);
    return (
      typeof text === 'string' && (MURPH_WORD.test(text) || CHANNEL_FUNCTIONS.every((name) => text.includes(name)))
    );
  });
}

function filesIn(files: FileSystem, folder: string, kind: RegExp): string[] {
  return [...(files.list(folder)?.keys() ?? [])].map((name) => join(folder, name)).filter((path) => kind.test(path));
}
