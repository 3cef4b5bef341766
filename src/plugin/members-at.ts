import { contains, type Span } from '../files/source-file';
import { oncePer } from '../text/memoized';
import type { Member, Plugin } from './model';
import { membersOf } from './traces';

/** Spans are filed under each stretch of this many characters that they cover, so that a look-up reads few of them. */
const BUCKET_SIZE = 256;

/** The ways in which text belongs to a tool or source, the most telling first. Several may share a handler, but not a name. */
const SPANS: readonly ((member: Member) => readonly (Span | undefined)[])[] = [
  ({ nameAt }) => [nameAt],
  ({ at }) => [at],
  ({ handler }) => [...(handler?.trace.faults ?? []), ...(handler?.trace.gaps ?? [])].map(({ chain }) => chain.at(-1)),
  ({ object, handler }) => [object.at, handler?.field.at, handler?.field.value.at],
];

interface OwnedSpan {
  readonly span: Span;
  readonly member: Member;
  /** Its row in `SPANS`. */
  readonly rank: number;
}

const indexOf = oncePer<Plugin, Map<string, OwnedSpan[]>>(({ connectors }) => {
  const index = new Map<string, OwnedSpan[]>();
  for (const member of connectors.flatMap(membersOf))
    for (const [rank, spansOf] of SPANS.entries())
      for (const span of spansOf(member).filter((each) => each !== undefined))
        for (let bucket = bucketOf(span.start); bucket <= bucketOf(span.end); bucket++) {
          const key = `${bucket} ${span.file.path}`;
          if (!index.has(key)) index.set(key, []);
          index.get(key)!.push({ span, member, rank });
        }
  return index;
});

/** The tools and context sources whose definition holds this text, or whose handler fails or is lost track of there. */
export function membersAt(plugin: Plugin, at: Span): Member[] {
  const near = indexOf(plugin).get(`${bucketOf(at.start)} ${at.file.path}`) ?? [];
  const around = near.filter(({ span }) => contains(span, at));
  const best = around.reduce((lowest, { rank }) => Math.min(lowest, rank), Infinity);
  return [...new Set(around.filter(({ rank }) => rank === best).map(({ member }) => member))];
}

function bucketOf(offset: number): number {
  return Math.floor(offset / BUCKET_SIZE);
}
