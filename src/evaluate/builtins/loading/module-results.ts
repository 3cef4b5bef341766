// What is known of the results of Node's modules, from the calls that made them.
import type { Snapshot } from '../../snapshot';
import { argument, type Call } from '../../values/callable';
import { type External, stringOf, type Value } from '../../values/value';

/** Where each of these is told how many bytes to give. */
const LENGTH_POSITIONS: Readonly<Record<string, number>> = { randomBytes: 0, scryptSync: 2, pbkdf2Sync: 3 };
const AES = /^aes-(128|192|256)-(cbc|ctr|gcm)$/;
const AES_BLOCK_BYTES = 16;

/** The function of one of Node's modules that gave a value. */
export function madeBy(value: Value): { name: string; args: readonly Snapshot[] } | undefined {
  const [named, last] = value.kind === 'external' && value.module.startsWith('node:') ? value.steps.slice(-2) : [];
  return named?.kind === 'get' && named.name && last?.kind === 'call'
    ? { name: named.name, args: last.args }
    : undefined;
}

function byteLengthOf(value: Value): unknown {
  const made = madeBy(value);
  const length = made?.args[LENGTH_POSITIONS[made.name] ?? -1];
  return length?.kind === 'known' ? length.value : undefined;
}

/** Whether the key and the initialisation vector are known to have the lengths that the cipher takes. */
export function fitsCipher(call: Call): boolean {
  const [, bits, mode] = AES.exec(stringOf(argument(call, 0)) ?? '') ?? [];
  const [key, vector] = [byteLengthOf(argument(call, 1)), byteLengthOf(argument(call, 2))];
  return key === Number(bits) / 8 && (mode === 'gcm' ? Boolean(vector) : vector === AES_BLOCK_BYTES);
}

/** Whether an earlier call than the last has asked this hash for its digest, which it gives only once. */
export function hasGivenDigest({ machine }: Call, { steps }: External): boolean {
  const made = steps.find(({ kind }) => kind === 'call');
  const isDigestOfIt = (others: External['steps']): boolean =>
    others.includes(made!) && others.some((step) => step.kind === 'get' && step.name === 'digest') && !isCopy(others);
  return (
    !isCopy(steps.slice(0, -1)) && machine.trace.calls.slice(0, -1).some(({ target }) => isDigestOfIt(target.steps))
  );
}

function isCopy(steps: External['steps']): boolean {
  return steps.some((step) => step.kind === 'get' && step.name === 'copy');
}
