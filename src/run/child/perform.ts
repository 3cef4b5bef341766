import { SEARCH_LIMIT } from '../../murph/running';
import { info, warning } from '../../protocol/remark';
import type { RunRequest, Skipped, Target } from '../../protocol/run';
import { closest, didYouMean, listOf, quote } from '../../text/words';
import type { Job } from '../job';
import { argumentsFor, WORKSPACE_ID } from './arguments';
import { call } from './call';
import { type Handler, loadHandlers } from './connectors';
import { report } from './events';
import { jointCut } from './flags';
import { Gates } from './gates';
import { inputFault } from './input';

/** Calls a handler with all that Murph passes to its kind. */
type Invoke = (handler: Handler, input?: unknown) => Promise<string | undefined>;

export async function perform(job: Job): Promise<void> {
  const handlers = await loadHandlers(job.modules);
  if (!handlers) return;
  const { target, message = '' } = job.request;
  const gates = new Gates(job, handlers);
  const available = handlers.filter((each) => each.kind === 'tool' && !gates.bySettings(each));
  const { execute, retrieve } = argumentsFor({ message, available, enabled: gates.enabled, skills: gates.selected });
  const invoke: Invoke = (handler, input) =>
    call(handler, { tool: [input, execute], source: [retrieve], isConfigured: [WORKSPACE_ID] }[handler.kind]);

  if (target.kind === 'ask') return ask(job, handlers, gates, invoke);
  const handler = find(handlers, target, job.request);
  if (handler) return runOne(job.request, handler, gates, invoke);
  const names = handlers.map(({ kind, name }) => (kind === 'isConfigured' ? kind : name));
  const hint = didYouMean(closest(target.name, names)) || ` It has ${listOf([...new Set(names)], 'and') || 'none'}.`;
  report({ kind: 'invalid', message: `The plugin has no tool or context source ${quote(target.name)}.${hint}` });
}

function find(
  handlers: readonly Handler[],
  { kind, name }: Exclude<Target, { kind: 'ask' }>,
  { input, message }: RunRequest,
): Handler | undefined {
  if (kind !== 'named') return handlers.find((each) => each.kind === kind && each.name === name);
  const matches = handlers.filter((each) =>
    each.kind === 'isConfigured' ? [each.kind, `${each.name}.${each.kind}`].includes(name) : each.name === name,
  );
  // A tool and a source may share a name. A message with no input is meant for the source.
  const preferred = input === undefined && message !== undefined ? 'source' : 'tool';
  return matches.find((each) => each.kind === preferred) ?? matches[0];
}

async function runOne(request: RunRequest, handler: Handler, gates: Gates, invoke: Invoke): Promise<void> {
  const { kind, name, descriptor } = handler;
  const { message, input = message === undefined ? {} : searchInput(message) } = request;
  // Murph does not check its own input against the schema.
  const isMurphs = request.input === undefined && message !== undefined && !gates.byDesign(handler);
  const fault = kind === 'tool' && !isMurphs && inputFault(descriptor.inputSchema, input);
  if (fault)
    return report({ kind: 'invalid', message: `The input does not fit the inputSchema of ${name}: ${fault}.` });

  const gate = gates.bySettings(handler);
  if (gate) return skip(kind as Skipped['kind'], name, gate);
  const never = gates.byDesign(handler);
  const remark = kind === 'source' ? warning : info;
  if (never) report({ kind: 'remark', ...remark(`Murph itself never calls this, because ${never}.`) });
  if (kind === 'source' && message === undefined)
    report({
      kind: 'remark',
      ...warning('A context source reads the thread, and no message was given with --thread.'),
    });
  await invoke(handler, input);
}

async function ask(job: Job, handlers: readonly Handler[], gates: Gates, invoke: Invoke): Promise<void> {
  const { message = '' } = job.request;
  report({ kind: 'selected', skills: gates.selected.map(({ name }) => name) });
  for (const skill of job.skills) skip('skill', skill.name, gates.ofSkill(skill));
  const admitted = (kind: 'tool' | 'source'): Handler[] =>
    handlers.filter((handler) => {
      if (handler.kind !== kind) return false;
      const reason = gates.byDesign(handler) ?? gates.bySettings(handler);
      skip(kind, handler.name, reason);
      return !reason;
    });
  const [sources, tools] = [admitted('source'), admitted('tool')];

  await Promise.all(sources.map((source) => invoke(source)));
  const results = await Promise.all(
    tools.map(async (tool) => ({ name: tool.name, json: await invoke(tool, searchInput(message)) })),
  );
  const cut = jointCut(message, results);
  if (cut) report({ kind: 'remark', ...warning(cut) });
  if (tools.length === 0) return;
  const note = 'The tools got your message as their query. Murph derives its own, and its model may decline to search.';
  report({ kind: 'remark', ...info(note) });
}

function searchInput(query: string): object {
  return { query, limit: SEARCH_LIMIT };
}

function skip(kind: Skipped['kind'], name: string, reason: string | undefined): void {
  if (reason) report({ kind: 'skipped', skipped: { kind, name, reason } });
}
