import assert from 'node:assert/strict';
import { type ChildProcess, exec, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { bundle, useScratch } from '../cli/harness';
import { closedUrl, useMurph } from '../install/murph';
import { DOCS } from '../support/reference';

const PORT_ON_PAGE = '4180';
const CONNECTOR = 'acme/integrations/acme.mjs';
const SERVICE = 'service.mjs';

/** A fenced block, or the one instruction that the page gives only in words. */
const STEP = /^```(?<language>\w+)\n(?<text>.*?)^```$|^Stop the service/gms;

/** In the page's output, `…` stands for part of a line or, alone on its line, for any number of lines. */
function patternOf(shown: string) {
  const literal = shown.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${literal.replace(/^…\n/gm, '(?:.*\n)*').replaceAll('…', '.*')}$`);
}

/** One side of a diff: the lines that start with the sign, without it. */
function sideOf(diff: string, sign: '-' | '+') {
  const lines = diff.split('\n').filter((line) => line.startsWith(sign));
  return lines.map((line) => line.slice(1)).join('\n');
}

describe('the tutorial', () => {
  const [murph, at] = [useMurph(), useScratch()];
  let cli: string;
  let service: ChildProcess | undefined;
  /** The reader's `export` and `unset` commands so far, which each new shell repeats. */
  const settings: string[] = [];

  before(() => void (cli = bundle('cli')));
  afterEach(() => void service?.kill());

  /** Not synchronous, since the stand-in for Murph is in this process. */
  function type(command: string) {
    const env = {
      PATH: process.env.PATH,
      MURPH_HOME: at('home'),
      MURPH_URL: murph.server.url,
      KIT_NODE: process.execPath,
      KIT_CLI: cli,
    };
    const script = ['exec 2>&1', 'murph-kit() { "$KIT_NODE" "$KIT_CLI" "$@"; }', ...settings, command].join('\n');
    return new Promise<{ failed: boolean; output: string }>((resolve) =>
      exec(script, { cwd: at(), env, shell: 'bash' }, (error, output) => resolve({ failed: error !== null, output })),
    );
  }

  async function followTranscript(transcript: string) {
    for (const entry of transcript.split(/^\$ /m).slice(1)) {
      const [command, ...lines] = entry.split('\n');
      const shown = lines.join('\n');
      const { failed, output } = await type(command);
      assert.match(output, patternOf(shown), `${command} printed:\n${output}`);
      assert.equal(failed, /✗|warning/.test(shown), `the exit code of ${command}`);
      if (/^(export|unset) /.test(command)) settings.push(command);
    }
  }

  function edit(diff: string) {
    const parts = fs.readFileSync(at(CONNECTOR), 'utf8').split(sideOf(diff, '-'));
    assert.equal(parts.length, 2, `the connector does not have these lines once:\n${diff}`);
    fs.writeFileSync(at(CONNECTOR), parts.join(sideOf(diff, '+')));
  }

  async function startService(command: string) {
    assert.equal(command, `node ${SERVICE}\n`);
    service = spawn(process.execPath, [SERVICE], { cwd: at(), stdio: ['ignore', 'pipe', 'inherit'] });
    await once(service.stdout!, 'data');
  }

  async function stopService() {
    service!.kill();
    await once(service!, 'exit');
  }

  it('goes from an empty folder to a tested, installed connector, and prints what the page shows', async () => {
    const { port } = new URL(await closedUrl());
    const page = fs.readFileSync(path.join(DOCS, 'tutorial.md'), 'utf8').replaceAll(PORT_ON_PAGE, port);

    for (const step of page.matchAll(STEP)) {
      const { language, text } = step.groups!;
      if (language === 'console') await followTranscript(text);
      else if (language === 'diff') edit(text);
      else if (language === 'js') fs.writeFileSync(at(SERVICE), text);
      else if (language === 'sh') await startService(text);
      else if (language === undefined) await stopService();
      else assert.fail(`no way to follow a block of ${language}`);
    }

    assert.ok(service?.killed, 'the replays had a service to call');
    assert.equal(
      fs.readFileSync(at('home/plugins/context', CONNECTOR), 'utf8'),
      fs.readFileSync(at(CONNECTOR), 'utf8'),
    );
    assert.ok(murph.server.lines().includes('POST /api/plugins/reload'));
  });
});
