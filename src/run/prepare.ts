// What a live run and a replay both make before their process starts.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { DEFAULT_TIMEOUT_MS, type RunRequest, type Runtime } from '../protocol/run';
import { CannotRun } from './cannot-run';
import { furnish, isPassable, type Values } from './environment';
import { excusesOf } from './excuses';
import type { Job } from './job';
import { contentsOf, type Lineup } from './lineup';
import { Recorder } from './record';
import { knownSecrets } from './secrets/known';
import { frameInSource } from './source-frames';
import { variablesOf } from './variables';

export interface Host {
  /** The child's bundle, with its links resolved. */
  readonly script: string;
  readonly runtime: Runtime;
  /** The variables that Node itself needs. */
  readonly inherited: Values;
  /** An empty folder. */
  readonly scratch: string;
}

export interface Prepared {
  readonly job: Job;
  readonly environment: Values;
  readonly recorder: Recorder;
}

export function passable(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => value && isPassable(name)));
}

export function prepare(lineup: Lineup, request: RunRequest, values: Values, host: Host): Prepared {
  const { script, runtime, inherited, scratch } = host;
  const plugins = lineup.reports.map(({ plugin }) => plugin);
  const contents = contentsOf(lineup);
  if (contents.plugins.every(({ modules }) => modules.length === 0)) {
    const problem = lineup.isAlone ? 'The plugin has no connector to run.' : 'No plugin there has a connector to run.';
    throw new CannotRun(`${problem} ${lineup.remarks[0]?.message ?? ''}`.trim());
  }
  const secrets = knownSecrets(plugins, values, inherited);
  const recorder = new Recorder({
    root: plugins[0]!.files.realPath(lineup.root),
    script,
    runtime,
    timeoutMs: request.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    secrets,
    offered: plugins.flatMap(variablesOf).map(({ name }) => name),
    locate: (frame) => frameInSource(plugins, frame),
    redact: (text) => lineup.reports.reduce((masked, { redact }) => redact(masked), text),
  });
  for (const remark of lineup.remarks) recorder.add({ kind: 'remark', ...remark });
  return {
    job: { request, scratch, secrets, ...contents, excuses: plugins.flatMap(excusesOf) },
    environment: { ...inherited, ...values, ...furnish(scratch, plugins, values) },
    recorder,
  };
}

/** Gives the work a new folder, and removes that afterwards. */
export async function inScratch<Result>(work: (scratch: string) => Promise<Result>): Promise<Result> {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'murph-run-')));
  try {
    return await work(scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
