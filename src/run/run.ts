import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Report } from '../check/report';
import { info } from '../protocol/remark';
import { DEFAULT_TIMEOUT_MS, type RunRecord, type RunRequest } from '../protocol/run';
import { CannotRun } from './cannot-run';
import { furnish, inheritedFrom, isPassable, type Values } from './environment';
import { excusesOf } from './excuses';
import { frameInSource } from './source-frames';
import type { Job } from './job';
import { alone, contentsOf, type Lineup } from './lineup';
import { Recorder } from './record';
import { findNode, majorOf, MURPH_NODE_MAJOR } from './runtime';
import { knownSecrets } from './secrets/known';
import { supervise } from './supervise';
import { variablesOf } from './variables';

const PROGRESS_MS = 150;

export interface RunOptions {
  /** The child's bundle. */
  readonly script: string;
  /** The variables to give the connector. */
  readonly values: Values;
  /** Where the path, proxy and certificates come from. */
  readonly environment: Values;
  readonly node?: string;
  readonly signal?: AbortSignal;
  onProgress?(record: RunRecord): void;
}

/** Runs the saved files of a plugin, or of several together, in a fresh process behind the write guard. */
export async function run(subject: Report | Lineup, request: RunRequest, options: RunOptions): Promise<RunRecord> {
  const lineup = 'reports' in subject ? subject : alone(subject);
  const plugins = lineup.reports.map(({ plugin }) => plugin);
  const { signal, onProgress } = options;
  const contents = contentsOf(lineup);
  if (contents.plugins.every(({ modules }) => modules.length === 0)) {
    const problem = lineup.isAlone ? 'The plugin has no connector to run.' : 'No plugin there has a connector to run.';
    throw new CannotRun(`${problem} ${lineup.remarks[0]?.message ?? ''}`.trim());
  }

  const node = await findNode(options.node, options.environment);
  const script = fs.realpathSync(options.script);
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = request;
  const values = Object.fromEntries(
    Object.entries(options.values).filter(([name, value]) => value && isPassable(name)),
  );
  const inherited = inheritedFrom(options.environment);
  const secrets = knownSecrets(plugins, values, inherited);
  const variables = plugins.flatMap(variablesOf);
  const recorder = new Recorder({
    root: plugins[0]!.files.realPath(lineup.root),
    script,
    runtime: node,
    timeoutMs,
    secrets,
    offered: variables.map(({ name }) => name),
    locate: (frame) => frameInSource(plugins, frame),
    redact: (text) => lineup.reports.reduce((masked, { redact }) => redact(masked), text),
  });

  for (const remark of lineup.remarks) recorder.add({ kind: 'remark', ...remark });
  if (majorOf(node) < MURPH_NODE_MAJOR) {
    const message = `This ran on Node ${node.version}. Murph needs Node ${MURPH_NODE_MAJOR} or later, so newer features may be missing here.`;
    recorder.add({ kind: 'remark', ...info(message) });
  }

  for (const { name, credential } of variables)
    if (credential && !values[name])
      recorder.add({ kind: 'remark', ...info(`${name} is not set, so this ran without a credential.`) });

  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'murph-run-')));
  const progress = onProgress && setInterval(() => onProgress(recorder.record()), PROGRESS_MS);
  try {
    const job: Job = {
      request,
      scratch,
      secrets,
      ...contents,
      excuses: plugins.flatMap(excusesOf),
    };
    const environment = { ...inherited, ...values, ...furnish(scratch, plugins, values) };
    const onEvent = recorder.add.bind(recorder);
    return recorder.record(await supervise({ node: node.path, script, job, environment, timeoutMs, signal, onEvent }));
  } finally {
    clearInterval(progress);
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
