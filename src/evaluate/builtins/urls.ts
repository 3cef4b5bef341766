import type { Span } from '../../files/source-file';
import { startsWithHole } from '../../text/holes';
import { recordCall } from '../foreign/calls';
import type { Machine } from '../machine/machine';
import { narrowed } from '../machine/narrowing';
import { toText } from '../operations/conversion';
import { lineageOfReply } from '../operations/credentials';
import { copyProperties } from '../operations/enumeration';
import { newInstance } from '../operations/instances';
import { settled } from '../operations/promises';
import { risk } from '../operations/rejections';
import { madeFrom, treatHoles } from '../operations/treatments';
import { argument, type Call, type Native } from '../values/callable';
import { derive, join, whenPresent } from '../values/choice';
import { external, externalMember } from '../values/external';
import { followedIn, holdsArgument, isFromArgument, lineageAfter, operation } from '../values/lineage';
import { isExact, isInstance, type Obj } from '../values/object';
import { concatenate, Placeholders, unsetVariableIn, usualText } from '../values/text';
import {
  isStringLike,
  isUndefined,
  optionsOf,
  primitive,
  stringOf,
  UNDEFINED,
  unknown,
  type Unknown,
  unknownFrom,
  type Value,
} from '../values/value';
import { constructMap, FIELD_LIST_METHODS, setEntry } from './collections';
import { overOptions, pure } from './host';
import { forNames, type Members } from './members';

/** A URL object holds its text up to the query under this key, and its query in `searchParams`. */
const ADDRESS = Symbol('address');
/** Lets a URL that starts with a hole be parsed. */
const HOLE_SCHEME = 'hole://';
const KEY_PARAMETER = /(key|token|secret|password|auth|appid)=$/i;

/** Runs `use` on the parsed URL. Gives nothing if the text is no URL. */
function withUrl(
  text: Value,
  base: Value | undefined,
  at: Span,
  use: (url: URL, placeholders: Placeholders) => string,
): Value | undefined {
  const placeholders = new Placeholders();
  const withScheme = (filled: string): string => (startsWithHole(filled) ? HOLE_SCHEME + filled : filled);
  const filled = placeholders.fill(text);
  const args: [string, string?] = base ? [filled, withScheme(placeholders.fill(base))] : [withScheme(filled)];
  return URL.canParse(...args)
    ? placeholders.restore(use(new URL(...args), placeholders).replace(HOLE_SCHEME, ''), at)
    : undefined;
}

function isFullyKnown(value: Value): boolean {
  return optionsOf(value).every((option) => option.kind === 'primitive');
}

function setQuery(machine: Machine, params: Obj, query: Value, at: Span): void {
  const placeholders = new Placeholders();
  Object.assign(machine.heap.edit(params), { entries: new Map(), rest: undefined });
  for (const [key, value] of new URLSearchParams(placeholders.fill(treatHoles(query, operation('parsedAsQuery')))))
    setEntry(machine, params, placeholders.restore(key, at), placeholders.restore(value, at));
}

function queryText({ machine, at }: Call, params: Value): Value {
  if (params.kind !== 'object' || !params.state.entries) return unknown('string', at);
  const [items, placeholders] = [[...params.state.entries.values()], new Placeholders()];
  const pairs = items.map(({ key, value }) => [
    placeholders.fill(key!),
    placeholders.fill(treatHoles(toText(machine, whenPresent(value), at), operation('encodedAsQuery'))),
  ]);
  const more = isExact({ items, rest: params.state.rest })
    ? ''
    : `${pairs.length > 0 ? '&' : ''}${placeholders.fill(unknown('string', at))}`;
  return placeholders.restore(`${new URLSearchParams(pairs)}${more}`, at);
}

export const constructUrl: Native = (call) => {
  const { machine, at } = call;
  const inputs = [argument(call, 0), ...(isUndefined(argument(call, 1)) ? [] : [argument(call, 1)])].map((value) =>
    toText(machine, value, at),
  );
  // A whole address in the first argument replaces the base.
  if (inputs.length > 1 && startsWithArgument(inputs[0]!))
    inputs[0] = treatHoles(inputs[0]!, operation('resolvedAsUrl'));
  const usual = inputs.map(usualText);
  const isUsuallyValid = !usual.includes(undefined) && URL.canParse(usual[0]!, usual[1]);
  if (!usual.includes(undefined) && !isUsuallyValid) {
    const variable = inputs.map(unsetVariableIn).find(Boolean);
    const failure = {
      message: variable
        ? `The URL is not valid when ${variable} is not set`
        : 'The URL is not valid: it needs a scheme such as https://',
    };
    const isCertain = inputs.every((input) => input.kind === 'primitive');
    const standIn = machine.failUsually(failure, at, isCertain);
    if (standIn) return standIn;
  }
  if (!inputs.every(isFullyKnown)) machine.opaqueOperations++;
  const part = (use: (url: URL) => string): Value => {
    const parse = ([text, base]: readonly Value[]): Value =>
      withUrl(text!, base, at, use) ?? unknownFrom(inputs, 'string', at);
    if (inputs.every(isFullyKnown)) return overOptions(inputs, parse);
    return isUsuallyValid ? join([parse(usual.map((text) => primitive(text))), parse(inputs)]) : parse(inputs);
  };
  const url = newInstance(call, 'URL');
  const params = machine.newObject(at, 'URLSearchParams', { entries: new Map() });
  setQuery(machine, params, optionsOf(part(({ search }) => search)).at(-1)!, at);
  url.state.props
    .set(ADDRESS, { value: part(withoutQuery), hidden: true })
    .set('searchParams', { value: params, hidden: true });
  return url;
};

