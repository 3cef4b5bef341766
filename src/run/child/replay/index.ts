import type { Batch, ReplayJob } from '../../job';
import { LINGER_MS, REPLAY_PATIENCE_MS } from '../../ending';
import { report } from '../events';
import { Exchange } from '../exchange';
import { installGuard } from '../guard';
import { perform } from '../perform';
import { onCrash } from '../process';
import { startSecrets } from '../secrets';
import { clock, installClock } from '../time/clock';
import { installRandomness, seedRandomness } from '../time/random';
import { Isolation } from './isolation';
import { Network } from './network';
import { ReplayPolicy } from './policy';
import { serviceOf } from './service';
import { clearTimeline, idle, installTimeline, isWaiting, runUntil } from './timeline';

/** Code that answers each dropped connection with a new one is left to a process of its own. */
const MAX_CLEANING_ROUNDS = 5;

/** Replays the jobs in turn, for as long as each leaves the process as it found it. */
export async function replayAll({ jobs }: Batch): Promise<void> {
  const [isolation, network, policy] = [new Isolation(), new Network(), new ReplayPolicy()];
  installTimeline();
  installClock();
  installRandomness();
  network.install(policy);
  installGuard(policy);
  let crashes = 0;
  onCrash(() => crashes++);
  isolation.remember();

  for (const job of jobs) {
    const earlier = crashes;
    report({ kind: 'begun' });
    policy.job = job;
    network.answer = serviceOf(job.replay);
    const isSettled = await replay(job, () => crashes === earlier);
    report({ kind: 'replayed', isSettled: isSettled || crashes > earlier });
    network.answer = undefined;
    if (!(await closeConnections(network)) || !isolation.restore()) break;
    clearTimeline();
  }
  report({ kind: 'done' });
}

/** Says whether everything that was called gave an answer. */
async function replay(job: ReplayJob, isAlive: () => boolean): Promise<boolean> {
  const { clock: start, timeZone, seed } = job.replay;
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, { TZ: timeZone }, job.environment);
  process.chdir(job.scratch);
  clock.reset(start);
  seedRandomness(seed);
  startSecrets(job.secrets);

  let isSettled = false;
  void perform(job).then(() => (isSettled = true));
  await runUntil(REPLAY_PATIENCE_MS, () => !isSettled && isAlive());
  await runUntil(clock.elapsed + LINGER_MS, () => isSettled && isAlive() && isWaiting());
  Exchange.closeAll();
  return isSettled;
}

async function closeConnections(network: Network): Promise<boolean> {
  for (let round = 0; round < MAX_CLEANING_ROUNDS; round++) {
    if (!network.dropConnections()) return true;
    await idle();
  }
  return false;
}
