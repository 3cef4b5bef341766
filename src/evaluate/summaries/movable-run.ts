import type { Span } from '../../files/source-file';
import type { HandlerRun } from '../trace';
import { isSpan } from './data';
import type { Relocation } from './relocation';

/** The arguments of outside calls are judged by their values alone, and are most of a trace. They are shared, and never moved. */
const UNMOVED = new Set(['target', 'steps']);

/** A copy of a handler's run with spans of its own, which follow each edit in place, since copying is slow. */
export class MovableRun {
  readonly #spans: Span[] = [];
  readonly #run: HandlerRun;

  constructor(run: HandlerRun) {
    this.#run = this.#copy(run, new Map()) as HandlerRun;
  }

  /** Nothing, if one of its spans was edited. Either way, what it gave before is no longer good. */
  move(relocation: Relocation): HandlerRun | undefined {
    for (const span of this.#spans) {
      const moved = relocation.of(span);
      if (!moved) return undefined;
      if (moved !== span) Object.assign(span, moved);
    }
    // What is worked out from a trace is kept by its identity, and depends on the rest of the plugin too.
    return { ...this.#run, trace: { ...this.#run.trace } };
  }

  #copy(thing: unknown, copies: Map<object, unknown>): unknown {
    if (typeof thing !== 'object' || thing === null) return thing;
    if (!copies.has(thing)) copies.set(thing, this.#copyObject(thing, copies));
    return copies.get(thing);
  }

  #copyObject(thing: object, copies: Map<object, unknown>): unknown {
    if (Array.isArray(thing)) return thing.map((item) => this.#copy(item, copies));
    if (thing instanceof Map) return new Map([...thing].map(([key, value]) => [key, this.#copy(value, copies)]));
    if (isSpan(thing)) {
      this.#spans.push(thing.file.span(thing.start, thing.end));
      return this.#spans.at(-1);
    }
    const record: Record<string, unknown> = { ...thing };
    for (const key in record) if (!UNMOVED.has(key)) record[key] = this.#copy(record[key], copies);
    return record;
  }
}
