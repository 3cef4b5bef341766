import fs from 'node:fs';
import { type Batch, DEBUG_ARGUMENT, type Job } from '../job';
import { waitForDebugger } from './inspector';
import { runLive } from './live';
import { prepareProcess } from './process';
import { replayAll } from './replay';

const work = JSON.parse(fs.readFileSync(0, 'utf8')) as Job | Batch;
const isDebugged = process.argv.includes(DEBUG_ARGUMENT);
prepareProcess(work.scratch, isDebugged);
if (isDebugged) waitForDebugger();
void ('jobs' in work ? replayAll(work) : runLive(work, isDebugged));
