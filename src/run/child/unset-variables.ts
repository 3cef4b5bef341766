import { report } from './events';

/** Reports each variable that is looked up and not set. Only such a look-up reaches the prototype of `process.env`. */
export function watchUnsetVariables(): void {
  const seen = new Set<string>();
  const watcher = new Proxy(Object.getPrototypeOf(process.env) as object, {
    get(target, name, receiver): unknown {
      if (typeof name === 'string' && /^[A-Z][A-Z\d_]+$/.test(name) && !seen.has(name)) {
        seen.add(name);
        report({ kind: 'unset', name });
      }
      return Reflect.get(target, name, receiver);
    },
  });
  Object.setPrototypeOf(process.env, watcher);
}
