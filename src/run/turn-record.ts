import { cutToLimit } from '../murph/search-result';
import { MASK } from '../plugin/secrets';
import type { RunRecord } from '../protocol/run';
import type { TurnProgress } from './job';

export interface Masks {
  /** Masks a text of any length. */
  text(text: string): string;
  /** Parses JSON, and masks what is in it. */
  json(json: string): unknown;
}

/** Puts the steps of a turn together. What the model reads is given only at the end, when all secrets are known. */
export function turnRecord(
  steps: readonly TurnProgress[],
  { text, json }: Masks,
  isOver: boolean,
): Pick<RunRecord, 'model' | 'turn'> {
  if (steps.length === 0) return {};
  const progress: TurnProgress = Object.assign({}, ...steps);
  const { plugins = [], focus = '', queries = [], artifacts, search } = progress;
  const joined = search && 'json' in search ? search : undefined;
  const turn = {
    plugins: plugins.map((id) => text(id)),
    focus: text(focus),
    queries: queries.map(({ tool, profile, from, source }) => ({
      tool: text(tool),
      profile: text(profile),
      from,
      source: source && text(source),
    })),
    length: joined?.json.length,
    shares: (joined?.shares ?? []).map((share) => ({ ...share, name: text(share.name) })),
  };
  if (!isOver || artifacts === undefined || search === undefined) return { turn };
  const toolResult =
    search &&
    ('json' in search
      ? cutToLimit(search.json, (length) => maskedStart(search.json, length, text))
      : text(search.error));
  return { model: { artifacts: json(artifacts), toolResult }, turn };
}

/** What is left of a secret that the cut falls in may be too short to recognise, so the uncut text decides. */
function maskedStart(text: string, length: number, mask: Masks['text']): string {
  const [start, whole] = [mask(text.slice(0, length)), mask(text)];
  const differsAt = start.split('').findIndex((character, index) => character !== whole[index]);
  if (differsAt < 0) return start;
  const agreed = start.slice(0, differsAt);
  return agreed.endsWith(MASK) ? agreed : agreed + MASK;
}
