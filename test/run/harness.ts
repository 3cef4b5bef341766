import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { Workspace } from '../../src/check/workspace';
import { disk } from '../../src/files/disk';
import { fromNative } from '../../src/files/native-path';
import type { RunRequest } from '../../src/protocol/run';
import { run, type RunOptions } from '../../src/run/run';
import { bundle, useScratch } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import { type Files, manifest, MODULE } from '../support/plugin';

export const KEY = 'k3y+With/odd chars&é=9f27c1';

export interface Arrival {
  line: string;
  headers: http.IncomingHttpHeaders;
  body: string;
}

/** A server on loopback for each test, which notes every request as soon as its headers arrive. */
export function useServer() {
  const state = {
    url: '',
    host: '',
    port: 0,
    connections: 0,
    arrivals: [] as Arrival[],
    lines: () => state.arrivals.map(({ line }) => line),
    answer: undefined as ((request: http.IncomingMessage, response: http.ServerResponse) => unknown) | undefined,
  };
  let server: http.Server;
  beforeEach(async () => {
    server = http.createServer((request, response) => {
      const arrival = { line: `${request.method} ${request.url}`, headers: request.headers, body: '' };
      state.arrivals.push(arrival);
      request.on('data', (chunk) => (arrival.body += chunk));
      request.on('end', () => state.answer?.(request, response) || response.end('{"items":[]}'));
    });
    server.on('connection', () => state.connections++);
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const { port } = server.address() as AddressInfo;
    const host = `127.0.0.1:${port}`;
    Object.assign(state, { port, host, url: `http://${host}`, connections: 0, arrivals: [], answer: undefined });
  });
  afterEach(() => void server.close().closeAllConnections());
  return state;
}

export function toolOf(body: string, name = 'acme.search', extra = '') {
  return `{
    name: '${name}', description: 'Search.', sideEffectClass: 'read', retrievalEligible: true,
    inputSchema: { type: 'object', properties: { query: { type: 'string' }, limit: { type: 'number' } } }, ${extra}
    async execute(input, context) {
${body}
    },
  }`;
}

export function sourceOf(body: string, name = 'acme.thread') {
  return `{ name: '${name}', description: 'Thread.', async retrieve(request) {\n${body}\n} }`;
}

export function connectorOf({ top = '', tools = [] as string[], sources = [] as string[], extra = '' }) {
  return `import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import cp from 'node:child_process';
const base = process.env.ACME_URL;
const folder = process.env.ACME_DIR;
${top}
export default {
  id: 'acme', name: 'Acme', description: 'Acme.', ${extra}
  credential: { authType: 'api_key', credentialKind: 'api_key', envKey: 'ACME_KEY', credentialLabel: 'Key' },
  tools: [${tools}],
  contextSources: [${sources}],
};
`;
}

export function withSkill(module: string, header = 'contextSourceNames: [acme.thread]'): Files {
  return {
    'plugin.json': manifest({ integrations: [MODULE], skills: ['skills/acme.md'] }),
    'skills/acme.md': `---\nname: acme\ndescription: Use Acme.\n${header}\n---\nCite Acme.\n`,
    [MODULE]: module,
  };
}

/** Runs real plugins in real processes. Their `base` is the server, and their `folder` an empty one to write to. */
export function useRunner() {
  const [scratch, server] = [useScratch(), useServer()];
  function runFiles(files: Files, request: Partial<RunRequest> = {}, options: Partial<RunOptions> = {}) {
    writeFiles(scratch('acme'), { 'plugin.json': manifest(), ...files });
    fs.mkdirSync(scratch('out'), { recursive: true });
    return run(
      new Workspace(disk).check(fromNative(scratch('acme'))),
      { target: { kind: 'named', name: 'acme.search' }, ...request },
      {
        script: path.join(path.dirname(bundle('cli')), 'runner.js'),
        environment: { PATH: process.env.PATH, SYSTEMROOT: process.env.SYSTEMROOT },
        ...options,
        values: { ACME_URL: server.url, ACME_DIR: scratch('out'), ACME_KEY: KEY, ...options.values },
      },
    );
  }
  const runTool = (body: string, request?: Partial<RunRequest>, options?: Partial<RunOptions>) =>
    runFiles({ [MODULE]: connectorOf({ tools: [toolOf(body)] }) }, request, options);
  return { scratch, server, runFiles, runTool };
}

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // In a container, nothing may be there to reap an orphan.
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