function startsWithArgument(value: Value): boolean {
  const start = value.kind === 'text' ? value.parts[0] : value;
  return typeof start === 'object' && holdsArgument(start);
}

function withoutQuery(url: URL): string {
  return url.href.replace(/[?#].*/, '');
}

function stored({ self }: Call, key: string | symbol): Value {
  return narrowed((self.kind === 'object' && self.state.props.get(key)?.value) || unknown('string'));
}

const search: Native = (call) => {
  const query = queryText(call, stored(call, 'searchParams'));
  return stringOf(query) === '' ? query : concatenate([primitive('?'), query], call.at);
};

const href: Native = (call) => concatenate([stored(call, ADDRESS), search(call)], call.at);

/** Any part may come from a handler's argument in the address. Of a variable that is an address, the password matters. */
function partOfUnknown(address: Value, name: string, at: Span): Value {
  const part = unknownFrom([address], 'string', at);
  const [start] = address.kind === 'text' ? address.parts : [];
  const subject = holdsArgument(address) ? address : name === 'password' ? start : undefined;
  return typeof subject === 'object' ? madeFrom(part, subject, operation('partOfUrl', name)) : part;
}

export const URL_METHODS: Members = {
  toString: href,
  toJSON: href,
  href: { get: href },
  search: {
    get: search,
    set(call) {
      const params = stored(call, 'searchParams');
      if (params.kind === 'object')
        setQuery(call.machine, params, toText(call.machine, argument(call, 0), call.at), call.at);
      return UNDEFINED;
    },
  },
  ...forNames(
    ['origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'username', 'password', 'hash'],
    (name) => ({
      get: (call) =>
        derive(stored(call, ADDRESS), (address) => {
          // An address that starts with a hole may have any of its path in there.
          const hasKnownStart = address.kind === 'text' && typeof address.parts[0] === 'string';
          const isReadable = address.kind === 'primitive' || (name === 'pathname' && hasKnownStart);
          return (
            (isReadable && withUrl(address, undefined, call.at, (url) => url[name])) ||
            partOfUnknown(address, name, call.at)
          );
        }),
      set(call) {
        const { machine, self, at } = call;
        const change = (url: URL, placeholders: Placeholders): string => (
          Reflect.set(url, name, placeholders.fill(toText(machine, argument(call, 0), at))),
          withoutQuery(url)
        );
        const value = derive(stored(call, ADDRESS), (address) => withUrl(address, undefined, at, change) ?? address);
        if (self.kind === 'object') machine.heap.edit(self).props.set(ADDRESS, { value, hidden: true });
        return UNDEFINED;
      },
    }),
  ),
};

export const URL_STATICS: Members = {
  canParse: pure((text: string, base?: string) => URL.canParse(text, base), 'boolean'),
};

export const constructSearchParams: Native = (call) => {
  const source = argument(call, 0);
  if (!isStringLike(source)) return constructMap('URLSearchParams')(call);
  const params = constructMap('URLSearchParams')({ ...call, args: { items: [] } }) as Obj;
  setQuery(call.machine, params, source, call.at);
  return params;
};

export const SEARCH_PARAMS_METHODS: Members = {
  ...FIELD_LIST_METHODS,
  toString: (call: Call) => queryText(call, call.self),
};

/** Encodes the known parts, and leaves the holes. */
export function encoding(encode: (text: string) => string): Native {
  return (call) => {
    const text = toText(call.machine, argument(call, 0), call.at);
    if (text.kind !== 'text') return pure(encode, 'string')({ ...call, args: { items: [{ value: text }] } });
    const placeholders = new Placeholders();
    return placeholders.restore(encode(placeholders.fill(text).toWellFormed()), call.at);
  };
}

export const constructRequest: Native = (call) => {
  const { machine, at } = call;
  const source = argument(call, 0);
  const request = machine.newRecord({ url: toText(machine, source, at), method: primitive('GET', at) }, at, 'Request');
  if (isInstance(source, 'Request')) copyProperties(machine, source, request, at);
  copyProperties(machine, argument(call, 1), request, at);
  return request;
};

export const fetch: Native = (call) => {
  const { machine, at } = call;
  const lineage = lineageOfReply(recordCall(externalMember(external('globalThis', at), 'fetch'), call));
  const message = 'The request throws if the service cannot be reached';
  const thrown = [machine.inHandler ? risk(machine, message, at) : machine.error({ message }, at, false)];
  const result = unknown('object', at, { label: 'response', className: 'Response', lineage });
  result.members = membersOfResponse(call);
  return settled(machine, { result, thrown, mayThrowOpaquely: true }, at);
};

/** A response's `url` repeats a variable that was sent in the query. */
function membersOfResponse(call: Call): Unknown['members'] {
  const given = argument(call, 0);
  const address = isInstance(given, 'URL') ? toText(call.machine, given, call.at) : given;
  const parts = address.kind === 'text' ? address.parts : [];
  const sent = parts.flatMap((part, index) => {
    const before = parts[index - 1];
    return typeof part === 'object' && typeof before === 'string' && KEY_PARAMETER.test(before) ? followedIn(part) : [];
  });
  const variable = sent.find((value) => !isFromArgument(value));
  const lineage = variable && lineageAfter(variable, operation('within', 'https://x/?key=', ''));
  return lineage && new Map([['url', unknown(undefined, call.at, { label: 'url', lineage })]]);
}
