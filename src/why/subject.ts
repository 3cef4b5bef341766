import type { Report } from '../check/report';
import { fieldsOf, knownString, knownStrings, optionsOf, type Snapshot, valueOf } from '../evaluate';
import { basename } from '../files/paths';
import type { PluginStatus } from '../murph/api';
import { explainObstacle, type SkillConditions } from '../murph/selection';
import type { StatusEntry } from '../murph/status';
import { envKeyOf, readsInPlaceOfStoredKey } from '../plugin/credential-use';
import type { Connector, Member, Plugin } from '../plugin/model';
import { skillList } from '../plugin/skill';
import { searchUse } from '../plugin/usage';
import type { History } from './history';

/** A plugin to explain. Its names are Murph's where Murph has them; what they are like is known only from its files. */
export interface Subject {
  readonly id: string;
  /** Missing when Murph did not list its plugins. */
  readonly status?: PluginStatus | 'not-listed';
  readonly skills: readonly { readonly name: string; readonly conditions?: SkillConditions }[];
  readonly connectors: readonly SubjectConnector[];
  /** What the files have and Murph's loaded copy lacks. */
  readonly notInstalled: readonly string[];
}

export interface SubjectConnector {
  readonly id: string;
  /** Missing when Murph did not list its cards. */
  readonly card?: StatusEntry | 'not-listed';
  readonly envKey?: string;
  /** The code reads only its variable, and never the key that Connect stores. */
  readonly missesStoredKey: boolean;
  readonly tools: readonly SubjectTool[];
  readonly sources: readonly SubjectSource[];
}

export interface SubjectTool {
  readonly name: string;
  /** Why no search calls it, completing "because…". */
  readonly obstacle?: string;
  /** Its `sessionModes`, empty if it has none. Missing when they are not known. */
  readonly modes?: readonly string[];
}

export interface SubjectSource {
  readonly name: string;
  /** What its artifacts have as their `source`. Missing when the code does not tell. */
  readonly labels?: readonly string[];
}

/** Without reports, all the plugins that Murph lists. */
export function subjectsOf(reports: readonly Report[], history: History): Subject[] {
  if (reports.length === 0)
    return (history.plugins ?? []).map((status) => subjectOf(String(status.id), status, history));
  return reports.map(({ plugin }) => {
    const id = plugin.manifest.id ?? basename(plugin.root);
    const named = (name: string, state: PluginStatus['status']): PluginStatus | undefined =>
      history.plugins?.find((each) => each.id === name && each.status === state);
    const status = named(id, 'loaded') ?? named(id, 'failed') ?? named(basename(plugin.root), 'failed');
    return subjectOf(id, status ?? (history.plugins && 'not-listed'), history, plugin);
  });
}

function subjectOf(id: string, status: Subject['status'], { cards }: History, plugin?: Plugin): Subject {
  const loaded = typeof status === 'object' && status.status === 'loaded' ? status.capabilities : undefined;
  const { skills: ownSkills = [], connectors: ownConnectors = [] } = plugin ?? {};
  const skills = (namesIn(loaded?.skills) ?? namesOf(ownSkills)).map((name) => {
    const skill = ownSkills.find((each) => each.name === name);
    const conditions = skill && {
      channelNames: skillList(skill, 'channelNames'),
      sessionModes: skillList(skill, 'sessionModes'),
      contextSourceNames: skillList(skill, 'contextSourceNames'),
    };
    return { name, conditions };
  });
  const connectors = (namesIn(loaded?.integrations) ?? ownConnectors.flatMap((each) => each.id ?? [])).map((each) => {
    const card = cards && (cards.find(({ provider }) => provider === each) ?? 'not-listed');
    return connectorOf(
      each,
      card,
      plugin,
      ownConnectors.find((connector) => connector.id === each),
    );
  });
  const installed = new Set(
    namesOf([...skills, ...connectors.flatMap(({ tools, sources }) => [...tools, ...sources])]),
  );
  const certain = ownConnectors
    .flatMap(({ tools, sources, presence }) => (presence === 'always' ? [...tools, ...sources] : []))
    .filter(({ item }) => item.presence === 'always');
  const notInstalled = namesOf([...ownSkills, ...certain]).filter((name) => !installed.has(name));
  return { id, status, skills, connectors, notInstalled };
}

function connectorOf(id: string, card: SubjectConnector['card'], plugin?: Plugin, own?: Connector): SubjectConnector {
  const entry = typeof card === 'object' ? card : undefined;
  const members = (listed: unknown, written: readonly Member[] = []): { name: string; member?: Member }[] =>
    (namesIn(listed) ?? namesOf(written)).map((name) => ({ name, member: written.find((each) => each.name === name) }));
  return {
    id,
    card,
    envKey: typeof entry?.envKey === 'string' ? entry.envKey : own && envKeyOf(own),
    missesStoredKey: Boolean(plugin && own && readsInPlaceOfStoredKey(plugin, own).length > 0),
    tools: members(entry?.tools, own?.tools).map(({ name, member }) => {
      const use = member && searchUse(member);
      const written = valueOf(member?.object, 'sessionModes');
      const modes = member && (written ? knownStrings(written) : []);
      return { name, obstacle: typeof use === 'object' ? explainObstacle(use) : undefined, modes };
    }),
    sources: members(entry?.contextSources, own?.sources).map(({ name, member }) => ({
      name,
      labels: member?.handler?.result && labelsIn(member.handler.result),
    })),
  };
}

function labelsIn(result: Snapshot): string[] | undefined {
  const labels = optionsOf(result)
    .flatMap((option) => (option.kind === 'list' ? option.items.flatMap(({ value }) => optionsOf(value)) : [option]))
    .map((artifact) => knownString(valueOf(fieldsOf(artifact), 'source')));
  return labels.length > 0 && labels.every((label) => label !== undefined) ? labels : undefined;
}

function namesIn(list: unknown): string[] | undefined {
  return Array.isArray(list) ? list.filter((name) => typeof name === 'string') : undefined;
}

function namesOf(things: readonly { readonly name?: string }[]): string[] {
  return things.flatMap(({ name }) => name ?? []);
}
