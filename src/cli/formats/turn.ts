import { RESULT_LIMIT } from '../../murph/running';
import type { Share } from '../../murph/search-result';
import type { Call, RunRecord, Skipped } from '../../protocol/run';
import type { Turn } from '../../protocol/turn';
import {
  artifactFacts,
  barLength,
  callFacts,
  gravestIn,
  lossOf,
  NOTHING_WORDS,
  originWords,
  OWN_RESULTS_FIRST,
  searchFacts,
  shareFacts,
  STEP_TITLES,
  titlesIn,
} from '../../protocol/turn-wording';
import { grouped, remarksOn } from '../../protocol/wording';
import { colors, printable } from '../terminal';
import { indented, remarkLines, SIGNS } from './lines';

const BAR_COLUMNS = 60;
const MAX_TITLES = 3;
/** Neighbours differ in fill as well as in colour, so that the bar reads without colour. */
const FILLS = ['█', '▒'] as const;
const PAINTS = [colors.blue, colors.green, colors.magenta, colors.cyan, colors.yellow];

/** The sections of a turn's story. `isRaw` adds the exact texts that the model gets. */
export function turnSections(record: RunRecord, turn: Turn, isRaw: boolean): string[][] {
  const { skills, calls, skipped } = record;
  const step = (name: keyof typeof NOTHING_WORDS, kind: Skipped['kind'], lines: readonly string[]): string[] => [
    ...(lines.length > 0 ? lines : [NOTHING_WORDS[name]]),
    ...skipped
      .filter((each) => each.kind === kind)
      .map((each) => colors.dim(printable(`– ${each.name} was skipped, because ${each.reason}`))),
  ];
  const called = (kind: Call['kind']): string[] =>
    calls.filter((call) => call.kind === kind).flatMap((call) => callLines(call, turn));
  const steps = {
    skills: step('skills', 'skill', skills.length > 0 ? [printable(skills.join(', '))] : []),
    sources: step('sources', 'source', called('source')),
    tools: step('tools', 'tool', called('tool')),
    model: modelLines(record, turn, isRaw),
  };
  return [
    turn.plugins.length > 1 ? [colors.dim(printable(`Plugins, in Murph's order: ${turn.plugins.join(', ')}`))] : [],
    ...Object.entries(steps).map(([name, lines], index) =>
      lines.length > 0
        ? [colors.bold(`${index + 1} ${STEP_TITLES[name as keyof typeof steps]}`), ...indented(lines)]
        : [],
    ),
  ];
}

function callLines(call: Call, turn: Turn): string[] {
  const { kind, name, input } = call;
  const origin = kind === 'tool' ? turn.queries.find(({ tool }) => tool === name) : undefined;
  const titles = kind === 'source' ? titlesIn(call.result).filter(Boolean) : [];
  const more = titles.length - MAX_TITLES;
  const gravest = gravestIn(call, turn);
  const query = printable(JSON.stringify(Object(input).query) ?? '');
  return [
    `${gravest ? SIGNS[gravest] : colors.green('✓')} ${printable(name)} ${colors.dim(callFacts(call, false) + lossOf(call, turn))}`,
    ...indented([
      ...titles.slice(0, MAX_TITLES).map((title) => printable(JSON.stringify(title))),
      ...(more > 0 ? [colors.dim(`and ${more} more`)] : []),
      ...(origin
        ? [`${query} ${(origin.source ? colors.yellow : colors.dim)(printable(`← ${originWords(origin)}`))}`]
        : []),
      ...remarksOn(call).flatMap(remarkLines),
    ]),
  ];
}

function modelLines({ model }: RunRecord, turn: Turn, isRaw: boolean): string[] {
  if (!model) return [];
  const { artifacts, toolResult } = model;
  const raw = (text: string | null): string[] => (isRaw && text !== null ? [printable(text), ''] : []);
  const width = Math.max(...turn.shares.map(({ name }) => printable(name).length));
  const legend = turn.shares.map((share, index) => {
    const facts = (share.kept === 'whole' ? colors.dim : colors.yellow)(shareFacts(share));
    return `${swatch(index)} ${printable(share.name).padEnd(width)}  ${facts}`;
  });
  return [
    artifactFacts(artifacts),
    ...raw(JSON.stringify(artifacts)),
    searchFacts(turn, toolResult),
    ...raw(toolResult),
    ...(legend.length > 0 ? [...barLines(turn), ...legend, colors.dim(OWN_RESULTS_FIRST)] : []),
    ...(isRaw ? [] : [colors.dim('Add --raw for the exact text.')]),
  ];
}

function barLines({ shares, length = 0 }: Turn): string[] {
  const perColumn = barLength(length) / BAR_COLUMNS;
  const limit = Math.round(RESULT_LIMIT / perColumn);
  const cells = Array.from({ length: BAR_COLUMNS }, (_, column) => {
    const index = shareAt(shares, (column + 0.5) * perColumn);
    if (index < 0) return colors.dim('·');
    return column < limit ? swatch(index) : colors.dim(swatch(index));
  });
  const isCut = length > RESULT_LIMIT;
  const mark = isCut ? colors.red('┃') : '│';
  const label = `${isCut ? 'cut at ' : ''}${grouped(RESULT_LIMIT)}`;
  return [
    [...cells.slice(0, limit), mark, ...cells.slice(limit), length > barLength(length) ? '…' : ''].join(''),
    colors.dim(`0${label.padStart(limit)}`),
  ];
}

function shareAt(shares: readonly Share[], offset: number): number {
  return shares.findIndex(({ start, length }) => start <= offset && offset <= start + length);
}

function swatch(index: number): string {
  return PAINTS[index % PAINTS.length]!(FILLS[index % FILLS.length]);
}
