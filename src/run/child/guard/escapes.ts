import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import threads from 'node:worker_threads';
import { classifySql } from '../../../effects';
import { stackHere } from '../events';
import { type Attempt, type Policy, unjudged } from './policy';
import { wrap } from './wrap';

/** Holds the ways of acting that pass by the other guards: threads, native code, signals, dumps and SQLite. */
export function guardEscapes(policy: Policy): void {
  const admit = (effect: Attempt['effect'], summary: string, what: string): unknown =>
    policy.admit({ effect, summary, allowances: [{ scope: 'call', what }], stack: stackHere() });

  wrap(threads, 'Worker', (_args, proceed) => {
    admit(unjudged('the guard cannot see into another thread'), 'a worker thread', 'worker');
    return proceed();
  });

  wrap(process, 'dlopen', ([, file], proceed) => {
    const name = path.basename(String(file));
    admit(unjudged('the guard cannot see into native code'), `the native addon ${name}`, name);
    return proceed();
  });

  wrap(process, 'kill', ([pid, signal], proceed) => {
    if (signal !== 0 && pid !== process.pid) admit({ nature: 'write' }, `a signal to process ${pid}`, 'kill');
    return proceed();
  });

  for (const [owner, name] of [
    [v8, 'writeHeapSnapshot'],
    [process.report, 'writeReport'],
  ] as const) {
    wrap(owner, name, (_args, proceed) => {
      admit({ nature: 'write' }, `a diagnostic file from ${name}`, name);
      return proceed();
    });
  }

  const sqlite = quietly(() => process.getBuiltinModule?.('node:sqlite')) as { DatabaseSync: () => void } | undefined;
  if (!sqlite) return;
  const inMemory = new WeakSet<object>();
  for (const name of ['exec', 'prepare']) {
    wrap<object>(sqlite.DatabaseSync.prototype, name, ([sql], proceed, database) => {
      const effect = classifySql(String(sql));
      if (!inMemory.has(database)) admit(effect, effect.summary, effect.summary);
      return proceed();
    });
  }
  wrap(sqlite, 'DatabaseSync', ([file, options], proceed) => {
    const isMemory = file === ':memory:' || file === '';
    const creates = !isMemory && !(options as { readOnly?: boolean })?.readOnly && !fs.existsSync(file as string);
    if (creates) admit({ nature: 'write' }, `creating the database ${file}`, String(file));
    const database = proceed() as object;
    if (isMemory) inMemory.add(database);
    return database;
  });
}

/** Loading an experimental module prints a warning, which the author would take for their own. */
function quietly(load: () => unknown): unknown {
  const { emitWarning } = process;
  process.emitWarning = () => undefined;
  try {
    return load();
  } finally {
    process.emitWarning = emitWarning;
  }
}
