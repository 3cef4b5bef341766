import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { bundle, useScratch } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import { type Files, pluginOf } from '../support/plugin';
import { connectorOf, KEY, toolOf, useServer } from './harness';

/** Records and replays through the command line. A replay gets no variables, and must not reach the server. */
export function useRecordings() {
  const [scratch, server] = [useScratch(), useServer()];
  const murphKit = (args: string[], variables = {}) =>
    new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
      const env = { PATH: process.env.PATH, MURPH_HOME: scratch('home'), ...variables };
      execFile(
        process.execPath,
        [bundle('cli'), ...args],
        { cwd: scratch(), env, maxBuffer: 1e8 },
        (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  const write = (body: string, top = '', files: Files = {}) =>
    writeFiles(scratch(), { ...pluginOf(connectorOf({ top, tools: [toolOf(body)] })), ...files });
  const path = (name = 'search') => scratch('tests', `${name}.murph.json`);
  const text = (name?: string) => fs.readFileSync(path(name), 'utf8');

  async function record({ name = 'search', args = [] as string[], variables = {} } = {}) {
    const all = [
      'run',
      '.',
      'acme.search',
      '--input',
      '{"query":"refund"}',
      '--format',
      'json',
      '--record',
      name,
      ...args,
    ];
    const outcome = await murphKit(all, { ACME_URL: server.url, ACME_KEY: KEY, ...variables });
    return { ...outcome, result: outcome.stdout && JSON.parse(outcome.stdout).calls[0]?.result };
  }
  async function replay(...args: string[]) {
    const before = server.connections;
    const outcome = await murphKit(['test', ...args]);
    if (server.connections > before) throw new Error('The replay reached the server.');
    return outcome;
  }
  return {
    scratch,
    server,
    murphKit,
    write,
    record,
    replay,
    path,
    text,
    saved: (name?: string) => JSON.parse(text(name)),
  };
}
