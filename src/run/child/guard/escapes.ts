import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import threads from 'node:worker_threads';
import { classifySql } from '../../../effects';
import { stackHere } from '../events';
import { type Attempt, unjudged } from './attempt';
import type { Policy } from './policy';
import { wrap } from './wrap';

/** Holds the ways of acting that pass by the other guards: threads, native code, signals, dumps and SQLite. */
export function guardEscapes(policy: Policy): void {
  const admit = (effect: Attempt['effect'], summary: string, what: string): unknown =>
    policy.admit({
      effect,
      summary,
      noun: 'call',
      wider: [{ scope: 'call', what, label: `Allow every ${what}` }],
      names: [[what]],
      stack: stackHere(),
    });
  const admitUnseen = (reason: string, summary: string, name: string): unknown =>
    policy.admit({
      effect: unjudged(reason),
      summary,
      noun: 'call',
      isReusable: true,
      wider: [],
      names: [[name]],
      stack: stackHere(),
    });

  wrap(threads, 'Worker', (_args, proceed) => {
    admitUnseen('the guard cannot see into another thread', 'a worker thread', 'worker');
    return proceed();
  });

  wrap(process, 'dlopen', ([, file], proceed) => {
    const name = path.basename(String(file));
    admitUnseen('the guard cannot see into native code', `the native addon ${name}`, name);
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
  const admitSql = (sql: string): void => {
    const effect = classifySql(sql);
    admit(effect, sql.replace(/\s+/g, ' ').trim(), effect.summary);
  };
  for (const name of ['exec', 'prepare']) {
    wrap<object>(sqlite.DatabaseSync.prototype, name, ([text], proceed, database) => {
      if (inMemory.has(database)) return proceed();
      const sql = String(text);
      // A pragma can act while it is prepared. Any other statement acts each time that it is run.
      if (name === 'exec' || /\bpragma\b/i.test(sql)) admitSql(sql);
      const statement = proceed() as object | undefined;
      for (const method of statement ? ['run', 'get', 'all', 'iterate'] : [])
        wrap(statement!, method, (_args, run) => (admitSql(sql), run()));
      return statement;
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
