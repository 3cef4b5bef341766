import { disk } from '../../files/disk';
import { fromNative } from '../../files/native-path';
import { join } from '../../files/paths';
import { isOccupied, saveNewFolder } from '../../files/save';
import type { AuthType } from '../../murph/connector';
import { holdersIn } from '../../plugin/neighbours';
import { idProblem, nameFor, nextStep, scaffold } from '../../templates';
import { EXIT, type ExitCode, Unable } from '../failure';
import { shownPath } from '../targets';
import { colors } from '../terminal';

export interface NewOptions {
  readonly auth: AuthType;
  readonly dir: string;
  readonly name?: string;
  readonly typescript?: boolean;
}

export function newPlugin(id: string, { auth: authType, dir, name, typescript }: NewOptions): ExitCode {
  const root = join(fromNative(dir), id);
  const problem = idProblem(id, holdersIn(disk, fromNative(dir)));
  if (problem) throw new Unable(problem);
  if (isOccupied(root)) {
    throw new Unable(`${shownPath(root)} exists and is not empty. Choose another id or another --dir.`);
  }

  const options = { id, name: name?.trim() || nameFor(id), authType, typescript };
  const files = scaffold(options);
  saveNewFolder(root, files);
  const listing = Array.from(files.keys(), (path) => `  ${path}\n`).join('');
  process.stdout.write(`Created ${colors.bold(shownPath(root))}\n${listing}\n${nextStep(options)}\n`);
  return EXIT.fine;
}
