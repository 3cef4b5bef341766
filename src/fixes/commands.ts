import { type Node, optionsOf, spanOf } from '../evaluate';
import { isSameSpan, type SourceFile, type Span, textOf } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { runsOf } from '../plugin/traces';
import { mayBeOption, type Reach } from '../taint';
import { nodesAt } from './code';
import { type Change, type Fix, insertAfter, insertBefore, replace, suggestion } from './fix';
import { codeOf, type Piece, textGivenTo, timesNamed } from './pieces';
import { indentAt } from './style';

const ENDS_AT_DASHES = /^([ef]?grep|rg|ag|ack|fd|cat|ls|wc|head|tail|file|stat|du|gh|glab|curl|wget|jq|npm|man|whois)$/;
/** Only a shell gives these their meaning. */
const SHELL_SYNTAX = /[|&;<>()*?[{~$`#\n]/;

/** The argument that keeps a program from taking the next for an option. `later` are the arguments after that one. */
function separatorFor(program: string, earlier: readonly string[], later: readonly string[]): string | undefined {
  const hasMoreOptions = later.some((word) => /^-./.test(word) && word !== '--');
  const isGrep = /grep$|^rg$/.test(program) || (program === 'git' && earlier.includes('grep'));
  const isPattern =
    isGrep &&
    earlier.every((word, index) => /^-(?!e$)|^grep$/.test(word) || /^-[mABCgt]$/.test(earlier[index - 1] ?? ''));
  if (isPattern && (hasMoreOptions || program === 'git')) return '-e';
  if (hasMoreOptions) return undefined;
  // For git, "--" would make it a file's name.
  return program === 'git' ? '--end-of-options' : ENDS_AT_DASHES.test(program) ? '--' : undefined;
}

export function endOptions(plugin: Plugin, at: Span, { program = '' }: Reach): Fix | undefined {
  const [node, list] = nodesAt(plugin, at);
  if (list?.type !== 'ArrayExpression') return undefined;
  const words = list.elements.map((each) => (each?.type === 'Literal' ? String(each.value) : ''));
  const index = list.elements.findIndex((each) => each === node);
  const separator = separatorFor(program, words.slice(0, index), words.slice(index + 1));
  if (!separator) return undefined;
  return suggestion(`Put "${separator}" before it`, insertBefore(at, `${codeOf(at.file, [...separator])}, `));
}

/** Turns `exec` of a simple command into `execFile`. */
export function useArgumentList(plugin: Plugin, inserted: Span, callAt: Span): Fix | undefined {
  const { file } = callAt;
  if (asksForShell(plugin, callAt)) return undefined;
  const text = textGivenTo(plugin, callAt, inserted);
  const [program, ...words] = (text && wordsOf(plugin, text.pieces)) ?? [];
  if (!text || !program || program.includes('=') || program.some((piece) => typeof piece === 'object'))
    return undefined;
  const spelt = words.map((word) => word.map((piece) => (typeof piece === 'string' ? piece : 'x')).join(''));
  const name = program.join('').replace(/.*\//, '');
  const startsWithIt = ([first]: readonly Piece[]): boolean =>
    typeof first === 'object' && (isSameSpan(first, inserted) || isSameSpan(first, unquoted(plugin, inserted)));
  const index = words.findIndex(startsWithIt);
  if (index >= 0 && mayBeOption(name, spelt.slice(0, index))) {
    const separator = separatorFor(name, spelt.slice(0, index), spelt.slice(index + 1));
    if (!separator) return undefined;
    words.splice(index, 0, [...separator]);
  }
  const [command, list] = [codeOf(file, program), `[${words.map((word) => codeOf(file, word)).join(', ')}]`];
  const edits = text.isInline
    ? [replace(text.at, `${command}, ${list}`)]
    : [replace(text.at, list), insertBefore(spanOf(file, text.call.arguments[0]!), `${command}, `)];
  return suggestion('Run it with execFile, without a shell', callExecFile(plugin, file, text.call.callee), edits);
}

/** With the option `shell`, `execFile` would join the list into a line again, and now without the quotes. */
function asksForShell(plugin: Plugin, callAt: Span): boolean {
  return runsOf(plugin)
    .flatMap(({ trace }) => trace.calls)
    .filter(({ chain }) => isSameSpan(chain.at(-1)!, callAt))
    .map(({ target }) => target.steps.at(-1))
    .flatMap((step) => (step?.kind === 'call' ? step.args.flatMap(optionsOf) : []))
    .some((argument) => argument.kind === 'fields' && argument.fields.has('shell'));
}

/** Without a shell, `JSON.stringify` would add quotes that the program sees. */
function unquoted(plugin: Plugin, at: Span): Span {
  const [node] = nodesAt(plugin, at);
  const isQuoting =
    node?.type === 'CallExpression' && node.arguments.length === 1 && /^JSON\.stringify\(/.test(textOf(at));
  return isQuoting ? spanOf(at.file, node.arguments[0]!) : at;
}

/** Nothing, if the line needs a shell, or holds code that quotes for one. */
function wordsOf(plugin: Plugin, pieces: readonly Piece[]): Piece[][] | undefined {
  const words: Piece[][] = [];
  let [quote, isInWord] = ['', false];
  for (const piece of pieces) {
    const isSpace = !quote && typeof piece === 'string' && /[ \t]/.test(piece);
    if (!isSpace && !isInWord) words.push([]);
    isInWord = !isSpace;
    if (isSpace) continue;
    if (typeof piece === 'object') {
      if (/quot|escap|replace|join|flags|args|option/i.test(textOf(piece))) return undefined;
      words.at(-1)!.push(quote ? piece : unquoted(plugin, piece));
    } else if (quote ? piece === quote : /['"]/.test(piece)) quote = quote ? '' : piece;
    else if (quote !== "'" && (quote ? /[$`\\]/ : SHELL_SYNTAX).test(piece)) return undefined;
    else if (!quote && piece === '\\') return undefined;
    else words.at(-1)!.push(piece);
  }
  return quote ? undefined : words;
}

