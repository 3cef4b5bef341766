import { syncBuiltinESMExports } from 'node:module';
import type { Job } from '../../job';
import { guardCommands } from './commands';
import { guardEscapes } from './escapes';
import { guardFetch } from './fetch';
import { guardFiles } from './files';
import { guardHttp } from './http';
import { Policy } from './policy';
import { guardSockets } from './sockets';
import { guardUndici } from './undici';

/** Stops writes before they happen. It guards against mistakes: code that wants to get round it can. */
export function installGuard(job: Job): void {
  const policy = new Policy(job);
  const guards = [guardFetch, guardUndici, guardHttp, guardSockets, guardFiles, guardCommands, guardEscapes];
  for (const guard of guards) guard(policy);
  syncBuiltinESMExports();
}
