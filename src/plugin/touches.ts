import { unescape } from 'node:querystring';
import { chainsOf, classifyCalls, isRequest, kindOf, packageName, resourcesOf } from '../effects';
import { knownString, type Snapshot, type Trace, valueOf, visitSnapshots } from '../evaluate';
import { isInside, relative } from '../files/paths';
import { type Span, spanKey, textOf } from '../files/source-file';
import { isHole, withLabels } from '../text/holes';
import { setsUp } from './effects';
import type { Plugin } from './model';
import { membersOf, type Run, runsOf } from './traces';

/** One thing outside the process that a plugin uses. Its texts are not yet masked. */
export interface Touch {
  readonly kind: 'hosts' | 'variables' | 'files' | 'commands' | 'packages' | 'unknown';
  readonly name: string;
  readonly uses: readonly string[];
  readonly handlers: readonly string[];
  readonly places: readonly Span[];
}

/** One sight of a `Touch`. */
interface Mention extends Pick<Touch, 'kind' | 'name'> {
  readonly uses?: readonly string[];
  readonly at: Span;
}

const UNKNOWN_RESOURCE = {
  host: 'the host of a request',
  file: 'the path of a file',
  command: 'the program that a command runs',
};
const NATURES = { read: 'read', write: 'write', unknown: 'may write' };

