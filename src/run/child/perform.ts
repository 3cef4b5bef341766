import { SEARCH_LIMIT } from '../../murph/running';
import { info, warning } from '../../protocol/remark';
import type { RunRequest, Skipped, Target } from '../../protocol/run';
import { closest, didYouMean, listOf, quote } from '../../text/words';
import type { Job } from '../job';
import { argumentsFor, WORKSPACE_ID } from './arguments';
import { call, type Invoke } from './call';
import { type Handler, loadPlugins } from './connectors';
import { describeThrown, report } from './events';
import { Gates } from './gates';
import { inputFault } from './input';
import { skip, takeTurn } from './turn';

export async function perform(job: Job): Promise<void> {
  await loadAndCall(job).catch((error: unknown) => {
    const message = 'Murph could not use this connector.';
    report({ kind: 'remark', severity: 'error', message, thrown: describeThrown(error) });
  });
}

async function loadAndCall(job: Job): Promise<void> {
  const registry = await loadPlugins(job);
  if (!registry) return;
  const { handlers } = registry;
  const { target, message = '' } = job.request;
  const gates = new Gates(job, registry);
  const available = handlers.filter((each) => each.kind === 'tool' && !gates.bySettings(each));
  const { execute, retrieve } = argumentsFor({ message, available, enabled: gates.enabled, skills: gates.selected });
  const invoke: Invoke = (handler, input) =>
    call(
      handler,
      { tool: [input, execute], source: [retrieve], isConfigured: [WORKSPACE_ID] }[handler.kind],
      target.kind === 'ask',
    );

  if (target.kind === 'ask') return takeTurn(job.request, registry, gates, invoke);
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

  if (skip(kind as Skipped['kind'], name, gates.bySettings(handler))) return;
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

function searchInput(query: string): object {
  return { query, limit: SEARCH_LIMIT };
}
