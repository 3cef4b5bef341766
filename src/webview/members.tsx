import type { VNode } from 'preact';
import { type Level, worstFirst } from '../protocol/answers';
import type { MemberView } from '../protocol/view';
import { Member } from './member';
import { useKept } from './memory';

/** A longer list starts folded, and can be searched. */
const MAX_UNFOLDED = 4;

interface Props {
  /** Tells the plugin's lists apart. */
  id: string;
  /** `tools` */
  noun: string;
  members: readonly MemberView[];
}

/** A connector's tools, or its context sources. Folded, the list is its own index. */
export function Members({ id, noun, members }: Props): VNode {
  const isLong = members.length > MAX_UNFOLDED;
  const [query, setQuery] = useKept(`find ${id}`, '');
  const [chosen, choose] = useKept(`status ${id}`, '');
  const [unfolded, setUnfolded] = useKept<Record<string, boolean>>(`unfolded ${id}`, {});
  const byStatus = tally(members);
  // The chosen status has no button left once its last tool is mended.
  const status = byStatus.has(chosen) && byStatus.size > 1 ? chosen : '';
  const rows = members.map((member, index) => ({ member, name: member.name.text || `#${index}` }));
  const shown = isLong ? rows.filter(({ member }) => matches(member, query, status)) : rows;
  const isOpen = (name: string): boolean => (Object.hasOwn(unfolded, name) ? unfolded[name]! : !isLong);
  const isAnyOpen = shown.some(({ name }) => isOpen(name));
  const setOpen = (names: readonly string[], open: boolean): void =>
    setUnfolded({ ...unfolded, ...Object.fromEntries(names.map((name) => [name, open])) });
  return (
    <>
      {isLong && (
        <div class="find" role="search">
          <input
            type="text"
            aria-label={`Find ${noun}`}
            placeholder={`Find ${noun} by name, input or call`}
            value={query}
            onInput={({ currentTarget }) => setQuery(currentTarget.value)}
            onKeyDown={({ key }) => key === 'Escape' && setQuery('')}
          />
          {byStatus.size > 1 &&
            Array.from(byStatus, ([word, { level, count }]) => (
              <button
                key={word}
                class={`chip ${level}`}
                aria-pressed={word === status}
                onClick={() => choose(word === status ? '' : word)}
              >
                {word} <b>{count}</b>
              </button>
            ))}
          <button
            class="link"
            onClick={() =>
              setOpen(
                shown.map(({ name }) => name),
                !isAnyOpen,
              )
            }
          >
            {isAnyOpen ? 'Fold all' : 'Unfold all'}
          </button>
        </div>
      )}
      <ul class="members" onKeyDown={moveBetweenRows}>
        {shown.map(({ member, name }) => (
          <Member member={member} isOpen={isOpen(name)} onToggle={() => setOpen([name], !isOpen(name))} />
        ))}
      </ul>
      <p class="caption" role="status">
        {shown.length < members.length && `${shown.length} of ${members.length} ${noun} shown.`}
      </p>
    </>
  );
}

/** How many have each status, the worst first. */
function tally(members: readonly MemberView[]): Map<string, { level: Level; count: number }> {
  const counts = new Map<string, { level: Level; count: number }>();
  for (const { word, level } of members.map(({ status }) => status).sort(worstFirst))
    counts.set(word, { level, count: (counts.get(word)?.count ?? 0) + 1 });
  return counts;
}

/** Each word of the query must stand somewhere in what the row shows when unfolded. */
function matches(member: MemberView, query: string, status: string): boolean {
  const { name, description, inputs, touches = {}, findings } = member;
  const text = [
    name.text,
    description?.text,
    member.status.word,
    ...inputs.map((input) => input.name),
    ...Object.values(touches).flat(),
    ...findings.map(({ rule }) => rule),
  ]
    .join(' ')
    .toLowerCase();
  const words = query.toLowerCase().split(/\s+/);
  return (!status || member.status.word === status) && words.every((word) => text.includes(word));
}

/** On a row's fold button, the arrow keys, Home and End go to that of another row. */
function moveBetweenRows(event: KeyboardEvent): void {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('header > .fold')];
  const index = buttons.indexOf(event.target as HTMLElement);
  const targets: Record<string, number> = {
    ArrowUp: index - 1,
    ArrowDown: index + 1,
    Home: 0,
    End: buttons.length - 1,
  };
  const target = targets[event.key];
  if (index < 0 || target === undefined) return;
  event.preventDefault();
  buttons[target]?.focus();
}
