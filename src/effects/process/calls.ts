import type { Snapshot } from '../../evaluate';
import type { Effect } from '../effect';
import { HOLE } from '../../text/holes';
import type { Chain } from '../chains';
import { fieldOf, itemsOf, optionsOf, textsAt, textsOf } from '../values';
import { classifyCommand, classifyShell } from './command';
import { SQL_PROGRAMS } from './programs';

const MAX_COMMANDS = 64;
const STARTS_PROCESS = /^(|\$|x|(spawn|exec|execFile|execa|execaCommand|execaNode|fork|sync)(Sync)?)$/;

export function processEffects(chain: Chain): Effect[] {
  return commandsOf(chain).map(({ argv, isLine }) => (isLine ? classifyShell(argv.join(' ')) : classifyCommand(argv)));
}

/** What a call of `node:child_process`, or of a package that wraps it, may run. A line goes to a shell, joined by spaces. */
export function commandsOf({ earlier, link: { name, args }, later }: Chain): { argv: string[]; isLine: boolean }[] {
  // `$({ cwd })` only sets options for the call after it.
  if (
    !STARTS_PROCESS.test(name) ||
    args[0]?.kind === 'fields' ||
    earlier.some((link) => link.args[0]?.kind !== 'fields' && link.args[0]?.kind !== 'function')
  )
    return [];
  const [command, rest] = args;
  const programs = textsOf(command);
  if (/^(fork|execaNode)$/.test(name)) return programs.map((script) => ({ argv: ['node', script], isLine: false }));
  const hasList =
    !/^exec(Sync)?$/.test(name) &&
    optionsOf(rest).some(({ kind }) => kind === 'list' || kind === 'unknown' || kind === 'reference');
  const inShell = hasShellOption(args);
  const takesLine = !/^(spawn|execFile)/.test(name) && !hasList;
  // A database's shell runs what it is fed as it runs an argument.
  const fed = [
    ...args.map((arg) => fieldOf(arg, /^input$/)),
    ...later.flatMap((each) => (each.owners.at(-1) === 'stdin' ? [each.args[0]] : [])),
  ].flatMap(textsOf);
  const commands = programs.flatMap((program) =>
    argumentLists(hasList ? rest : undefined).map((list) => [
      program,
      ...list,
      ...(SQL_PROGRAMS.has(program) ? fed : []),
    ]),
  );
  return commands.map((argv) => ({ argv, isLine: inShell || takesLine }));
}

/** The lists that the value may be. Each alternative of each item appears in at least one. */
export function argumentLists(value: Snapshot | undefined): string[][] {
  if (value === undefined) return [[]];
  return optionsOf(value).flatMap((option) => {
    if (option.kind !== 'list') return [[HOLE]];
    const items = itemsOf(option)
      .map(textsOf)
      .filter((texts) => texts.length > 0);
    const length = Math.min(MAX_COMMANDS, Math.max(1, ...items.map((texts) => texts.length)));
    return Array.from({ length }, (_, index) => items.map((texts) => texts[index % texts.length]!));
  });
}

export function hasShellOption(args: readonly Snapshot[]): boolean {
  return args.some((arg) => textsAt(arg, /^shell$/).some((text) => text !== 'false'));
}
