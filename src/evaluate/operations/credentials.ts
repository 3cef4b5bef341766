// Credentials that come back from outside: a token that a service issued, and a key inside a package's error.
import type { Span } from '../../files/source-file';
import { UNSEEN_ERROR } from '../machine/machine';
import { isArgument, isGuard, visitSnapshots } from '../provenance';
import type { Snapshot, Step } from '../snapshot';
import { join } from '../values/choice';
import { type Lineage, lineageAfter, lineageOfSource, operation } from '../values/lineage';
import { type External, unknown, type Value } from '../values/value';

/** In any reply, these fields hold a credential. */
const TOKEN_FIELDS = new Set(['access_token', 'refresh_token', 'id_token', 'accessToken']);
/** In the reply to a sign-in, so do these. */
const SIGN_IN_FIELDS = new Set(['token', 'jwt', 'refreshToken', 'sessionToken']);
const SIGN_IN_PATH = /\/(?:(?:access_?)?token|access_tokens|log-?in|sign-?in|authenticate)\/?(?:\?|$)/i;
const SIGN_IN_NAME = /(?:token|login)_?(?:ur[li]|endpoint)$/i;

const COMMANDS = /^(?:node:child_process|execa)$/;
/** Its errors hold the request, with its headers, also as JSON. */
const HTTP_CLIENT = 'axios';
/** These may leave too little of a key. */
const SHORTENS = /^(?:slice|substr|split|replace|get|unknownEdit)/;

function isSignIn(address: Snapshot | undefined): boolean {
  if (address?.kind === 'known') return SIGN_IN_PATH.test(String(address.value));
  if (address?.kind === 'choice') return address.options.some(isSignIn);
  if (address?.kind === 'unknown') return SIGN_IN_NAME.test(address.label ?? '');
  if (address?.kind !== 'text') return false;
  return SIGN_IN_PATH.test(address.parts.map((part) => (typeof part === 'string' ? part : 'x')).join(''));
}

function signsIn(steps: readonly Step[]): boolean {
  const request = steps.findLast((step) => step.kind === 'call');
  return request?.kind === 'call' && isSignIn(request.args[0]);
}

/** The lineage of the reply to this request, if it asks for a token. */
export function lineageOfReply({ steps }: External): Lineage | undefined {
  return signsIn(steps) ? lineageOfSource(['reply']) : undefined;
}

/** A field of something unseen, if its name says that it is a token. */
export function issuedToken(owner: Value, name: string, at: Span): Value | undefined {
  if (!TOKEN_FIELDS.has(name) && !SIGN_IN_FIELDS.has(name)) return undefined;
  const isToken =
    owner.kind === 'external'
      ? owner.steps.some(({ kind }) => kind === 'await') && (TOKEN_FIELDS.has(name) || signsIn(owner.steps))
      : owner.kind === 'unknown' && !owner.path && !owner.lineage && !owner.excused && TOKEN_FIELDS.has(name);
  return isToken ? unknown(undefined, at, { label: name, lineage: lineageOfSource(['reply', name]) }) : undefined;
}

/** The error of a failed call, if it repeats values from Murph's host that the call was given. */
export function errorOf({ module, steps }: External, at: Span): Value | undefined {
  const isCommand = COMMANDS.test(module);
  if (!isCommand && module !== HTTP_CLIENT) return undefined;
  const given = steps.flatMap((step) => (step.kind === 'call' ? step.args : []));
  const held: Value[] = [];
  // A command's options, where its environment is, are not in its error.
  visitSnapshots(isCommand ? given.filter(({ kind }) => kind !== 'fields') : given, (value) => {
    const { source, treatments = [] } = (value.kind === 'unknown' && value.provenance) || {};
    if (source && !isArgument(source) && !treatments.some((each) => !isGuard(each) && SHORTENS.test(each.name)))
      held.push(unknown('string', at, { lineage: lineageOfSource(source) }));
  });
  if (held.length === 0) return undefined;
  return join(
    held.map((value) =>
      unknown('object', undefined, {
        label: UNSEEN_ERROR,
        lineage: lineageAfter(value, operation(isCommand ? 'inCommandError' : 'inRequestError')),
      }),
    ),
  );
}
