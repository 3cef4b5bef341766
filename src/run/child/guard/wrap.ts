export type AnyFunction = (this: unknown, ...args: unknown[]) => unknown;

/**
 * Puts `around` in the way of a function or class, if this Node has it. A proxy keeps the original's name, properties
 * and prototype, on which `util.promisify`, `instanceof` and subclasses rely.
 */
export function wrap<Self = unknown>(
  owner: object,
  name: string,
  around: (args: unknown[], proceed: (args?: unknown[]) => unknown, self: Self) => unknown,
): void {
  const original: unknown = Reflect.get(owner, name);
  if (typeof original !== 'function') return;
  const value = new Proxy(original, {
    apply: (target, self, args) => around(args, (passed = args) => Reflect.apply(target, self, passed), self),
    construct: (target, args, subclass) =>
      around(args, (passed = args) => Reflect.construct(target, passed, subclass), undefined as Self) as object,
  });
  const enumerable = Object.getOwnPropertyDescriptor(owner, name)?.enumerable;
  Object.defineProperty(owner, name, { value, enumerable, writable: true, configurable: true });
}
