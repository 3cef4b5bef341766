import type { Report } from '../check/report';
import { Workspace } from '../check/workspace';
import { disk } from '../files/disk';
import { toNative } from '../files/native-path';
import { join } from '../files/paths';
import { pluginsInHome } from '../plugin/home';
import type { Plugin } from '../plugin/model';
import type { InstallRecord } from '../protocol/install';
import { error, info } from '../protocol/remark';
import { MurphApi } from './api';
import { faultsOfCheckout, forecast } from './checks';
import { copyIn, type CopyOptions, type Placed } from './copy-in';
import { remarksOnTouches, remarksOnVariables, variablesFor } from './handover';
import { PreviousCopies, wayBack } from './kept-copies';
import { copiesFrom } from './placement';
import { fingerprintOf, readReceipt, RECEIPT_FILE, writeReceipt } from './receipt';
import { reload } from './reload';
import { restartAdvice, staleFiles, staysCached } from './restart';
import { noteFile, recover } from './staging';
import { some } from './words';

const DEFAULT_TIMEOUT_MS = 15_000;

export interface InstallOptions extends CopyOptions {
  readonly url: string;
  readonly timeoutMs?: number;
}

/**
 * Puts the plugin's saved files into a Murph home, and has Murph reload. A cancellation rejects if it comes before the
 * files are in, and after that is part of the record.
 */
export async function install(root: string, options: InstallOptions): Promise<InstallRecord> {
  const { url, timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
  const home = disk.realPath(options.home);
  recover(toNative(home));
  const resident = residentOf(root, home);
  const report = new Workspace(disk, { murphHome: home }).check(resident ?? root);
  const faults = faultsOfCheckout(report);
  const placed: Placed =
    faults.length > 0
      ? { files: 'refused', remarks: [error('Nothing was installed, because the plugin has errors.'), ...faults] }
      : await (resident ? inPlace(report.plugin, home) : copyIn(report, { ...options, home }));

  const { files, folder, leftOut = [], newTouches = [], remarks } = placed;
  const record: InstallRecord = {
    ok: false,
    files,
    cards: [],
    needsRestart: [],
    leftOut,
    variables: variablesFor(report.plugin).map(({ name }) => report.redact(name)),
    newTouches: newTouches.map(({ kind, name, uses }) => ({
      kind,
      name: report.redact(name),
      uses: uses.map(report.redact),
    })),
    remarks,
  };
  if (folder !== undefined)
    Object.assign(record, await activate(report, { ...placed, folder }, home, new MurphApi(url, timeoutMs, signal)));
  return { ...record, remarks: record.remarks.map((each) => ({ ...each, message: report.redact(each.message) })) };
}

/** Whether the plugin lives in the home, or the copy there came from this very folder. */
export function isInstalled(root: string, home: string): boolean {
  return residentOf(root, home) !== undefined || copiesFrom(root, home).length > 0;
}

/** The plugin's path in the home, if that is where it lives. */
function residentOf(root: string, home: string): string | undefined {
  return pluginsInHome(disk, home).find((each) => disk.realPath(each) === disk.realPath(root));
}

/** Has Murph take up the files that are now in its home, and says what is left to do. */
async function activate(
  report: Report,
  { folder, stale = [], keptAt, newTouches = [], remarks: [outcome, ...details] }: Placed & { folder: string },
  home: string,
  api: MurphApi,
): Promise<Partial<InstallRecord>> {
  const { verdict, cards, remarks } = await reload(api, home, folder);
  const restart = restartAdvice(home, folder, stale, verdict !== 'down');
  const previous = new PreviousCopies(home, folder);
  // While Murph runs an earlier helper, its yes is not about this copy.
  if (verdict === 'loaded' && restart.remarks.length === 0) previous.clear();
  const copies = [...previous.prune(), ...(keptAt ? [keptAt] : [])];
  return {
    ok: verdict === 'loaded',
    folder: toNative(folder),
    murph: verdict,
    cards,
    needsRestart: restart.needsRestart,
    previous: copies.at(-1),
    remarks: [
      outcome!,
      ...remarks,
      ...(verdict === 'down' || verdict === 'cancelled' ? [forecast(report)] : []),
      ...wayBack(folder, copies),
      ...restart.remarks,
      ...remarksOnTouches(newTouches),
      ...details,
      ...remarksOnVariables(report.plugin),
    ],
  };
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
