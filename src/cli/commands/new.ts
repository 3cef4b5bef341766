import fs from 'node:fs';
import { fromNative, toNative } from '../../files/native-path';
import { join } from '../../files/paths';
import { saveTexts } from '../../files/save';
import type { AuthType } from '../../murph/connector';
import { connectorPath, envKeyFor, idProblem, nameFor, scaffold } from '../../templates';
import { EXIT, type ExitCode, Unable } from '../failure';
import { shownPath } from '../targets';
import { colors } from '../terminal';

export interface NewOptions {
  readonly auth: AuthType;
  readonly dir: string;
  readonly name?: string;
}

export function newPlugin(id: string, { auth: authType, dir, name }: NewOptions): ExitCode {
  const problem = idProblem(id);
  if (problem) throw new Unable(problem);
  const root = join(fromNative(dir), id);
  if (fs.existsSync(toNative(root)) && fs.readdirSync(toNative(root)).length > 0) {
    throw new Unable(`${shownPath(root)} exists and is not empty. Choose another id or another --dir.`);
  }

  const files = scaffold({ id, name: name?.trim() || nameFor(id), authType });
  saveTexts(new Map(Array.from(files, ([path, text]) => [join(root, path), text])));
  const step =
    authType === 'path'
      ? `set ${envKeyFor(id, authType)} to a folder of Markdown files`
      : `point search() in ${connectorPath(id)} at your service`;
  const listing = Array.from(files.keys(), (path) => `  ${path}\n`).join('');
  process.stdout.write(`Created ${colors.bold(shownPath(root))}\n${listing}\nNext, ${step}.\n`);
  return EXIT.fine;
}
