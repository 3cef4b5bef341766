import { type Effect, READ, type Classification, WRITE, gravest, likelyWrite, unknown } from '../effect';
import { HOLE, hasHole, shown } from '../../text/holes';
import { classifyHttp } from '../http/request';
import { classifySql, looksLikeSql } from '../languages/sql';
import { senseOf } from '../names';
import * as programs from './programs';
import { parseShell } from './shell';

const NO_FILE = /^(-|nul|\/dev\/(null|stdout|stderr|tty))$/i;
const MAX_DEPTH = 16;

/** The gravest of the commands and redirections in a shell line. */
export function classifyShell(line: string, depth = 0): Effect {
  const { commands, outputs } = parseShell(line);
  const redirections = outputs
    .filter((path) => !NO_FILE.test(path))
    .map((path) => effect(WRITE, `> ${shown(baseName(path))}`));
  return gravest([...commands.map((argv) => classifyCommand(argv, depth + 1)), ...redirections]) ?? effect(READ, 'sh');
}

/** A program and its arguments, run with no shell. */
export function classifyCommand(argv: readonly string[], depth = 0): Effect {
  const start = argv.findIndex((word) => !programs.SHELL_KEYWORDS.has(word) && !/^\w+=/.test(word));
  if (start < 0 || argv[start] === 'for') return effect(READ, 'sh');
  const program = baseName(argv[start]!).replace(/\.(exe|cmd|bat)$/i, '');
  const args = argv.slice(start + 1);
  const about = (verdict: Classification): Effect => effect(verdict, shown(program));
  if (hasHole(program) || depth > MAX_DEPTH) return about(unknown('the command is not known'));
  if (args.length === 1 && /^--(version|help)$/.test(args[0]!)) return about(READ);

  const valued = lookUp(programs.WRAPPERS, program);
  if (valued) {
    const inner = args.findIndex((arg, index) => !/^(-|\d)/.test(arg) && !valued.test(args[index - 1] ?? '-'));
    return inner < 0 || (program === 'command' && args[0] === '-v')
      ? about(READ)
      : classifyCommand(args.slice(inner), depth + 1);
  }
  const script = programs.SHELLS.has(program) ? args.findIndex((arg) => /^(-[a-z]*c|\/c)$/i.test(arg)) : -1;
  if (script >= 0)
    return classifyShell(program === 'cmd' ? args.slice(script + 1).join(' ') : (args[script + 1] ?? ''), depth + 1);
  if (program === 'git') return git(args);
  if (program === 'curl' || program === 'wget') return download(program, args);
  if (program === 'gh' && args[0] === 'api') return githubApi(args.slice(1));
  if (programs.VERB_PROGRAMS.has(program)) return bySubcommand(program, args);
  const statement = programs.SQL_PROGRAMS.has(program)
    ? gravest(args.filter(looksLikeSql).map(classifySql))
    : undefined;
  if (statement) return carrying(program, statement);

  if (programs.WRITING_PROGRAMS.has(program)) return about(WRITE);
  if (program === 'tee') return about(operandsOf(args).every((path) => NO_FILE.test(path)) ? READ : WRITE);
  const reading = lookUp(programs.READING_OPTIONS, program);
  if (reading) return about(args.some((arg) => reading.test(arg)) ? READ : WRITE);
  if (!programs.READING_PROGRAMS.has(program)) return about(unknown('the command is not one known to only read'));
  const writing = lookUp(programs.WRITING_OPTIONS, program);
  if (writing && args.some((arg) => writing.test(arg))) return about(WRITE);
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

function git(all: readonly string[]): Effect {
  const index = all.findIndex(
    (arg, at) => !arg.startsWith('-') && !/^(-[Cc]|--git-dir|--work-tree)$/.test(all[at - 1] ?? ''),
  );
  if (index < 0) return effect(READ, 'git');
  const [subcommand = '', ...args] = all.slice(index);
  const about = (verdict: Classification): Effect => effect(verdict, `git ${shown(subcommand)}`);
  const has = (pattern?: RegExp): boolean => args.some((arg) => pattern?.test(arg));
  const operands = args.filter(
    (arg, at) => !arg.startsWith('-') && !/^(--(sort|format|file)|-f)$/.test(args[at - 1] ?? ''),
  );
  if (programs.GIT_READERS.has(subcommand))
    return about(has(subcommand === 'archive' ? /^(-o|--output)/ : /^--output(=|$)/) ? WRITE : READ);
  if (programs.GIT_WRITERS.has(subcommand)) return about(has(/^--dry-run$/) ? READ : WRITE);
  if (subcommand === 'config' || subcommand === 'symbolic-ref')
    return about(
      has(/^(--)?(unset|add|replace-all|remove-section|rename-section|delete)/) ||
        (operands.length > 1 && !has(/^(--)?get/))
        ? WRITE
        : READ,
    );
  const mixed = lookUp(programs.GIT_MIXED, subcommand);
  if (!mixed) return about(unknown('the subcommand is not one known to only read'));
  return about(!has(mixed.writes) && (has(mixed.reads) || (mixed.bare && operands.length === 0)) ? READ : WRITE);
}

/** The values of the options that match, however they are attached: `-X PUT`, `-sXPUT`, `--request=PUT`. */
function valuesOf(args: readonly string[], letters: string, long: RegExp): string[] {
  const short = new RegExp(`^-[sSLfkvigGq]*[${letters}](.*)$`, 's');
  return args.flatMap((arg, index) => {
    const named = /^--([\w-]+)(?:=(.*))?$/s.exec(arg);
    const found = named ? (long.test(named[1]!) ? (named[2] ?? '') : undefined) : short.exec(arg)?.[1];
    return found === undefined ? [] : [found || (args[index + 1] ?? '')];
  });
}

function download(program: 'curl' | 'wget', args: readonly string[]): Effect {
  const isCurl = program === 'curl';
  const data = valuesOf(args, isCurl ? 'dF' : '', /^(data.*|json|form.*|(post|body)-(data|file))$/);
  const uploads = isCurl && valuesOf(args, 'T', /^upload-file$/).length > 0;
  const asQuery = isCurl && args.some((arg) => /^(-[sSLfk]*G[sSLfk]*|--get)$/.test(arg));
  const method =
    valuesOf(args, isCurl ? 'X' : '', /^(request|method)$/).at(-1) ??
    (uploads ? 'PUT' : data.length > 0 && !asQuery ? 'POST' : 'GET');
  const url =
    args.find((arg) => /^https?:\/\//.test(arg)) ??
    args.findLast(
      (arg, index) => arg.startsWith(HOLE) && !/^(-[Hud]|--(header|user|data))/.test(args[index - 1] ?? ''),
    ) ??
    HOLE;
  const outputs = valuesOf(args, isCurl ? 'ocD' : 'O', /^(output|output-document|cookie-jar|dump-header)$/);
  const savesByDefault = isCurl
    ? args.some((arg) => /^(-[sSLfkJ]*O[sSLfkJ]*|--remote-name)$/.test(arg))
    : outputs.length === 0 && !args.includes('--spider');
  const saves = savesByDefault || outputs.some((path) => !NO_FILE.test(path));
  return gravest([
    carrying(program, classifyHttp({ method, url, body: data.join('&') })),
    saves ? effect(WRITE, program) : undefined,
  ])!;
}

function githubApi(args: readonly string[]): Effect {
  const fields = valuesOf(args, 'fF', /^(raw-field|field|input)$/);
  const method = valuesOf(args, 'X', /^method$/).at(-1) ?? (fields.length > 0 ? 'POST' : 'GET');
  const url =
    args.find(
      (arg, index) =>
        !arg.startsWith('-') && !/^(-[XfFHqt]|--(method|field|raw-field|header|jq))$/.test(args[index - 1] ?? ''),
    ) ?? HOLE;
  const body = JSON.stringify(Object.fromEntries(fields.map((field) => field.split(/=(.*)/s))));
  return carrying('gh api', classifyHttp({ method, url, body }));
}

function bySubcommand(program: string, args: readonly string[]): Effect {
  const words = args
    .filter(
      (arg, index) =>
        !arg.startsWith('-') && !/^(-[nhpaR]|--(namespace|context|profile|region|repo))$/.test(args[index - 1] ?? ''),
    )
    .slice(0, 3);
  for (const [index, word] of words.entries()) {
    if (word === 'run' && words[index - 1] === 'workflow')
      return effect(likelyWrite('it runs a workflow'), `${program} workflow run`);
    if (hasHole(word) || (/^(exec|run)$/.test(word) && !(program === 'gh' && index === 0))) break;
    const sense = senseOf(word);
    const command = [program, ...words.slice(0, index + 1).map(shown)].join(' ');
    if (programs.READING_SUBCOMMANDS.has(word) || (sense?.nature === 'read' && word !== 'download'))
      return effect(READ, command);
    // `gh release list`: a word that can be a noun leaves it to the next.
    const next = senseOf(words[index + 1] ?? '');
    if (programs.WRITING_SUBCOMMANDS.has(word) || sense ? sense?.plain || !next : false)
      return effect(likelyWrite(`its subcommand says "${word}"`), command);
  }
  return effect(
    unknown('the subcommand is not one known to only read'),
    [program, ...words.slice(0, 1).map(shown)].join(' '),
  );
}

function operandsOf(args: readonly string[]): string[] {
  return args.filter((arg) => !arg.startsWith('-'));
}

function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1)!;
}

function lookUp<T>(table: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

function carrying(command: string, inner: Effect): Effect {
  return { ...inner, summary: `${command} ${inner.summary}`, detail: { channel: 'command', command } };
}

function effect(verdict: Classification, command: string): Effect {
  return { ...verdict, summary: command, detail: { channel: 'command', command } };
}
