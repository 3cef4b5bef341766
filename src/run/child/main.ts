import fs from 'node:fs';
import { type Batch, INSPECTOR_OPTIONS, type Job } from '../job';
import { runLive } from './live';
import { prepareProcess } from './process';
import { replayAll } from './replay';

const work = JSON.parse(fs.readFileSync(0, 'utf8')) as Job | Batch;
const isDebugged = process.execArgv.includes(INSPECTOR_OPTIONS[0]);
// A process that the connector forks would inherit them, and wait for a debugger of its own.
process.execArgv = process.execArgv.filter((option) => !option.startsWith('--inspect'));
prepareProcess(work.scratch, isDebugged);
void ('jobs' in work ? replayAll(work) : runLive(work, isDebugged));
