import { BUILT_IN_NAMES, BUILT_IN_SKILLS } from '../../murph/names';
import { allows, explainObstacle, inSkillOrder, searchObstacle, skillObstacle } from '../../murph/selection';
import { DEFAULT_MODE } from '../../protocol/run';
import type { Job, JobSkill } from '../job';
import { CHANNEL } from './arguments';
import type { Descriptor, Handler, Registry } from './connectors';

const NOT_ENABLED = {
  request: 'the connector is not enabled',
  distributions: 'the connector is not enabled: its distributions leave out "team"',
} as const;

/** Murph's reasons to pass something over, for the real descriptors. Each completes "because…". */
export class Gates {
  readonly enabled: readonly Handler[];
  /** A plugin's skill replaces one of the same name in the home, and either replaces one of Murph's own. */
  readonly skills: readonly JobSkill[];
  readonly selected: readonly JobSkill[];
  readonly #handlers: readonly Handler[];
  readonly #mode: string;

  constructor(
    private readonly job: Job,
    { handlers, skills }: Registry,
  ) {
    this.#mode = job.request.mode ?? DEFAULT_MODE;
    this.#handlers = handlers;
    this.enabled = handlers.filter(({ disabledBy }) => !disabledBy);
    const all = [...ownSkillsFor(handlers), ...job.homeSkills, ...skills];
    this.skills = inSkillOrder([...new Map(all.map((skill) => [skill.name, skill])).values()]);
    this.selected = this.skills.filter((skill) => !this.ofSkill(skill));
  }

  ofSkill(skill: JobSkill): string | undefined {
    return this.#ofSkill(skill, this.#mode, this.enabled);
  }

  /** What the chosen mode and enablement hold against it. */
  bySettings({ kind, name, descriptor, disabledBy }: Handler): string | undefined {
    if (kind === 'tool') {
      if (!allows(descriptor.sessionModes as unknown[] | undefined, this.#mode))
        return `its sessionModes leave out "${this.#mode}"`;
      return descriptor.requiresWorkspaceEnablement && disabledBy
        ? `it requires workspace enablement, and ${NOT_ENABLED[disabledBy]}`
        : undefined;
    }
    if (kind !== 'source' || this.selected.some((skill) => skill.contextSourceNames.includes(name))) return undefined;
    if (disabledBy) return NOT_ENABLED[disabledBy];
    const [skill] = this.#viableSkills(name);
    return skill && `the skill "${skill.name}" is not selected: ${this.ofSkill(skill)}`;
  }

  /** Why Murph would not call it in any mode. */
  byDesign({ kind, name, descriptor }: Handler): string | undefined {
    if (kind === 'isConfigured') return 'it takes a stored key or a set envKey to mean "connected"';
    if (kind === 'source') {
      if (this.#viableSkills(name).length > 0) return undefined;
      const skill = this.skills.find((each) => each.contextSourceNames.includes(name));
      return skill
        ? `the skill "${skill.name}" is not selected: ${this.ofSkill(skill)}`
        : `no skill ${this.job.isAlone ? 'of this plugin ' : ''}lists it in contextSourceNames`;
    }
    const { properties, required } = Object(descriptor.inputSchema) as Descriptor;
    const obstacle = searchObstacle({
      retrievalEligible: descriptor.retrievalEligible,
      properties: Object.keys(Object(properties)),
      required: Array.isArray(required) ? required.filter((each) => typeof each === 'string') : [],
    });
    return obstacle && explainObstacle(obstacle);
  }

  /** Those that list the source, and that some mode selects while the connector is enabled. */
  #viableSkills(source: string): JobSkill[] {
    return this.skills.filter(
      (skill) =>
        skill.contextSourceNames.includes(source) &&
        !this.#ofSkill(skill, skill.sessionModes[0] ?? this.#mode, this.#handlers),
    );
  }

  #ofSkill(skill: JobSkill, mode: string, enabled: readonly Handler[]): string | undefined {
    // Murph's own sources are taken to be connected.
    const isEnabled = (source: string): boolean =>
      BUILT_IN_NAMES.source.has(source) || enabled.some(({ kind, name }) => kind === 'source' && name === source);
    return skillObstacle(skill, { channel: CHANNEL, mode, isEnabled });
  }
}

/** Those of Murph's own skills whose sources the plugins provide. */
function ownSkillsFor(handlers: readonly Handler[]): JobSkill[] {
  const isProvided = (source: string): boolean =>
    !BUILT_IN_NAMES.source.has(source) && handlers.some(({ kind, name }) => kind === 'source' && name === source);
  const blank = { description: '', instructions: '', knowledgeDomains: [], channelNames: [], sessionModes: [] };
  return BUILT_IN_SKILLS.filter(({ contextSourceNames }) => contextSourceNames.every(isProvided)).map((skill) => ({
    ...blank,
    ...skill,
  }));
}
