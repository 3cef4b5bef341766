import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { load } from './evaluate';

/** The default exports of the programs, as JSON, from a real Node. */
export function runInNode(programs: string[]) {
  const script = `
    const programs = JSON.parse(require('fs').readFileSync(0, 'utf8'));
    Promise.all(programs.map((text) => import('data:text/javascript,' + encodeURIComponent(text))))
      .then((modules) => console.log(JSON.stringify(modules.map((module) => module.default))));`;
  return JSON.parse(
    execFileSync(process.execPath, ['-e', script], { input: JSON.stringify(programs), encoding: 'utf8' }),
  );
}

export function assertEvaluatesTo(program: string, expected: unknown) {
  const { data, trace } = load(program);
  const troubles = [...trace.faults.map((fault) => fault.message), ...trace.gaps.map((gap) => gap.reason)];
  assert.deepEqual(
    { program, troubles, data: JSON.parse(JSON.stringify(data)) },
    { program, troubles: [], data: expected },
  );
}
