import fs from 'node:fs';
import path from 'node:path';
import type { Finding, Report } from '../check/report';
import { Workspace } from '../check/workspace';
import { disk } from '../files/disk';
import { fromNative, toNative } from '../files/native-path';
import { join, relative } from '../files/paths';
import { pluginsInHome } from '../plugin/home';
import type { Plugin } from '../plugin/model';
import type { InstallRecord } from '../protocol/install';
import { error, info, warning } from '../protocol/remark';
import type { Remark } from '../protocol/run';
import { MurphApi } from './api';
import { contentsOf } from './contents';
import { checkInHome, destinationOf } from './placement';
import { differences, type Fingerprint, fingerprintOf, readReceipt, RECEIPT_FILE, writeReceipt } from './receipt';
import { reload } from './reload';
import { restartAdvice, staleFiles, staysCached } from './restart';
import { exists, noteFile, recover, Stage } from './staging';
import { some } from './words';

const DEFAULT_TIMEOUT_MS = 15_000;

export interface InstallOptions {
  /** In the core's form. */
  readonly home: string;
  readonly url: string;
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
  /** Asked before a folder is replaced that someone else made or edited. */
  mayReplace(why: string): Promise<boolean>;
}

/** How the files came to be in the home, or why they did not. */
interface Placed extends Pick<InstallRecord, 'files' | 'remarks'> {
  readonly folder?: string;
  readonly leftOut?: readonly string[];
  readonly stale?: readonly string[];
}