/** All that the plugin's code can be seen to touch, while it loads or later, and where that cannot be told. */
export function pluginTouches(plugin: Plugin): Touch[] {
  const members = new Map(plugin.connectors.flatMap(membersOf).map((member) => [member.handler?.trace, member.name]));
  const runs = runsOf(plugin);
  const variables = new Set(runs.flatMap(({ trace }) => variablesRead(trace)).map(({ name }) => name));
  const mentions = [
    ...declared(plugin).map((mention) => ({ ...mention, handler: undefined })),
    ...runs.flatMap((run) =>
      [...variablesRead(run.trace), ...called(plugin, run, variables), ...unfollowed(run.trace)].map((mention) => ({
        ...mention,
        handler: members.get(run.trace),
      })),
    ),
  ];
  const groups = new Map<string, typeof mentions>();
  for (const mention of mentions) {
    const key = `${mention.kind} ${mention.name}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(mention);
  }
  return [...groups.keys()].sort().map((key) => {
    const group = groups.get(key)!;
    return {
      kind: group[0]!.kind,
      name: group[0]!.name,
      uses: [...new Set(group.flatMap(({ uses = [] }) => uses))].sort(
        (a, b) => Number(a.startsWith('gets')) - Number(b.startsWith('gets')) || (a < b ? -1 : 1),
      ),
      handlers: [...new Set(group.flatMap(({ handler }) => handler ?? []))],
      places: [...new Map(group.map(({ at }) => [spanKey(at), at])).values()],
    };
  });
}

/**
 * What one copy touches and an earlier one did not, with only the new uses of what both touch.
 * Moving code or renaming one of its own variables makes nothing new.
 */
export function newTouches(now: readonly Touch[], before: readonly Touch[]): Touch[] {
  const variables = new Set([...now, ...before].flatMap(({ kind, name }) => (kind === 'variables' ? `{${name}}` : [])));
  const keyOf = ({ kind, name }: Touch): string =>
    `${kind} ${name.replace(/\{[\w$]+\}/g, (label) => (variables.has(label) ? label : '{…}'))}`;
  return now.flatMap((touch) => {
    const earlier = before.filter((each) => keyOf(each) === keyOf(touch));
    // Two things that cannot be told look alike, so one more place counts as new.
    const isMore = touch.kind === 'unknown' && touch.places.length > earlier.flatMap(({ places }) => places).length;
    if (earlier.length === 0 || isMore) return [touch];
    const uses = touch.uses.filter((use) => !earlier.some((each) => each.uses.includes(use)));
    return uses.length > 0 ? [{ ...touch, uses: uses.map((use) => `now ${use}`) }] : [];
  });
}

/** What the plugin says of itself, outside any run. */
function declared(plugin: Plugin): Mention[] {
  const credentials = plugin.connectors.flatMap(({ credential }): Mention[] => {
    const [name, at] = [knownString(valueOf(credential, 'envKey')), credential?.fields.get('envKey')?.at];
    return name && at ? [{ kind: 'variables', name, uses: ['credential'], at }] : [];
  });
  const packages = plugin.imports.filter(({ isPackage }) => isPackage);
  const unread = [
    ...plugin.modules.filter(({ exports }) => !exports).map(({ listed }) => ({ what: listed.written, at: listed.at })),
    ...plugin.manifest.paths
      .filter(({ problem }) => problem && problem !== 'repeated')
      .map(({ written, at }) => ({ what: written, at })),
    ...(plugin.manifest.tree ? [] : [{ what: 'the plugin', at: plugin.manifest.file.span(0, 0) }]),
    ...plugin.connectors
      .flatMap(membersOf)
      .filter(({ handler }) => !handler)
      .map(({ name, nameAt }) => ({ what: name ?? 'a tool', at: nameAt })),
  ];
  return [
    ...credentials,
    ...packages.map(({ specifier, at }): Mention => ({ kind: 'packages', name: packageName(specifier), at })),
    ...unread.map(({ what, at }): Mention => ({
      kind: 'unknown',
      name: `what ${what} does, as it could not be read`,
      at,
    })),
  ];
}

function variablesRead({ reads }: Trace): Mention[] {
  return reads.flatMap(({ path: [from, name], keyAt: at }): Mention[] => {
    if (from !== 'env' || name === undefined) return [];
    return [name === '*' ? { kind: 'unknown', name: 'which variables it reads', at } : { kind: 'variables', name, at }];
  });
}

function unfollowed({ gaps, faults }: Trace): Mention[] {
  const stops = faults.filter(({ kind, certain }) => certain && kind !== 'undefined-name');
  return [
    ...gaps.map(({ reason, chain }): Mention => ({ kind: 'unknown', name: reason, at: chain.at(-1)! })),
    ...stops.map(({ kind, chain }): Mention => {
      const at = chain.at(-1)!;
      // The calls into a package are followed whether or not it is installed.
      const specifier = kind === 'import' ? /^['"]([\w@][^'":]*)['"]$/.exec(textOf(at))?.[1] : undefined;
      return specifier
        ? { kind: 'packages', name: packageName(specifier), at }
        : { kind: 'unknown', name: 'what it would do without this error', at };
    }),
  ];
}

function called({ root }: Plugin, { trace: { calls }, isLoading }: Run, variables: ReadonlySet<string>): Mention[] {
  const targets = calls.map(({ target }) => target);
  const effects = classifyCalls(targets).map((found, index) => {
    const target = targets[index]!;
    return isLoading && !target.module.startsWith('node:') ? found.filter((effect) => !setsUp(effect, target)) : found;
  });
  return chainsOf(targets).flatMap((chain, index): Mention[] => {
    const at = calls[index]!.chain.at(-1)!;
    const resources = resourcesOf(chain, effects[index]!);
    const isPackage = chain.module !== 'globalThis' && !chain.module.startsWith('node:');
    const isClient = isPackage && /^(service|sql)$/.test(kindOf(chain.module));
    const names = resources.map(({ name }) => withLabels(name)).join();
    const mentions = resources.map(({ kind, name, nature, given }): Mention => {
      // A variable that only says where to go is in the name already.
      const sources = sourcesIn(given).filter((source) => kind === 'command' || !names.includes(`{${source}}`));
      const uses = [...(nature ? [NATURES[nature]] : []), ...sources.map((source) => `gets ${source}`)];
      if (!isHole(name) || variables.has(withLabels(name).slice(1, -1)))
        return { kind: `${kind}s`, name: portable(name, root), uses, at };
      const what =
        isClient && !isRequest(chain) ? `where ${packageName(chain.module)} connects` : UNKNOWN_RESOURCE[kind];
      return { kind: 'unknown', name: what, uses, at };
    });
    const unplaced = resources.length > 0 ? [] : effects[index]!;
    return [
      ...mentions,
      ...unplaced.map(({ summary, nature }): Mention => ({
        kind: 'unknown',
        name: `the target of ${summary}`,
        uses: [NATURES[nature]],
        at,
      })),
      ...(isPackage ? [{ kind: 'packages', name: packageName(chain.module), at } as const] : []),
    ];
  });
}

/** The plugin's own files are the same wherever it lies. */
function portable(name: string, root: string): string {
  const path = name.startsWith('file://') ? unescape(name.slice('file://'.length)) : name;
  return withLabels(isInside(root, path) ? `./${relative(root, path)}` : path);
}

/** The variables and the files of credentials whose values are among these. */
function sourcesIn(values: readonly Snapshot[]): string[] {
  const found: string[] = [];
  visitSnapshots(values, (value) => {
    const [from, name] = (value.kind === 'unknown' && (value.provenance?.source ?? value.path)) || [];
    if ((from === 'env' || from === 'file') && name !== '*') found.push(name ?? 'every variable');
  });
  return found;
}
