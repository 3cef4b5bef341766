import type { Report } from '../../check/report';
import { Workspace } from '../../check/workspace';
import { disk } from '../../files/disk';
import { localMurphHome } from '../../plugin/local-home';
import { newTouches, pluginTouches } from '../../plugin/touches';
import { touchViews } from '../../presentation/view';
import { TOUCH_KINDS } from '../../protocol/touches';
import type { TouchView } from '../../protocol/view';
import { EXIT, type ExitCode } from '../failure';
import { indented, joinSections } from '../formats/lines';
import { findTarget, shownPath } from '../targets';
import { colors, printable } from '../terminal';

interface Options {
  readonly against?: string;
  readonly format: 'pretty' | 'json';
}

const MAX_PLACES = 3;

export function touches(path: string, { against, format }: Options): ExitCode {
  const check = (each: string): Report => new Workspace(disk, { murphHome: localMurphHome() }).check(findTarget(each));
  const [report, earlier] = [check(path), against === undefined ? undefined : check(against)];
  const all = pluginTouches(report.plugin);
  const views = touchViews(report, earlier ? newTouches(all, pluginTouches(earlier.plugin)) : all);
  const [root, other] = [shownPath(report.plugin.root), earlier && shownPath(earlier.plugin.root)];
  process.stdout.write(format === 'json' ? jsonOf(root, other, views) : textOf(root, other, views));
  return earlier && views.length > 0 ? EXIT.faults : EXIT.fine;
}

function jsonOf(root: string, against: string | undefined, views: readonly TouchView[]): string {
  const entryOf = ({ name, uses, handlers, places }: TouchView): object => ({
    name,
    uses,
    handlers,
    places: places.map(({ file, range: { start } }) => ({ file, line: start.line + 1, column: start.character + 1 })),
  });
  const lists = Object.keys(TOUCH_KINDS).map((kind) => [kind, views.filter((view) => view.kind === kind).map(entryOf)]);
  return `${JSON.stringify({ root, against, ...Object.fromEntries(lists) }, null, 2)}\n`;
}

function textOf(root: string, against: string | undefined, views: readonly TouchView[]): string {
  const title =
    against === undefined
      ? views.length > 0
        ? `${root} touches:`
        : `${root} touches nothing outside its own process.`
      : views.length > 0
        ? `${root} touches these, and ${against} does not:`
        : `${root} touches nothing that ${against} does not.`;
  const sections = Object.entries(TOUCH_KINDS).map(([kind, heading]) => {
    const lines = views.filter((view) => view.kind === kind).flatMap((view) => linesOf(root, view));
    return lines.length > 0 ? [colors.bold(heading), ...indented(lines)] : [];
  });
  return joinSections([[printable(title)], ...sections]);
}

function linesOf(root: string, { name, uses, handlers, places }: TouchView): string[] {
  const folder = root === '.' ? '' : `${root}/`;
  const details = [
    ...places
      .slice(0, MAX_PLACES)
      .map(({ file, range: { start } }) => `${folder}${file}:${start.line + 1}:${start.character + 1}`),
    ...(places.length > MAX_PLACES ? [`and ${places.length - MAX_PLACES} more`] : []),
    ...(handlers.length > 0 ? [`from ${handlers.join(', ')}`] : []),
  ];
  const note = uses.length > 0 ? `  ${colors.cyan(printable(`(${uses.join(', ')})`))}` : '';
  return [printable(name) + note, ...indented(details.map((line) => colors.dim(printable(line))))];
}
