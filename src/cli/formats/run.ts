import type { Call, RunRecord, SentRequest, StoppedCall, Written } from '../../protocol/run';
import {
  ALLOWED_WORDS,
  bodyLine,
  handlerLabel,
  remarksOn,
  REPEAT_WARNING,
  RUN_WORDS,
  runFacts,
  whyStopped,
  withCount,
} from '../../protocol/wording';
import { shellWord } from '../../text/words';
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
    stopped.length > 0 ? repeatLines(record.written) : [],
    problems.flatMap(remarkLines),
    [`${ok ? colors.green('✓') : SIGNS.error} ${colors.bold(RUN_WORDS[status])} ${colors.dim(runFacts(record))}`],
  ]);
}

function callLines(call: Call): string[] {
  const { kind, ms, result, length } = call;
  const facts = [
    kind !== 'isConfigured' && kind,
    call.isStopped && 'stopped',
    ms === undefined ? 'did not finish' : `${ms} ms`,
    length && `${length} characters`,
  ];
  return [
    `${colors.bold(printable(handlerLabel(call)))} ${colors.dim(facts.filter(Boolean).join(', '))}`,
    ...indented([
      ...(result === undefined ? [] : linesOf(JSON.stringify(result, null, 2))),
      ...remarksOn(call).flatMap(remarkLines),
    ]),
  ];
}

function requestLine({ method, url, status, error, ms, allowedBy }: SentRequest): string {
  const facts = [status ?? error ?? 'no answer', ms !== undefined && `${ms} ms`, allowedBy && ALLOWED_WORDS[allowedBy]];
  return `${printable(`${method} ${url}`)} ${colors.dim(printable(facts.filter(Boolean).join(', ')))}`;
}

function stoppedLines(call: StoppedCall): string[] {
  const options = call.allowances.map(
    ({ what, label }) => `${colors.dim(`${printable(label)}:`)} --allow ${printable(shellWord(what))}`,
  );
  return [
    `${SIGNS.error} ${colors.bold(`Stopped ${printable(withCount(call))}`)}`,
    ...indented([
      ...(call.body ? ['It would send:', ...indented(linesOf(call.body))] : []),
      printable(whyStopped(call)),
      ...call.stack.map(frameLine),
      'To let it through, add one of these:',
      ...indented(options),
    ]),
  ];
}

function repeatLines(written: readonly Written[]): string[] {
  const lines = written.map((each) => printable(`${withCount(each)} ${bodyLine(each.body ?? '')}`.trim()));
  return lines.length > 0 ? [`${SIGNS.warning} ${REPEAT_WARNING}`, ...indented(lines)] : [];
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [colors.bold(title), ...indented(lines)] : [];
}
