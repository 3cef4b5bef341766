// Passes messages between the editor and the thread that does the work. An answer then leaves at once, where on one thread it
// would wait for V8 to collect the check's garbage.
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { IPCMessageReader, type Message, StreamMessageReader } from 'vscode-jsonrpc/node';

/** As deep as the command line's, so that both refuse the same nesting. */
const STACK_MB = 1.2;
/** Twice Node's default, so that few keystrokes meet a collection. */
const YOUNG_HEAP_MB = 96;

// With few cores, V8's helper threads take the processor from a check, or from its answer. So the optimizer waits until a usual
// check is over, which holds only for threads that start later, and young garbage is collected on one core.
setFlagsFromString('--concurrent-recompilation-delay=8');
setFlagsFromString('--no-parallel-scavenge');
// Most of a check's code runs once a keystroke, too seldom for V8 to compile it unasked.
setFlagsFromString('--always-sparkplug');
const worker = new Worker(join(__dirname, 'server.worker.js'), {
  argv: process.argv.slice(2),
  resourceLimits: { stackSizeMb: STACK_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
});

/** The library's writer sends the header and the body apart, which wakes the editor twice. */
function writeFramed(message: Message): void {
  const json = JSON.stringify(message);
  process.stdout.write(`Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}`);
}

const isIpc = process.argv.includes('--node-ipc');
const reader = isIpc ? new IPCMessageReader(process) : new StreamMessageReader(process.stdin);
// Otherwise each header that comes ahead of its body sets a timer, for an event that nobody listens to.
if (reader instanceof StreamMessageReader) reader.partialMessageTimeout = 0;
reader.listen((message) => worker.postMessage(message));
reader.onClose(() => process.exit());
worker.on('message', (message: Message) => (isIpc ? process.send!(message) : writeFramed(message)));
worker.on('exit', (code) => process.exit(code));
