import { quote } from '../../text/words';
import { argument, argumentValues, type Call } from '../values/callable';
import { withoutNullish } from '../operations/properties';
import { builtInExports } from '../node/runtime';
import { type External, isNullish, type Value } from '../values/value';

/** Modules whose named exports are all the functions that their default export has, but for a few retired ones. */
const PLAIN_MODULE = /^node:(fs|fs\/promises|os|child_process|crypto|https?|zlib|querystring)$/;
const RETIRED = /^(prng|rng|pseudoRandomBytes)$/;
/** The position of the key that each function of `node:crypto` cannot do without. */
const KEY_POSITIONS: ReadonlyMap<string, number> = new Map(
  Object.entries({
    createHmac: 1,
    createCipheriv: 1,
    createDecipheriv: 1,
    createPrivateKey: 0,
    createPublicKey: 0,
    createSecretKey: 0,
    scryptSync: 0,
    pbkdf2Sync: 0,
  }),
);

/** A call into one of Node's modules that throws while the plugin loads. */
export function misuseOf({ module, steps, isPromisified }: External, call: Call): Value | undefined {
  const { machine, at } = call;
  const name = steps.length === 1 && steps[0]!.kind === 'get' ? steps[0]!.name : undefined;
  if (machine.inHandler || !name || !PLAIN_MODULE.test(module) || RETIRED.test(name)) return undefined;
  const names = builtInExports(module)!;
  if (!names.has(name))
    return name in Object.prototype
      ? undefined
      : machine.fail({ message: `${quote(module)} has no function ${quote(name)}` }, at);

  const last = argumentValues(call).at(-1);
  const lacksCallback =
    !last ||
    last.kind === 'primitive' ||
    last.kind === 'text' ||
    (last.kind === 'object' && !last.callable && !last.proxy);
  if (module === 'node:fs' && names.has(`${name}Sync`) && name !== 'close' && lacksCallback && !isPromisified)
    return machine.fail(
      { message: `${name} of "node:fs" needs a callback; use ${name}Sync or "node:fs/promises"` },
      at,
    );

  const position = module === 'node:crypto' ? KEY_POSITIONS.get(name) : undefined;
  const key = position === undefined ? undefined : argument(call, position);
  if (key?.kind === 'choice') withoutNullish(machine, key, () => `${name} throws`, at);
  return key && isNullish(key) ? machine.fail({ message: `${name} is given no key` }, at) : undefined;
}
