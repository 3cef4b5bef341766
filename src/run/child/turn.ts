import { type ArtifactText, candidatesFrom, profileOf, queryFor } from '../../murph/query';
import { SEARCH_LIMIT } from '../../murph/running';
import { FAILURE_TEXTS, joinResults, type ToolAnswer } from '../../murph/search-result';
import { error } from '../../protocol/remark';
import type { Remark, RunRequest, Skipped } from '../../protocol/run';
import type { TurnProgress } from '../job';
import type { Answer, Invoke } from './call';
import type { Descriptor, Handler, Registry } from './connectors';
import { report } from './events';
import type { Gates } from './gates';
import { cutRemarks, emptyRemarks, queryRemarks, skippedRemarks } from './turn-remarks';

/** An item of a source's result. Murph does not check it, so it may be anything. */
interface Given {
  readonly source: string;
  readonly artifact: Descriptor | null | undefined;
}

/** Does what Murph does between a message and its model's draft, for a model that asks for one search. */
export async function takeTurn(request: RunRequest, registry: Registry, gates: Gates, invoke: Invoke): Promise<void> {
  const { message = '', focus = message } = request;
  advance({ plugins: registry.plugins.map(({ id }) => id), focus });
  report({ kind: 'selected', skills: gates.selected.map(({ name }) => name) });
  for (const skill of gates.skills) skip('skill', skill.name, gates.ofSkill(skill));
  const all = (kind: Handler['kind']): Handler[] => registry.handlers.filter((each) => each.kind === kind);
  const admitted = (kind: 'tool' | 'source'): Handler[] =>
    all(kind).filter((handler) => !skip(kind, handler.name, gates.byDesign(handler) ?? gates.bySettings(handler)));
  const [sources, tools] = [admitted('source'), admitted('tool')];
  remark(skippedRemarks(all('tool').filter((tool) => tool.plugin.role === 'named' && !tools.includes(tool))));

  const given = await gather(sources, invoke);
  const artifacts = promptJson(given);
  if (artifacts === undefined) {
    for (const { name } of tools) skip('tool', name, 'the turn ended before the model could search');
    return remark([error("A source's result makes Murph throw, so its model is never asked and no reply is drafted.")]);
  }
  advance({ artifacts });

  // One eligible tool is enough for a search to be offered, even if Murph can make no input for it.
  const isOffered = all('tool').some((tool) => tool.descriptor.retrievalEligible === true && !gates.bySettings(tool));
  if (!isOffered) advance({ search: null });
  const answers = isOffered ? await search({ wording: focus || message, focus, given, tools }, invoke) : [];
  if (sources.length + tools.length > 0) remark(emptyRemarks(given.length, answers));
}

async function gather(sources: readonly Handler[], invoke: Invoke): Promise<Given[]> {
  const results = await Promise.all(
    sources.map(async (source) => {
      const answer = await invoke(source);
      const items = 'result' in answer ? [answer.result].flat() : [];
      return items.map((artifact) => ({ source: source.name, artifact }) as Given);
    }),
  );
  return results.flat();
}

/** Nothing, where Murph throws. It reads each `source` up to the first that is not its own memory's. */
function promptJson(given: readonly Given[]): string | undefined {
  const artifacts = given.map(({ artifact }) => artifact);
  try {
    artifacts.some((artifact) => !(artifact!.source as string).startsWith('memory.'));
    return JSON.stringify(artifacts);
  } catch {
    return undefined;
  }
}

interface Search {
  /** What the queries are made from. An empty focus falls back on the message. */
  readonly wording: string;
  readonly focus: string;
  readonly given: readonly Given[];
  readonly tools: readonly Handler[];
}

async function search({ wording, focus, given, tools }: Search, invoke: Invoke): Promise<Answer[]> {
  const unreadable = given.find(({ artifact }) => artifact == null || typeof (artifact.title ?? '') !== 'string');
  if (unreadable) return failSearch(unreadable, tools);
  const candidates = candidatesFrom(wording, given.map(textOf));
  const planned = tools.map((tool) => {
    const profile = profileOf(tool.name, (tool.descriptor.retrieval as Descriptor | undefined)?.profile);
    const { text, from, artifact } = queryFor(profile, candidates);
    const source = artifact === undefined ? undefined : given[artifact]!.source;
    return { tool, text, origin: { tool: tool.name, profile: String(profile), from, source } };
  });
  advance({ queries: planned.map(({ origin }) => origin) });
  remark(queryRemarks(planned.filter(({ tool }) => tool.plugin.role !== 'neighbour')));

  const answers = await Promise.all(
    planned.map(({ tool, text }) => invoke(tool, { query: text, limit: SEARCH_LIMIT })),
  );
  const joined = joinResults(
    focus,
    answers.map((answer, index) => forModel(tools[index]!.name, answer)),
  );
  advance({ search: joined });
  remark(cutRemarks(joined));
  return answers;
}

function failSearch({ source, artifact }: Given, tools: readonly Handler[]): Answer[] {
  const text = artifact == null ? FAILURE_TEXTS.noArtifact(artifact) : FAILURE_TEXTS.titleIsNoText;
  for (const { name } of tools) skip('tool', name, 'Murph could not make its query');
  advance({ search: { error: text } });
  remark([error(`An artifact from ${source} has no text as its title, so the whole search fails and no tool runs.`)]);
  return [];
}

function textOf({ artifact }: Given): ArtifactText {
  return { title: (artifact!.title ?? '') as string, text: String(artifact!.text || '') };
}

function forModel(name: string, answer: Answer): ToolAnswer {
  if ('result' in answer && answer.json !== undefined) return { name, json: answer.json };
  return { name, error: answer.error ?? FAILURE_TEXTS.noResult };
}

function advance(progress: TurnProgress): void {
  report({ kind: 'turn', progress });
}

function remark(remarks: readonly Remark[]): void {
  for (const { severity, message } of remarks) report({ kind: 'remark', severity, message });
}

/** Says whether there was a reason to skip it. */
export function skip(kind: Skipped['kind'], name: string, reason: string | undefined): boolean {
  if (reason) report({ kind: 'skipped', skipped: { kind, name, reason } });
  return Boolean(reason);
}
