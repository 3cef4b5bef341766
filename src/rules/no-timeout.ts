import { type Link, linksOf } from '../effects';
import type { Trace } from '../evaluate';
import { type Span, spanKey } from '../files/source-file';
import { type Fix, suggestion } from '../fixes/fix';
import { addOption, appendToCall } from '../fixes/options';
import { headOf } from '../plugin/members';
import type { Plugin } from '../plugin/model';
import { isInBackground } from '../plugin/promise-flow';
import type { Rule } from './rule';
import { occurrenceOf, problemsByCause, subjectsIn } from './support/causes';
import { optionsOfRequest, type Request, requestsWithoutDeadline, TIMEOUT_CODE } from './support/hosting/deadlines';
import { namesOf, subjectsOf } from './support/subjects';

const RULE = 'no-timeout';

export const noTimeout: Rule = {
  id: RULE,
  bearsOn: 'safe',
  summary: "A tool's request should have a deadline, since a tool that hangs blocks its workspace.",
  check(plugin) {
    const loads = plugin.modules.map(({ trace }) => trace);
    // Murph gives up on a context source by itself.
    const tools = subjectsOf(plugin).filter(({ member }) => member?.kind === 'tool');
    const found = tools.flatMap((subject) =>
      requestsWithoutDeadline(subject.run.trace, loads)
        .filter(({ call }) => !isInBackground(plugin, call.chain))
        .map((request) => {
          const at = placeToSet(request, [subject.run.trace, ...loads]);
          const occurrence = occurrenceOf(plugin, RULE, subject, request.call.chain, headOf(at));
          return { ...occurrence, ending: 'The request is made here', request, at };
        }),
    );
    return problemsByCause(found, (group) => {
      const { request, at } = group[0]!;
      const { ignoresTimeout, remedy } = request.client;
      const triesTimeout = optionsOfRequest(request).some(
        (each) => each.kind === 'fields' && each.fields.has('timeout'),
      );
      const what = at === request.call.chain.at(-1) ? 'This request has' : 'The requests of this client have';
      const why = triesTimeout && ignoresTimeout ? ` ${ignoresTimeout}.` : '';
      const how = remedy ? remedy.join(': ') : `.timeout(${TIMEOUT_CODE})`;
      return {
        severity: 'info',
        message: `${what} no deadline.${why} If the service hangs, Murph waits for ${namesOf(subjectsIn(group))}, and later replies in that workspace wait too. Add ${how}.`,
        fixes: () => [fixFor(plugin, request, at)],
      };
    });
  },
};

/** The call that makes the request's client, where there is only one, since that covers all its requests. Else the request. */
function placeToSet({ client, call }: Request, traces: readonly Trace[]): Span {
  const { module } = call.target;
  const makers = (client.remedy && linksOf(call.target).length > 1 ? traces : [])
    .flatMap(({ calls }) => calls)
    .filter(({ target }) => target.module === module && makesClient(linksOf(target)))
    .map(({ chain }) => chain.at(-1)!);
  return new Set(makers.map(spanKey)).size === 1 ? makers[0]! : call.chain.at(-1)!;
}

function makesClient([first, later]: readonly Link[]): boolean {
  return !later && (first!.isNew || first!.name === 'create' || first!.name === 'extend');
}

function fixFor(plugin: Plugin, { client, call, link }: Request, at: Span): Fix | undefined {
  const title = 'Give up after 10 seconds';
  if (!client.remedy) return suggestion(title, appendToCall(plugin, at, `.timeout(${TIMEOUT_CODE})`));
  const [first] = link.args;
  const isOnClient = at !== call.chain.at(-1);
  const startsWithOptions = first?.kind === 'fields' && first.className === undefined;
  if (client.isSetOnClient && !isOnClient) return undefined;
  const position = isOnClient || startsWithOptions ? 0 : client.takesBody?.test(link.name) ? 2 : 1;
  const isBeforeCallback = !isOnClient && link.args[position]?.kind === 'function';
  return suggestion(title, addOption(plugin, at, { position, isBeforeCallback }, ...client.remedy));
}
