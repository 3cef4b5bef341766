import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { NAMED_EXPORTS, RUNNING_DISTRIBUTION } from '../../murph/connector';
import { BUILT_IN_NAMES, type NameKind } from '../../murph/names';
import type { HandlerKind } from '../../protocol/run';
import type { Job, JobPlugin, JobSkill } from '../job';
import { describeThrown, report } from './events';

/** A real tool, source or connector. Murph checks next to nothing of it, so neither is anything assumed here. */
export type Descriptor = Readonly<Record<string, unknown>>;

export interface Handler {
  readonly kind: HandlerKind;
  readonly name: string;
  readonly descriptor: Descriptor;
  readonly plugin: JobPlugin;
  /** Why its connector is not enabled in the workspace, if it is not. */
  readonly disabledBy?: 'request' | 'distributions';
}

/** What Murph has registered once it has loaded the plugins. */
export interface Registry {
  readonly plugins: JobPlugin[];
  readonly skills: JobSkill[];
  readonly handlers: Handler[];
}

/** Imports and registers the plugins as Murph does. Nothing, if there is only one and it fails to load. */
export async function loadPlugins(job: Job): Promise<Registry | undefined> {
  const registry: Registry = { plugins: [], skills: [], handlers: [] };
  const taken = new Set<string>();
  for (const plugin of job.plugins) {
    const connectors = await importConnectors(plugin, job);
    if (!connectors && job.isAlone) return undefined;
    if (!connectors) continue;
    // For a plugin by itself, the checker has said what Murph holds against its names.
    const refusal = register(plugin, connectors, registry, job.isAlone ? undefined : taken);
    if (refusal) refuse(plugin, `Murph refuses ${plugin.id}, because ${refusal}.`);
    else registry.plugins.push(plugin);
  }
  return registry;
}

interface Imported {
  readonly connector: Descriptor;
  readonly handlers: readonly Handler[];
}

async function importConnectors(plugin: JobPlugin, { request, isAlone }: Job): Promise<Imported[] | undefined> {
  const imported: Imported[] = [];
  for (const path of plugin.modules) {
    try {
      const exports = (await import(`${pathToFileURL(path)}?v=1`)) as Descriptor;
      const connector = (exports.default ?? exports[NAMED_EXPORTS.integrations]) as Descriptor | null;
      if (typeof connector !== 'object' || connector === null) throw new TypeError('It exports no connector object');
      const isDisabled = request.disabled === true && plugin.role !== 'neighbour';
      imported.push({ connector, handlers: handlersOf(connector, plugin, isDisabled) });
    } catch (error) {
      const subject = isAlone ? 'the plugin' : plugin.id;
      refuse(plugin, `${basename(path)} failed to load, so Murph would refuse ${subject}.`, error);
      return undefined;
    }
  }
  return imported;
}

function refuse({ role }: JobPlugin, message: string, ...thrown: unknown[]): void {
  const severity = role === 'neighbour' ? 'warning' : 'error';
  report({ kind: 'remark', severity, message, thrown: thrown.map(describeThrown)[0] });
}

/** Gives the reason for which Murph stops. What was registered before that stays, as it does in Murph. */
function register(
  { skills }: JobPlugin,
  connectors: readonly Imported[],
  registry: Registry,
  taken: Set<string> | undefined,
): string | undefined {
  const claim = (names: readonly { kind: NameKind; name: string }[]): string | undefined => {
    const keys = names.map(({ kind, name }) => `the ${kind} ${JSON.stringify(name)}`);
    const clash = keys.find(
      (key, index) =>
        taken?.has(key) || keys.indexOf(key) < index || BUILT_IN_NAMES[names[index]!.kind].has(names[index]!.name),
    );
    if (taken && clash) return `${clash} is registered already`;
    for (const key of keys) taken?.add(key);
    return undefined;
  };
  for (const skill of skills) {
    const clash = claim([{ kind: 'skill', name: skill.name }]);
    if (clash) return clash;
    registry.skills.push(skill);
  }
  for (const { connector, handlers } of connectors) {
    if (taken && connector.credential == null) return 'its connector has no credential';
    const members = handlers.flatMap(({ kind, name }) => (kind === 'isConfigured' ? [] : { kind, name }));
    const clash = claim([{ kind: 'connector', name: String(connector.id) }, ...members]);
    if (clash) return clash;
    registry.handlers.push(...handlers);
  }
  return undefined;
}

function handlersOf(connector: Descriptor, plugin: JobPlugin, isDisabled: boolean): Handler[] {
  const { distributions } = connector;
  const isHidden = Array.isArray(distributions) && !distributions.includes(RUNNING_DISTRIBUTION);
  const disabledBy = isDisabled ? 'request' : isHidden ? 'distributions' : undefined;
  const listed = (kind: HandlerKind, list: unknown): Handler[] =>
    [...((list ?? []) as Descriptor[])].map((descriptor) => ({
      kind,
      name: String(descriptor.name),
      descriptor,
      plugin,
      disabledBy,
    }));
  return [
    ...listed('tool', connector.tools),
    ...listed('source', connector.contextSources),
    ...(connector.isConfigured
      ? [{ kind: 'isConfigured', name: String(connector.id), descriptor: connector, plugin } as const]
      : []),
  ];
}
