import { homedir } from 'node:os';
import { join } from 'node:path';
import { fromNative } from '../files/native-path';
import { DEFAULT_HOME_FOLDER } from '../murph/layout';

/** The home that a Murph started from this process would use, in the core's form. */
export function localMurphHome(): string {
  return fromNative(process.env.MURPH_HOME || join(homedir(), DEFAULT_HOME_FOLDER));
}
