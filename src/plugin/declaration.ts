import type { Snapshot } from '../evaluate';
import type { Plugin } from './model';

/** All that a plugin declares, flat and with no positions: its manifest, its skills, and the values that its modules export. */
export function declarationOf({ manifest, skills, modules, unlisted }: Plugin): unknown[] {
  const parts: unknown[] = [manifest.file.raw, manifest.unreadable];
  for (const { path, problem } of manifest.paths) parts.push(path, problem);
  for (const { file } of [...skills, ...unlisted]) parts.push(file.path, file.raw);
  const numbers = new Map<Snapshot, number>();

  function add(value: Snapshot | undefined): void {
    if (!value || value.kind === 'known') return void parts.push(value?.kind, value?.value);
    if (numbers.has(value)) return void parts.push('same', numbers.get(value));
    numbers.set(value, parts.push(value.kind));
    switch (value.kind) {
      case 'fields':
        parts.push(value.className, value.open, !value.escapedAt, value.fields.size);
        return value.fields.forEach((field, key) => {
          parts.push(key, field.presence, field.inherited, !field.keyAt);
          add(field.value);
        });
      case 'list':
        parts.push(value.className, !value.escapedAt, value.items.length);
        for (const item of value.items) {
          parts.push(item.presence);
          add(item.value);
        }
        return add(value.rest);
      case 'function':
        parts.push(value.isAsync, value.isClass);
        return add(value.properties);
      case 'choice':
        parts.push(value.options.length);
        return value.options.forEach(add);
      case 'text':
        parts.push(value.parts.length);
        return value.parts.forEach((part) => (typeof part === 'string' ? parts.push('piece', part) : add(part)));
      case 'reference':
        return void parts.push(
          value.module,
          value.steps.map((step) => (step.kind === 'get' ? `.${step.name}` : step.kind)).join(),
        );
      case 'json':
        return add(value.value);
      case 'unknown':
        return void parts.push(value.type, value.className, value.label, value.path?.join(), value.excused);
    }
  }
  for (const { exports } of modules) add(exports);
  return parts;
}
