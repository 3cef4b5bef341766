import { quote } from '../../../text/words';
import type { Failure } from '../../machine/machine';
import { failureOfUsing } from '../../machine/node-features';
import { hasAlgorithm } from '../../node/record';
import { argument, type Call } from '../../values/callable';
import { isInstance } from '../../values/object';
import { unsetVariableIn, usualText } from '../../values/text';
import { isNullish, isUndefined, optionsOf, type Value } from '../../values/value';

interface ParameterType {
  /** Completes "It needs…". */
  readonly noun: string;
  /** It is asked only of a value whose type is known. */
  accepts(type: string, value: Value): boolean;
}

const isText = (type: string): boolean => type === 'string';
const isNamed =
  (kind: 'digests' | 'ciphers') =>
  (type: string, value: Value): boolean =>
    type === 'object' || (isText(type) && (usualText(value) === undefined || hasAlgorithm(kind, usualText(value)!)));

const isMadeOf =
  (characters: RegExp) =>
  (type: string, value: Value): boolean =>
    !isText(type) || characters.test(usualText(value) ?? 'any');

const PARAMETER_TYPES = {
  any: { noun: 'a value', accepts: () => true },
  string: { noun: 'a string', accepts: isText },
  data: { noun: 'a string or bytes', accepts: (type, value) => isText(type) || isForeignObject(value) },
  path: {
    noun: 'a path',
    accepts: (type, value) => isText(type) || type === 'number' || isForeignObject(value) || isUrl(value),
  },
  count: {
    noun: 'a number that is not negative',
    accepts: (type, value) => type === 'number' && (value.kind !== 'primitive' || Number(value.value) >= 0),
  },
  function: { noun: 'a function', accepts: (type) => type === 'function' },
  object: { noun: 'an object', accepts: (type) => type === 'object' || type === 'function' },
  prototype: { noun: 'an object or null', accepts: (type) => type === 'object' || type === 'function' },
  setLike: { noun: 'a Set or a Map', accepts: (type, value) => type === 'object' && !isInstance(value, 'Array') },
  weakKey: { noun: 'an object', accepts: (type) => type === 'object' || type === 'function' || type === 'symbol' },
  headerName: { noun: 'the name of a header', accepts: isMadeOf(/^[\w!#$%&'*+.^`|~-]+$/) },
  headerValue: { noun: 'one line of Latin-1 text', accepts: isMadeOf(/^\s*[^\0\r\n\u0100-\uFFFF]*\s*$/) },
  digest: { noun: 'the name of a digest that Node has', accepts: isNamed('digests') },
  cipher: { noun: 'the name of a cipher that Node has', accepts: isNamed('ciphers') },
} satisfies Record<string, ParameterType>;

/** With `?`, the argument may be missing. */
export type Parameter = `${keyof typeof PARAMETER_TYPES}${'' | '?'}`;

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];

/** As a buffer is: the evaluator does not know all of it. */
function isForeignObject(value: Value): boolean {
  return value.kind === 'object' && value.state.proto !== undefined && value.state.proto.kind !== 'object';
}

function isUrl(value: Value): boolean {
  return value.kind === 'object' && value.className === 'URL';
}

function typeOf(value: Value): string | undefined {
  if (value.kind === 'primitive') return typeof value.value;
  if (value.kind === 'object') return value.proxy ? undefined : value.callable ? 'function' : 'object';
  if (value.kind === 'unknown') return value.type === 'object' ? undefined : value.type;
  return value.kind === 'text' ? 'string' : undefined;
}

/** The first argument that is wrong on a host with no variables set. One that is not known is taken to be right. */
export function wrongArgument(
  name: string,
  parameters: readonly Parameter[],
  call: Call,
): { failure: Failure; isCertain: boolean } | undefined {
  for (const [position, parameter] of parameters.entries()) {
    const given = argument(call, position);
    const [usual, kind] = [optionsOf(given)[0]!, parameter.replace('?', '') as keyof typeof PARAMETER_TYPES];
    const [type, { noun, accepts }] = [typeOf(usual), PARAMETER_TYPES[kind] as ParameterType];
    const mayBeMissing = parameter.endsWith('?') || (kind === 'prototype' && !isUndefined(usual));
    if (isNullish(usual) ? mayBeMissing : type === undefined || accepts(type, usual)) continue;
    const variable = unsetVariableIn(given);
    // Only an algorithm's name is shown, since another argument may be a secret.
    const shown = /digest|cipher/.test(kind) && type === 'string' ? `, not ${quote(usualText(usual)!)}` : '';
    const message = variable
      ? `${name} throws when ${variable} is not set`
      : `${name} needs ${noun} as its ${ORDINALS[position]} argument${shown}`;
    return {
      failure: failureOfUsing(call.machine, usual, message),
      isCertain: given.kind !== 'choice' && (!shown || given.kind === 'primitive'),
    };
  }
  return undefined;
}
