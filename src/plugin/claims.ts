import { type Fields, fieldsOf, isOpaque, optionsOf, type Presence, type Snapshot } from '../evaluate';
import type { Span } from '../files/source-file';
import type { NameKind } from '../murph/names';
import { oncePer } from '../text/memoized';
import { both, presenceOfField, presenceOfOption } from './members';
import type { Connector, Member, Plugin, Skill } from './model';
import { skillLine } from './skill';
import { membersOf } from './traces';

/** A name that the plugin asks Murph to register. */
export interface Claim {
  readonly kind: NameKind;
  /** Missing when it is not known. */
  readonly name?: string;
  readonly value?: Snapshot;
  readonly at: Span;
  readonly presence: Presence;
  readonly connector?: Connector;
  readonly member?: Member;
  readonly skill?: Skill;
}

/** In the order in which Murph registers them. */
export const claimsOf = oncePer<Plugin, readonly Claim[]>(listClaims);

function listClaims({ skills, connectors, modules }: Plugin): Claim[] {
  const channels = modules.filter(({ listed }) => listed.capability === 'channels');
  return [
    ...skills.map((skill): Claim => ({
      kind: 'skill',
      name: skill.name,
      at: skillLine(skill, 'name')?.valueAt ?? skill.listed.at,
      presence: 'always',
      skill,
    })),
    ...connectors.flatMap((connector) => [
      ...claimsIn(connector.object, 'id', {
        kind: 'connector',
        at: connector.module.listed.at,
        presence: connector.presence,
        connector,
      }),
      ...membersOf(connector).flatMap((member) =>
        claimsIn(member.object, 'name', {
          kind: member.kind,
          at: member.nameAt,
          presence: both(connector.presence, presenceOfField(member, 'name')),
          connector,
          member,
        }),
      ),
      ...namelessSources(connector),
    ]),
    ...channels.flatMap(({ exported, listed }) =>
      claimsIn(fieldsOf(exported?.value), 'id', { kind: 'channel', at: listed.at, presence: 'always' }),
    ),
  ];
}

/** A `false` or a number in the list is registered too, under `undefined`. */
function namelessSources(connector: Connector): Claim[] {
  return connector.entries.source
    .filter(({ value }) => value.kind === 'known' && value.value != null)
    .map(({ at = connector.module.listed.at, presence }) => ({
      kind: 'source',
      name: 'undefined',
      at,
      presence,
      connector,
    }));
}

function claimsIn(object: Fields | undefined, key: string, claim: Claim): Claim[] {
  const field = object?.fields.get(key);
  // Murph registers a tool or source that has no name under `undefined`.
  if (!field) return claim.member && !object?.open ? [{ ...claim, name: 'undefined' }] : [];
  return optionsOf(field.value).flatMap((value, index): Claim[] => {
    if (value.kind !== 'known' && value.kind !== 'text' && !isOpaque(value)) return [];
    const at = claim.member && field.value.kind !== 'choice' ? claim.at : (value.at ?? field.at ?? claim.at);
    return [
      {
        value,
        name: value.kind === 'known' ? String(value.value) : undefined,
        ...claim,
        at,
        presence: both(claim.presence, presenceOfOption(field.value, index)),
      },
    ];
  });
}

/** Two claims that belong to different versions of one thing are never made together. */
export function areAlternatives(first: Claim, second: Claim): boolean {
  if (first.connector !== second.connector) return first.connector?.module === second.connector?.module;
  const [a, b] = [first.member?.item.alternative, second.member?.item.alternative];
  return a !== undefined && a.choice === b?.choice && a.option !== b.option;
}
