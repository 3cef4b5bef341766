import * as vscode from 'vscode';
import { disk } from '../../files/disk';
import { fromNative } from '../../files/native-path';
import { basename } from '../../files/paths';
import { findPlugins } from '../../plugin/discover';
import { homeOf } from '../../plugin/home';
import { localMurphHome } from '../../plugin/local-home';
import { warning } from '../../protocol/remark';
import type { Remark } from '../../protocol/run';
import type { Running } from './prepare';

type Values = Readonly<Record<string, string>>;
type Lineup = ReturnType<Running['together']>;

/** The roots of the workspace's other plugins. */
function neighboursOf(root: string): string[] {
  const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
  const found = folders.flatMap(({ uri }) => findPlugins(disk, fromNative(uri.fsPath), localMurphHome()));
  return [...new Set(found)].filter((other) => disk.realPath(other) !== disk.realPath(root));
}

/**
 * The plugin with its neighbours, and the variables of them all. Nothing, if the author backs out of giving one.
 * They share a process, so a neighbour that has another value for one of the variables cannot take part.
 */
export async function withNeighbours(
  runner: Running,
  root: string,
  own: Values,
  valuesOf: (report: Lineup['reports'][number]) => Promise<Values | undefined>,
): Promise<{ lineup: Lineup; values: Values } | undefined> {
  const all = runner.together([root, ...neighboursOf(root)], root, homeOf(disk, root, localMurphHome()));
  const values = { ...own };
  const leftOut = new Map<unknown, Remark>();
  for (const report of all.reports.filter((each) => each !== all.named)) {
    const theirs = await valuesOf(report);
    if (!theirs) return undefined;
    const shared = Object.keys(theirs).find((name) => Object.hasOwn(values, name) && values[name] !== theirs[name]);
    if (shared === undefined) Object.assign(values, theirs);
    else leftOut.set(report, clash(basename(report.plugin.root), shared));
  }
  const reports = all.reports.filter((report) => !leftOut.has(report));
  return { lineup: { ...all, reports, remarks: [...all.remarks, ...leftOut.values()] }, values };
}

function clash(plugin: string, variable: string): Remark {
  return warning(
    `${plugin} took no part, because another plugin has another value for ${variable}. In Murph all plugins share the variables, so rename one.`,
  );
}
