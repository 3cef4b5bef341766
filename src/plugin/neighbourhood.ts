import type { NameKind } from '../murph/names';

/** `listed-source` is a context source that one of the plugin's skills names. */
export type PublicKind = NameKind | 'listed-source';

/** The other plugins that this one is, or may be, installed with. */
export interface Neighbourhood {
  /** The Murph home that the plugin sits in. Only there do names really collide. */
  readonly home?: string;
  /** The roots of the neighbours that have this name. */
  holders(kind: PublicKind, name: string): readonly string[];
}

export const ALONE: Neighbourhood = { holders: () => [] };
