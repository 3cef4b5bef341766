import fs from 'node:fs';
import path from 'node:path';
import type { Report } from '../check/report';
import { staleBuildRemarks } from '../check/stale-builds';
import { disk } from '../files/disk';
import { fromNative, toNative } from '../files/native-path';
import { claimsOf } from '../plugin/claims';
import { readManifest } from '../plugin/manifest';
import type { Touch } from '../plugin/touches';
import type { InstallRecord } from '../protocol/install';
import { error, info, warning } from '../protocol/remark';
import type { Remark } from '../protocol/run';
import { quote } from '../text/words';
import { faultsOfCopy, remarksOnContents } from './checks';
import { contentsOf } from './contents';
import { touchesSince } from './handover';
import { placeForReplaced, PreviousCopies } from './kept-copies';
import { checkInHome, copiesFrom, destinationOf } from './placement';
import { differences, type Fingerprint, fingerprintOf, readReceipt, RECEIPT_FILE, writeReceipt } from './receipt';
import { staleFiles } from './restart';
import { exists, move, Stage } from './staging';
import { some } from './words';

export interface CopyOptions {
  /** In the core's form. */
  readonly home: string;
  readonly signal?: AbortSignal;
  /** Asked before any folder is replaced but an unedited copy of this same plugin, from this same folder. */
  mayReplace(why: string): Promise<boolean>;
}

/** How the files came to be in the home, or why they did not. */
export interface Placed extends Pick<InstallRecord, 'files' | 'remarks'> {
  readonly folder?: string;
  readonly leftOut?: readonly string[];
  readonly stale?: readonly string[];
  /** The native path at which the replaced folder is kept for good. */
  readonly keptAt?: string;
  /** What it touches and the copy that it replaced did not. */
  readonly newTouches?: readonly Touch[];
}

/** Builds a copy beside the home's plugins, checks it as Murph will see it, and moves it into place. */
export async function copyIn(report: Report, { home, signal, mayReplace }: CopyOptions): Promise<Placed> {
  const { plugin } = report;
  const id = plugin.manifest.id!;
  const source = disk.realPath(plugin.root);
  const folder = destinationOf(plugin, home);
  const target = toNative(folder);
  const contents = contentsOf(plugin, home);
  const { leftOut } = contents;
  const isNewHome = !exists(toNative(home));
  const isThere = exists(target);
  const old = isThere && fs.lstatSync(target).isDirectory() ? await fingerprintOf(target) : undefined;
  const objection = isThere ? objectionTo(folder, old, source, id) : undefined;
  const stage = new Stage(toNative(home));
  try {
    const fingerprint = await stage.fill(
      contents,
      old && { folder: target, files: objection ? undefined : old },
      signal,
    );
    const checkWithout = (...gone: string[]): Report => checkInHome(fromNative(stage.copy), home, [folder, ...gone]);
    const otherCopies = copiesFrom(source, home).filter((each) => each !== folder);
    const besideAll = checkWithout();
    const rivals = holdersOf(besideAll).filter((each) => otherCopies.includes(each));
    const copy = rivals.length > 0 ? checkWithout(...rivals) : besideAll;
    const faults = faultsOfCopy(copy, report);
    if (faults.length > 0) {
      const why = error('Nothing was installed, because Murph would refuse the copy in its home.');
      return { files: 'refused', leftOut, remarks: [why, ...faults, ...waysOut(copy), ...remarksOnContents(contents)] };
    }

    writeReceipt(path.join(stage.copy, RECEIPT_FILE), { source, files: fingerprint });
    const objections = [
      ...(objection ? [objection] : []),
      ...rivals.map((each) => `${aboutOtherCopy(each, id)} Murph cannot load both, as they share names.`),
    ].join(' ');
    if (objections && !(await mayReplace(objections)))
      return { files: 'declined', remarks: [error(`Nothing was installed. ${objections}`)] };

    signal?.throwIfAborted();
    const replaced = isThere ? folder : rivals[0];
    const newTouches = replaced === undefined ? [] : touchesSince(copy.plugin, replaced);
    const keptAt = objection && placeForReplaced(home, folder);
    const isChanged = old !== undefined && differences(old, fingerprint).length > 0;
    stage.swapInto(target, keptAt ?? (isChanged ? new PreviousCopies(home, folder).nextPlace() : undefined));
    const remarks = [
      info(`${isThere ? 'Replaced the copy in' : 'Installed in'} ${target}.`),
      ...otherCopies.map((each) => (rivals.includes(each) ? setAside(home, each) : stillThere(each, id))),
      ...(isNewHome ? [warning(`There was no Murph home at ${toNative(home)}, so it was made.`)] : []),
      ...staleBuildRemarks(report),
      ...remarksOnContents(contents),
    ];
    const stale = old && staleFiles(plugin, old, fingerprint);
    // A link or a file was no copy that Murph loaded, so it is nothing to go back to.
    if (keptAt && !old) remarks.push(info(`What was there is now at ${keptAt}.`));
    const files = isThere ? 'replaced' : 'installed';
    return { files, folder, leftOut, remarks, stale, keptAt: old && keptAt, newTouches };
  } finally {
    stage.discard();
  }
}

function objectionTo(folder: string, present: Fingerprint | undefined, source: string, id: string): string | undefined {
  const target = toNative(folder);
  if (fs.lstatSync(target).isSymbolicLink())
    return `${target} is a link to ${fs.readlinkSync(target)}. Murph skips links, so a copy has to take its place.`;
  const holder = readManifest(disk, folder).id ?? id;
  const receipt = present && readReceipt(path.join(target, RECEIPT_FILE));
  if (holder !== id && receipt?.source !== source) return `${target} holds another plugin, ${quote(holder)}.`;
  if (!receipt) return `${target} was not installed by Murph Connector Kit.`;
  const edited = differences(receipt.files, present);
  const reasons = [
    receipt.source !== source && `${target} was installed from another folder, ${toNative(receipt.source)}.`,
    edited.length > 0 && `${target} was edited since it was installed: ${some(edited)}.`,
  ];
  return reasons.filter(Boolean).join(' ') || undefined;
}

/** The plugins in the home that have one of the copy's names. */
function holdersOf({ plugin, neighbourhood }: Report): string[] {
  return [...new Set(claimsOf(plugin).flatMap(({ kind, name }) => (name ? neighbourhood.holders(kind, name) : [])))];
}

function waysOut(copy: Report): Remark[] {
  return holdersOf(copy).map((root) =>
    info(`Choose other names or, if ${toNative(root)} is no longer needed, move it out of the plugins folder.`),
  );
}

function aboutOtherCopy(root: string, id: string): string {
  const earlierId = readManifest(disk, root).id ?? id;
  if (earlierId === id) return `${toNative(root)} is a second copy of this plugin.`;
  return `${toNative(root)} is this plugin's earlier copy, from when its id was ${quote(earlierId)}.`;
}

function setAside(home: string, root: string): Remark {
  const place = placeForReplaced(home, root);
  move(toNative(root), place);
  return info(`The other copy was moved from ${toNative(root)} to ${place}.`);
}

function stillThere(root: string, id: string): Remark {
  return warning(`${aboutOtherCopy(root, id)} Murph loads it too, until you move it out of the plugins folder.`);
}
