import { type Chain, hasShellOption, itemsOf, parseShell } from '../effects';
import { optionsOf, type Snapshot } from '../evaluate';
import { type Hole, sketchOf } from './holes';
import { CODE, OPTION, OTHER_SQL, type Place, PROGRAM, SHELL, SHELL_OPTION, STANDARD_SQL } from './places';
import { type Reach, reaching } from './reach';

const STARTS_PROCESS = /^(|x|(spawn|exec|execFile|execa|execaCommand|fork|sync)(Sync)?)$/;

/** Programs that run an argument, and the argument before it that says so. */
const INTERPRETERS: readonly (readonly [program: RegExp, option: RegExp, place: Place])[] = [
  [/^((ba|z|da|k)?sh|cmd|powershell|pwsh)$/, /^(-\w*c|\/c|-command)$/i, SHELL],
  [/^(node|deno|bun|python[\d.]*|ruby|perl|php|osascript)$/, /^(-[ecpr]|--eval|--print)$/, CODE],
  [/^psql$/, /^(-\w*c|--command)$/, STANDARD_SQL],
  [/^(sqlite3|duckdb)$/, /./, STANDARD_SQL],
  [/^(mysql|mariadb|clickhouse-client)$/, /^(-[eq]|--execute|--query)$/, OTHER_SQL],
];

/** The options that take the next argument as their value. Any option of a program that is not listed is taken to. */
const VALUE_OPTIONS: readonly (readonly [program: RegExp, options: RegExp])[] = [
  [/^[ef]?grep$/, /^(-[a-zA-Z]*[efmABCdD]|--(regexp|file|include|exclude(-dir)?|max-count|(after-|before-)?context))$/],
  [
    /^(rg|ag|ack)$/,
    /^(-[a-zA-Z]*[efgGtTmMABCdr]|--(regexp|file|i?glob|type(-not)?|max-\w+|(after-|before-)?context))$/,
  ],
  [
    /^git$/,
    /^(-[a-zA-Z]*[eSGLCcmb]|-n|--(grep|author|committer|since|until|after|before|max-count|skip|(no-)?contains|merged|points-at|sort|format|git-dir|work-tree|branch))$/,
  ],
  [/^(ls|cat|wc|file|du|stat|man|which|dig|host|whois|nslookup)$/, /^(-[Ic]|--format)$/],
  [/^(gh|glab|npm)$/, /^-(?!-(json|long|parseable|web|paginate|comments)$)/],
  [/^(curl|wget)$/, /^(-[a-zA-Z]*[HdXuoAemwbF]|--(?!(silent|fail|location|compressed|get|insecure|show-error)$).+)$/],
];
/** What these are given is only shown. */
const HARMLESS_PROGRAM = /^(echo|printf)$/;

/** Stands for the text while its line is parsed. */
const WORD = 'chat-text';

/** A call of `node:child_process`, or of a package that wraps it. */
export function commandSinks({ link: { name, args } }: Chain): Reach[] {
  const [command, rest] = args;
  if (!command || !STARTS_PROCESS.test(name)) return [];
  const lists = rest ? optionsOf(rest).filter(({ kind }) => kind === 'list') : [];
  if (/^exec(Sync)?$/.test(name) && lists.length === 0) return lineSinks(command, 0);
  if (hasShellOption(args))
    return [
      ...lineSinks(command, 0),
      ...lists.flatMap(itemsOf).flatMap((word, item) => reaching(SHELL, word, 1).map((reach) => ({ ...reach, item }))),
    ];
  if (name.startsWith('execaCommand')) return reaching(OPTION, command, 0);
  const program = programOf(sketchOf(command));
  return [...reaching(PROGRAM, command, 0), ...lists.flatMap((list) => argumentSinks(program, list))];
}

function programOf(path: string): string {
  return path.replace(/^.*[/\\]|\.exe$/g, '');
}

/** Text in a shell line must get past the shell, and then past the program. */
function lineSinks(line: Snapshot, argument: number): Reach[] {
  return reaching(SHELL, line, argument).flatMap((reach) =>
    mayStartOption(reach.hole) ? [reach, { ...reach, place: SHELL_OPTION }] : [reach],
  );
}

function mayStartOption({ before }: Hole): boolean {
  const command = parseShell(before + WORD).commands.find((words) => words.at(-1) === WORD) ?? [];
  const [program, ...earlier] = command.slice(
    command.findIndex((word) => !/^\w+=/.test(word)),
    -1,
  );
  return program !== undefined && mayBeOption(programOf(program), earlier);
}

export function argumentSinks(program: string, list: Snapshot, argument = 1): Reach[] {
  const items = itemsOf(list);
  const words = items.map(sketchOf);
  return items.flatMap((item, index) => {
    const place = placeAfter(program, words.slice(0, index));
    const reaches = place === SHELL ? lineSinks(item, argument) : place ? reaching(place, item, argument) : [];
    return reaches.map((reach) => ({ ...reach, item: index, program }));
  });
}

function placeAfter(program: string, earlier: readonly string[]): Place | undefined {
  const previous = earlier.at(-1) ?? '';
  const interpreted = INTERPRETERS.find(([name, option]) => name.test(program) && option.test(previous))?.[2];
  if (interpreted) return interpreted;
  // What follows an interpreter's code or script goes to that code.
  const isForScript = INTERPRETERS.slice(0, 2).some(([name]) => name.test(program)) && earlier.length > 0;
  if (isForScript || HARMLESS_PROGRAM.test(program) || earlier.some((word) => /^--(end-of-options)?$/.test(word)))
    return undefined;
  const takesValue = VALUE_OPTIONS.find(([name]) => name.test(program))?.[1] ?? /^-[^=]+$/;
  return takesValue.test(previous) && !previous.includes('=') ? undefined : OPTION;
}

/** Whether a program could take the argument after these for an option. */
export function mayBeOption(program: string, earlier: readonly string[]): boolean {
  return placeAfter(program, earlier) === OPTION;
}
