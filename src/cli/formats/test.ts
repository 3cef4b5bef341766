import { structuredPatch } from 'diff';
import type { TestFailure, TestResult } from '../../protocol/test';
import { grouped } from '../../protocol/wording';
import { shownPath } from '../targets';
import { colors, printable } from '../terminal';
import { frameLine, indented, joinSections, linesOf, remarkLines, SIGNS } from './lines';

const MAX_DIFF_LINES = 200;
/** Past this many changed lines, the smallest diff is not sought. */
const MAX_EDIT_LENGTH = 2000;

export const TEST_FORMATS = { pretty, json, junit };

function pretty(results: readonly TestResult[]): string {
  const { passed, failed, updated, warnings } = totalsOf(results);
  const counts = Object.entries({ failed, updated, passed, [warnings === 1 ? 'warning' : 'warnings']: warnings })
    .filter(([, count]) => count > 0)
    .map(([word, count]) => `${grouped(count)} ${word}`);
  const differs = results.some(({ status, drill }) => status === 'failed' && !drill);
  return joinSections([
    ...byPlugin(results).map(([root, own]) => [
      colors.bold(printable(shownPath(root))),
      ...indented(own.flatMap(resultLines)),
    ]),
    [
      `${failed > 0 ? SIGNS.error : colors.green('✓')} ${colors.bold(counts.join(', '))}`,
      ...(differs
        ? [
            colors.dim(
              'If a new result is right, accept it with --update. If a request has changed, record the test again.',
            ),
          ]
        : []),
    ],
  ]);
}

function resultLines(result: TestResult): string[] {
  const { name, drill, status, failures, warnings, path } = result;
  const sign = status === 'failed' ? SIGNS.error : warnings.length > 0 ? SIGNS.warning : colors.green('✓');
  const output = status === 'failed' ? result.console.flatMap(({ text }) => linesOf(text.replace(/\n$/, ''))) : [];
  const lines = [
    `${sign} ${printable(drill ? `with ${drill}` : name)}${status === 'updated' ? colors.dim(' updated') : ''}`,
    ...indented([
      ...failures.flatMap((failure) => [
        ...linesOf(failure.message),
        ...diffLines(failure).map(colored),
        ...(failure.stack ?? []).map(frameLine),
        ...(failure.line && !drill ? [colors.dim(printable(`in ${shownPath(path)}:${failure.line}`))] : []),
      ]),
      ...warnings.flatMap((message) => remarkLines({ severity: 'warning', message })),
      ...(output.length > 0 ? [colors.bold('Console'), ...indented(output)] : []),
    ]),
  ];
  return drill ? indented(lines) : lines;
}

function diffLines({ expected, actual }: TestFailure): string[] {
  if (expected === undefined || actual === undefined) return [];
  const patch = structuredPatch('', '', `${expected}\n`, `${actual}\n`, '', '', {
    context: 3,
    maxEditLength: MAX_EDIT_LENGTH,
  });
  const whole = (sign: string, text: string): string[] =>
    text.split('\n', MAX_DIFF_LINES / 2).map((line) => sign + line);
  const lines = patch?.hunks.flatMap((hunk, index) => (index > 0 ? [' …', ...hunk.lines] : hunk.lines)) ?? [
    ...whole('-', expected),
    ...whole('+', actual),
  ];
  return ['- recorded', '+ now', ...lines.slice(0, MAX_DIFF_LINES), ...(lines.length > MAX_DIFF_LINES ? [' …'] : [])];
}

function colored(line: string): string {
  return (line.startsWith('-') ? colors.red : line.startsWith('+') ? colors.green : colors.dim)(printable(line));
}

function json(results: readonly TestResult[]): string {
  const totals = totalsOf(results);
  const tests = results.map(({ root, path, ...rest }) => ({ plugin: shownPath(root), file: shownPath(path), ...rest }));
  return `${JSON.stringify({ ok: totals.failed === 0, ...totals, tests }, null, 2)}\n`;
}

function junit(results: readonly TestResult[]): string {
  const seconds = (own: readonly TestResult[]): string => (own.reduce((sum, { ms }) => sum + ms, 0) / 1000).toFixed(3);
  const totals = (own: readonly TestResult[]): string =>
    `tests="${own.length}" failures="${totalsOf(own).failed}" errors="0" time="${seconds(own)}"`;
  const testCase = (result: TestResult): string[] => {
    const { root, path, name, drill, status, failures, warnings } = result;
    const details = failures.flatMap((failure) => [failure.message, ...diffLines(failure)]).join('\n');
    const output = [
      ...warnings.map((message) => `Warning: ${message}\n`),
      ...result.console.map(({ text }) => text),
    ].join('');
    return [
      `<testcase classname="${xml(shownPath(root))}" name="${xml(drill ? `${name} with ${drill}` : name)}" file="${xml(shownPath(path))}" time="${seconds([result])}">`,
      ...indented([
        ...(status === 'failed'
          ? [`<failure message="${xml(failures[0]!.message.split('\n')[0]!)}">${xml(details)}</failure>`]
          : []),
        ...(output ? [`<system-out>${xml(output)}</system-out>`] : []),
      ]),
      '</testcase>',
    ];
  };
  const suites = byPlugin(results).flatMap(([root, own]) => [
    `<testsuite name="${xml(shownPath(root))}" ${totals(own)}>`,
    ...indented(own.flatMap(testCase)),
    '</testsuite>',
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals(results)}>`,
    ...indented(suites),
    '</testsuites>',
    '',
  ].join('\n');
}

/** XML has no way to write most control characters, or half a surrogate pair. */
function xml(text: string): string {
  return text
    .replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function byPlugin(results: readonly TestResult[]): [string, TestResult[]][] {
  return [...new Set(results.map(({ root }) => root))].map((root) => [
    root,
    results.filter((each) => each.root === root),
  ]);
}

function totalsOf(results: readonly TestResult[]): Record<TestResult['status'] | 'warnings', number> {
  const count = (status: TestResult['status']): number => results.filter((each) => each.status === status).length;
  const warnings = results.flatMap((each) => each.warnings).length;
  return { passed: count('passed'), failed: count('failed'), updated: count('updated'), warnings };
}
