import { SET_METHOD, type Snapshot } from '../../evaluate';
import { HOLE, isHole } from '../../text/holes';
import type { Chain, Link } from '../chains';
import { type Effect, likelyWrite } from '../effect';
import { looksLikeGraphql } from '../languages/graphql';
import { kindOf } from '../packages';
import { fieldOf, isAbsent, oneOf, optionsOf, structuresOf, textsAt, textsOf, UNKNOWN } from '../values';
import { isHttpMethod } from './operations';
import type { Request } from './parts';
import { classifyRequest, OVERRIDE_HEADER } from './request';

/** A request that a call makes, with the values that its address came from. */
export interface CalledRequest extends Request {
  readonly target?: Snapshot;
  readonly base?: Snapshot;
  /** The client's options, and then the call's own. */
  readonly options: readonly Snapshot[];
}

const URL_KEY = /^(url|uri|href|endpoint|path|pathname)$/;
const METHOD_KEY = /^(:?method|httpMethod|verb)$/;
const SENDERS =
  /^(|fetch|\$fetch|ofetch|axios|got|ky|request|stream|pipeline|paginate|dispatch|raw|superagent|needle)$/;
/** The names that any package gives to the function which sends a request. */
const GENERAL_SENDER = /^(\$?fetch|(http|api|make|send)?_?request)$/i;
const ROUTE = /^(GET|HEAD|POST|PUT|PATCH|DELETE) +(\S+)$/;

/** Whether the call makes an HTTP request: through `fetch`, a library of that kind, or any package that is given a route. */
export function isRequest(chain: Chain): boolean {
  const { module, earlier, link } = chain;
  if (module === 'globalThis') return earlier.length === 0 && link.name === 'fetch' && link.args.length > 0;
  const kind = kindOf(module);
  if (kind !== 'http') return (kind === 'service' || kind === 'sql') && isGivenRoute(chain);
  // Once the request is made, the rest of the chain is its answer.
  return (
    sends(link) && !earlier.some(sends) && (!module.startsWith('node:') || ['request', 'get', HOLE].includes(link.name))
  );
}

export function requestEffects(chain: Chain): Effect[] {
  return requestsOf(chain).map((request) => classifyRequest(request));
}

/** A method or an overriding header that is put on a client or a request replaces the method that its calls show. */
export function overrideEffects({ link: { name, args } }: Chain): Effect[] {
  if (name !== SET_METHOD && !/^(set|setHeader|header|append)$/.test(name)) return [];
  const isOverride = name === SET_METHOD || textsOf(args[0]).some((key) => OVERRIDE_HEADER.test(key));
  return [isOverride ? args.at(-1) : undefined, fieldOf(args.at(-1), OVERRIDE_HEADER)]
    .flatMap(textsOf)
    .filter((method) => /^(PUT|PATCH|DELETE)$/i.test(method))
    .map((method) => ({
      ...classifyRequest({ method, url: HOLE }),
      ...likelyWrite("it sets the method of a client's requests"),
    }));
}

function sends({ name, owners, isNew, args }: Link): boolean {
  if (isNew || args.length === 0 || owners.some((owner) => /^(defaults|interceptors|headers)$/.test(owner)))
    return false;
  return SENDERS.test(name) || owners.at(-1) === 'paginate' || methodNamed(name) !== undefined || name === HOLE;
}

function methodNamed(name: string): string | undefined {
  const method = name === 'del' ? 'delete' : name.replace(/(Form|Json|JSON)$/, '');
  return isHttpMethod(method) ? method : undefined;
}

function isGivenRoute({ earlier, link: { name, args, isNew } }: Chain): boolean {
  const [first, second] = args;
  const isPath = (value?: Snapshot): boolean =>
    textsOf(value).some((text) => /^(https?:\/)?\/|^[\w.-]+\/\S*$/.test(text));
  const hasMethod = (value?: Snapshot): boolean => textsAt(value, METHOD_KEY).some(isHttpMethod);
  if (isNew || args.some((arg) => textsOf(arg).some(looksLikeGraphql)) || fieldOf(first, /^document$/)) return false;
  if (textsOf(first).some((text) => ROUTE.test(text) || (isHttpMethod(text) && isPath(second)))) return true;
  const hasAddress = isPath(first) || args.some((arg) => fieldOf(arg, URL_KEY));
  if (name === 'axios' || (hasAddress && (args.some(hasMethod) || GENERAL_SENDER.test(name)))) return true;
  // A store's `get` and `delete` take keys and file paths too, but the verdict is the same.
  const path = pathGivenEarlier(earlier);
  return (
    methodNamed(name) !== undefined &&
    (path !== undefined || isPath(name === 'post' ? (fieldOf(first, URL_KEY) ?? first) : first))
  );
}

/** `client.api('/me/messages').post(body)`. */
function pathGivenEarlier(earlier: readonly Link[]): Snapshot | undefined {
  const index = earlier.findLastIndex(
    ({ name, args }) => /^(api|path|url|wretch)$/.test(name) && args[0] && args[0].kind !== 'fields',
  );
  return index < 0 || earlier.slice(index + 1).some(({ onResult }) => onResult) ? undefined : earlier[index]!.args[0];
}

