// Summaries compare and copy the evaluator's data field by field, so that a new field needs no code here.
import { SourceFile, type Span } from '../../files/source-file';

export type Data = Record<string, unknown>;

export function isObject(thing: unknown): thing is Data {
  return typeof thing === 'object' && thing !== null;
}

export function isSpan(thing: object): thing is Span {
  return (thing as Partial<Span>).start !== undefined && (thing as Partial<Span>).file instanceof SourceFile;
}

/**
 * Objects, variables, scopes, unknowns and choices can change, so two that are alike are still not the same.
 * Their only numbers are epochs, which differ for every call.
 */
export function hasIdentity(thing: object): thing is { readonly createdIn: number } {
  return (thing as Data).createdIn !== undefined;
}
