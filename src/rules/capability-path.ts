import { findNodeAtOffset } from 'jsonc-parser';
import { readPackage } from '../evaluate';
import { MAX_FILE_BYTES } from '../files/file-system';
import { basename, dirname, extname, join, relative } from '../files/paths';
import { type Fix, replace, safeFix, suggestion } from '../fixes/fix';
import { removeJson } from '../fixes/json';
import { slugOf } from '../fixes/rename';
import type { ListedPath, Plugin } from '../plugin/model';
import { filesFor } from '../plugin/unlisted';
import { channelModule, connectorModule, idProblem, nameFor, skillFile } from '../templates';
import { closest, didYouMean, quote } from '../text/words';
import { faultsOf, problemOf } from './support/faults';
import { REFUSES, refusal, untoldVerdict } from './support/judge';
import type { Problem, Rule } from './rule';

export const capabilityPath: Rule = {
  id: 'capability-path',
  bearsOn: 'loads',
  summary: 'Each path in the manifest must lead, on Linux, to a file inside the plugin, and be listed once.',
  hasSafeFixes: true,
  *check(plugin) {
    for (const listed of plugin.manifest.paths) if (listed.problem) yield explain(plugin, listed);
    for (const { fault } of faultsOf(plugin, 'import', true)) yield problemOf(fault, true);
  },
};

function explain(plugin: Plugin, listed: ListedPath): Problem {
  const { at, written, path, problem } = listed;
  const name = quote(written);
  const correct = relative(plugin.root, path);
  const respell = (): (Fix | undefined)[] => [
    safeFix(`Change to ${quote(correct)}`, replace(at, JSON.stringify(correct))),
  ];
  const remove = (make = suggestion): Fix | undefined =>
    make('Remove the entry', removeJson(at.file, findNodeAtOffset(plugin.manifest.tree!, at.start)!));
  switch (problem) {
    case 'misspelt':
      return refusal({
        at,
        message: `${name} is not found on Linux, ${whyMisspelt(written)}, so ${REFUSES}. Write ${quote(correct)}.`,
        fixes: respell,
      });
    case 'absolute':
      return {
        severity: 'warning',
        at,
        message: `${name} works only while the plugin stays in this folder. Write ${quote(correct)}.`,
        fixes: respell,
      };
    case 'repeated':
      return refusal({
        at,
        message: `${name} is listed twice. Its name is taken the second time, so ${REFUSES}.`,
        fixes: () => [remove(safeFix)],
      });
    case 'folder':
      return refusal({
        at,
        message: `${name} is a folder, so ${REFUSES}. List each file.`,
        fixes: () => pointElsewhere(listed, plugin, filesIn(plugin, listed)),
      });
    case 'unreadable':
      return refusal({ at, message: `${name} cannot be read, so ${REFUSES}. Check its permissions.` });
    case 'too-large':
      return untoldVerdict(`what ${name} holds: it passes the limit of ${MAX_FILE_BYTES / 2 ** 20} MB a file`, at);
    default: {
      if (problem === 'missing' && isBuilt(plugin, listed))
        return refusal({
          at,
          message: `${name} does not exist, so ${REFUSES}. If the build writes it, run "npm run build".`,
        });
      const similar = similarFile(plugin, listed);
      const fault = problem === 'escapes' ? "leads out of the plugin's folder" : 'does not exist';
      return refusal({
        at,
        message: `${name} ${fault}, so ${REFUSES}.${didYouMean(similar && relative(plugin.root, similar))}`,
        fixes: () => [
          ...pointElsewhere(listed, plugin, similar ? [similar] : filesFor(plugin, listed.capability)),
          problem === 'missing' ? create(plugin, listed) : undefined,
          plugin.manifest.paths.length > 1 ? remove() : undefined,
        ],
      });
    }
  }
}

function whyMisspelt(written: string): string {
  if (written.includes('\\')) return 'where a backslash does not separate folders';
  if (written.startsWith('/')) return 'where a leading slash makes it absolute';
  return written === written.trim() ? 'where letter case counts' : 'since Murph keeps the spaces around it';
}

function filesIn({ files, manifest }: Plugin, { path, capability }: ListedPath): string[] {
  const kind = capability === 'skills' ? /\.md$/ : /\.[cm]?js$/;
  const paths = [...(files.list(path) ?? [])]
    .filter(([name, entry]) => entry.kind === 'file' && kind.test(name))
    .map(([name]) => join(path, name));
  return paths.filter((each) => !manifest.paths.some((other) => other.path === each)).sort();
}

function similarFile(plugin: Plugin, listed: ListedPath): string | undefined {
  const { root } = plugin;
  const folders = new Set(
    [dirname(listed.path), join(root, listed.capability), root].filter((folder) => folder.startsWith(root)),
  );
  const nearby = [...folders].flatMap((path) => filesIn(plugin, { ...listed, path }));
  const stem = (path: string): string => basename(path, extname(path));
  const similar = closest(stem(listed.path), nearby.map(stem));
  return nearby.find((path) => stem(path) === stem(listed.path)) ?? nearby.find((path) => stem(path) === similar);
}

/** The plugin has a build, and nothing lies where the module should. */
function isBuilt({ files, root }: Plugin, { capability, path }: ListedPath): boolean {
  const manifest = readPackage(files, root)?.manifest as { scripts?: { build?: unknown } } | undefined;
  return capability !== 'skills' && manifest?.scripts?.build !== undefined && !files.list(dirname(path))?.size;
}

function pointElsewhere({ at }: ListedPath, { root }: Plugin, paths: readonly string[]): (Fix | undefined)[] {
  return paths
    .slice(0, 3)
    .map((path) => relative(root, path))
    .map((text) => suggestion(`Change to ${quote(text)}`, replace(at, JSON.stringify(text))));
}

function create({ manifest, connectors, skills }: Plugin, { capability, path, written }: ListedPath): Fix | undefined {
  if (!(capability === 'skills' ? /\.md$/ : /\.m?js$/).test(path) || written.includes('\\')) return undefined;
  const stem = slugOf(basename(path, extname(path))) || 'plugin';
  const isFree = (id: string | undefined): id is string =>
    id !== undefined && !idProblem(id) && !connectors.some((connector) => connector.id === id);
  const id =
    capability === 'channels' ? (manifest.id ?? stem) : ([manifest.id, stem].find(isFree) ?? `${stem}-connector`);
  const name = (id === manifest.id && manifest.name) || nameFor(id);
  const sourceNames = connectors.flatMap((connector) => connector.sources.flatMap((source) => source.name ?? []));
  const skillName = skills.some((skill) => skill.name === stem) ? `${stem}-skill` : stem;
  const text =
    capability === 'skills'
      ? skillFile({ name: skillName, description: `Use ${manifest.name ?? name} to ground replies.`, sourceNames })
      : capability === 'channels'
        ? channelModule({ id, name })
        : connectorModule({ id, name, authType: 'api_key' });
  return suggestion(`Create ${quote(written)}`, { kind: 'create', path, text });
}
