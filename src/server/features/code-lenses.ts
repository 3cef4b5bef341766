import type { CodeLens } from 'vscode-languageserver';
import type { Report } from '../../check/report';
import type { SourceFile } from '../../files/source-file';
import { touchesOf } from '../../plugin/effects';
import { membersOf } from '../../plugin/traces';
import { COMMANDS } from '../../protocol/commands';
import type { RunArgument } from '../../protocol/run-panel';
import type { InitializationOptions } from '../../protocol/view';
import { assist, MODULES, offer, TYPESCRIPT } from '../assistance';
import type { Feature } from '../feature';
import { rangeOf } from '../places';

/** A line above each tool and source that runs or debugs it, and says what it touches. */
export const codeLenses: Feature = (session) => {
  const { connection, client, files, plugins } = session;
  const { runs = false } = (client.initializationOptions ?? {}) as InitializationOptions;
  /** The lenses that the editor last got for each open file. It asks again by itself only after an edit of that file. */
  const sent = new WeakMap<object, { version: number; file: SourceFile; lenses: CodeLens[] }>();

  connection.onCodeLens((params) =>
    assist(session, params, ({ file, report }) => {
      const document = files.documentAt(file.path);
      const last = document && sent.get(document);
      const isHalfTyped = report().reasons.some(({ rule }) => rule === 'module-syntax');
      // Lenses that vanish with each unclosed bracket would make the text jump.
      const lenses =
        isHalfTyped && last ? carriedOver(last.lenses, last.file, file) : lensesIn(report(), file.path, runs);
      if (document) sent.set(document, { version: document.version, file, lenses });
      return lenses;
    }),
  );

  plugins.onChecked((_root, report) => {
    const isOutdated = (path: string): boolean => {
      const document = files.documentAt(path);
      const last = document && sent.get(document);
      return (
        last?.version === document?.version &&
        last !== undefined &&
        commandsOf(last.lenses) !== commandsOf(lensesIn(report!, path, runs))
      );
    };
    if (!report?.plugin.isWhole || !client.capabilities.workspace?.codeLens?.refreshSupport) return;
    if ([...report.plugin.sources.keys()].some(isOutdated))
      void connection.sendRequest('workspace/codeLens/refresh').catch(() => undefined);
  });

  return { codeLensProvider: offer(session, 'codeLens', [MODULES, TYPESCRIPT], {}) };
};

function lensesIn({ plugin, redact }: Report, path: string, runs: boolean): CodeLens[] {
  return plugin.connectors.flatMap(membersOf).flatMap((member) => {
    const { kind, name, handler } = member;
    const at = [member.at, plugin.builtFrom.locate(member.at)].find(({ file }) => file.path === path);
    if (!handler || !at) return [];
    const range = rangeOf(at.file.span(at.start, at.start));
    // "$(name)" in a title would be drawn as an icon.
    const title = redact(touchesOf(plugin, member).line).replaceAll('$(', '\\$(');
    const touches = { range, command: { title, command: COMMANDS.previewCard } };
    if (!runs || name === undefined) return touches;
    const argument: RunArgument = { root: plugin.root, kind, name: redact(name) };
    return [
      { range, command: { title: '$(play) Run', command: COMMANDS.run, arguments: [argument] } },
      { range, command: { title: 'Debug', command: COMMANDS.debug, arguments: [argument] } },
      touches,
    ];
  });
}

/** Moves the lenses below an edit by the number of lines that it added. */
function carriedOver(lenses: readonly CodeLens[], before: SourceFile, after: SourceFile): CodeLens[] {
  let same = 0;
  while (same < before.text.length && before.text[same] === after.text[same]) same++;
  const added = after.lineStarts.length - before.lineStarts.length;
  return lenses.map((lens) => {
    const { start } = lens.range;
    const moved =
      before.offsetAt(start) < same ? start : { line: Math.max(0, start.line + added), character: start.character };
    return { ...lens, range: { start: moved, end: moved } };
  });
}

function commandsOf(lenses: readonly CodeLens[]): string {
  return JSON.stringify(lenses.map((lens) => lens.command));
}
