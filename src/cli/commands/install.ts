import { createInterface } from 'node:readline/promises';
import { fromNative } from '../../files/native-path';
import { localMurphHome } from '../../plugin/local-home';
import { EXIT, type ExitCode, Unable } from '../failure';
import { remarkLines } from '../formats/lines';
import { interruptible } from '../interrupt';
import { findTarget } from '../targets';
import { note, printable } from '../terminal';

interface Options {
  readonly home?: string;
  readonly url?: string;
  readonly replace?: boolean;
  readonly format: 'pretty' | 'json';
}

export async function install(path: string, options: Options): Promise<ExitCode> {
  const installing = await import('../../install');
  const root = findTarget(path);
  // An unset shell variable must not mean the working folder.
  if (options.home === '') throw new Unable('--home is empty.');
  const home = options.home === undefined ? localMurphHome() : fromNative(options.home);
  const url = options.url ?? installing.localMurphUrl(process.env);
  if (!installing.isUsableUrl(url)) throw new Unable(installing.URL_RULE);

  const mayReplace = async (why: string): Promise<boolean> => options.replace ?? confirm(why);
  const record = await interruptible((signal) =>
    installing
      .install(root, { home, url, signal, mayReplace })
      .catch((error: unknown) =>
        Promise.reject(signal.aborted ? new Unable('interrupted. Nothing was installed.') : error),
      ),
  );
  const text =
    options.format === 'json' ? JSON.stringify(record, null, 2) : record.remarks.flatMap(remarkLines).join('\n');
  process.stdout.write(`${text}\n`);
  if (record.files === 'declined') note('to replace it and keep the old folder aside, pass --replace.');
  if (record.murph === 'cancelled') return EXIT.unable;
  return record.ok ? EXIT.fine : EXIT.faults;
}

async function confirm(why: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = terminal
    .question(`${printable(why)}\nReplace it, and keep the old folder aside? [y/N] `)
    .catch(() => '');
  return /^y/i.test(await Promise.race([answer, closed]).finally(() => terminal.close()));
}
