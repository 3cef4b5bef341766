// Judges a value's provenance against the place that it reaches. It knows nothing of Murph or of plugins.
export { mayBeOption } from './commands';
export type { Hole } from './holes';
export { type Witness, witnessOf } from './judge';
export { namesLanguage } from './languages';
export { openQuote, type Place } from './places';
export { type Reach, reaching } from './reach';
export { type Carried, isStillReadable, keysReadFrom, outsideError } from './secrets';
export { placeOfUse, sinksOf } from './sinks';
