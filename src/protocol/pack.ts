import type { Remark } from './run';

/** What came of packing a plugin, with its secrets masked. */
export interface PackRecord {
  readonly ok: boolean;
  /** Missing when the plugin was refused. */
  readonly archive?: Archive;
  /** What was not packed, relative to the plugin's root. */
  readonly leftOut: readonly string[];
  /** The outcome first. */
  readonly remarks: readonly Remark[];
  /** What the operator has to do, in order. */
  readonly steps: readonly OperatorStep[];
}

export interface Archive {
  /** A native path. */
  readonly file: string;
  readonly sha256: string;
  /** The folder of the Murph home in which to unpack it, such as `plugins/context`. */
  readonly unpackIn: string;
  /** The variables that the plugin reads. */
  readonly variables: readonly string[];
}

export interface OperatorStep {
  readonly text: string;
  /** Commands for a POSIX shell, or the items of a list. */
  readonly lines: readonly string[];
}

export function stepLines({ text, lines }: OperatorStep): string[] {
  return [text, ...lines.map((line) => `  ${line}`)];
}
