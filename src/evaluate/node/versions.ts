import { listOf } from '../../text/words';
import { NODE_VERSIONS, type NodeFeature } from './record';

const VERSION = /^v?(\d+)(?:\.(\d+)(?:\.(?:\d+|x))?|\.x)?$/;

function majorOf(version: string): number {
  return Number.parseInt(version, 10);
}

/** Orders versions by major and minor. A patch release adds nothing. */
function rankOf(version: string): number {
  return majorOf(version) * 1000 + Number(version.split('.')[1]);
}

/**
 * The recorded Nodes that stand for the one which a user names: all of a major, that minor, or else the ones on either side
 * of it. Nothing, if the text is not the version of a Node that Murph runs on.
 */
export function versionsFor(text: string): readonly string[] | undefined {
  const [, major, minor] = VERSION.exec(text) ?? [];
  if (Number(major ?? 0) < majorOf(NODE_VERSIONS[0]!)) return undefined;
  const ofMajor = NODE_VERSIONS.filter((version) => majorOf(version) === Number(major));
  if (minor === undefined && ofMajor.length > 0) return ofMajor;
  const [rank, near] = [rankOf(`${major}.${minor ?? 0}`), ofMajor.length > 0 ? ofMajor : NODE_VERSIONS];
  if (rank < rankOf(NODE_VERSIONS[0]!)) return undefined;
  const sides = [near.findLast((each) => rankOf(each) <= rank), near.find((each) => rankOf(each) >= rank)];
  return [...new Set(sides.filter((version) => version !== undefined))];
}

/** `Node 22`, `Node 22.13 to 22.17 and 24.3`. */
export function describeVersions(versions: readonly string[]): string {
  const short = (version: string): string => version.replace(/\.\d+$/, '');
  const parts = [...new Set(versions.map(majorOf))].map((major) => {
    const [all, own] = [NODE_VERSIONS, versions].map((list) => list.filter((each) => majorOf(each) === major));
    if (own!.length === all!.length) return String(major);
    const isRange = own!.length > 1 && all!.join().includes(own!.join());
    return isRange ? `${short(own![0]!)} to ${short(own!.at(-1)!)}` : own!.map(short).join(', ');
  });
  return `Node ${listOf(parts, 'and')}`;
}

const LANGUAGE_NAMES: Readonly<Record<string, string>> = {
  using: 'A "using" declaration',
  regExpModifiers: 'A modifier such as (?i:…) in a regular expression',
  repeatedGroupNames: 'A repeated group name in a regular expression',
  typeScript: 'Loading a TypeScript file',
  webAssembly: 'Importing a .wasm file',
};

/** A sentence on where a feature is to be had. */
export function describeFeature({ name, versions }: NodeFeature): string {
  const subject =
    LANGUAGE_NAMES[name.replace('(language).', '')] ??
    name.replace(/^globalThis\.|^node:/, '').replace(/\.@@(\w+)/, '[Symbol.$1]');
  return `${subject} works only on ${describeVersions(versions)}`;
}

/** Code that reads `process.version` is taken to treat the later releases of a major as it treats this one. */
export function versionAsFeature(version: string): NodeFeature {
  const isLike = (other: string): boolean => majorOf(other) === majorOf(version) && rankOf(other) >= rankOf(version);
  return { name: 'process.version', versions: NODE_VERSIONS.filter(isLike) };
}
