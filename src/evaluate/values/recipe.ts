import type { Scalar } from './value';

/** How to make a value again on the checker's own Node, from plain data and built-ins that have no side effects. */
export type Recipe =
  | { readonly kind: 'data'; readonly value: Scalar }
  | { readonly kind: 'array'; readonly items: readonly Recipe[] }
  | { readonly kind: 'object'; readonly entries: readonly (readonly [string, Recipe])[] }
  /** Stands in for a value that is not known. The author's functions are never run, so they are among these. */
  | { readonly kind: 'sample'; readonly type: 'function' | 'any' }
  | { readonly kind: 'class'; readonly name: string }
  | CallRecipe;

export interface CallRecipe {
  readonly kind: 'call';
  readonly name: string;
  readonly isNew: boolean;
  readonly self?: Recipe;
  readonly args: readonly Recipe[];
}

export interface Trial {
  readonly recipe: CallRecipe;
  /** How many values the recipe has. */
  readonly size: number;
  /** `usual`: they are the values on a host with no variables set. `sample`: some are made up. */
  readonly inputs: 'certain' | 'usual' | 'sample';
  /** An unset variable among them. */
  readonly variable?: string;
  /** Its result, taken as a number, is too large to be a size in another trial. */
  readonly isLargeNumber?: boolean;
}

/** What is known of a value that one of Node's globals made. */
export interface BuiltInOrigin {
  /** Where its members are recorded, such as `Date.prototype`. */
  readonly prototype?: string;
  readonly trial?: Trial;
}
