import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { create } from 'tar';
import { Workspace } from '../check/workspace';
import { staleBuildRemarks } from '../check/stale-builds';
import { disk } from '../files/disk';
import { jsonMember } from '../files/json';
import { fromNative, toNative } from '../files/native-path';
import { basename, isInside, join } from '../files/paths';
import { saveFiles } from '../files/save';
import { PLUGINS_FOLDER } from '../murph/layout';
import { readManifest } from '../plugin/manifest';
import type { Plugin } from '../plugin/model';
import type { PackRecord } from '../protocol/pack';
import { error, info } from '../protocol/remark';
import { countsOf } from '../protocol/wording';
import { faultsOfCheckout, faultsOfCopy, forecast, remarksOnContents } from './checks';
import { type Contents, contentsOf } from './contents';
import { operatorSteps, variablesFor } from './handover';
import { categoryOf, checkInHome } from './placement';
import { Stage } from './staging';
import { some } from './words';

const TESTS_FOLDER = 'tests';
const ARCHIVE_NAME = /\.(?:tgz|tar\.gz)$/;
/** Any fixed time would do, but some programs take zero for a missing one. */
const FILE_TIME = new Date('2000-01-01T00:00:00Z');

export const ARCHIVE_RULE = 'The name of the archive must end in .tgz or .tar.gz.';

/** This also keeps a slip from overwriting one of the author's files. */
export function isArchiveName(file: string): boolean {
  return ARCHIVE_NAME.test(file);
}

/** `acme-1.2.0.tgz` */
export function archiveNameFor(root: string): string {
  const { id = basename(root), tree } = readManifest(disk, root);
  const version: unknown = jsonMember(tree, 'version')?.value;
  const name = typeof version === 'string' && version.trim() ? `${id}-${version.trim()}` : id;
  return `${name.replace(/[^\w.+-]/g, '_')}.tgz`;
}

/** Saves as `out` what installing would copy, without the tests, after the same checks. The same files give the same bytes. */
export async function pack(root: string, out: string, signal?: AbortSignal): Promise<PackRecord> {
  const report = new Workspace(disk).check(root);
  const { plugin, redact } = report;
  const masked = (record: PackRecord): PackRecord => ({
    ...record,
    remarks: record.remarks.map((each) => ({ ...each, message: redact(each.message) })),
    steps: record.steps.map(({ text, lines }) => ({ text: redact(text), lines: lines.map(redact) })),
  });
  const refused = (why: string, remarks: PackRecord['remarks'], leftOut: readonly string[] = []): PackRecord =>
    masked({ ok: false, leftOut, remarks: [error(`Nothing was packed, because ${why}.`), ...remarks], steps: [] });
  const errors = faultsOfCheckout(report);
  if (errors.length > 0) return refused('the plugin has errors', errors);

  const id = plugin.manifest.id!;
  const emptyHome = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'murph-kit-pack-')));
  try {
    const { contents, spared } = shipped(plugin, contentsOf(plugin, fromNative(emptyHome)));
    const stage = new Stage(emptyHome);
    const names = [...(await stage.fill(contents, undefined, signal)).keys()];
    const copy = checkInHome(fromNative(stage.copy), fromNative(emptyHome), []);
    const faults = faultsOfCopy(copy, report);
    if (faults.length > 0)
      return refused('Murph would refuse the copy', [...faults, ...remarksOnContents(contents)], contents.leftOut);

    const bytes = await archiveOf(stage.copy, names, id);
    signal?.throwIfAborted();
    saveFiles(new Map([[out, bytes]]));
    const archive = {
      file: toNative(out),
      sha256: createHash('sha256').update(bytes).digest('hex'),
      unpackIn: join(PLUGINS_FOLDER, categoryOf(plugin)),
      variables: variablesFor(plugin).map(({ name }) => name),
    };
    const remarks = [
      info(`Packed ${countsOf({ file: names.length })} into ${archive.file}.`),
      info(`Its SHA-256 is ${archive.sha256}.`),
      ...(copy.loads === 'yes' ? [] : [forecast(copy)]),
      ...staleBuildRemarks(report),
      ...remarksOnContents(contents),
      ...(spared.length > 0 ? [info(`Left out as tests or archives: ${some(spared)}.`)] : []),
    ];
    return masked({ ok: true, archive, leftOut: contents.leftOut, remarks, steps: operatorSteps(plugin, archive) });
  } finally {
    fs.rmSync(emptyHome, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Recordings hold a service's real data, and an earlier archive would make each new one differ. */
function shipped({ root, sources }: Plugin, all: Contents): { contents: Contents; spared: string[] } {
  const isSpare = (name: string): boolean =>
    (isInside(TESTS_FOLDER, name) && !sources.has(join(root, name))) ||
    (ARCHIVE_NAME.test(name) && !isInside('node_modules', name));
  const files = new Map([...all.files].filter(([name]) => !isSpare(name)));
  return { contents: { ...all, files }, spared: [...all.files.keys()].filter(isSpare).sort() };
}

/** Holds nothing of this machine: no owners, times, umask or order of listing. */
function archiveOf(folder: string, names: readonly string[], prefix: string): Promise<Buffer> {
  return create(
    {
      cwd: folder,
      prefix,
      gzip: true,
      portable: true,
      mtime: FILE_TIME,
      onWriteEntry: ({ stat }) => void (stat!.mode = stat!.mode & 0o100 ? 0o755 : 0o644),
    },
    // To tar, a name that starts with "@" is an archive to take entries from.
    names.toSorted().map((name) => name.replace(/^@/, './@')),
  ).concat();
}
