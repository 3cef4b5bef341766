import { syncBuiltinESMExports } from 'node:module';
import type { Job } from '../../job';
import { guardCommands } from './commands';
import { guardEscapes } from './escapes';
import { guardFetch } from './fetch';
import { guardFiles } from './files';
import { guardHttp } from './http';
import { Policy } from './policy';
import { guardSockets } from './sockets';

/** Stops writes before they happen. It guards against mistakes: code that wants to get round it can. */
export function installGuard(job: Job): void {
  const policy = new Policy(job);
  for (const guard of [guardFetch, guardHttp, guardSockets, guardFiles, guardCommands, guardEscapes]) guard(policy);
  syncBuiltinESMExports();
}
