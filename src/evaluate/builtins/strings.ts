import { type Span, textOf } from '../../files/source-file';
import { callBack } from '../foreign/callbacks';
import { LIMITS } from '../limits';
import { callWith } from '../operations/calls';
import { interleave, toText } from '../operations/conversion';
import { newRegExp } from '../operations/instances';
import { sequenceOf } from '../operations/iteration';
import { getProperty } from '../operations/properties';
import { argument, argumentValues, type Call, type Native } from '../values/callable';
import { isCallable, slotsOf } from '../values/object';
import { checkLength, concatenate, Placeholders } from '../values/text';
import {
  boolean,
  isUndefined,
  numberOf,
  primitive,
  stringOf,
  type Text,
  unknown,
  type Unknown,
  unknownFrom,
  type Value,
} from '../values/value';
import { newIterator } from './array-items';
import { callHost, fromHost, opaque, overOptions, pure } from './host';
import { withinTime } from './matching';
import { forNames, type Members } from './members';

const NOT_KNOWN = Symbol('not known');
const MAX_SEARCHED_LENGTH = 4_000;

function toHost(value: Value): unknown {
  if (value.kind === 'primitive') return value.value;
  return value.kind === 'object' && value.regExp ? new RegExp(value.regExp) : NOT_KNOWN;
}

type OnText = (call: Call, text: Text, args: readonly Value[]) => Value | undefined;

/** A method that Node works out for a known string. `onText` may still have an answer for one with holes. */
function stringMethod(name: string, type: Unknown['type'], onText?: OnText): Native {
  return (call) =>
    overOptions([toText(call.machine, call.self, call.at), ...argumentValues(call)], ([self, ...args]) => {
      const subject = stringOf(self);
      const known = args.map(toHost);
      if (subject === undefined || known.includes(NOT_KNOWN)) {
        return (self!.kind === 'text' ? onText?.(call, self!, args) : undefined) ?? unknownFrom([self!], type, call.at);
      }
      if (name === 'repeat' || name.startsWith('pad'))
        checkLength(Number(known[0]) * (name === 'repeat' ? subject.length : 1));
      const method = Reflect.get(String.prototype, name) as (...args: unknown[]) => unknown;
      // A pattern given as a string is compiled by these methods.
      const pattern = ['match', 'search'].includes(name) && typeof known[0] === 'string' ? /(.*)*/ : known[0];
      return callHost(call, () =>
        located(
          fromHost(
            call.machine,
            withinTime(call.machine, pattern, subject, () => method.apply(subject, known)),
            call.at,
            pieceFinder(self!),
          ),
          self!,
        ),
      );
    });
}

/** Finds the pieces of a string, taken in their order, in the text where it was written. */
function pieceFinder({ at }: Value): (piece: string) => Span | undefined {
  const written = at && at.end - at.start <= MAX_SEARCHED_LENGTH && !textOf(at).endsWith(')') ? textOf(at) : '';
  let from = 0;
  return (piece) => {
    const next = written.indexOf(piece, from);
    const index = next < 0 ? written.indexOf(piece) : next;
    if (index < 0 || piece === '') return written ? at : undefined;
    from = index + piece.length;
    return at!.file.span(at!.start + index, at!.start + from);
  };
}

/** A string that was only trimmed or cased is still changed where it was written. */
function located(result: Value, original: Value): Value {
  if (result.kind !== 'primitive' || typeof result.value !== 'string' || !original.at) return result;
  return stringOf(result) === stringOf(original) ? original : { ...result, at: original.at };
}

/** For a method that leaves the holes as they are. */
function aroundHoles(name: string): OnText {
  return (call, text, args) => {
    const known = args.map(toHost);
    if (known.includes(NOT_KNOWN)) return undefined;
    const placeholders = new Placeholders();
    const filled = placeholders.fill(text);
    const result = withinTime(
      call.machine,
      known[0],
      filled,
      () => Reflect.get(String.prototype, name).apply(filled, known) as string | string[],
    );
    if (!Array.isArray(result)) return placeholders.restore(result, call.at);
    return known[0] === ''
      ? undefined
      : call.machine.newList(
          { items: slotsOf(result.map((part) => placeholders.restore(part, call.at))), rest: unknown('string') },
          call.at,
        );
  };
}