/** Puts the plugin's saved files into a Murph home, and has Murph reload. */
export async function install(root: string, options: InstallOptions): Promise<InstallRecord> {
  const { url, timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
  const home = disk.realPath(options.home);
  recover(toNative(home));
  const resident = pluginsInHome(disk, home).find((each) => disk.realPath(each) === disk.realPath(root));
  const report = new Workspace(disk, { murphHome: home }).check(resident ?? root);
  const placed =
    refusal(report, 'Nothing was installed, because the plugin has errors.') ??
    (resident ? await inPlace(report.plugin, home) : await copyIn(report, { ...options, home }));

  const { files, folder, leftOut = [], stale = [] } = placed;
  const reloaded = folder === undefined ? undefined : await reload(new MurphApi(url, timeoutMs, signal), home, folder);
  const restart = folder === undefined ? undefined : restartAdvice(home, folder, stale, reloaded?.verdict !== 'down');
  const [outcome, ...details] = placed.remarks;
  const remarks = [outcome!, ...(reloaded?.remarks ?? []), ...(restart?.remarks ?? []), ...details];
  return {
    ok: reloaded?.verdict === 'loaded',
    files,
    folder: folder && toNative(folder),
    murph: reloaded?.verdict,
    cards: reloaded?.cards ?? [],
    needsRestart: restart?.needsRestart ?? [],
    leftOut,
    remarks: remarks.map((remark) => ({ ...remark, message: report.redact(remark.message) })),
  };
}

/** Whether the plugin lives in the home, or the copy there came from this very folder. */
export function isInstalled(root: string, home: string): boolean {
  const real = disk.realPath(root);
  return pluginsInHome(disk, home).some(
    (each) => disk.realPath(each) === real || readReceipt(toNative(join(each, RECEIPT_FILE)))?.source === real,
  );
}

/** `root` is where the author finds the files. */
function refusal({ plugin, findings, reasons, loads }: Report, why: string, root = plugin.root): Placed | undefined {
  // The checkout's settings have had their say on everything but loading.
  const errors = root === plugin.root ? findings.filter(({ severity }) => severity === 'error') : [];
  const faults = [...errors, ...(loads === 'no' ? reasons : [])].filter(
    (each, index, all) => all.findIndex(({ at, message }) => at === each.at && message === each.message) === index,
  );
  const remarkOf = ({ message, at }: Finding): Remark => {
    const [file, { line, character }] = [relative(plugin.root, at.file.path), at.file.positionAt(at.start)];
    return {
      severity: 'error',
      message,
      stack: [{ path: join(root, file), file, line: line + 1, column: character + 1 }],
    };
  };
  if (faults.length === 0) return undefined;
  return { files: 'refused', remarks: [error(why), ...faults.map(remarkOf)] };
}

async function inPlace(plugin: Plugin, home: string): Promise<Placed> {
  const note = noteFile(home, plugin.root, 'reloaded');
  const before = (readReceipt(note) ?? readReceipt(toNative(join(plugin.root, RECEIPT_FILE))))?.files;
  const now = await fingerprintOf(toNative(plugin.root), /^\./);
  writeReceipt(note, { source: plugin.root, files: now });
  const cached = [...now.keys()].filter((name) => staysCached(plugin, name));
  const remarks = [info(`It lives in the Murph home, at ${toNative(plugin.root)}, so nothing was copied.`)];
  if (!before && cached.length > 0) remarks.push(info(`If you changed ${some(cached, 'or')}, Murph needs a restart.`));
  return { files: 'in-place', folder: plugin.root, remarks, stale: before && staleFiles(plugin, before, now) };
}

async function copyIn({ plugin, findings }: Report, { home, signal, mayReplace }: InstallOptions): Promise<Placed> {
  const folder = destinationOf(plugin, home);
  const target = toNative(folder);
  const { files, leftOut, missing } = contentsOf(plugin, home);
  const isNewHome = !exists(toNative(home));
  const isThere = exists(target);
  const old = isThere && fs.lstatSync(target).isDirectory() ? await fingerprintOf(target) : undefined;
  const objection = isThere ? objectionTo(target, old) : undefined;
  const stage = new Stage(toNative(home));
  try {
    const fingerprint = await stage.fill(files, old && !objection ? { folder: target, files: old } : undefined, signal);
    const why = 'Nothing was installed, because Murph would refuse the copy in its home.';
    const refused = refusal(checkedCopy(checkInHome(fromNative(stage.copy), home, folder)), why, plugin.root);
    const omissions = leftOut.length > 0 ? [info(`Left out as private or outside the plugin: ${some(leftOut)}.`)] : [];
    const outside = findings.filter(({ rule }) => rule === 'outside-plugin').map(({ message }) => info(message));
    if (refused) return { ...refused, leftOut, remarks: [...refused.remarks, ...outside, ...omissions] };

    writeReceipt(path.join(stage.copy, RECEIPT_FILE), { source: disk.realPath(plugin.root), files: fingerprint });
    if (objection && !(await mayReplace(objection)))
      return { files: 'declined', remarks: [error(`Nothing was installed. ${objection}`)] };

    signal?.throwIfAborted();
    const keptAt = stage.swapInto(target, objection !== undefined);
    const remarks = [
      info(`${isThere ? 'Replaced the copy in' : 'Installed in'} ${target}.`),
      ...(keptAt ? [info(`The earlier copy is kept in ${keptAt}.`)] : []),
      ...(isNewHome ? [warning(`There was no Murph home at ${toNative(home)}, so it was made.`)] : []),
      ...(missing.length > 0 ? [warning(`Its packages need ${some(missing)}, which the checkout lacks too.`)] : []),
      ...omissions,
    ];
    return {
      files: isThere ? 'replaced' : 'installed',
      folder,
      leftOut,
      remarks,
      stale: old && staleFiles(plugin, old, fingerprint),
    };
  } finally {
    stage.discard();
  }
}

/** An import inside a handler does not stop the copy from loading, but breaks it all the same. */
function checkedCopy(report: Report): Report {
  const broken = report.findings.filter(({ rule, severity }) => rule === 'unresolved-import' && severity === 'error');
  return broken.length > 0 && report.loads !== 'no' ? { ...report, loads: 'no', reasons: broken } : report;
}

function objectionTo(target: string, present: Fingerprint | undefined): string | undefined {
  const receipt = present && readReceipt(path.join(target, RECEIPT_FILE));
  if (!receipt) return `${target} was not installed by Murph Connector Kit.`;
  const edited = differences(receipt.files, present);
  return edited.length > 0 ? `${target} was edited since it was installed: ${some(edited)}.` : undefined;
}
