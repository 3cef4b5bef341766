import { LINGER_MS } from '../ending';
import type { Job } from '../job';
import { startCapture } from './capture';
import { reuseNoConnection } from './connections';
import { report } from './events';
import { installGuard } from './guard';
import { LivePolicy } from './guard/policy';
import { perform } from './perform';
import { HEARTBEAT_MS, onCrash, reportDone } from './process';
import { startSecrets } from './secrets';
import { discountPauses } from './time/pauses';
import { watchUnsetVariables } from './unset-variables';

/** Runs the job against the real services. */
export async function runLive(job: Job, isDebugged: boolean): Promise<void> {
  // Murph's process never runs out of things to wait for, so neither does this one.
  const heartbeat = setInterval(() => report({ kind: 'alive' }), HEARTBEAT_MS);

  function finish(): void {
    clearInterval(heartbeat);
    process.once('beforeExit', reportDone);
    setTimeout(() => {
      const message = 'Timers or connections were still open at the end. What they would do later was not seen.';
      report({ kind: 'remark', severity: 'info', message });
      reportDone();
    }, LINGER_MS).unref();
  }

  onCrash(finish);
  startSecrets(job.secrets);
  if (isDebugged) {
    discountPauses(report);
    reuseNoConnection();
  }
  // The clock of a captured run moves only with timers and replies, so it too stands still during a pause.
  if (job.isCaptured || isDebugged) startCapture();
  installGuard(new LivePolicy(job));
  // Node loads `fetch` on first use, and a step into that call would have all the loading to get through.
  if (isDebugged) void new Headers();
  watchUnsetVariables();
  await perform(job);
  finish();
}
