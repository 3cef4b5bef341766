import { fromNative } from '../../files/native-path';
import { stepLines } from '../../protocol/pack';
import { EXIT, type ExitCode, Unable } from '../failure';
import { joinSections, remarkLines } from '../formats/lines';
import { interruptible } from '../interrupt';
import { findTarget } from '../targets';
import { printable } from '../terminal';

interface Options {
  readonly out?: string;
  readonly format: 'pretty' | 'json';
}

export async function pack(path: string, { out, format }: Options): Promise<ExitCode> {
  const installing = await import('../../install');
  const root = findTarget(path);
  const file = out ?? installing.archiveNameFor(root);
  if (!installing.isArchiveName(file)) throw new Unable(installing.ARCHIVE_RULE);
  const record = await interruptible((signal) =>
    installing
      .pack(root, fromNative(file), signal)
      .catch((error: unknown) => Promise.reject(signal.aborted ? new Unable('interrupted.') : error)),
  );
  const sections = [record.remarks.flatMap(remarkLines), ...record.steps.map((step) => stepLines(step).map(printable))];
  process.stdout.write(format === 'json' ? `${JSON.stringify(record, null, 2)}\n` : joinSections(sections));
  return record.ok ? EXIT.fine : EXIT.faults;
}
