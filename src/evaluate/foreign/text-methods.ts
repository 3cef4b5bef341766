import { callWith } from '../operations/calls';
import { ifFound, madeFrom, operandOf, operandsOf, treatHoles } from '../operations/treatments';
import { noteUse } from '../operations/uses';
import { isGuard, type Operand, type Operation, type Replacements } from '../provenance';
import { argument, argumentValues, type Call, type Native } from '../values/callable';
import { derive, join } from '../values/choice';
import {
  followedIn,
  holdsArgument,
  isFollowed,
  isFromArgument,
  operation,
  provenanceOf,
  treated,
} from '../values/lineage';
import { isCallable } from '../values/object';
import {
  isStringLike,
  numberOf,
  optionsOf,
  primitive,
  stringOf,
  unknown,
  type Unknown,
  type Value,
} from '../values/value';

/** How a method of a string, or of a list of strings, passes on the provenance of what it is called on. */
type Passing = 'keeps' | 'by-character' | 'cuts' | 'converts' | 'tests' | 'finds';

const NAMES: Readonly<Record<Passing, string>> = {
  keeps: 'valueOf normalize toWellFormed padStart padEnd concat flat reverse toReversed',
  'by-character': 'replace replaceAll toLowerCase toUpperCase toLocaleLowerCase toLocaleUpperCase',
  cuts: 'trim trimStart trimEnd slice substring substr',
  converts: 'toString split join at charAt pop shift match matchAll',
  tests: 'includes startsWith endsWith',
  finds: 'indexOf lastIndexOf search',
};
const PASSING = new Map(
  Object.entries(NAMES).flatMap(([passing, names]) => names.split(' ').map((name) => [name, passing as Passing])),
);
export const FOLLOWED_METHODS: ReadonlySet<string> = new Set(PASSING.keys());

const TELLING_LENGTH = 100;
/** What a callback for `replace` is tried on. */
const AWKWARD_CHARACTERS = ' \n\t!"#$%&\'()*+,-./:;<=>?@[\\]^`{|}~';

/** Calls a method with `run`, and marks its result with what was done to a receiver that has a provenance. */
export function followMethod(name: string, call: Call, run: Native): Value {
  const passing = PASSING.get(name);
  if (!passing) return run(call);
  const { machine, self, at } = call;
  const given = argument(call, 0);
  const compilesText = name.startsWith('match') || (name === 'search' && isStringLike(self));
  if (compilesText && isFollowed(given)) noteUse(machine, 'pattern', given, at);
  if ((name === 'includes' || name === 'indexOf') && isFollowed(given) && !holdsArgument(self))
    return lookedUp(call, run(call), name);
  if (self.kind === 'unknown' && self.json && !self.lineage && keepsTheStart(name, call)) return self;
  if (!isFollowed(self)) return run(call);

  const options = self.kind === 'text' && self.parts.length === 1 ? optionsOf(self.parts[0] as Value) : [];
  if (options.some(isFromArgument) && options.every(({ kind }) => kind === 'primitive' || kind === 'unknown'))
    return join(options.map((option) => followMethod(name, { ...call, self: asString(option) }, run)));

  const treatment = operationOf(name, passing, call);
  if (!treatment) return run(call);
  if (self.kind === 'text' && (passing === 'by-character' || (name === 'split' && treatment.name !== name)))
    return madeFrom(run({ ...call, self: treatHoles(self, treatment) }), self, treatment);
  const result = run(call);
  const paths = asksForFolder(name, given) ? followedIn(self).filter(isNormalisedPath) : [];
  if (paths.length > 0) {
    const asked = mayEndWithSeparator(given) ? 'isInside' : 'startsLikeFolder';
    const test = name === 'indexOf' ? operation('indexOfFolder', asked) : operation(asked);
    return join(paths.map((path) => treated(unknown(name === 'indexOf' ? 'number' : 'boolean', at), path, test)));
  }
  return madeFrom(withType(result, passing), self, treatment);
}

/** JSON is often cut to a length for a message, and then still shows what it was made of. */
function keepsTheStart(name: string, call: Call): boolean {
  const [start, end = 0] = argumentValues(call).map(numberOf);
  return /^(slice|substring)$/.test(name) && start === 0 && end >= TELLING_LENGTH;
}

