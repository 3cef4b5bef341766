import { syncBuiltinESMExports } from 'node:module';
import { guardCommands } from './commands';
import { guardEscapes } from './escapes';
import { guardFetch } from './fetch';
import { guardFiles } from './files';
import { guardHttp } from './http';
import type { Policy } from './policy';
import { guardSockets } from './sockets';
import { guardUndici } from './undici';

/** Stops writes before they happen. It guards against mistakes: code that wants to get round it can. */
export function installGuard(policy: Policy): void {
  const guards = [guardFetch, guardUndici, guardHttp, guardSockets, guardFiles, guardCommands, guardEscapes];
  for (const guard of guards) guard(policy);
  syncBuiltinESMExports();
}
