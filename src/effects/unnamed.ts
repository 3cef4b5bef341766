// Calls into a library that is bundled with no map or comments. Its name and those of its functions are lost, but those of methods are not.
import { type Snapshot, UNNAMED_LIBRARY } from '../evaluate';
import { type Chain, packageEffect } from './chains';
import { type Effect, unknown } from './effect';
import { requestEffects } from './http/clients';
import { kindOf } from './packages';
import { serviceEffects } from './sdk/calls';
import { entriesOf, fieldOf, optionsOf, textsOf } from './values';

const READS_ANSWER = /^(then|catch|finally|json|text|buffer|arrayBuffer)$/;
const MAX_DEPTH = 3;

/** `found` is what the call does as one into any package of its kind. */
export function orUnnamedEffects(chain: Chain, found: Effect[]): Effect[] {
  if (found.length > 0) return found;
  switch (chain.module) {
    case UNNAMED_LIBRARY.network:
      return namelessEffects(chain);
    case UNNAMED_LIBRARY.process:
      return serviceEffects(chain);
    case UNNAMED_LIBRARY.files:
      return serviceEffects(chain).filter(({ summary }) => /\b(write|save|output)/.test(summary));
    case UNNAMED_LIBRARY.none:
      return isQueryBuilder(chain) ? serviceEffects(chain) : [];
    default:
      return found;
  }
}

/** A function that is called with no name sends a request if it is given one. Otherwise nothing says what it does. */
function namelessEffects(chain: Chain): Effect[] {
  const { earlier, link, later } = chain;
  const isFactory = later.some(({ name, onResult }) => !onResult && !READS_ANSWER.test(name));
  if (link.name !== '' || link.isNew || isFactory || earlier.some(({ name }) => name !== '')) return [];
  const [first, options] = link.args;
  const hasAddress =
    textsOf(first).some((text) => /^(https?:\/)?\//.test(text)) && (!options || options.kind === 'fields');
  return hasAddress || link.args.some((arg) => fieldOf(arg, /^(method|url)$/))
    ? requestEffects({ ...chain, module: 'got', earlier: [] })
    : [packageEffect(chain, unknown('the bundle has lost the name of its function, which a source map would give'))];
}

/** It has no way out of its own, and is handed a driver. */
function isQueryBuilder({ earlier: [made], later }: Chain): boolean {
  return (
    made !== undefined &&
    (made.args.some((arg) => holdsClient(arg)) || (made.isNew && later.some(({ name }) => name.startsWith('execute'))))
  );
}

function holdsClient(value: Snapshot, depth = MAX_DEPTH): boolean {
  return optionsOf(value).some((option) => {
    if (option.kind === 'reference' && /^(service|sql)$/.test(kindOf(option.module))) return true;
    const inner =
      option.kind === 'reference'
        ? option.steps.flatMap((step) => (step.kind === 'new' ? step.args : []))
        : entriesOf(option).map(([, held]) => held);
    return depth > 0 && inner.some((each) => holdsClient(each, depth - 1));
  });
}
