// The entry of the bundle that runs connectors. Import it only with `import()`, so that checking never pays for it.
import { join } from 'node:path';

export { checkSaved } from '../check/saved';
export { CannotRun } from './cannot-run';
export { declareVariable } from './declare-variable';
export { isPassable } from './environment';
export { type Lineup, together } from './lineup';
export type { Capture } from './recording/draft';
export { listRecordings, nameFault, testNamed } from './recording/file';
export { recordingObstacle, saveRecording } from './recording/save';
export { replayTests } from './recording/tests';
export { type HostOptions, run } from './run';
export { runnablesOf } from './runnables';
export type { Attach } from './supervise';
export { describeVariable, valuesFrom, variablesOf } from './variables';

/** The bundle that a run's process starts with. It lies beside this one. */
export const RUNNER_SCRIPT = join(__dirname, 'runner.js');
