import type { Snapshot } from '../evaluate';
import type { Chain } from './chains';

/** Comparing a larger call would cost as much as classifying it. */
const MAX_LENGTH = 4000;

/** A text that is the same for two calls only if the classifier sees no difference in them. A large call has none. */
export function fingerprintOf({ module, earlier, link, later }: Chain): string | undefined {
  let text = `${module} ${earlier.length}`;
  const addText = (mark: string, part = ''): void => void (text += `${mark}${part.length}:${part}`);

  function add(value: Snapshot | string | undefined): void {
    if (text.length > MAX_LENGTH) return;
    if (typeof value !== 'object') return addText('"', value);
    if (value.kind === 'known') return addText(typeof value.value, String(value.value));
    if (value.kind === 'unknown') return addText('?', value.label);
    text += `${value.kind}(`;
    if (value.kind === 'text') value.parts.forEach(add);
    else if (value.kind === 'choice') value.options.forEach(add);
    else if (value.kind === 'json') add(value.value);
    else if (value.kind === 'list') [...value.items.map((item) => item.value), value.rest].forEach(add);
    else if (value.kind === 'fields') {
      text += value.open;
      value.fields.forEach((field, key) => (addText(field.presence, key), add(field.value)));
    } else if (value.kind === 'reference') {
      add(value.module);
      for (const step of value.steps) {
        addText(step.kind, step.kind === 'get' ? step.name : '');
        if ('args' in step) step.args.forEach(add);
      }
    }
    text += ')';
  }

  for (const { name, owners, args, isNew, onResult } of [...earlier, link, ...later]) {
    addText(`|${Number(isNew)}${Number(onResult)}${owners.length},`, `${owners.join('.')}.${name}`);
    args.forEach(add);
  }
  return text.length > MAX_LENGTH ? undefined : text;
}
