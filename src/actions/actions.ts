// The entry of the bundle that runs and installs. Import it only with `import()`, so that checking never pays for it.
import { join } from 'node:path';
import type { Report } from '../check/report';
import { Workspace } from '../check/workspace';
import { disk } from '../files/disk';
import { localMurphHome } from '../plugin/local-home';

export { isUsableUrl, localMurphUrl, URL_RULE } from '../host/api';
export { install, isInstalled } from '../host/install';
export { holdersIn } from '../plugin/neighbours';
export { CannotRun } from '../run/cannot-run';
export { isPassable, variablesOf } from '../run/environment';
export { isSecretVariable } from '../run/mask';
export { run } from '../run/run';
export { runnablesOf } from '../run/runnables';

/** The bundle that a run's process starts with. It lies beside this one. */
export const RUNNER_SCRIPT = join(__dirname, 'runner.js');

/** Checks the plugin as it is on disk, which is what runs. */
export function checkSaved(root: string): Report {
  return new Workspace(disk, { murphHome: localMurphHome() }).check(root);
}
