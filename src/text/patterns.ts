// An author's regular expression can backtrack for ever, and only a timeout can stop it.
import vm from 'node:vm';

export const MAX_UNWATCHED_TRIES = 1e6;
export const MATCH_MILLISECONDS = 250;

let watched: { script: vm.Script; context: vm.Context } | undefined;

/** An upper bound on the backtracking that a match can take. */
export function worstCase(source: string, length: number): number {
  const structure = source.replace(/\\[pPu]\{[^}]*\}|\\.|\[(?:\\.|[^\]])*\]|(?<=\()\?/g, 'x');
  const count = (pattern: RegExp): number => structure.match(pattern)?.length ?? 0;
  return /\)[*+{]/.test(structure) ? Infinity : (length + 1) ** (count(/[*+{]/g) + 1) * 2 ** count(/[?|]/g);
}

/** The result in a list of one, or nothing if the time ran out. */
export function withTimeout<Result>(run: () => Result): [Result] | undefined {
  watched ??= { script: new vm.Script('run()'), context: vm.createContext() };
  watched.context.run = run;
  try {
    return [watched.script.runInContext(watched.context, { timeout: MATCH_MILLISECONDS }) as Result];
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return undefined;
  }
}
