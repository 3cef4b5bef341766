import {
  type Field,
  type Fields,
  fieldsOf,
  knownString,
  optionsOf,
  type Presence,
  type Snapshot,
  usualOf,
} from '../evaluate';
import { contains, type Span, spanKey } from '../files/source-file';
import type { Entry, Handler, Member } from './model';

export const LIST_KEYS = { tool: 'tools', source: 'contextSources' } as const;
const HANDLER_KEYS = { tool: 'execute', source: 'retrieve' } as const;

/** The presence of something that depends on two conditions. */
export function both(first: Presence, second: Presence): Presence {
  return first === 'rarely' || second === 'rarely' ? 'rarely' : first === 'always' ? second : first;
}

export function presenceOfOption(value: Snapshot, index: number): Presence {
  return value.kind !== 'choice' ? 'always' : index === 0 ? 'usually' : 'rarely';
}

/** Everything that may be in a list, which may itself be one of several. */
export function entriesOf(field: Field | undefined): Entry[] {
  if (!field) return [];
  const lists = optionsOf(field.value).map((list) =>
    list.kind === 'list' && list.className !== 'Iterator' ? list : undefined,
  );
  const inAll = (value: Snapshot): boolean =>
    lists.every((list) => list?.items.some((item) => item.value === value && item.presence === 'always'));
  return lists.flatMap((list, listIndex) => {
    const items = [
      ...(list?.items ?? []),
      ...(list?.rest ? [{ value: list.rest, at: list.at, presence: 'rarely' as const }] : []),
    ];
    return items.flatMap((item): Entry[] => {
      const isShared = lists.length > 1 && inAll(item.value);
      if (isShared && listIndex > 0) return [];
      const presence = both(
        field.presence,
        both(item.presence, isShared ? 'always' : presenceOfOption(field.value, listIndex)),
      );
      const ofList =
        lists.length > 1 && !isShared
          ? { choice: field.value, option: listIndex, presence: field.presence }
          : undefined;
      return optionsOf(item.value).map((value, option) => ({
        value,
        at: item.at,
        presence: both(presence, presenceOfOption(item.value, option)),
        alternative: item.value.kind === 'choice' ? { choice: item.value, option, presence } : ofList,
      }));
    });
  });
}

/** Whether Murph gets this member's value of a field. In `debug ? traced(tool) : tool`, it does either way. */
export function presenceOfField({ item, object }: Member, key: string): Presence {
  const own = object.fields.get(key)?.value;
  const hasSame = (option: Snapshot): boolean => {
    if (option.kind === 'list') return option.items.some((each) => each.presence === 'always' && hasSame(each.value));
    const other = fieldsOf(option);
    const value = other?.fields.get(key)?.value;
    return (
      other?.open === false &&
      (value === own || (own?.kind === 'known' && value?.kind === 'known' && value.value === own.value))
    );
  };
  const { alternative } = item;
  return alternative && optionsOf(alternative.choice).every(hasSame) ? alternative.presence : item.presence;
}

export function objectOf(value: Snapshot): Fields | undefined {
  return value.kind === 'function' ? value.properties : fieldsOf(value);
}

/** Where a value was written, and where each piece of it was, the last piece first. */
export function placesOf(value: Snapshot | undefined): Span[] {
  const pieces = value?.kind === 'known' ? (value.pieces?.toReversed() ?? []) : [];
  return [value, ...pieces].flatMap((each) => each?.at ?? []);
}

export function readMembers(
  kind: Member['kind'],
  entries: readonly Entry[],
  fallback: Span,
  handlerOf: (object: Fields, role: Handler['role']) => Handler | undefined,
): Member[] {
  const found = entries.flatMap((item) => {
    const object = objectOf(item.value);
    if (!object) return [];
    const name = object.fields.get('name')?.value;
    const namePlaces = placesOf(name && usualOf(name));
    return [
      {
        item,
        object,
        name,
        namePlaces,
        places: [object.at, ...object.madeBy.toReversed(), item.at].filter((at) => at !== undefined),
      },
    ];
  });
  const users = new Map<string, number>();
  for (const { places, namePlaces } of found) {
    for (const key of new Set([...places, ...namePlaces].map(spanKey))) users.set(key, (users.get(key) ?? 0) + 1);
  }
  const isOwn = (at: Span): boolean => users.get(spanKey(at)) === 1;

  return found.map(({ item, object, name, places, namePlaces }) => {
    const own = places.filter(isOwn);
    const at =
      own.find((place) => namePlaces.some((each) => contains(place, each))) ??
      (namePlaces.find(isOwn) && !own[0] ? namePlaces.find(isOwn) : own[0]) ??
      places[0] ??
      fallback;
    const nameAt =
      namePlaces.find((each) => contains(at, each)) ??
      namePlaces.find(isOwn) ??
      (item.alternative && namePlaces[0]) ??
      object.fields.get('name')?.at ??
      headOf(at);
    return { kind, item, object, name: knownString(name), at, nameAt, handler: handlerOf(object, HANDLER_KEYS[kind]) };
  });
}

/** The first line of a span, for a finding about something that it lacks. */
export function headOf({ file, start, end }: Span): Span {
  return file.span(
    start,
    Math.max(Math.min(start + 1, end), Math.min(end, file.lineSpan(file.positionAt(start).line).end)),
  );
}
