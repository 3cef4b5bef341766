import type { Span } from '../../files/source-file';
import type { Step } from '../snapshot';
import type { Key } from './object';
import type { External, Value } from './value';

/** A chain that a loop keeps extending tells nothing new after this many steps. */
const MAX_STEPS = 48;

export function external(module: string, at?: Span, steps: readonly Step[] = []): External {
  return { kind: 'external', module, steps, at };
}

export function externalStep({ module, steps }: External, step: Step, at?: Span): External {
  return external(module, at, [...(steps.length < MAX_STEPS ? steps : steps.toSpliced(MAX_STEPS / 2, 2)), step]);
}

export function externalMember(owner: External, name: string | undefined): External {
  if (name === 'default' && owner.steps.length === 0) return owner;
  if (name === undefined) return externalStep(owner, { kind: 'get' }, owner.at);
  return withHooks(externalStep(owner, { kind: 'get', name }, owner.at), owner.hooks);
}

/** The same property of the same thing, however often it was read. */
export function isSameExternal(left: External, right: External): boolean {
  const isSameStep = (step: Step, other: Step): boolean =>
    step === other || (step.kind === 'get' && other.kind === 'get' && step.name === other.name && !!step.name);
  return (
    left.module === right.module &&
    left.isPromisified === right.isPromisified &&
    left.steps.length === right.steps.length &&
    left.steps.every((step, index) => isSameStep(step, right.steps[index]!))
  );
}

/** What spreading a package's object adds: members of it, whose names are not known. */
export function spreadMembers(source: Value, at: Span): External | undefined {
  return source.kind === 'external' && isImportedFunction(source)
    ? externalStep(source, { kind: 'get' }, at)
    : undefined;
}

/** Such a member, once it is asked for by name. Any other value stays as it is. */
export function namedMember(value: Value, name: Key | undefined): Value {
  if (typeof name !== 'string') return value;
  const last = value.kind === 'external' ? value.steps.at(-1) : undefined;
  if (value.kind !== 'external' || last?.kind !== 'get' || last.name !== undefined || !isImportedFunction(value))
    return value;
  return external(value.module, value.at, value.steps.with(-1, { kind: 'get', name }));
}

export function withHooks(value: External, hooks: readonly Value[] | undefined): External {
  return hooks?.length ? { ...value, hooks } : value;
}

/** One of Node's file functions, given by name where a callback goes: `paths.map(fs.unlink)`. */
export function isFileFunction(value: Value): boolean {
  const last = value.kind === 'external' && value.module.startsWith('node:fs') ? value.steps.at(-1) : undefined;
  return last?.kind === 'get' && isImportedFunction(value) && !/^(promises|constants|[A-Z])/.test(last.name ?? '');
}

/** What a package exports, as opposed to what a call of it returned. */
export function isImportedFunction(value: Value): boolean {
  return value.kind === 'external' && value.steps.every(({ kind }) => kind === 'get');
}
