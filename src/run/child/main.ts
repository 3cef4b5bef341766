import fs from 'node:fs';
import type { Batch, Job } from '../job';
import { runLive } from './live';
import { prepareProcess } from './process';
import { replayAll } from './replay';

const work = JSON.parse(fs.readFileSync(0, 'utf8')) as Job | Batch;
prepareProcess(work.scratch);
void ('jobs' in work ? replayAll(work) : runLive(work));
