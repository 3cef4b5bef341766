// Murph's record of one turn, as its events route gives it. Another version may write anything, so no shape is assumed.
import { SEARCH_CALL_PREFIX, SEARCH_TOOL } from './search-result';

export interface RecordedTurn {
  /** Missing for a turn that a reminder started. */
  readonly message?: string;
  /** The chat service, such as `slack`. */
  readonly channel: string;
  /** What Murph threw, if the turn failed. */
  readonly failure?: string;
  /** Murph writes this only once the model has drafted. */
  readonly steps?: RecordedSteps;
}

export interface RecordedSteps {
  readonly skills: readonly string[];
  /** Those that were enabled and allowed in the session's mode, whether or not a search calls them. */
  readonly availableTools: readonly string[];
  readonly sourcesRun: readonly string[];
  /** By the `source` field of the artifacts, which need not be the name of the context source that gave them. */
  readonly artifacts: readonly ArtifactGroup[];
  /** The matches in Murph's index that the model was offered in place of a search. */
  readonly hints: readonly { readonly provider: string; readonly title: string }[];
  /** Missing when the model asked for none. */
  readonly search?: { readonly focus?: string; readonly hasFailed: boolean };
  readonly calls: readonly RecordedCall[];
  /** When the model fails, Murph drops its record of the tools. */
  readonly modelError?: string;
}

export interface ArtifactGroup {
  readonly label: string;
  readonly count: number;
  /** The first five. */
  readonly titles: readonly string[];
}

export interface RecordedCall {
  readonly name: string;
  readonly query: string;
  readonly error?: string;
  /** Missing unless the result is a list, or has one as its `results`. */
  readonly count?: number;
}

type Data = Readonly<Record<string, unknown>>;

const data = (value: unknown): Data => Object(value) as Data;
const list = (value: unknown): Data[] => (Array.isArray(value) ? value.map(data) : []);
const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const texts = (value: unknown): string[] => (Array.isArray(value) ? value.flatMap((each) => text(each) ?? []) : []);
const count = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

export function readTurn(events: readonly unknown[]): RecordedTurn {
  const payloads = (type: string): Data[] =>
    list(events).flatMap((event) => (event.type === `agent.${type}` ? [data(event.payload)] : []));
  const task = data(payloads('run.started')[0]?.task);
  const [[context], [selection]] = [payloads('context.built'), payloads('skill.selected')];
  const isWhole = [selection?.skills, selection?.availableTools, context?.artifactSources].every(Array.isArray);
  return {
    message: text(data(task.triggerMessage).text),
    channel: text(data(task.thread).provider) ?? 'slack',
    failure: text(payloads('run.failed')[0]?.error),
    steps: isWhole ? readSteps(context!, selection!, payloads) : undefined,
  };
}

function readSteps(context: Data, selection: Data, payloads: (type: string) => Data[]): RecordedSteps {
  const [requests, outcomes] = [payloads('tool.requested'), payloads('tool.completed')];
  const availableTools = texts(selection.availableTools);
  const search = requests.find(({ name }) => name === SEARCH_TOOL);
  const ofSearch = ({ id }: Data): boolean => text(id)?.startsWith(SEARCH_CALL_PREFIX) === true;
  // Murph writes each call's outcome right after its request.
  const searchOutcomes = outcomes.filter(ofSearch);
  return {
    skills: texts(selection.skills),
    availableTools,
    sourcesRun: texts(data(context.contextSources).explicit),
    artifacts: list(context.artifactSources).flatMap((group) => withoutToolResults(group, outcomes)),
    hints: list(context.sourceIndexHints)
      .filter(({ readTool }) => availableTools.includes(text(readTool) ?? ''))
      .map(({ provider, title }) => ({ provider: text(provider) ?? '', title: text(title) ?? '' })),
    search: search && {
      focus: text(data(search.input).requestFocus),
      hasFailed: outcomes.some(({ name, ok }) => name === SEARCH_TOOL && ok === false),
    },
    calls: requests.filter(ofSearch).map(({ name, input }, index) => {
      const { ok, error, outputSummary } = searchOutcomes[index] ?? {};
      return {
        name: text(name) ?? '',
        query: text(data(input).query) ?? '',
        error: ok === false ? (text(error) ?? '') : undefined,
        count: count(data(outputSummary).resultCount),
      };
    }),
    modelError: text(payloads('model.failed')[0]?.error),
  };
}

/** The record lists each tool's result as one more artifact, under the tool's name. */
function withoutToolResults(group: Data, outcomes: readonly Data[]): ArtifactGroup[] {
  const label = text(group.name) ?? '';
  const results = new Set(outcomes.filter(({ name, ok }) => name === label && ok === true).map(({ id }) => id));
  const given = (count(group.artifacts) ?? 0) - results.size;
  const titles = texts(group.titles).filter((title) => results.size === 0 || title !== `${label} result`);
  return given > 0 ? [{ label, count: given, titles }] : [];
}
