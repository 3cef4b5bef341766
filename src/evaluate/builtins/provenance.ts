// What the built-ins do to a value's provenance. Each row wraps the function that models the built-in itself.
import { FOLLOWED_METHODS, followMethod, lookedUp } from '../foreign/text-methods';
import { toText } from '../operations/conversion';
import { madeFrom, operandOf, operandsOf, treatHoles } from '../operations/treatments';
import { noteUse } from '../operations/uses';
import type { Use } from '../trace';
import { argument, argumentsFrom, argumentValues, type Call, type Native } from '../values/callable';
import { join } from '../values/choice';
import { followedIn, holdsArgument, isFollowed, isFromArgument, operation, treated } from '../values/lineage';
import { slotsOf } from '../values/object';
import { concatenate } from '../values/text';
import { isNullish, optionsOf, primitive, stringOf, unknown, type Value } from '../values/value';

type Follower = (name: string, call: Call, run: Native) => Value;

function withArguments(call: Call, values: readonly Value[]): Call {
  return { ...call, args: { items: slotsOf(values) } };
}

/** A function of its first argument. `extra` says how many further arguments matter. */
function converter(prefix = '', extra = 0): Follower {
  return (name, call, run) => {
    const [result, subject] = [run(call), argument(call, 0)];
    if (!isFollowed(subject)) return result;
    const args = operandsOf(argumentValues(call).slice(1, 1 + extra)) ?? [];
    return madeFrom(result, subject, { name: prefix + name, args });
  };
}

/** Encodes character by character, and so keeps the holes of a text. */
const encoder: Follower = (name, call, run) => {
  const given = argument(call, 0);
  const subject = given.kind === 'object' ? toText(call.machine, given, call.at) : given;
  if (!isFollowed(subject)) return run(withArguments(call, [subject]));
  if (subject.kind === 'text') return run(withArguments(call, [treatHoles(subject, operation(name))]));
  return join(
    optionsOf(subject).map((option) =>
      option.kind === 'text'
        ? encoder(name, withArguments(call, [option]), run)
        : madeFrom(run(withArguments(call, [option])), option, operation(name)),
    ),
  );
};

/** A replacer may have changed any field. */
const stringifier: Follower = (name, call, run) => {
  const result = converter('JSON.')(name, call, run);
  if (result.kind !== 'unknown' || result.json?.kind !== 'fields' || isNullish(argument(call, 1))) return result;
  return unknown(result.type, result.at, { ...result, json: { ...result.json, escapedAt: call.at } });
};

const predicate: Follower = (name, call, run) => {
  const result = run(call);
  const subject = argument(call, 0);
  if (!isFollowed(subject) || result.kind !== 'unknown') return result;
  return madeFrom(unknown('boolean', result.at, result), subject, operation(name));
};

const lookUp: Follower = (name, call, run) => lookedUp(call, run(call), name);

const joinsPaths: Follower = (name, call, run) => {
  const values = argumentValues(call);
  if (!values.some(holdsArgument)) return run(call);
  // From the root, `..` leads nowhere, which authors use to clean a path.
  const [first] = values;
  const isFromRoot = stringOf(first) === '/' || (first!.kind === 'text' && first!.parts[0] === '/');
  const treatment = operation(isFromRoot ? 'path.fromRoot' : `path.${name}`);
  const treat = (value: Value): Value => (holdsArgument(value) ? treatHoles(value, treatment) : value);
  return run(withArguments(call, values.map(treat)));
};

const relative: Follower = (_name, call, run) => {
  const result = run(call);
  const paths = followedIn(argument(call, 1)).filter(isFromArgument);
  const answer = unknown('string', call.at);
  return paths.length > 0 ? join(paths.map((path) => treated(answer, path, operation('path.relative')))) : result;
};

const matcher: Follower = (name, call, run) => {
  const [result, subject, pattern] = [run(call), argument(call, 0), operandOf(call.self)];
  if (!isFollowed(subject)) return result;
  if (pattern) return madeFrom(result, subject, operation(name, ...pattern));
  return name === 'test' ? lookedUp(call, result, name) : result;
};

/** With holes in its arguments, `util.format` puts each where its mark is. */
const format: Follower = (_name, call, run) => {
  const [template, values] = [stringOf(argument(call, 0)), argumentValues({ args: argumentsFrom(call, 1) })];
  if (template === undefined || !values.some(isFollowed)) return run(call);
  const fill = (mark: string): Value => {
    const value = values.shift() ?? primitive(mark);
    return /[dif]/.test(mark) ? unknown('number', call.at) : toText(call.machine, value, call.at);
  };
  const pieces = template.split(/(%[sdifjoO])/).map((piece, index) => (index % 2 ? fill(piece) : primitive(piece)));
  return concatenate(pieces, call.at);
};

function uses(kind: Use['kind'], which: (values: Value[]) => Value[]): Follower {
  return (_name, call, run) => {
    for (const value of which(argumentValues(call))) noteUse(call.machine, kind, value, call.at);
    return run(call);
  };
}

function rows(owner: string, names: string, follower: Follower): [string, Follower][] {
  return names.split(' ').map((name) => [`${owner} ${name}`, follower]);
}

const FOLLOWERS = new Map([
  ...rows('String.prototype', [...FOLLOWED_METHODS].join(' '), followMethod),
  ...rows('RegExp.prototype', 'test exec', matcher),
  ...rows('globalThis', 'encodeURI encodeURIComponent', encoder),
  ...rows('globalThis', 'String Number decodeURI decodeURIComponent atob btoa parseInt parseFloat', converter()),
  ...rows('globalThis', 'isNaN isFinite', predicate),
  ...rows('Number', 'parseInt parseFloat', converter()),
  ...rows('Number', 'isNaN isFinite isInteger isSafeInteger', (name, ...rest) => predicate(`Number.${name}`, ...rest)),
  ...rows('JSON', 'parse', converter('JSON.')),
  ...rows('JSON', 'stringify', stringifier),
  ...rows('Buffer', 'from', converter('Buffer.', 1)),
  ...rows('Array.prototype', 'includes indexOf', lookUp),
  ...rows('Set.prototype', 'has', lookUp),
  ...rows('Map.prototype', 'has get', lookUp),
  ...rows('Object.prototype', 'hasOwnProperty', lookUp),
  ...rows('Object', 'hasOwn', (name, call, run) => lookedUp(call, run(call), name, argument(call, 1))),
  ...rows('node:path', 'join resolve normalize', joinsPaths),
  ...rows('node:path', 'basename dirname extname parse', converter('path.')),
  ...rows('node:path', 'isAbsolute', (name, ...rest) => predicate(`path.${name}`, ...rest)),
  ...rows('node:path', 'relative', relative),
  ...rows('node:util', 'format', format),
  ...rows(
    'globalThis',
    'eval Function',
    uses('code', (values) => values.slice(-1).filter(isFollowed)),
  ),
  ...rows(
    'globalThis',
    'RegExp',
    uses('pattern', (values) => values.slice(0, 1).filter(isFollowed)),
  ),
  ...rows(
    'console',
    'log info warn error debug trace dir table',
    uses('log', (values) => values),
  ),
]);

/** The built-in of that name, such that its result carries the provenance of what it is given. */
export function followed(owner: string, name: string | symbol, run: Native): Native {
  const follow = typeof name === 'string' ? FOLLOWERS.get(`${owner} ${name}`) : undefined;
  return follow ? (call) => follow(name as string, call, run) : run;
}
