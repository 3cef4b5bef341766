import type { Report } from '../../check/report';
import { viewOf } from '../../presentation/view';
import { VIEW, type ViewParams, WATCH, type WatchParams } from '../../protocol/view';
import type { Feature } from '../feature';
import { pathOf } from '../places';

/** Keeps the editor's status bar and card panel supplied with the plugin that it watches. */
export const view: Feature = ({ connection, plugins }) => {
  let watched: { uri: string; path: string; detail: boolean } | undefined;
  let shownRoot: string | undefined;

  function send({ uri, detail }: { uri: string; detail: boolean }, report: Report | undefined): void {
    shownRoot = report?.plugin.root;
    void connection.sendNotification(VIEW, { uri, view: report ? viewOf(report, detail) : null } satisfies ViewParams);
  }

  connection.onNotification(WATCH, ({ uri, detail }: WatchParams) => {
    const path = uri === null ? undefined : pathOf(uri);
    // Unset for now, so that the check which may follow is not sent twice.
    watched = undefined;
    plugins.roots.focus(WATCH, path);
    if (uri !== null) send({ uri, detail }, path === undefined ? undefined : plugins.reportAt(path));
    if (uri !== null && path !== undefined) watched = { uri, path, detail };
  });

  plugins.onChecked((root, report) => {
    if (!watched) return;
    const owner = plugins.roots.ownerOf(watched.path);
    const imports = report?.plugin.sources.has(watched.path) === true;
    if (owner === root || (owner === undefined && imports && (shownRoot ?? root) === root)) send(watched, report);
    else if (owner === undefined && root === shownRoot) send(watched, undefined);
  });

  return {};
};
