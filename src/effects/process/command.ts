import { type Effect, READ, type Classification, WRITE, gravest, likelyWrite, shown, unknown } from '../effect';
import { hasHole } from '../../text/holes';
import { classifyHttp } from '../http/request';
import { classifySql, looksLikeSql } from '../languages/sql';
import { senseOf } from '../names';
import * as programs from './programs';
import { requestOf } from './requests';
import { parseShell } from './shell';

const MAX_DEPTH = 16;

/** The gravest of the commands and redirections in a shell line. */
export function classifyShell(line: string, depth = 0): Effect {
  const { commands, outputs } = parseShell(line);
  const redirections = outputs
    .filter((path) => programs.isFile(path))
    .map((path) => effect(WRITE, `> ${shown(baseName(path))}`));
  return gravest([...commands.map((argv) => classifyCommand(argv, depth + 1)), ...redirections]) ?? effect(READ, 'sh');
}

/** A program and its arguments, run with no shell. */
export function classifyCommand(argv: readonly string[], depth = 0): Effect {
  const start = argv.findIndex((word) => !programs.SHELL_KEYWORDS.has(word) && !/^\w+=/.test(word));
  if (start < 0 || argv[start] === 'for') return effect(READ, 'sh');
  const program = programOf(argv[start]!);
  const args = argv.slice(start + 1);
  const about = (verdict: Classification): Effect => effect(verdict, shown(program));
  if (hasHole(program) || depth > MAX_DEPTH) return about(unknown('the command is not known'));
  if (args.length === 1 && /^--(version|help)$/.test(args[0]!)) return about(READ);

  const valued = programs.WRAPPERS.get(program);
  if (valued !== undefined) {
    const inner = args.findIndex(
      (arg, index) => !/^(-|\d)/.test(arg) && !new RegExp(`^-[${valued}]$`).test(args[index - 1] ?? ''),
    );
    return inner < 0 || (program === 'command' && args[0] === '-v')
      ? about(READ)
      : classifyCommand(args.slice(inner), depth + 1);
  }
  const script = shellScriptOf(argv.slice(start));
  if (script !== undefined) return classifyShell(script, depth + 1);
  if (program === 'git') return git(args);
  const request = requestOf(program, args);
  if (request)
    return gravest([carrying(request.command, classifyHttp(request)), request.saves ? about(WRITE) : undefined])!;
  if (programs.VERB_PROGRAMS.has(program)) return bySubcommand(program, args);
  const statement = programs.SQL_PROGRAMS.has(program)
    ? gravest(args.filter(looksLikeSql).map(classifySql))
    : undefined;
  if (statement) return carrying(program, statement);

  const verdict = byTable(program, args);
  if (verdict.nature !== 'read') return about(verdict);
  if (/awk$/.test(program) && args.some((arg) => /system\s*\(/.test(arg)))
    return about(unknown('its script runs a command'));
  const runs = /^(find|fd)$/.test(program)
    ? args.flatMap((arg, index) => (/^(--?exec(dir|-batch)?|-ok|-[xX])$/.test(arg) ? [index + 1] : []))
    : [];
  return gravest([
    about(READ),
    ...runs.slice(0, MAX_DEPTH).map((index) => classifyCommand(args.slice(index), MAX_DEPTH)),
  ])!;
}

/** The line that a command such as `sh -c` hands to a shell. */
export function shellScriptOf([file = '', ...args]: readonly string[]): string | undefined {
  const start = programs.SHELLS.has(programOf(file)) ? args.findIndex((arg) => /^(-[a-z]*c|\/c)$/i.test(arg)) + 1 : 0;
  return start > 0 ? args.slice(start, programOf(file) === 'cmd' ? undefined : start + 1).join(' ') : undefined;
}

function programOf(file: string): string {
  return baseName(file).replace(/\.(exe|cmd|bat)$/i, '');
}

function git(args: readonly string[]): Effect {
  const [subcommand] = operandsOf(args, /^(-[Cc]|--git-dir|--work-tree)$/);
  if (subcommand === undefined) return effect(READ, 'git');
  return effect(byTable(`git:${subcommand}`, args.slice(args.indexOf(subcommand) + 1)), `git ${shown(subcommand)}`);
}

function byTable(name: string, args: readonly string[]): Classification {
  const program = programs.programNamed(name);
  if (!program) return unknown(`the ${name.includes(':') ? 'sub' : ''}command is not one known to only read`);
  const { usually, writes, reads, readsUpTo = -1 } = program;
  if (args.some((arg) => writes?.test(arg))) return WRITE;
  const operands = operandsOf(args, /^(--(sort|format|file))$/).filter((operand) => programs.isFile(operand));
  // Past the first operand, a word such as `list` is a name.
  const isListing = args.some((arg) => (arg.startsWith('-') || arg === operands[0]) && reads?.test(arg));
  return usually === 'read' || isListing || operands.length <= readsUpTo ? READ : WRITE;
}

function bySubcommand(program: string, args: readonly string[]): Effect {
  const words = operandsOf(args, /^(-[nhpaR]|--(namespace|context|profile|region|repo))$/).slice(0, 3);
  const upTo = (index: number): string => [program, ...words.slice(0, index + 1).map(shown)].join(' ');
  for (const [index, word] of words.entries()) {
    const [sense, next] = [senseOf(word), words[index + 1] ?? ''];
    const writes = programs.WRITING_SUBCOMMANDS.has(word) || (word === 'run' && words[index - 1] === 'workflow');
    // What follows these is a command of its own, but for the runs that `gh run` is about.
    if (hasHole(word) || (!writes && /^(exec|run)$/.test(word) && (program !== 'gh' || index > 0))) break;
    if (programs.READING_SUBCOMMANDS.has(word) || (!writes && sense?.nature === 'read'))
      return effect(READ, upTo(index));
    // `gh release list`: a word that can be a noun leaves it to the next.
    if ((writes || sense) && (sense?.plain || !senseOf(next)))
      return effect(likelyWrite(`its subcommand says "${word}"`), upTo(index));
  }
  return effect(unknown('the subcommand is not one known to only read'), upTo(0));
}

/** The arguments that are neither options nor the values of those that `valued` matches. */
function operandsOf(args: readonly string[], valued: RegExp): string[] {
  return args.filter((arg, index) => !arg.startsWith('-') && !valued.test(args[index - 1] ?? ''));
}

function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1)!;
}

function carrying(command: string, inner: Effect): Effect {
  return { ...inner, summary: `${command} ${inner.summary}`, detail: { channel: 'command', command } };
}

function effect(verdict: Classification, command: string): Effect {
  return { ...verdict, summary: command, detail: { channel: 'command', command } };
}