/** Each request that the call may make. It has none unless it `isRequest`. */
export function requestsOf(chain: Chain): CalledRequest[] {
  // Options that are one object or another keep each method with its own URL and body.
  const split = (args: readonly Snapshot[]): CalledRequest[] => {
    const index = args.findIndex(
      (arg) => arg.kind === 'choice' && optionsOf(arg).some(({ kind }) => kind === 'fields'),
    );
    return index < 0
      ? requestsWith(chain, args)
      : optionsOf(args[index]).flatMap((option) => split(args.with(index, option)));
  };
  return isRequest(chain) ? split(chain.link.args) : [];
}

function isText(value?: Snapshot): boolean {
  return !isAbsent(value) && !/^(fields|list|function)$/.test(value!.kind);
}

/** The arguments of a call by what they are for: `(method?, url?, body?, ...options)`. */
function argumentsOf(
  { module, earlier, link }: Chain,
  all: readonly Snapshot[],
): { method?: Snapshot; url?: Snapshot; body?: Snapshot; given: Snapshot[] } {
  const args = all.map(
    (arg) => (arg.kind === 'reference' && structuresOf(arg).find(({ kind }) => kind === 'fields')) || arg,
  );
  // Platform wrappers take their context first: `axios($, config)`.
  const hasContext = fieldOf(args[1], /^url$/) && !fieldOf(args[0], /^url$/) && textsOf(args[0]).every(isHole);
  if (hasContext && !methodNamed(link.name)) args.shift();
  const method = isText(args[1]) && textsOf(args[0]).some(isHttpMethod) ? args.shift() : undefined;
  const url = pathGivenEarlier(earlier) ?? (isText(args[0]) ? args.shift() : undefined);
  const takesBody =
    url && /^(post|put|patch)$/i.test(methodNamed(link.name) ?? '') && !/^(got|ky|undici|request)/.test(module);
  const body = takesBody ? args.shift() : method && args[0];
  return { method, url, body, given: args.filter((arg) => arg.kind !== 'function' && !isAbsent(arg)) };
}

/** `set` is the method among the call's arguments or its client's options. */
function methodsOf({ module, link }: Chain, set: Snapshot | undefined, given: readonly Snapshot[]): string[] {
  // Node's `get` is `request` with a default, which its options can replace.
  const named = set && module.startsWith('node:') ? undefined : methodNamed(link.name);
  if (named) return [named];
  const mayBeUnset = given.some(
    (each) => each.kind === 'fields' && (each.fields.get('method')?.presence ?? 'always') !== 'always',
  );
  if (set) return [...textsOf(set), ...(mayBeUnset ? ['GET'] : [])];
  const mayHideIt = given.some((each) =>
    each.kind === 'fields' ? each.open : /^(unknown|reference)$/.test(each.kind),
  );
  return [mayHideIt || link.name === HOLE ? HOLE : 'GET'];
}

function requestsWith(chain: Chain, all: readonly Snapshot[]): CalledRequest[] {
  const { given, ...positional } = argumentsOf(chain, all);
  const inherited = chain.earlier
    .filter(({ name, isNew }) => isNew || /^(create|extend|defaults|agent)$/.test(name))
    .flatMap(({ args }) => args);
  const options = [...inherited, ...given];
  const option = (key: RegExp): Snapshot | undefined => options.map((each) => fieldOf(each, key)).findLast(Boolean);
  const sentLater = (key: RegExp): Snapshot | undefined =>
    oneOf(
      chain.later.flatMap(({ name, args: [first] }) =>
        key.test(name) && first && first.kind !== 'function' ? [first] : [],
      ),
    );

  const target =
    (chain.module.startsWith('node:') ? option(/^:?path$/) : undefined) ??
    positional.url ??
    given.map((each) => fieldOf(each, /^(url|uri|href)$/) ?? fieldOf(each, URL_KEY)).find(Boolean);
  const host = option(/^(hostname|host)$/);
  const base = host ?? option(/^(baseURL|baseUrl|prefixUrl|origin)$/) ?? inherited.find(isText);
  const body =
    option(/^(body|data|json|form|formData|payload|requestBody)$/) ??
    fieldOf(positional.body, /^(body|json)$/) ??
    positional.body ??
    sentLater(/^(send|write|end)$/);
  const request = {
    target,
    base,
    options,
    // `json: true` only says how the body is sent.
    body: body?.kind === 'known' && typeof body.value === 'boolean' ? UNKNOWN : body,
    headers: oneOf(options.flatMap((each) => fieldOf(each, /^headers$/) ?? [])),
    query: option(/^(params|searchParams|qs|query|queryParams)$/) ?? sentLater(/^query$/),
  };

  const methods = methodsOf(chain, positional.method ?? option(METHOD_KEY), given);
  const prefixes = textsOf(base).map((text) => `${host ? '//' : ''}${text}/`);
  const paths = target ? textsOf(target) : [''];
  return (paths.length > 0 ? paths : [HOLE]).flatMap((path, index) => {
    const route = ROUTE.exec(path);
    if (route) return [{ ...request, body: body ?? given[0], method: route[1]!, url: route[2]! }];
    const urls = prefixes.length === 0 || /^\w+:\/\//.test(path) ? [path] : prefixes.map((prefix) => prefix + path);
    // A method and a URL with the same number of alternatives were chosen by the same test.
    const own = methods.length === paths.length ? [methods[index]!] : methods;
    return urls.flatMap((url) => own.map((method) => ({ ...request, method, url })));
  });
}
