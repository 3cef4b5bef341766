import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Report } from '../check/report';
import { textOf } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { secretsIn } from '../plugin/secrets';
import { info } from '../protocol/remark';
import { DEFAULT_TIMEOUT_MS, type RunRecord, type RunRequest } from '../protocol/run';
import { CannotRun } from './cannot-run';
import { furnish, inheritedFrom, isPassable, type Values, variablesOf } from './environment';
import { excusesOf } from './excuses';
import type { Job } from './job';
import { alone, contentsOf, type Lineup } from './lineup';
import { isSecretVariable, Masker, secretsOf } from './mask';
import { Recorder } from './record';
import { findNode, majorOf, MURPH_NODE_MAJOR } from './runtime';
import { supervise } from './supervise';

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
  const masker = maskerFor(plugins, values, inherited);
  const recorder = new Recorder({
    root: plugins[0]!.files.realPath(lineup.root),
    script,
    runtime: node,
    timeoutMs,
    masker,
    redact: (text) => lineup.reports.reduce((masked, { redact }) => redact(masked), text),
  });

  for (const remark of lineup.remarks) recorder.add({ kind: 'remark', ...remark });
  if (majorOf(node) < MURPH_NODE_MAJOR) {
    const message = `This ran on Node ${node.version}. Murph needs Node ${MURPH_NODE_MAJOR} or later, so newer features may be missing here.`;
    recorder.add({ kind: 'remark', ...info(message) });
  }

  for (const { name, credential } of plugins.flatMap(variablesOf))
    if (credential && !values[name])
      recorder.add({ kind: 'remark', ...info(`${name} is not set, so this ran without a credential.`) });

  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'murph-run-')));
  const progress = onProgress && setInterval(() => onProgress(recorder.record()), PROGRESS_MS);
  try {
    const job: Job = {
      request,
      scratch,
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

function maskerFor(plugins: readonly Plugin[], values: Values, inherited: Values): Masker {
  // What is a secret to one plugin is a secret.
  const known = new Map<string, boolean>();
  for (const { name, isSecret } of plugins.flatMap(variablesOf)) known.set(name, known.get(name) || isSecret);
  const masker = new Masker();
  const secrets = [
    ...Object.entries(values).flatMap(([name, value = '']) =>
      secretsOf(value, known.get(name) ?? isSecretVariable(name)),
    ),
    ...Object.values(inherited).flatMap((value = '') => secretsOf(value, false)),
    ...plugins
      .flatMap(({ sources }) => [...sources.values()])
      .flatMap(secretsIn)
      .map(textOf),
  ];
  for (const secret of secrets) masker.add(secret);
  return masker;
}
