import type { Finding, Report } from '../check/report';
import { staleBuildRemarks } from '../check/stale-builds';
import { Workspace } from '../check/workspace';
import { disk } from '../files/disk';
import { toNative } from '../files/native-path';
import { basename, join } from '../files/paths';
import { SourceFile } from '../files/source-file';
import { HOME_CONNECTORS_FOLDER, HOME_SKILLS_FOLDER, inLoadOrder } from '../murph/layout';
import { priorityOf } from '../murph/skill-header';
import { localMurphHome } from '../plugin/local-home';
import type { Plugin, Skill } from '../plugin/model';
import { readSkill, skillLine, skillList } from '../plugin/skill';
import { error, info, warning } from '../protocol/remark';
import type { Remark } from '../protocol/run';
import type { Job, JobSkill } from './job';

/** Murph notices these only while it registers a plugin, and keeps what it had registered by then. */
const FOUND_WHILE_REGISTERING: ReadonlySet<string> = new Set(['name-taken', 'credential-missing']);

/** A run imports the modules for real, and so has the last word on these. */
const FOUND_WHILE_IMPORTING: ReadonlySet<string> = new Set([
  'module-syntax',
  'unresolved-import',
  'undefined-name',
  'load-throws',
  'node-version',
]);

/** The plugins that one run loads. */
export interface Lineup {
  /** The folder that file names are shown from. */
  readonly root: string;
  /** In the order in which Murph loads them. */
  readonly reports: readonly Report[];
  /** The one that the author is working on. A folder of several has none. */
  readonly named?: Report;
  readonly isAlone: boolean;
  readonly homeSkills: readonly Skill[];
  /** What is refused or left out. */
  readonly remarks: readonly Remark[];
}

/** A plugin by itself is run even if Murph refuses it, so that its author can go on trying it. */
export function alone(report: Report): Lineup {
  const reasons = report.loads === 'no' ? report.reasons : [];
  const refusal = reasons.find(({ rule }) => !FOUND_WHILE_IMPORTING.has(rule));
  const remarks = refusal
    ? [error(`Murph refuses this plugin. ${refusal.message}`)]
    : reasons.slice(0, 1).map(expectedFailure);
  return {
    root: report.plugin.root,
    reports: [report],
    named: report,
    isAlone: true,
    homeSkills: [],
    remarks: [...remarks, ...staleBuildRemarks(report)],
  };
}

/** The run may well import the module, on this Node and this disk. If it does not, it says so itself. */
function expectedFailure({ message }: Finding): Remark {
  const cause = message.replace(/ Murph refuses the whole plugin\./, '');
  return warning(`The check expects a module to fail to load on Murph's host. ${cause}`);
}

/** The saved plugins as one Murph would load them. `folder` holds them all, or is the root of the one that is named. */
export function together(roots: readonly string[], folder: string, home?: string): Lineup {
  const workspace = new Workspace(disk, { murphHome: localMurphHome() });
  const all = inLoadOrder(roots).map((root) => workspace.check(root));
  const lineup = all.length === 1 ? alone(all[0]!) : withoutRefused(all, folder);
  if (home === undefined) return lineup;
  const connectors = disk.list(join(home, HOME_CONNECTORS_FOLDER))?.size
    ? [info(`The connectors in the home's ${HOME_CONNECTORS_FOLDER} folder are no plugins, and took no part.`)]
    : [];
  return { ...lineup, homeSkills: skillsInHome(home), remarks: [...lineup.remarks, ...connectors] };
}

function withoutRefused(all: readonly Report[], folder: string): Lineup {
  const named = all.find(({ plugin }) => plugin.root === folder);
  const refusals = new Map(
    all.flatMap((report) => {
      const reason = report.reasons.find(({ blocksLoad, rule }) => blocksLoad && !FOUND_WHILE_REGISTERING.has(rule));
      const remark = named && named !== report ? warning : error;
      return report.loads === 'no' && reason
        ? [[report, remark(`Murph refuses ${idOf(report.plugin)}, so it took no part. ${reason.message}`)] as const]
        : [];
    }),
  );
  const reports = all.filter((report) => !refusals.has(report));
  return {
    root: folder,
    reports,
    named,
    isAlone: false,
    homeSkills: [],
    remarks: [...refusals.values(), ...reports.flatMap(staleBuildRemarks)],
  };
}

export function idOf({ manifest, root }: Plugin): string {
  return manifest.id ?? basename(root);
}

function skillsInHome(home: string): Skill[] {
  const folder = join(home, HOME_SKILLS_FOLDER);
  const names = [...(disk.list(folder)?.keys() ?? [])].filter((name) => name.endsWith('.md'));
  return inLoadOrder(names).flatMap((written) => {
    const path = join(folder, written);
    const text = disk.read(path);
    if (typeof text !== 'string') return [];
    const file = new SourceFile(path, text);
    const skill = readSkill({ capability: 'skills', written, path, at: file.span(0, 0) }, file);
    return skill.loads ? [skill] : [];
  });
}

/** What the child is to load. */
export function contentsOf({
  reports,
  named,
  isAlone,
  homeSkills,
}: Lineup): Pick<Job, 'plugins' | 'homeSkills' | 'isAlone'> {
  return {
    plugins: reports.map(({ plugin }) => ({
      id: idOf(plugin),
      role: !named ? 'peer' : plugin === named.plugin ? 'named' : 'neighbour',
      modules: plugin.modules.flatMap(({ listed }) =>
        listed.capability === 'integrations' ? toNative(listed.path) : [],
      ),
      skills: plugin.skills.map(jobSkill),
    })),
    homeSkills: homeSkills.map(jobSkill),
    isAlone,
  };
}

function jobSkill(skill: Skill): JobSkill {
  return {
    name: skill.name,
    description: skillLine(skill, 'description')?.raw ?? '',
    knowledgeDomains: skillList(skill, 'knowledgeDomains'),
    channelNames: skillList(skill, 'channelNames'),
    sessionModes: skillList(skill, 'sessionModes'),
    contextSourceNames: skillList(skill, 'contextSourceNames'),
    priority: priorityOf(skillLine(skill, 'priority')?.raw),
    instructions: skill.file.text
      .slice(skill.header?.end)
      .replace(/^\s*---+/, '')
      .trim(),
  };
}
