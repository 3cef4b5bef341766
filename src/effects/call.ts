import { type Reference, SET_METHOD, type Step } from '../evaluate';
import { type Effect, WRITE, likelyWrite, unknown } from './effect';
import { classifyFileCall } from './files';
import { HOLE } from '../text/holes';
import { clientEffects, settingEffects } from './http/clients';
import { classifyRequest } from './http/request';
import { type Chain, type Link, linksOf } from './links';
import { isPlural } from './names';
import { isUtilityByNameOnly, kindOf } from './packages/kinds';
import { described, serviceEffects } from './packages/service';
import { argumentLists, processEffects } from './process/calls';
import { classifyCommand } from './process/command';
import { fieldOf, textsOf } from './values';

const MAX_FOLLOWERS = 32;
const STARTS_PROCESS = /^(|\$|x|(spawn|exec|execFile|execa|execaCommand|execaNode|fork|sync)(Sync)?)$/;
const SAVES_FILE = /^(writeFile(Sync|Async)?|toFile|writeZip|extractAllTo|writeHeapSnapshot|DailyRotateFile)$/;
/** What no utility does, whatever its package is called. */
const REACHES_OUT = /^((send|publish|upload|save)([A-Z]|$)|(delete|post)[A-Z](?!n$|rop))/;
/** Node's own doors to the outside that carry no request we can read. */
const OPAQUE: Readonly<Record<string, RegExp>> = {
  'node:net': /^(connect|createConnection)$/,
  'node:tls': /^connect$/,
  'node:dgram': /^send$/,
  'node:vm': /^run/,
  'node:worker_threads': /^Worker$/,
};

/**
 * What the last call of a reference does outside the process: nothing, or one effect for each thing that it may be.
 * `later` holds the calls that are made on its result, which may complete it, as `request(…).end(body)` does.
 */
function classifyCall(reference: Reference, later: readonly Reference[] = []): Effect[] {
  const links = linksOf(reference);
  const link = links.at(-1);
  if (!link) return [];
  const following = later.flatMap((each) => linksOf(each).slice(links.length));
  const effects = effectsOf({ module: reference.module, earlier: links.slice(0, -1), link, later: following });
  return [...new Map(effects.map((effect) => [`${effect.nature} ${effect.summary}`, effect])).values()];
}

function effectsOf(chain: Chain): Effect[] {
  const { module, earlier, link } = chain;
  if (link.name === SET_METHOD) return kindOf(module) === 'http' ? settingEffects(link) : [];
  if (module === 'globalThis') return globalEffects(chain);
  switch (kindOf(module)) {
    case 'http':
      return module.startsWith('node:') && !/^(request|get|\uE000)$/.test(link.name) ? [] : clientEffects(chain);
    case 'files':
      return fileEffects(chain);
    case 'file-writer':
      return earlier.length === 0 && !/Name|Cleanup/.test(link.name) ? [described(chain, WRITE)] : [];
    case 'process':
      // `$({ cwd })` only sets options for the call after it.
      return STARTS_PROCESS.test(link.name) &&
        link.args[0]?.kind !== 'fields' &&
        earlier.every(({ args }) => args[0]?.kind === 'fields')
        ? processEffects(chain)
        : [];
    case 'git':
      return earlier.length === 0 || link.onResult ? [] : gitEffects(link);
    case 'utility':
      return nodeOrUtilityEffects(chain);
    default:
      return serviceEffects(chain);
  }
}

function globalEffects(chain: Chain): Effect[] {
  const { earlier, link } = chain;
  if (earlier.length === 0 && link.name === 'fetch') return clientEffects(chain);
  if (earlier.length === 0 && link.name === 'kill') return [classifyCommand(['kill'])];
  const sendsOnSocket = earlier[0]?.name === 'WebSocket' && link.name === 'send';
  return sendsOnSocket
    ? [{ ...unknown('what it sends cannot be judged'), summary: 'WebSocket send', detail: { channel: 'socket' } }]
    : [];
}

function fileEffects(chain: Chain): Effect[] {
  const { earlier, link } = chain;
  if (link.name === HOLE && earlier.length === 0)
    return [described(chain, unknown('the name of its function is not known'))];
  // A handle writes only if it was opened to, which is reported there. Its mode, owner and times need no such flag.
  if (earlier.length > 0 && !(earlier.at(-1)!.name === 'open' && /^(chmod|chown|utimes)$/.test(link.name))) return [];
  const effect = classifyFileCall(link.name, earlier[0]?.args ?? link.args);
  return effect ? [effect] : [];
}

/** The methods of a git wrapper are its subcommands, in camel case and sometimes with a noun: `addTag`, `branchLocal`. */
function gitEffects({ name, args }: Link): Effect[] {
  if (/^(cwd|env|then|catch|finally|outputHandler)$/.test(name)) return [];
  if (/^(get|list|check[A-Z]|tags$|revparse$|catFile$|stashList$|branchLocal$|diffSummary$)/.test(name))
    return [classifyCommand(['git', 'show'])];
  const subcommand = name === 'raw' ? [] : [name.replace(/[A-Z].*/, '').replace(/^(delete|remove)$/, 'rm')];
  const lists = args[0]?.kind === 'list' ? argumentLists(args[0]) : [args.flatMap((arg) => textsOf(arg).slice(0, 1))];
  return lists.map((list) => classifyCommand(['git', ...subcommand, ...list]));
}

function nodeOrUtilityEffects(chain: Chain): Effect[] {
  const { module, link } = chain;
  if (
    isUtilityByNameOnly(module) &&
    (REACHES_OUT.test(link.name) || (link.name === 'delete' && isPlural(link.owners.at(-1) ?? '')))
  )
    return serviceEffects(chain);
  const logsToFile =
    (link.name === 'File' && link.owners.at(-1) === 'transports') ||
    (link.name === 'destination' &&
      textsOf(fieldOf(link.args[0], /^dest$/) ?? link.args[0]).some((path) => /[/.]/.test(path)));
  if (SAVES_FILE.test(link.name) || logsToFile) return [described(chain, likelyWrite('it saves a file'))];
  if (module === 'node:process' && link.name === 'kill') return [classifyCommand(['kill'])];
  if (module === 'node:http2' && link.name === 'request') {
    const [method, path] = [fieldOf(link.args[0], /^:method$/), fieldOf(link.args[0], /^:path$/)];
    const url = textsOf(path)[0] ?? HOLE;
    return (method ? textsOf(method) : ['GET']).map((each) => classifyRequest({ method: each, url }));
  }
  return OPAQUE[module]?.test(link.name) ? [described(chain, unknown('what goes through it cannot be judged'))] : [];
}

/** The effects of each call of one run, in order. A call's result is the start of the references that are made from it. */
export function classifyCalls(references: readonly Reference[]): Effect[][] {
  const followers = new Map<Step, Reference[]>();
  for (const reference of references) {
    for (const step of reference.steps.slice(0, -1).filter(({ kind }) => kind === 'call')) {
      const known = followers.get(step) ?? [];
      if (known.length < MAX_FOLLOWERS) followers.set(step, [...known, reference]);
    }
  }
  return references.map((reference) => classifyCall(reference, followers.get(reference.steps.at(-1)!)));
}
