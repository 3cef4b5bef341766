import { isSameSpan } from '../../files/source-file';
import { Thrown } from '../machine/control';
import type { Scope } from '../machine/scope';
import { type Node, spanOf } from '../syntax/parse';
import { Binding, Narrowing } from '../values/cells';
import type { Holding } from '../values/holding';
import { Obj } from '../values/object';
import type { Value } from '../values/value';
import { isSpan, type Relocation } from './relocation';

/** All that can be reached from some part of the heap, as it was at one moment. */
export class Footprint {
  /** Other footprints, spans, and anything else as itself. */
  readonly parts: unknown[] = [];
}

/** A closure, or a class's field. */
interface Code {
  readonly node: Node;
  readonly scope: Scope;
  readonly home?: Obj;
}

/** What has no hidden state. An object of any other class equals only itself. */
const TRANSPARENT = new Set<unknown>([Object, Obj, Binding, Narrowing, Thrown]);
/** An object's contents, their maps and their slots are nobody else's, so like primitives they need no footprint of their own. */
const OWN_LEVELS = 3;
const [OPEN, CLOSE] = [Symbol('open'), Symbol('close')];
const WORD = /[\p{ID_Continue}$\u200c\u200d]+/gu;
const CONTEXT_WORDS = ['this', 'super', 'arguments', 'target'];

const wordsByNode = new WeakMap<Node, ReadonlySet<string>>();

/** Every variable that a piece of code can name is among the words of its text. */
function wordsIn(node: Node, scope: Scope, text: string): ReadonlySet<string> {
  if (text.includes('\\u')) return new Set([...scope.names(), ...CONTEXT_WORDS]);
  let words = wordsByNode.get(node);
  if (!words) wordsByNode.set(node, (words = new Set(text.match(WORD))));
  return words;
}

/** Takes the footprints of one load. What several share is taken once. */
export class Footprints {
  readonly #taken = new Map<object, Footprint>();

  of(thing: object): Footprint {
    let footprint = this.#taken.get(thing);
    if (!footprint) {
      this.#taken.set(thing, (footprint = new Footprint()));
      this.#fill(footprint.parts, thing);
    }
    return footprint;
  }

  #add(parts: unknown[], thing: unknown, ownLevels = 0): void {
    if (typeof thing === 'function') parts.push('holds' in thing ? this.of(thing) : thing);
    else if (typeof thing !== 'object' || thing === null || isSpan(thing)) parts.push(thing);
    else if (thing instanceof RegExp) parts.push(`${thing} ${thing.lastIndex}`);
    else if (!Array.isArray(thing) && !(thing instanceof Map) && !TRANSPARENT.has(thing.constructor)) parts.push(thing);
    else if ((ownLevels > 0 && !('kind' in thing)) || (thing as Value).kind === 'primitive') {
      parts.push(OPEN);
      this.#fill(parts, thing, ownLevels - 1);
      parts.push(CLOSE);
    } else parts.push(this.of(thing));
  }

  #fill(parts: unknown[], thing: object, ownLevels = thing instanceof Obj ? OWN_LEVELS : 0): void {
    if (typeof thing === 'function') parts.push(String(thing), this.of((thing as unknown as Holding).holds));
    else if (Array.isArray(thing)) for (const item of thing) this.#add(parts, item, ownLevels);
    else if (thing instanceof Map) {
      thing.forEach((value, key) => {
        this.#add(parts, key);
        this.#add(parts, value, ownLevels);
      });
    } else if ('node' in thing) this.#fillCode(parts, thing as Code);
    else {
      for (const key in thing) {
        const value = (thing as Record<string, unknown>)[key];
        // Epochs count all that ran before, so they differ after most edits.
        if (value === undefined || key === 'createdIn' || key === 'writtenIn' || key === 'readIn') continue;
        parts.push(key);
        this.#add(parts, value, ownLevels);
      }
    }
  }

  #fillCode(parts: unknown[], { node, scope, home: ownHome }: Code): void {
    const { file, isModule, self, args, callee, home, newTarget } = scope.context;
    const text = file.text.slice(node.start, node.end);
    // A method's text starts at its parameters.
    parts.push(
      text,
      spanOf(file, node),
      isModule,
      'async' in node && node.async,
      'generator' in node && node.generator,
    );
    const words = wordsIn(node, scope, text);
    for (const word of words) {
      const binding = scope.find(word);
      if (binding) parts.push(word, scope.isImport(word), this.of(binding));
    }
    if (words.has('super')) this.#add(parts, ownHome);
    if (CONTEXT_WORDS.some((word) => words.has(word))) parts.push(this.of([self, args, callee, home, newTarget]));
  }
}

/** Compares the footprints of two loads. They are alike if they differ only by where the edit moved their text. */
export class Comparison {
  readonly #twins = new Map<Footprint, Footprint>();
  readonly #unlike = new Map<Footprint, Footprint>();
  #assumed: Footprint[] = [];

  constructor(private readonly relocation: Relocation) {}

  isAlike(before: Footprint, after: Footprint): boolean {
    this.#assumed = [];
    if (this.#compare(before, after)) return true;
    // In a circle, some were taken to be alike only on trust.
    for (const each of this.#assumed) this.#twins.delete(each);
    return false;
  }

  #compare(before: Footprint, after: Footprint): boolean {
    if (this.#twins.has(before) || this.#twins.has(after)) return this.#twins.get(before) === after;
    if (this.#unlike.get(before) === after || before.parts.length !== after.parts.length) return false;
    this.#twins.set(before, after).set(after, before);
    this.#assumed.push(before, after);
    if (before.parts.every((part, index) => this.#comparePart(part, after.parts[index]))) return true;
    this.#unlike.set(before, after);
    return false;
  }

  #comparePart(before: unknown, after: unknown): boolean {
    if (typeof before !== 'object' || typeof after !== 'object' || !before || !after) return Object.is(before, after);
    if (before instanceof Footprint) return after instanceof Footprint && this.#compare(before, after);
    return isSpan(before) && isSpan(after) ? isSameSpan(this.relocation.of(before), after) : before === after;
  }
}
