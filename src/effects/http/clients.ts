import type { Snapshot } from '../../evaluate';
import { type Effect, likelyWrite } from '../effect';
import { HOLE, isHole } from '../../text/holes';
import { looksLikeGraphql } from '../languages/graphql';
import type { Chain, Link } from '../links';
import { UNKNOWN, fieldOf, isAbsent, oneOf, optionsOf, structuresOf, textsOf } from '../values';
import { classifyRequest, isHttpMethod } from './request';

const URL_KEY = /^(url|uri|href|endpoint|path|pathname)$/;
const BASE_KEY = /^(baseURL|baseUrl|prefixUrl|origin)$/;
const METHOD_KEY = /^(method|httpMethod|verb)$/;
const BODY_KEY = /^(body|data|json|form|formData|payload|requestBody)$/;
const QUERY_KEY = /^(params|searchParams|qs|query)$/;
const SENDERS =
  /^(|fetch|\$fetch|ofetch|axios|got|ky|request|stream|pipeline|paginate|dispatch|raw|superagent|needle)$/;
const DERIVERS = /^(create|extend|defaults|agent)$/;
const ROUTE = /^(GET|HEAD|POST|PUT|PATCH|DELETE) +(\S+)$/;

/** A call of `fetch`, `node:http` or a library of that kind. Once the request is made, the rest of the chain is its answer. */
export function clientEffects(chain: Chain): Effect[] {
  const { earlier, link } = chain;
  if (earlier.some(sends) || !sends(link)) return [];
  return requestEffects(chain);
}

