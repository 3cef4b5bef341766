import fs from 'node:fs';
import type { Report } from '../check/report';
import { info } from '../protocol/remark';
import { DEFAULT_TIMEOUT_MS, type Remark, type RunRecord, type RunRequest, type Runtime } from '../protocol/run';
import { inheritedFrom, type Values } from './environment';
import { alone, type Lineup } from './lineup';
import { inScratch, passable, prepare } from './prepare';
import type { Capture } from './recording/draft';
import { findNode, majorOf, MURPH_NODE_MAJOR } from './runtime';
import { type Attach, supervise } from './supervise';
import { variablesOf } from './variables';

const PROGRESS_MS = 150;

/** Where and how a child process is started. */
export interface HostOptions {
  /** The child's bundle. */
  readonly script: string;
  /** Where the path, proxy and certificates come from. */
  readonly environment: Values;
  readonly node?: string;
  readonly signal?: AbortSignal;
  /** With this, the code runs under a debugger, and the time that it is paused counts against no limit. */
  readonly attach?: Attach;
}

export interface RunOptions extends HostOptions {
  /** The variables to give the connector. */
  readonly values: Values;
  onProgress?(record: RunRecord): void;
  /** With this, the run is made repeatable, and all that `saveRecording` needs is handed over at its end. */
  onCapture?(capture: Capture): void;
}

/** Runs the saved files of a plugin, or of several together, in a fresh process behind the write guard. */
export async function run(subject: Report | Lineup, request: RunRequest, options: RunOptions): Promise<RunRecord> {
  const lineup = 'reports' in subject ? subject : alone(subject);
  const { signal, attach, onProgress, onCapture } = options;
  const node = await findNode(options.node, options.environment);
  const script = fs.realpathSync(options.script);
  const values = passable(options.values);
  const inherited = inheritedFrom(options.environment);

  return inScratch(async (scratch) => {
    const { job, environment, recorder } = prepare(lineup, request, values, {
      script,
      runtime: node,
      inherited,
      scratch,
    });
    for (const remark of remarksOn(lineup, values, node)) recorder.add({ kind: 'remark', ...remark });
    const progress = onProgress && setInterval(() => onProgress(recorder.record()), PROGRESS_MS);
    const ending = await supervise({
      node: node.path,
      script,
      job: { ...job, isCaptured: onCapture !== undefined },
      environment,
      timeoutMs: request.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      signal,
      attach,
      onEvent: (event) => recorder.add(event),
    }).finally(() => clearInterval(progress));
    const record = recorder.record(ending);
    onCapture?.({ lineup, request, values, record, recorder, scratch });
    return record;
  });
}

function remarksOn({ reports }: Lineup, values: Values, node: Runtime): Remark[] {
  const unset = reports
    .flatMap(({ plugin }) => variablesOf(plugin))
    .filter(({ name, credential }) => credential && !values[name])
    .map(({ name }) => info(`${name} is not set, so this ran without a credential.`));
  const tooOld = `This ran on Node ${node.version}. Murph needs Node ${MURPH_NODE_MAJOR} or later, so newer features may be missing here.`;
  return majorOf(node) < MURPH_NODE_MAJOR ? [info(tooOld), ...unset] : unset;
}
