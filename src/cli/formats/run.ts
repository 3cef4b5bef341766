import type { Call, StackFrame, Remark, RunRecord, SentRequest, StoppedCall } from '../../protocol/run';
import { ALLOWED_WORDS, handlerLabel, RUN_WORDS, runFacts, whyStopped } from '../../protocol/wording';
import { shownPath } from '../targets';
import { colors, printable } from '../terminal';

const SIGNS: Record<Remark['severity'], string> = {
  error: colors.red('✗'),
  warning: colors.yellow('!'),
  info: colors.cyan('·'),
};

export function runText(record: RunRecord): string {
  const { ok, status, skills, skipped, calls, requests, stopped, problems } = record;
  const output = record.console.flatMap(({ text }) => linesOf(text.replace(/\n$/, '')));
  const sections = [
    titled('Skills selected', skills.map(printable)),
    ...calls.map(callLines),
    titled(
      'Skipped',
      skipped.map(({ kind, name, reason }) => printable(`${kind} ${name}, because ${reason}`)),
    ),
    titled('Requests', requests.map(requestLine)),
    titled('Console', output),
    ...stopped.map(stoppedLines),
    problems.flatMap(remarkLines),
    [`${ok ? colors.green('✓') : SIGNS.error} ${colors.bold(RUN_WORDS[status])} ${colors.dim(runFacts(record))}`],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

export function remarkLines({ severity, message, stack = [] }: Remark): string[] {
  const [first, ...rest] = linesOf(message);
  return [`${SIGNS[severity]} ${first}`, ...indented([...rest, ...stack.map(frameLine)])];
}

function callLines(call: Call): string[] {
  const { kind, ms, result, length, error, flags } = call;
  const facts = [
    kind !== 'isConfigured' && kind,
    ms === undefined ? 'did not finish' : `${ms} ms`,
    length && `${length} characters`,
  ];
  return [
    `${colors.bold(printable(handlerLabel(call)))} ${colors.dim(facts.filter(Boolean).join(', '))}`,
    ...indented([
      ...(result === undefined ? [] : linesOf(JSON.stringify(result, null, 2))),
      ...(error ? remarkLines({ severity: 'error', ...error }) : []),
      ...flags.flatMap(remarkLines),
    ]),
  ];
}

function requestLine({ method, url, status, error, ms, allowedBy }: SentRequest): string {
  const facts = [status ?? error ?? 'no answer', ms !== undefined && `${ms} ms`, allowedBy && ALLOWED_WORDS[allowedBy]];
  return `${printable(`${method} ${url}`)} ${colors.dim(printable(facts.filter(Boolean).join(', ')))}`;
}

function stoppedLines(call: StoppedCall): string[] {
  const options = call.allowances.map(({ what }) => `--allow '${what.replaceAll("'", "'\\''")}'`);
  return [
    `${SIGNS.error} ${colors.bold(`Stopped ${printable(call.summary)}`)}`,
    ...indented([
      printable(whyStopped(call)),
      ...call.stack.map(frameLine),
      printable(`To let it through: ${options.join(' or ')}`),
    ]),
  ];
}

function frameLine({ name, path, line, column }: StackFrame): string {
  const place = `${shownPath(path)}:${line}:${column}`;
  return colors.dim(printable(name ? `at ${name} (${place})` : `at ${place}`));
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [colors.bold(title), ...indented(lines)] : [];
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/).map(printable);
}
