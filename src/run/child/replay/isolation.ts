import { createRequire, register, syncBuiltinESMExports } from 'node:module';
import { types } from 'node:util';

/** Node keeps each module for good, by its URL. A new number in the URL gives a new instance. */
const RESOLVE_HOOK = `
let generation;
export function initialize(shared) {
  generation = shared;
}
export async function resolve(specifier, context, next) {
  const resolved = await next(specifier, context);
  if (!resolved.url.startsWith('file:')) return resolved;
  const url = new URL(resolved.url);
  url.searchParams.set('replay', Atomics.load(generation, 0));
  return { ...resolved, url: url.href };
}`;

/** The built-in modules that packages are known to patch or to keep state on. */
const SHARED_MODULES =
  'buffer child_process crypto dns events fs http https module net os path stream timers tls url util zlib';
/** Old modules are never freed. */
const MAX_HEAP_BYTES = 400 * 1024 * 1024;

const load = createRequire(__filename);

/**
 * Lets one process replay many tests, each from the same start: with fresh modules, packages included, and with the
 * globals, the built-ins and the process's listeners as they were.
 */
export class Isolation {
  readonly #generation = new Int32Array(new SharedArrayBuffer(4));
  readonly #properties = new Map<object, Map<PropertyKey, PropertyDescriptor>>();
  readonly #listeners = new Set<unknown>();

  /** Before the guard is installed, since the hook runs in a thread. */
  constructor() {
    register(`data:text/javascript,${encodeURIComponent(RESOLVE_HOOK)}`, { data: this.#generation });
  }

  /** Takes the present state as the one to return to. */
  remember(): void {
    for (const object of sharedObjects()) this.#properties.set(object, propertiesOf(object));
    for (const event of process.eventNames()) for (const each of process.rawListeners(event)) this.#listeners.add(each);
  }

  /** Says whether all could be undone. If not, the next test needs a new process. */
  restore(): boolean {
    Atomics.add(this.#generation, 0, 1);
    const modules = Object.entries(load.cache).filter(([path]) => path !== __filename);
    for (const [path] of modules) delete load.cache[path];
    for (const event of process.eventNames())
      for (const each of process.rawListeners(event))
        if (!this.#listeners.has(each)) process.off(event, each as () => void);
    const undone = Array.from(this.#properties, ([object, properties]) => restoreProperties(object, properties));
    syncBuiltinESMExports();
    // An ES module that was loaded with `require` passed by the hook.
    const isStuck = modules.some(([, module]) => types.isModuleNamespaceObject(module?.exports));
    return undone.every(Boolean) && !isStuck && process.memoryUsage().heapUsed < MAX_HEAP_BYTES;
  }
}

function sharedObjects(): Set<object> {
  const isObject = (value: unknown): value is object => Object(value) === value;
  const membersOf = (object: object): object[] =>
    [...propertiesOf(object).values()].map(({ value }) => value as unknown).filter(isObject);
  const modules = SHARED_MODULES.split(' ').map((name) => load(`node:${name}`) as object);
  const agents = [load('node:http'), load('node:https')].map(({ globalAgent }) => globalAgent.options as object);
  // These are behind getters, and reading them first also has Node make its global dispatcher.
  const lazy = [
    process,
    performance,
    Buffer,
    Request,
    Response,
    Headers,
    AbortSignal,
    load('node:fs').promises as object,
  ];
  const classes = modules.flatMap(membersOf).filter((each) => typeof each === 'function' && /^[A-Z]/.test(each.name));
  const owners = [...lazy, globalThis, ...membersOf(globalThis), ...modules, ...classes, ...agents];
  return new Set([...owners, ...owners.map((owner) => Reflect.get(owner, 'prototype') as unknown).filter(isObject)]);
}

function propertiesOf(object: object): Map<PropertyKey, PropertyDescriptor> {
  // Node keeps its own books on these two under private names.
  const isNodes = (key: PropertyKey): boolean =>
    (object === process || object === console) && (typeof key === 'symbol' || /^_(events|exiting)/.test(String(key)));
  const keys = Reflect.ownKeys(object).filter((key) => !isNodes(key));
  return new Map(keys.map((key) => [key, Reflect.getOwnPropertyDescriptor(object, key)!]));
}

function restoreProperties(object: object, before: ReadonlyMap<PropertyKey, PropertyDescriptor>): boolean {
  const now = propertiesOf(object);
  let isUndone = true;
  for (const key of now.keys())
    if (!before.has(key) && !Reflect.deleteProperty(object, key)) isUndone &&= Reflect.set(object, key, undefined);
  for (const [key, old] of before) {
    const current = now.get(key);
    if (!current || !Object.is(current.value, old.value) || current.get !== old.get)
      isUndone &&= Reflect.defineProperty(object, key, old);
  }
  return isUndone;
}
