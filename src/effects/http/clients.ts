import { SET_METHOD, type Snapshot } from '../../evaluate';
import { HOLE, isHole } from '../../text/holes';
import type { Chain, Link } from '../chains';
import { type Effect, likelyWrite } from '../effect';
import { looksLikeGraphql } from '../languages/graphql';
import { kindOf } from '../packages';
import { fieldOf, isAbsent, oneOf, optionsOf, structuresOf, textsOf, UNKNOWN } from '../values';
import { isHttpMethod } from './operations';
import { classifyRequest, OVERRIDE_HEADER, type Request } from './request';

/** A request that a call makes, with the values that its address came from. */
export interface CalledRequest extends Request {
  readonly target?: Snapshot;
  readonly base?: Snapshot;
  /** The client's options, and then the call's own. */
  readonly options: readonly Snapshot[];
}

const URL_KEY = /^(url|uri|href|endpoint|path|pathname)$/;
const METHOD_KEY = /^(method|httpMethod|verb)$/;
const SENDERS =
  /^(|fetch|\$fetch|ofetch|axios|got|ky|request|stream|pipeline|paginate|dispatch|raw|superagent|needle)$/;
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
  const hasMethod = (value?: Snapshot): boolean => textsOf(fieldOf(value, METHOD_KEY)).some(isHttpMethod);
  if (isNew || args.some((arg) => textsOf(arg).some(looksLikeGraphql)) || fieldOf(first, /^document$/)) return false;
  if (textsOf(first).some((text) => ROUTE.test(text) || (isHttpMethod(text) && isPath(second)))) return true;
  if (args.some((arg) => hasMethod(arg) && (fieldOf(arg, URL_KEY) || (arg === second && isPath(first))))) return true;
  if (/^(axios|\$?fetch|(http|api|make|send)?_?request)$/i.test(name))
    return isPath(first) || args.some((arg) => name === 'axios' || fieldOf(arg, URL_KEY));
  // A store's `get` and `delete` take keys and file paths too, but the verdict is the same.
  return (
    (name === HOLE || methodNamed(name) !== undefined) &&
    (isPath(first) ||
      pathGivenEarlier(earlier) !== undefined ||
      (/^post$/i.test(name) && isPath(fieldOf(first, URL_KEY))))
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

function requestsWith({ module, earlier, link, later }: Chain, all: readonly Snapshot[]): CalledRequest[] {
  const args = all.map((arg) =>
    arg.kind === 'reference' ? (structuresOf(arg).find(({ kind }) => kind === 'fields') ?? arg) : arg,
  );
  const isText = (value?: Snapshot): boolean => !isAbsent(value) && !/^(fields|list|function)$/.test(value!.kind);
  // Platform wrappers take their context first: `axios($, config)`.
  if (
    !methodNamed(link.name) &&
    fieldOf(args[1], /^url$/) &&
    !fieldOf(args[0], /^url$/) &&
    textsOf(args[0]).every(isHole)
  )
    args.shift();
  const leading = isText(args[1]) && textsOf(args[0]).some(isHttpMethod) ? args.shift() : undefined;
  const first = pathGivenEarlier(earlier) ?? (isText(args[0]) ? args.shift() : undefined);

  // Node's `get` is `request` with a default, which its options can replace.
  const isNode = module.startsWith('node:');
  const named = isNode && args.some((arg) => fieldOf(arg, METHOD_KEY)) ? undefined : methodNamed(link.name);
  const takesBody =
    /^(post|put|patch)$/i.test(named ?? '') && first !== undefined && !/^(got|ky|undici|request)/.test(module);
  const positional = takesBody || leading ? args[0] : undefined;
  const given = args.slice(takesBody ? 1 : 0).filter((arg) => arg.kind !== 'function' && !isAbsent(arg));
  const inherited = earlier
    .filter(({ name, isNew }) => isNew || /^(create|extend|defaults|agent)$/.test(name))
    .flatMap((each) => each.args);
  const options = [...inherited, ...given];
  const option = (key: RegExp): Snapshot | undefined => options.map((each) => fieldOf(each, key)).findLast(Boolean);
  const sentLater = (name: RegExp): Snapshot | undefined =>
    oneOf(
      later.flatMap((each) =>
        name.test(each.name) ? each.args.slice(0, 1).filter(({ kind }) => kind !== 'function') : [],
      ),
    );

  const method = leading ?? (named ? undefined : option(METHOD_KEY));
  const mayHideMethod =
    link.name === HOLE ||
    given.some((each) => (each.kind === 'fields' ? each.open : /^(unknown|reference)$/.test(each.kind)));
  const mayBeUnset = given.some(
    (each) => each.kind === 'fields' && (each.fields.get('method')?.presence ?? 'always') !== 'always',
  );
  const methods =
    method && !named ? [...textsOf(method), ...(mayBeUnset ? ['GET'] : [])] : [named ?? (mayHideMethod ? HOLE : 'GET')];

  const target =
    (isNode ? option(/^path$/) : undefined) ??
    first ??
    given.map((each) => fieldOf(each, /^(url|uri|href)$/) ?? fieldOf(each, URL_KEY)).find(Boolean);
  const host = option(/^(hostname|host)$/);
  const base = host ?? option(/^(baseURL|baseUrl|prefixUrl|origin)$/) ?? inherited.find(isText);
  const prefixes = textsOf(base).map((text) => `${host ? '//' : ''}${text}/`);
  const paths = target ? textsOf(target) : [''];
  const body =
    option(/^(body|data|json|form|formData|payload|requestBody)$/) ??
    fieldOf(positional, /^(body|json)$/) ??
    positional ??
    sentLater(/^(send|write|end)$/);
  const request = {
    target,
    base,
    options,
    body: body?.kind === 'known' && typeof body.value === 'boolean' ? UNKNOWN : body,
    headers: oneOf(options.flatMap((each) => fieldOf(each, /^headers$/) ?? [])),
    query: option(/^(params|searchParams|qs|query|queryParams)$/) ?? sentLater(/^query$/),
  };

  // A method and a URL with the same number of alternatives were chosen by the same test.
  const isPaired = methods.length === paths.length;
  return (paths.length > 0 ? paths : [HOLE]).flatMap((path, index) => {
    const route = ROUTE.exec(path);
    if (route) return [{ ...request, body: body ?? given[0], method: route[1]!, url: route[2]! }];
    const urls = prefixes.length === 0 || /^\w+:\/\//.test(path) ? [path] : prefixes.map((prefix) => prefix + path);
    return urls.flatMap((url) =>
      (isPaired ? [methods[index]!] : methods).map((each) => ({ ...request, method: each, url })),
    );
  });
}