function asString(value: Value): Value {
  if (value.kind === 'primitive') return primitive(String(value.value), value.at);
  const { label, excused } = value as Unknown;
  return treated(unknown('string', value.at, { label, excused }), value, operation('String'));
}

/** The method's name tells the type, even where the receiver's is not known. */
function withType(result: Value, passing: Passing): Value {
  const type = passing === 'tests' ? 'boolean' : passing === 'finds' ? 'number' : undefined;
  return type && result.kind === 'unknown' && !result.type ? unknown(type, result.at, result) : result;
}

function operationOf(name: string, passing: Passing, call: Call): Operation | undefined {
  if (passing === 'keeps') return operation('same');
  const operands = name.startsWith('replace') ? replacementOperands(call) : operandsOf(argumentValues(call));
  if (operands) return { name, args: operands };
  if (name === 'startsWith' || name === 'endsWith' || name === 'indexOf')
    return operation(name === 'indexOf' ? 'indexInList' : 'isListed');
  const isEdit = passing === 'by-character' || passing === 'cuts' || (name === 'split' && call.self.kind === 'text');
  return isEdit ? operation('unknownEdit') : undefined;
}

function replacementOperands(call: Call): Operand[] | undefined {
  const [pattern, replacement] = [argument(call, 0), argument(call, 1)];
  const search = operandOf(pattern);
  if (!search) return undefined;
  return [...search, isCallable(replacement) ? tryReplacer(call, pattern) : (operandOf(replacement)?.[0] ?? 'x')];
}

/** Runs the author's callback on each awkward character that the pattern matches. */
function tryReplacer(call: Call, pattern: Value): Replacements {
  const { machine, at } = call;
  const regExp = pattern.kind === 'object' ? pattern.regExp : undefined;
  const matcher = regExp && new RegExp(regExp.source, regExp.flags.replace(/[gy]/g, ''));
  const matches = matcher
    ? [...AWKWARD_CHARACTERS].map((character) => matcher.exec(character)).filter((match) => match !== null)
    : [[stringOf(pattern) ?? '']];
  const pairs = matches.map((match): [string, string] => {
    const args = [...match, 0, match[0]].map((part) => primitive(part));
    const { result } = machine.attempt(() => callWith(machine, argument(call, 1), args, at));
    return [match[0]!, result?.kind === 'primitive' ? String(result.value) : ''];
  });
  return { pairs };
}

function asksForFolder(name: string, prefix: Value): boolean {
  const start = prefix.kind === 'text' ? prefix.parts[0] : stringOf(prefix);
  const isBadStart = typeof start === 'string' && /^(\.\.|\.$|[/\\-]$)/.test(start);
  return (name === 'startsWith' || name === 'indexOf') && !isBadStart;
}

function mayEndWithSeparator(prefix: Value | string): boolean {
  if (typeof prefix === 'string') return /[/\\]$/.test(prefix);
  if (prefix.kind === 'choice') return prefix.options.some(mayEndWithSeparator);
  if (prefix.kind === 'text') return mayEndWithSeparator(prefix.parts.at(-1)!);
  // What a package gives may be a separator, or end with one.
  return prefix.kind === 'external' || mayEndWithSeparator(stringOf(prefix) ?? '');
}

function isNormalisedPath(value: Unknown): boolean {
  const treatments = isFromArgument(value) ? provenanceOf(value)!.treatments : [];
  return treatments.some((each) => !isGuard(each) && /^path\.(join|resolve|normalize)$/.test(each.name));
}

/** The result of looking for the first argument among data that does not come from a handler's argument. */
export function lookedUp(call: Call, result: Value, name: string, key = argument(call, 0)): Value {
  if (!holdsArgument(key) || result.kind === 'primitive') return result;
  const characters = stringOf(call.self);
  const isYesOrNo = result.kind === 'external' || (result.kind === 'unknown' && result.type === 'boolean');
  if (characters === undefined && name !== 'indexOf' && !isYesOrNo) return ifFound(key, result);
  const [type, test] = name === 'indexOf' ? (['number', 'indexInList'] as const) : (['boolean', 'isListed'] as const);
  const treatment = characters === undefined ? operation(test) : operation(test, characters);
  return derive(key, (option) => madeFrom(unknown(type, call.at), option, treatment));
}
