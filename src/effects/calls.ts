import { LRUCache } from 'lru-cache';
import { type Reference, SET_METHOD } from '../evaluate';
import { HOLE } from '../text/holes';
import { type Chain, chainsOf, type Link, packageEffect } from './chains';
import { type Effect, likelyWrite, unknown, WRITE } from './effect';
import { classifyFileCall } from './files';
import { fingerprintOf } from './fingerprint';
import { overrideEffects, requestEffects } from './http/clients';
import { isPlural } from './lexicon';
import { isListed, kindOf, type PackageKind } from './packages';
import { argumentLists, processEffects } from './process/calls';
import { classifyCommand } from './process/command';
import { serviceEffects } from './sdk/calls';
import { orUnnamedEffects } from './unnamed';
import { fieldOf, textsOf } from './values';

const SAVES_FILE =
  /\.(writeFile(Sync|Async)?|toFile|writeZip|extractAllTo|writeHeapSnapshot|DailyRotateFile)$|^transports\.File$/;
/** What no utility does, whatever its package is called. */
const REACHES_OUT = /^((send|publish|upload|save)([A-Z]|$)|(delete|post)[A-Z](?!n$|rop))/;
/** Node's own ways out that carry no request which can be read. */
const OPAQUE =
  /^(node:(net|tls) (connect|createConnection)|node:dgram send|node:vm run\w+|node:worker_threads Worker)$/;

/** Loops, shared helpers and every keystroke make the same calls again. */
const recent = new LRUCache<string, Effect[]>({ maxSize: 1_000_000, sizeCalculation: (_, key) => key.length });

const EFFECTS: Readonly<Record<PackageKind, (chain: Chain) => Effect[]>> = {
  http: (chain) => [...overrideEffects(chain), ...requestEffects(chain)],
  files: fileEffects,
  'file-writer': (chain) =>
    chain.earlier.length === 0 && !/Name|Cleanup/.test(chain.link.name) ? [packageEffect(chain, WRITE)] : [],
  process: processEffects,
  git: ({ earlier, link }) => (earlier.length === 0 || link.onResult ? [] : gitEffects(link)),
  utility: utilityEffects,
  sql: serviceEffects,
  service: serviceEffects,
};

/** For each outside call of one run, what it does outside the process: nothing, or an effect for each thing that it may be. */
export function classifyCalls(calls: readonly Reference[]): Effect[][] {
  return chainsOf(calls).map((chain) => {
    const key = fingerprintOf(chain);
    let effects = key === undefined ? undefined : recent.get(key);
    if (!effects) {
      effects = classifyCall(chain);
      if (key !== undefined) recent.set(key, effects);
    }
    return effects;
  });
}

function classifyCall(chain: Chain): Effect[] {
  const kind = kindOf(chain.module);
  if (chain.link.name === SET_METHOD && kind !== 'http') return [];
  const effects = orUnnamedEffects(chain, EFFECTS[kind](chain));
  if (effects.length < 2) return effects;
  return [...new Map(effects.map((each) => [`${each.nature} ${each.summary}`, each])).values()];
}

function fileEffects(chain: Chain): Effect[] {
  const { earlier, link } = chain;
  if (link.name === HOLE && earlier.length === 0)
    return [packageEffect(chain, unknown('the name of its function is not known'))];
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

/** Globals, Node's other modules, and packages that work on data in memory. */
function utilityEffects(chain: Chain): Effect[] {
  const { module, earlier, link } = chain;
  const { name, owners, args } = link;
  if (module === 'globalThis' && earlier[0]?.name === 'WebSocket' && name === 'send')
    return [{ ...unknown('what it sends cannot be judged'), summary: 'WebSocket send', detail: { channel: 'socket' } }];
  if (module === 'globalThis') return requestEffects(chain);
  if (module === 'node:process' && name === 'kill') return [classifyCommand(['kill'])];
  if (!isListed(module) && (REACHES_OUT.test(name) || (name === 'delete' && isPlural(owners.at(-1)))))
    return serviceEffects(chain);
  const logsToFile = name === 'destination' && /[/.]/.test(textsOf(fieldOf(args[0], /^dest$/) ?? args[0]).join());
  if (logsToFile || SAVES_FILE.test(`${owners.at(-1)}.${name}`))
    return [packageEffect(chain, likelyWrite('it saves a file'))];
  return OPAQUE.test(`${module} ${name}`)
    ? [packageEffect(chain, unknown('what goes through it cannot be judged'))]
    : [];
}
