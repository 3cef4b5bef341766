import type { Span } from '../files/source-file';
import type { Insertion, Provenance } from './provenance';

/**
 * What the evaluator knows of a value at one moment, as immutable data. Everything above the evaluator sees only this.
 * `at` is where the value was written: the literal itself, however far it travelled since.
 */
export type Snapshot = Known | Text | Fields | List | Callable | Reference | Json | Choice | Unknown;

interface Located {
  readonly at?: Span;
}

export interface Known extends Located {
  readonly kind: 'known';
  readonly value: string | number | boolean | bigint | null | undefined;
  /** For a string that was put together, its pieces. */
  readonly pieces?: readonly Known[];
}

/** A string with holes. A `URL` object is given as its text too. */
export interface Text extends Located {
  readonly kind: 'text';
  readonly parts: readonly (string | Snapshot)[];
  /** For each part that comes from a handler's argument, the places that put it into text, innermost first. */
  readonly insertions?: readonly (readonly Insertion[] | undefined)[];
}

export interface Fields extends Located {
  readonly kind: 'fields';
  /** Own and inherited properties, with getters evaluated. For `URLSearchParams`, `FormData`, `Headers` and `Map`, the entries. */
  readonly fields: ReadonlyMap<string, Field>;
  /** It may have more properties than these. */
  readonly open: boolean;
  /** Where it was handed to code that we cannot see, which may have changed it. */
  readonly escapedAt?: Span;
  /** The built-in class, if not `Object`: `Request` (fields `url`, `method`, `body`), `Promise`, `Map`, `Error`… */
  readonly className?: string;
  /** The calls that were under way when it was made, outermost first: for a factory's product, the call of the factory. */
  readonly madeBy: readonly Span[];
}

export interface Field {
  readonly value: Snapshot;
  /** The whole property, class member or assignment that set it. */
  readonly at?: Span;
  /** Just the key there. */
  readonly keyAt?: Span;
  readonly presence: Presence;
  /** It comes from a prototype, as a class's methods do. */
  readonly inherited: boolean;
}

/** `usually`: it depends on something unknown, and is there on a host with no variables set. `rarely`: it is not there then. */
export type Presence = 'always' | 'usually' | 'rarely';

export interface List extends Located {
  readonly kind: 'list';
  readonly items: readonly Item[];
  /** Stands for any number of further items. */
  readonly rest?: Snapshot;
  readonly escapedAt?: Span;
  /** `Set` or `Iterator`, if it is not an array. */
  readonly className?: string;
}

export interface Item {
  readonly value: Snapshot;
  /** The array element or the argument of `push` that put it there. */
  readonly at?: Span;
  readonly presence: Presence;
}

export interface Callable extends Located {
  readonly kind: 'function';
  readonly isAsync: boolean;
  readonly isClass: boolean;
  /** Static fields, or properties that were put on the function. */
  readonly properties?: Fields;
}

/** Something reached from a package, a Node module or a global such as `fetch`: `pg` → `.Pool` → `new ()` → `.query`. */
export interface Reference extends Located {
  readonly kind: 'reference';
  /** `pg`, `@aws-sdk/client-s3`, `node:fs/promises` (built-ins always have the prefix), or `globalThis`. */
  readonly module: string;
  /** A default import adds no step, nor does `util.promisify`, `.bind`, `.call` or `.apply`. */
  readonly steps: readonly Step[];
  /** For a call that is given something from a handler's argument: the spans in its provenance and insertions. */
  readonly inputSpans?: readonly Span[];
}

/** Assigning to the `method` of a package's object is given as a call of this name, with the value. */
export const SET_METHOD = 'method=';

export type Step =
  /** `name` is missing when the key is unknown. */
  | { readonly kind: 'get'; readonly name?: string }
  /** A tagged template is a call with one argument, its text. */
  | { readonly kind: 'call' | 'new'; readonly args: readonly Snapshot[] }
  /** The value so far was awaited, iterated, or is what that call handed to a callback. */
  | { readonly kind: 'await' | 'element' | 'callback' };

/** The result of `JSON.stringify` on a value that is only partly known. */
export interface Json extends Located {
  readonly kind: 'json';
  readonly value: Snapshot;
}

/** One of several values. The first is the one on a host with no variables set, where that can be told. */
export interface Choice extends Located {
  readonly kind: 'choice';
  readonly options: readonly Snapshot[];
}

export interface Unknown extends Located {
  readonly kind: 'unknown';
  readonly type?: 'string' | 'number' | 'boolean';
  readonly className?: 'Response' | 'BigInt';
  /** A short name for messages, such as `id` for `encodeURIComponent(input.id)`. */
  readonly label?: string;
  /** Where it comes from: `['env', 'ACME_URL']`, or a handler's symbolic argument and the keys read from it. */
  readonly path?: readonly string[];
  readonly provenance?: Provenance;
  /** It is unknown only because of a fault that is already reported. */
  readonly excused?: boolean;
}
