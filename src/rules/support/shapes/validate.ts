import type { ErrorObject, ValidateFunction } from 'ajv';
import { type Field, type Fields, isOpaque, type Snapshot, usualOf } from '../../../evaluate';

/** One complaint of a validator, traced back to the author's values. */
export interface Violation {
  readonly error: ErrorObject;
  /** The keys and positions that lead to the value. */
  readonly path: readonly string[];
  readonly value: Snapshot;
  /** The nearest property on the way there. */
  readonly field?: Field;
}

const MAX_NODES = 5_000;

/** Validates the usual value, down to `depth`. What is unknown is left out, and never complained about. */
export function validate(validator: ValidateFunction, object: Fields, depth = Infinity): Violation[] {
  if (validator(sample(object, depth, { room: MAX_NODES }))) return [];
  return validator.errors!.flatMap((error) => {
    const path = error.instancePath
      .split('/')
      .slice(1)
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    let value: Snapshot | undefined = object;
    let field: Field | undefined;
    for (const key of path) {
      if (value?.kind === 'fields') field = value.fields.get(key);
      const next: Snapshot | undefined = value?.kind === 'list' ? value.items[Number(key)]?.value : field?.value;
      value = next && usualOf(next);
    }
    const isUntold =
      !value ||
      isOpaque(value) ||
      (value.kind === 'text' && error.keyword !== 'type') ||
      (error.keyword === 'required' && value.kind === 'fields' && mayHave(value, error.params.missingProperty));
    return isUntold ? [] : [{ error, path, value: value!, field }];
  });
}

function mayHave(object: Fields, key: string): boolean {
  const value = object.fields.get(key)?.value;
  return object.open || (value !== undefined && (value.kind !== 'known' || value.value != null));
}

function sample(uncertain: Snapshot, depth: number, budget: { room: number }): unknown {
  const value = usualOf(uncertain);
  const inner = (each: Snapshot): unknown => sample(each, depth - 1, budget);
  const isDeeper = depth > 0 && budget.room-- > 0;
  switch (value.kind) {
    case 'known':
      return value.value;
    case 'function':
      return () => undefined;
    case 'list':
      return value.className ? {} : isDeeper ? value.items.map((item) => inner(item.value)) : [];
    case 'fields': {
      const data: Record<string, unknown> = {};
      for (const [key, field] of isDeeper ? value.fields : []) {
        const each = inner(field.value);
        // Murph reads most fields with `??`, so a null there is as good as a missing one.
        if (each != null && key !== '__proto__') data[key] = each;
      }
      return data;
    }
    case 'text':
    case 'json':
      return `text ${budget.room}`;
    default:
      return { unknown: budget.room };
  }
}
