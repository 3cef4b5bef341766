import { Workspace } from '../../check/workspace';
import { disk } from '../../files/disk';
import { type Card, CARD_STATES, type CardState, drawCard, drawConnect } from '../../murph/card';
import type { StatusEntry } from '../../murph/status';
import { localMurphHome } from '../../plugin/local-home';
import { EXIT, type ExitCode } from '../failure';
import { findingText, verdictLine } from '../formats/pretty';
import { resultOf } from '../result';
import { findTarget } from '../targets';
import { colors, printable } from '../terminal';

const DOTS: Record<Card['dot'], string> = {
  grey: colors.gray('○'),
  green: colors.green('●'),
  amber: colors.yellow('◐'),
};

export function card(path: string, { format }: { format: 'pretty' | 'json' }): ExitCode {
  const report = new Workspace(disk, { murphHome: localMurphHome() }).check(findTarget(path));
  const result = resultOf({ ...report, findings: report.reasons }, 'pretty');
  const verdict = [`${verdictLine(result)}\n`, ...result.findings.map((reason) => findingText(result, reason))].join(
    '\n',
  );
  if (format === 'json') {
    if (result.loads !== 'yes') process.stderr.write(verdict);
    process.stdout.write(`${JSON.stringify(result.cards, null, 2)}\n`);
  } else {
    const cards = result.cards.length > 0 ? result.cards.map(cardText) : ['It has no card to show.\n'];
    process.stdout.write([verdict, ...cards].join('\n'));
  }
  return result.loads === 'no' ? EXIT.faults : EXIT.fine;
}

function cardText(entry: StatusEntry): string {
  const connect = drawConnect(entry);
  const names = (list: readonly unknown[]): string[] =>
    list.length > 0 ? list.map((name) => printable(String(name))) : ['none'];
  const sections: [string, string[]][] = [
    ...Object.entries(CARD_STATES).map(([state, title]): [string, string[]] => [
      title,
      rowOf(drawCard(entry, state as CardState)),
    ]),
    connect.kind === 'link'
      ? ['Connect is a link', [printable(connect.href)]]
      : [
          'Connect dialog',
          [connect.title, connect.description, `${connect.label}: [ ${connect.field} ]`, connect.hint].map(printable),
        ],
    ['Tools', names(entry.tools)],
    ['Context sources', names(entry.contextSources)],
  ];
  return sections
    .map(([title, lines]) => `${colors.dim(title)}\n${lines.map((line) => `  ${line}\n`).join('')}`)
    .join('\n');
}

function rowOf({ dot, name, lines, buttons }: Card): string[] {
  return [
    [`${DOTS[dot]} ${colors.bold(printable(name))}`, ...buttons.map((button) => `[${button}]`)].join('  '),
    ...lines.map(({ text, code = '' }) => `  ${printable(text + code)}`),
  ];
}
