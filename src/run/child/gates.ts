import { BUILT_IN_NAMES } from '../../murph/names';
import { allows, explainObstacle, searchObstacle, skillObstacle } from '../../murph/selection';
import { DEFAULT_MODE } from '../../protocol/run';
import type { Job, JobSkill } from '../job';
import { CHANNEL } from './arguments';
import type { Descriptor, Handler } from './connectors';

/** Murph's reasons to pass something over, for the real descriptors. Each completes "because…". */
export class Gates {
  readonly enabled: readonly Handler[];
  readonly selected: readonly JobSkill[];
  readonly #mode: string;

  constructor(
    private readonly job: Job,
    private readonly handlers: readonly Handler[],
  ) {
    this.#mode = job.request.mode ?? DEFAULT_MODE;
    this.enabled = job.request.disabled ? [] : handlers;
    this.selected = job.skills.filter((skill) => !this.ofSkill(skill));
  }

  ofSkill(skill: JobSkill): string | undefined {
    return this.#ofSkill(skill, this.#mode, this.enabled);
  }

  /** What the chosen mode and enablement hold against it. */
  bySettings({ kind, name, descriptor }: Handler): string | undefined {
    if (kind === 'tool') {
      if (!allows(descriptor.sessionModes as unknown[] | undefined, this.#mode))
        return `its sessionModes leave out "${this.#mode}"`;
      return descriptor.requiresWorkspaceEnablement && this.job.request.disabled
        ? 'it requires workspace enablement, and the connector is not enabled'
        : undefined;
    }
    if (kind !== 'source' || this.selected.some((skill) => skill.contextSourceNames.includes(name))) return undefined;
    if (this.job.request.disabled) return 'the connector is not enabled';
    const [skill] = this.#viableSkills(name);
    return skill && `the skill "${skill.name}" is not selected: ${this.ofSkill(skill)}`;
  }

  /** Why Murph would not call it in any mode. */
  byDesign({ kind, name, descriptor }: Handler): string | undefined {
    if (kind === 'isConfigured') return 'it takes a stored key or a set envKey to mean "connected"';
    if (kind === 'source') {
      if (this.#viableSkills(name).length > 0) return undefined;
      const skill = this.job.skills.find((each) => each.contextSourceNames.includes(name));
      return skill
        ? `the skill "${skill.name}" is not selected: ${this.ofSkill(skill)}`
        : 'no skill of this plugin lists it in contextSourceNames';
    }
    const { properties, required } = Object(descriptor.inputSchema) as Descriptor;
    const obstacle = searchObstacle({
      retrievalEligible: descriptor.retrievalEligible,
      properties: Object.keys(Object(properties)),
      required: Array.isArray(required) ? required : [],
    });
    return obstacle && explainObstacle(obstacle);
  }

  /** Those that list the source, and that some mode selects while the connector is enabled. */
  #viableSkills(source: string): JobSkill[] {
    return this.job.skills.filter(
      (skill) =>
        skill.contextSourceNames.includes(source) &&
        !this.#ofSkill(skill, skill.sessionModes[0] ?? this.#mode, this.handlers),
    );
  }

  #ofSkill(skill: JobSkill, mode: string, enabled: readonly Handler[]): string | undefined {
    // Murph's own sources are taken to be connected.
    const isEnabled = (source: string): boolean =>
      BUILT_IN_NAMES.source.has(source) || enabled.some(({ kind, name }) => kind === 'source' && name === source);
    return skillObstacle(skill, { channel: CHANNEL, mode, isEnabled });
  }
}