function edgeTest(edge: 'startsWith' | 'endsWith'): OnText {
  return (_call, { parts }, [wanted]) => {
    const [part, text] = [parts.at(edge === 'startsWith' ? 0 : -1), stringOf(wanted)];
    if (typeof part !== 'string' || text === undefined) return undefined;
    return boolean(part[edge](text) || (text[edge](part) ? undefined : false));
  };
}

const dropStart: OnText = (call, { parts: [first, ...others] }, args) => {
  const start = numberOf(args[0]) ?? -1;
  if (typeof first !== 'string' || args.length > 1 || start < 0 || start > first.length) return undefined;
  return concatenate([primitive(first.slice(start)), { kind: 'text', parts: others }], call.at);
};

/** Fills in templates such as `'/tickets/:id'.replace(':id', input.id)`, where the new text is not known. */
function replace(name: 'replace' | 'replaceAll'): Native {
  return (call) => {
    const { machine, at } = call;
    const replacement = argument(call, 1);
    return overOptions([toText(machine, call.self, at), argument(call, 0)], ([self, search]) => {
      const pattern = toHost(search!);
      if (pattern === NOT_KNOWN || (self!.kind !== 'primitive' && self!.kind !== 'text')) {
        if (isCallable(replacement)) callBack(machine, replacement, { items: [], rest: unknown('string') }, at);
        return unknownFrom([self!], 'string', at);
      }
      const placeholders = new Placeholders();
      const subject = placeholders.fill(self!);
      const needle = pattern instanceof RegExp ? pattern : String(pattern);
      return callHost(call, () => {
        const matches: unknown[][] = [];
        withinTime(call.machine, pattern, subject, () =>
          subject[name](needle, (...match) => (matches.push(match), '')),
        );
        const texts = isCallable(replacement)
          ? matches.map((match) =>
              callWith(
                machine,
                replacement,
                match.map((part) =>
                  typeof part === 'string' ? placeholders.restore(part, at) : fromHost(machine, part, at),
                ),
                at,
              ),
            )
          : [replacement];
        const filled = texts.map((text) => placeholders.fill(toText(machine, text, at)));
        // "$`" and "$'" repeat the subject at every match.
        const longest = Math.max(
          0,
          ...filled.map((text) => text.length * (/\$[`'&\d<]/.test(text) ? subject.length : 1)),
        );
        if (matches.length * longest > LIMITS.stringLength * 100) checkLength(Infinity);
        const result = isCallable(replacement)
          ? subject[name](needle, () => filled.shift()!)
          : subject[name](needle, filled[0]!);
        machine.step(matches.length);
        checkLength(result.length);
        // A placeholder that was filled whole is the text that filled it.
        return (
          texts.find((text) => text.at && stringOf(text) === result) ?? located(placeholders.restore(result, at), self!)
        );
      });
    });
  };
}

export const constructString: Native = (call) => {
  const text = concatenate(
    call.args.items.length > 0 || call.args.rest ? [toText(call.machine, argument(call, 0), call.at)] : [],
    call.at,
  );
  return text.kind === 'text' &&
    text.parts.length === 1 &&
    typeof text.parts[0] === 'object' &&
    text.parts[0].kind === 'unknown'
    ? unknown('string', text.parts[0].at, { ...text.parts[0], path: undefined, base: undefined })
    : text;
};

export const STRING_STATICS: Members = {
  raw(call) {
    const { machine, at } = call;
    const strings = sequenceOf(machine, getProperty(machine, argument(call, 0), 'raw', at), at);
    return strings.rest
      ? unknown('string', at)
      : interleave(
          machine,
          strings.items.map((item) => item.value),
          argumentValues(call).slice(1),
          at,
        );
  },
  fromCharCode: pure(String.fromCharCode, 'string'),
  fromCodePoint: pure(String.fromCodePoint, 'string'),
};

export const STRING_METHODS: Members = {
  ...forNames(
    [
      'trim',
      'trimStart',
      'trimEnd',
      'trimLeft',
      'trimRight',
      'toLowerCase',
      'toUpperCase',
      'toLocaleLowerCase',
      'toLocaleUpperCase',
      'normalize',
      'toString',
      'valueOf',
    ],
    (name) => stringMethod(name, 'string', aroundHoles(name)),
  ),
  ...forNames(['charAt', 'substr', 'repeat', 'padStart', 'padEnd', 'toWellFormed'], (name) =>
    stringMethod(name, 'string'),
  ),
  ...forNames(['slice', 'substring'], (name) => stringMethod(name, 'string', dropStart)),
  ...forNames(['indexOf', 'lastIndexOf', 'search', 'localeCompare', 'charCodeAt'], (name) =>
    stringMethod(name, 'number'),
  ),
  ...forNames(['startsWith', 'endsWith'], (name) => stringMethod(name, 'boolean', edgeTest(name))),
  ...forNames(['at', 'codePointAt', 'match'], (name) => stringMethod(name, undefined)),
  ...forNames(['replace', 'replaceAll'], replace),
  includes: stringMethod('includes', 'boolean', (_call, { parts }, [wanted]) =>
    boolean(parts.some((part) => typeof part === 'string' && part.includes(stringOf(wanted) ?? '\0')) || undefined),
  ),
  split: stringMethod('split', 'object', aroundHoles('split')),
  concat: (call) =>
    concatenate(
      [call.self, ...argumentValues(call)].map((value) => toText(call.machine, value, call.at)),
      call.at,
    ),
  matchAll(call) {
    const [subject, pattern] = [stringOf(call.self), toHost(argument(call, 0))];
    if (subject === undefined || !(pattern instanceof RegExp)) return unknown('object', call.at);
    return callHost(call, () =>
      newIterator(
        call,
        sequenceOf(
          call.machine,
          fromHost(
            call.machine,
            withinTime(call.machine, pattern, subject, () => [...subject.matchAll(pattern)]),
            call.at,
            pieceFinder(call.self),
          ),
          call.at,
        ),
      ),
    );
  },
  [Symbol.iterator]: (call) => newIterator(call, sequenceOf(call.machine, call.self, call.at)),
};

export const constructRegExp: Native = (call) => {
  const [source, flags] = [argument(call, 0), argument(call, 1)];
  const pattern = source.kind === 'object' ? source.regExp : undefined;
  const text = pattern?.source ?? stringOf(source);
  const flagText = isUndefined(flags) ? (pattern?.flags ?? '') : stringOf(flags);
  return text === undefined || flagText === undefined
    ? unknown('object', call.at)
    : newRegExp(call.machine, text, flagText, call.at);
};

export const REGEXP_METHODS: Members = {
  ...forNames(['test', 'exec'], (name) => (call) => {
    const { machine, self, at } = call;
    return overOptions([toText(machine, argument(call, 0), at)], ([subject]) => {
      const pattern = toHost(self);
      const lastIndex = numberOf(getProperty(machine, self, 'lastIndex', at));
      if (!(pattern instanceof RegExp) || subject!.kind !== 'primitive' || lastIndex === undefined)
        return unknownFrom([subject!], name === 'test' ? 'boolean' : undefined, at);
      pattern.lastIndex = lastIndex;
      const text = String(subject!.value);
      const result = withinTime(call.machine, pattern, text, () => pattern[name](text));
      if (self.kind === 'object' && pattern.lastIndex !== lastIndex)
        machine.heap.edit(self).props.set('lastIndex', { value: primitive(pattern.lastIndex), hidden: true });
      return fromHost(machine, result, at, pieceFinder(subject!));
    });
  }),
  toString: (call: Call) =>
    toHost(call.self) instanceof RegExp ? primitive(String(toHost(call.self)), call.at) : opaque('string')(call),
};
