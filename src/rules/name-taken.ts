import { describe, isExcused } from '../evaluate';
import { basename, relative } from '../files/paths';
import { spanKey } from '../files/source-file';
import { replaceString } from '../fixes/code';
import { type Change, type Fix, replace, suggestion } from '../fixes/fix';
import { removeMember } from '../fixes/members';
import { freeName, renameConnector, renameMember, slugOf } from '../fixes/rename';
import { BUILT_IN_NAMES, type NameKind, REPLACEABLE_SKILLS } from '../murph/names';
import { areAlternatives, type Claim, claimsOf } from '../plugin/claims';
import { looseHolders } from '../plugin/loose-connectors';
import { both, placesOf } from '../plugin/members';
import type { Plugin } from '../plugin/model';
import type { Neighbourhood } from '../plugin/neighbourhood';
import { skillLine } from '../plugin/skill';
import { quote } from '../text/words';
import { REFUSES, refusal, untoldVerdict } from './support/judge';
import type { Problem, Rule } from './rule';

const NOUNS: Record<NameKind, string> = {
  connector: 'connector id',
  tool: 'tool name',
  source: 'context source name',
  skill: 'skill name',
  channel: 'channel id',
};

export const nameTaken: Rule = {
  id: 'name-taken',
  bearsOn: 'loads',
  summary: "Ids and names must be new among Murph's built-ins and all plugins in its home.",
  *check(plugin, neighbourhood) {
    const claims = claimsOf(plugin);
    const earlier = new Map<string, Claim[]>();
    const looseHolder = neighbourhood.home ? looseHolders(plugin.files, neighbourhood.home) : undefined;
    const isTaken = (kind: NameKind, name: string): boolean =>
      BUILT_IN_NAMES[kind].has(name) ||
      looseHolder?.(kind, name) !== undefined ||
      neighbourhood.holders(kind, name).length > 0 ||
      claims.some((claim) => claim.kind === kind && claim.name === name);
    const blamed = new Set<string>();
    for (const claim of claims) {
      // Murph keeps names as they are, so `1` and `'1'` are two.
      const type = claim.value?.kind === 'known' ? typeof claim.value.value : claim.skill ? 'string' : 'undefined';
      const key = `${claim.kind} ${claim.name} ${type}`;
      const rivals = earlier.get(key) ?? [];
      const problem =
        claim.name === undefined
          ? untold(claim)
          : clash(
              plugin,
              neighbourhood,
              claim,
              rivals.find((other) => !areAlternatives(other, claim)),
              looseHolder?.(claim.kind, claim.name),
            );
      earlier.set(key, [...rivals.slice(0, 8), claim]);
      // A name built from a taken id is mended along with the id.
      if (!problem || (claim.member && placesOf(claim.value).some((at) => blamed.has(spanKey(at))))) continue;
      if (claim.kind === 'connector' && problem.severity === 'error') blamed.add(spanKey(claim.at));
      yield claim.name === undefined ? problem : { ...problem, fixes: () => fixesFor(plugin, claim, isTaken) };
    }
  },
};

function untold({ member, kind, value, at }: Claim): Problem | undefined {
  if (!member || !value || isExcused(value)) return undefined;
  return untoldVerdict(`whether this ${NOUNS[kind]} is free: it is ${describe(value)}`, at);
}

function clash(
  { root }: Plugin,
  { holders, home }: Neighbourhood,
  { kind, name = '', at, presence, value, member }: Claim,
  rival: Claim | undefined,
  looseModule: string | undefined,
): Problem | undefined {
  const subject = `The ${NOUNS[kind]} ${quote(name)}`;
  if (BUILT_IN_NAMES[kind].has(name))
    return refusal({ at, message: `${subject} is one of Murph's own, so ${REFUSES}. Choose another.` }, presence);
  if (looseModule) {
    const holder = `${quote(relative(home!, looseModule))} in the Murph home`;
    return refusal(
      { at, message: `${subject} is also used by ${holder}, which loads first, so ${REFUSES}.` },
      presence,
    );
  }
  if (rival) {
    const related = [{ at: rival.at, message: 'First used here' }];
    const fault = member && !value ? 'This one has no name, like an earlier one' : `${subject} is used twice`;
    return refusal(
      {
        at,
        related,
        message: `${fault}, so ${REFUSES}.${rival.member ? ' Once Murph has seen that, it needs a restart to accept the mended plugin.' : ''}`,
      },
      both(presence, rival.presence),
    );
  }
  if (kind === 'skill' && REPLACEABLE_SKILLS.has(name))
    return {
      severity: 'warning',
      at,
      message: `${subject} is one of Murph's own, which this skill silently replaces. Rename it, unless that is meant.`,
    };
  const [other] = holders(kind, name);
  if (other === undefined) return undefined;
  const used = `${subject} is also used by the plugin in ${quote(basename(other))}`;
  if (!home) return { severity: 'warning', at, message: `${used}. Installed together, Murph refuses one of the two.` };
  // Murph walks its folders in sorted order, and the first to register a name keeps it.
  if (other.replaceAll('/', '\0') > root.replaceAll('/', '\0'))
    return { severity: 'warning', at, message: `${used}, which Murph loads later and so refuses.` };
  return refusal({ at, message: `${used}, which loads first, so ${REFUSES}.` }, presence);
}

function fixesFor(
  plugin: Plugin,
  claim: Claim,
  isTaken: (kind: NameKind, name: string) => boolean,
): (Fix | undefined)[] {
  const { kind, name = '', connector, member, skill, value } = claim;
  const own = slugOf(plugin.manifest.id ?? '');
  const rename = (
    wanted: string,
    separator: string,
    edits: (name: string) => Change | Change[] | undefined,
    extra = '',
  ): Fix | undefined => {
    const free = freeName(wanted, (each) => isTaken(kind, each) || REPLACEABLE_SKILLS.has(each), separator);
    return suggestion(`Rename to ${quote(free)}${extra}`, edits(free));
  };
  if (kind === 'connector') {
    const wanted = own && !isTaken(kind, own) ? own : `${name}-plugin`;
    return [
      rename(
        wanted,
        '-',
        (id) => renameConnector(plugin, connector!, id) ?? replaceString(value, id),
        ', with the names that carry it',
      ),
    ];
  }
  if (member) {
    const isRepeat = [...connector!.tools, ...connector!.sources].some(
      (other) => other !== member && other.kind === kind && other.name === name,
    );
    const wanted = connector!.id
      ? `${slugOf(connector!.id)}.${slugOf(name.slice(name.indexOf('.') + 1))}`
      : slugOf(name);
    return [
      rename(wanted, '_', (free) => renameMember(plugin, connector!, member, free, !isRepeat)),
      isRepeat ? removeMember(plugin, connector!, member) : undefined,
    ];
  }
  const line = skill && skillLine(skill, 'name');
  return line
    ? [rename(own && own !== name ? `${own}-${name}` : name, '-', (free) => replace(line.valueAt, free))]
    : [];
}
