import { useState } from 'preact/hooks';
import { remember, remembered } from './host';

const MAX_PLUGINS = 20;

/** Has `recall` and `keep` work on this plugin's part of the page's state. Those not seen for longest are forgotten. */
export function turnTo(root: string): void {
  const { [root]: own = {}, ...others } = remembered().plugins ?? {};
  remember({
    root,
    plugins: Object.fromEntries([...Object.entries(others), [root, own] as const].slice(-MAX_PLUGINS)),
  });
}

export function recall<Value>(key: string): Value | undefined {
  const { root = '', plugins } = remembered();
  return plugins?.[root]?.[key] as Value | undefined;
}

export function keep(key: string, value: unknown): void {
  const { root = '', plugins } = remembered();
  remember({ plugins: { ...plugins, [root]: { ...plugins?.[root], [key]: value } } });
}

/** State that outlasts a visit to another plugin, and a reload of the window. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => recall<Value>(key));
  return [
    value ?? initial,
    (next) => {
      setValue(next);
      keep(key, next);
    },
  ];
}
