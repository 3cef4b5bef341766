import type { Call, RunRecord, SentRequest, StoppedCall } from '../../protocol/run';
import { ALLOWED_WORDS, handlerLabel, RUN_WORDS, runFacts, whyStopped } from '../../protocol/wording';
import { colors, printable } from '../terminal';
import { frameLine, indented, joinSections, linesOf, remarkLines, SIGNS } from './lines';
import { turnSections } from './turn';

export function runText(record: RunRecord, isRaw = false): string {
  const { ok, status, turn, skipped, calls, requests, stopped, problems } = record;
  const output = record.console.flatMap(({ text }) => linesOf(text.replace(/\n$/, '')));
  const skippedLines = skipped.map(({ kind, name, reason }) => printable(`${kind} ${name}, because ${reason}`));
  return joinSections([
    ...(turn ? turnSections(record, turn, isRaw) : [...calls.map(callLines), titled('Skipped', skippedLines)]),
    titled('Requests', requests.map(requestLine)),
    titled('Console', output),
    ...stopped.map(stoppedLines),
    problems.flatMap(remarkLines),
    [`${ok ? colors.green('✓') : SIGNS.error} ${colors.bold(RUN_WORDS[status])} ${colors.dim(runFacts(record))}`],
  ]);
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

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [colors.bold(title), ...indented(lines)] : [];
}