/** A method that is put on a client's defaults, or on a request in a hook, replaces the one that its calls show. */
export function settingEffects({ args }: Link): Effect[] {
  return textsOf(args[0])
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

/** Whether a call of some other package is an HTTP request, by its route, its options, or a verb with a path. */
export function isRequest({ earlier, link }: Chain): boolean {
  const [first, second] = link.args;
  const isPath = (value?: Snapshot): boolean =>
    textsOf(value).some((text) => /^(https?:\/)?\/|^[\w\uE000-\uE17F.-]+\/\S*$/.test(text));
  if (link.isNew || link.args.some((arg) => textsOf(arg).some(looksLikeGraphql)) || fieldOf(first, /^document$/))
    return false;
  if (textsOf(first).some((text) => ROUTE.test(text) || (isHttpMethod(text) && isPath(second)))) return true;
  if (link.args.some((arg) => fieldOf(arg, URL_KEY) && textsOf(fieldOf(arg, METHOD_KEY)).some(isHttpMethod)))
    return true;
  if (isPath(first) && textsOf(fieldOf(second, METHOD_KEY)).some(isHttpMethod)) return true;
  if (/^(axios|\$?fetch|(http|api|make|send)?_?request)$/i.test(link.name))
    return (
      isPath(first) || link.args.some((arg) => fieldOf(arg, URL_KEY)) || (link.name === 'axios' && link.args.length > 0)
    );
  if (link.name === HOLE) return isPath(first) || pathGivenEarlier(earlier) !== undefined;
  // A store's `get` and `delete` take keys and file paths too, but the verdict is the same.
  return (
    methodNamed(link.name) !== undefined &&
    (isPath(first) ||
      pathGivenEarlier(earlier) !== undefined ||
      (/^post$/i.test(link.name) && isPath(fieldOf(first, URL_KEY))))
  );
}

/** `client.api('/me/messages').post(body)`. */
function pathGivenEarlier(earlier: readonly Link[]): Snapshot | undefined {
  const index = earlier.findLastIndex(
    ({ name, args }) => /^(api|path|url|wretch)$/.test(name) && args.length > 0 && args[0]!.kind !== 'fields',
  );
  return index < 0 || earlier.slice(index + 1).some(({ onResult }) => onResult) ? undefined : earlier[index]!.args[0];
}

export function requestEffects(chain: Chain): Effect[] {
  // Options that are one object or another keep each method with its own URL and body.
  const index = chain.link.args.findIndex(
    (arg) => arg.kind === 'choice' && optionsOf(arg).some(({ kind }) => kind === 'fields'),
  );
  if (index < 0) return effectsOfOne(chain);
  return optionsOf(chain.link.args[index]).flatMap((option) =>
    requestEffects({ ...chain, link: { ...chain.link, args: chain.link.args.with(index, option) } }),
  );
}

function effectsOfOne({ module, earlier, link, later }: Chain): Effect[] {
  const args = link.args.map((arg) =>
    arg.kind === 'reference' ? (structuresOf(arg).find(({ kind }) => kind === 'fields') ?? arg) : arg,
  );
  const isText = (value?: Snapshot): boolean =>
    value !== undefined && !isAbsent(value) && !/^(fields|list|function)$/.test(value.kind);
  // Platform wrappers take their context first: `axios($, config)`.
  if (
    args.length > 1 &&
    !methodNamed(link.name) &&
    fieldOf(args[1], /^url$/) &&
    !fieldOf(args[0], /^url$/) &&
    textsOf(args[0]).every(isHole)
  )
    args.shift();
  const leading = isText(args[1]) && textsOf(args[0]).some(isHttpMethod) ? args.shift() : undefined;
  const earlierPath = pathGivenEarlier(earlier);
  const target = earlierPath ?? (isText(args[0]) ? args.shift() : undefined);

  // Node's `get` is `request` with a default, which its options can replace.
  const named =
    module.startsWith('node:') && args.some((arg) => fieldOf(arg, METHOD_KEY)) ? undefined : methodNamed(link.name);
  const takesBody =
    /^(post|put|patch)$/i.test(named ?? '') && target !== undefined && !/^(got|ky|undici|request)/.test(module);
  const positional = takesBody || leading ? args[0] : undefined;
  const given = args.slice(takesBody ? 1 : 0).filter((arg) => arg.kind !== 'function' && !isAbsent(arg));
  const inherited = earlier.filter(({ name, isNew }) => isNew || DERIVERS.test(name)).flatMap((each) => each.args);
  const option = (key: RegExp): Snapshot | undefined =>
    [...inherited, ...given].map((each) => fieldOf(each, key)).findLast(Boolean);
  const sentLater = (pattern: RegExp): Snapshot | undefined =>
    oneOf(
      later.flatMap((each) =>
        pattern.test(each.name) && each.args[0] && each.args[0].kind !== 'function' ? [each.args[0]] : [],
      ),
    );

  const method = leading ?? (named ? undefined : option(METHOD_KEY));
  const mayHideMethod =
    link.name === HOLE ||
    given.some((each) => (each.kind === 'fields' ? each.open : /^(unknown|reference)$/.test(each.kind)));
  const sometimesUnset = given.some(
    (each) => each.kind === 'fields' && (each.fields.get('method')?.presence ?? 'always') !== 'always',
  );
  const methods = named
    ? [named]
    : method
      ? [...textsOf(method), ...(sometimesUnset ? ['GET'] : [])]
      : [mayHideMethod ? HOLE : 'GET'];
  const path =
    (module.startsWith('node:') ? option(/^path$/) : undefined) ??
    target ??
    given.map((each) => fieldOf(each, /^(url|uri|href)$/) ?? fieldOf(each, URL_KEY)).find(Boolean);
  const host = option(/^(hostname|host)$/);
  const base = host ? `//${textsOf(host)[0]}` : textsOf(option(BASE_KEY) ?? inherited.find(isText))[0];
  const urls = (path ? textsOf(path) : ['']).map((url) =>
    base === undefined || /^\w+:\/\/|^[A-Z]+ /.test(url) ? url : `${base}/${url}`,
  );
  const body =
    option(BODY_KEY) ?? fieldOf(positional, /^(body|json)$/) ?? positional ?? sentLater(/^(send|write|end)$/);
  const request = {
    body: body?.kind === 'known' && typeof body.value === 'boolean' ? UNKNOWN : body,
    headers: oneOf([...inherited, ...given].flatMap((each) => fieldOf(each, /^headers$/) ?? [])),
    query: option(QUERY_KEY) ?? sentLater(/^query$/),
  };

  // A method and a URL with the same number of alternatives were chosen by the same test.
  const paired = methods.length === urls.length && methods.length > 1;
  return (urls.length > 0 ? urls : [HOLE]).flatMap((url, index) => {
    const route = ROUTE.exec(url);
    if (route) return [classifyRequest({ ...request, body: body ?? given[0], method: route[1]!, url: route[2]! })];
    return (paired ? [methods[index]!] : methods).map((each) => classifyRequest({ ...request, method: each, url }));
  });
}