/** The edits that make a callee, which is `exec`, `execSync` or a promisified `exec`, its twin that takes a list. */
function callExecFile(plugin: Plugin, file: SourceFile, callee: Node): Change[] | undefined {
  const at = spanOf(file, callee);
  if (callee.type === 'MemberExpression') {
    const method = spanOf(file, callee.property);
    return /^exec(Sync)?$/.test(textOf(method))
      ? [replace(method, textOf(method).replace('exec', 'execFile'))]
      : undefined;
  }
  if (callee.type === 'CallExpression') return promisified(plugin, file, callee);
  if (callee.type !== 'Identifier') return undefined;
  const parsed = plugin.parses.get(file.path);
  const statements = parsed && 'program' in parsed ? parsed.program.body : [];
  for (const statement of statements) {
    const declarators = statement.type === 'VariableDeclaration' ? statement.declarations : [];
    const init = declarators.find(({ id }) => id.type === 'Identifier' && id.name === callee.name)?.init;
    if (init?.type !== 'CallExpression') continue;
    if (timesNamed(file.text, callee.name) === 2) return promisified(plugin, file, init);
    const line = spanOf(file, statement);
    const twin = /^([\w.]*promisify\([\w.]*exec)\)$/.exec(textOf(spanOf(file, init)))?.[1];
    const existing = twin && new RegExp(`^const (\\w+) = ${twin.replace(/[.(]/g, '\\$&')}File\\)`, 'm').exec(file.text);
    if (existing) return [replace(at, existing[1]!)];
    const imported = twin?.endsWith('.exec') ? [] : importTwin(file, statements, 'exec', false);
    if (!twin || !imported || timesNamed(file.text, 'runFile') > 0) return undefined;
    return [...imported, insertAfter(line, `\n${indentAt(line)}const runFile = ${twin}File);`), replace(at, 'runFile')];
  }
  const imported = importTwin(file, statements, callee.name, timesNamed(file.text, callee.name) === 2);
  return imported && [...imported, replace(at, callee.name.replace('exec', 'execFile'))];
}

function promisified(plugin: Plugin, file: SourceFile, call: Node & { arguments: unknown[] }): Change[] | undefined {
  const isPromisify = /^[\w.]*promisify\(/.test(textOf(spanOf(file, call)));
  return isPromisify ? callExecFile(plugin, file, call.arguments[0] as Node) : undefined;
}

/** Imports `execFile` beside `exec`, or in its place if nothing else uses that. */
function importTwin(
  file: SourceFile,
  statements: readonly Node[],
  name: string,
  replaces: boolean,
): Change[] | undefined {
  const twin = name.replace('exec', 'execFile');
  const bindings = statements
    .filter((each) => /child_process['"]\)?;?$/.test(textOf(spanOf(file, each))))
    .flatMap((each): Node[] => {
      if (each.type === 'ImportDeclaration') return each.specifiers;
      const pattern = each.type === 'VariableDeclaration' ? each.declarations[0]!.id : undefined;
      return pattern?.type === 'ObjectPattern' ? pattern.properties : [];
    })
    .map((each) => spanOf(file, each));
  const own = bindings.find((each) => textOf(each) === name);
  if (!own || !/^exec(Sync)?$/.test(name)) return undefined;
  if (bindings.some((each) => textOf(each) === twin)) return [];
  if (timesNamed(file.text, twin) > 0) return undefined;
  return [replaces ? replace(own, twin) : insertAfter(own, `, ${twin}`)];
}
