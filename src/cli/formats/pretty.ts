import type { Verdict } from '../../protocol/verdict';
import { countsOf, VERDICT_WORDS } from '../../protocol/wording';
import type { Severity } from '../../rules/rule';
import type { CodeFrame } from '../code-frame';
import type { FindingResult, Place, PluginResult } from '../result';
import { colors, printable } from '../terminal';
import { fileOf, type Format } from './format';

type Paint = (text: string) => string;

const PAINTS: Record<Severity, Paint> = { error: colors.red, warning: colors.yellow, info: colors.cyan };
const SIGNS: Record<Verdict, string> = { yes: colors.green('✓'), no: colors.red('✗'), unknown: colors.yellow('?') };
/** With more plugins than this, the clean ones are only counted. */
const MAX_LISTED = 20;

export const pretty: Format = function* (results) {
  let needsGap = false;
  for (const plugin of results) {
    const texts = [
      ...plugin.findings.map((finding) => findingText(plugin, finding)),
      ...plugin.silenced.map((finding) => findingText(plugin, finding, ', though silenced')),
    ];
    if (texts.length === 0 && plugin.loads === 'yes' && results.length > MAX_LISTED) continue;
    yield `${needsGap && texts.length > 0 ? '\n' : ''}${verdictLine(plugin)}\n${texts.map((text) => `\n${text}`).join('')}`;
    needsGap = texts.length === 0;
    if (!needsGap) yield '\n';
  }
  yield `${needsGap ? '\n' : ''}${summary(results)}\n`;
};

export function verdictLine({ root, id, loads }: PluginResult): string {
  return `${SIGNS[loads]} ${colors.bold(printable(root === '.' ? (id ?? root) : root))}: ${VERDICT_WORDS[loads].long}`;
}

export function findingText(plugin: PluginResult, finding: FindingResult, remark = ''): string {
  const { rule, severity, blocksLoad, message, related, frame, line } = finding;
  const where = (place: Place): string => `${printable(fileOf(plugin, place))}:${place.line}:${place.column}`;
  const effect = blocksLoad ? colors.red(` (blocks loading${remark})`) : '';
  const lines = [
    `${where(finding)} ${colors.bold(PAINTS[severity](severity))} ${colors.dim(rule)}${effect}`,
    `  ${printable(message)}`,
    ...(frame ? frameLines(frame, line, PAINTS[severity]) : []),
    ...related.map((each) => colors.dim(`  ${where(each)} ${printable(each.message)}`)),
  ];
  return lines.map((text) => `  ${text}\n`).join('');
}

function frameLines({ before, marked, after }: CodeFrame, line: number, paint: Paint): string[] {
  if (!(before + marked + after)) return [];
  const gutter = (label: string): string => colors.dim(`  ${label.padStart(4)} │ `);
  const underline = ' '.repeat(widthOf(before)) + paint('^'.repeat(Math.max(1, widthOf(marked))));
  return [gutter(String(line)) + before + marked + after, gutter(' '.repeat(String(line).length)) + underline];
}

/** In a terminal's cells: none for a combining mark, and two for an emoji or an East Asian character. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const wide = /[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
  return [...text.replace(/\p{M}/gu, '').replace(wide, '  ')].length;
}

function summary(results: readonly PluginResult[]): string {
  const findings = results.flatMap((plugin) => plugin.findings);
  const tally = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  const tallies = countsOf({ error: tally('error'), warning: tally('warning'), note: tally('info') });
  const refused = countsOf({ plugin: results.filter(({ loads }) => loads === 'no').length });
  const fixable = countsOf({ finding: findings.filter((finding) => finding.fixable).length });
  return [
    `Checked ${countsOf({ plugin: results.length }) || 'no plugin'}: ${tallies || 'no findings'}.`,
    refused && `Murph refuses ${refused}.`,
    fixable && `--fix can mend ${fixable}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
