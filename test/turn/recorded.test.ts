import assert from 'node:assert/strict';
import type { RunRecord } from '../../src/protocol/run';
import { murphKit, useScratch } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import { type Case, readCases } from '../support/cases';

interface RecordedTurn extends Case {
  message: string;
  mode: string;
  variables: string[];
  skills: string[];
  queries: Record<string, string>;
}

describe('a turn gives the model what Murph 0.4.0 gave it', () => {
  const scratch = useScratch();
  for (const { name, message, mode, variables, skills, queries, files } of readCases('turns') as RecordedTurn[]) {
    it(`${name}: ${JSON.stringify(message)}`, () => {
      const { 'model/artifacts.jsonl': artifacts, 'model/tool-result.txt': toolResult = null, ...home } = files;
      writeFiles(scratch(), home);
      const env = Object.fromEntries(variables.map((each) => [each, 'sample-key-0123']));
      const { stdout } = murphKit(scratch(), ['run', '.', '--ask', message, '--mode', mode, '--format', 'json'], env);
      const record = JSON.parse(stdout) as RunRecord;
      const inputs = record.calls.filter(({ kind }) => kind === 'tool').map((call) => [call.name, call.input]);
      assert.deepEqual(record.skills, skills);
      assert.deepEqual(
        inputs,
        Object.entries(queries).map(([tool, query]) => [tool, { query, limit: 5 }]),
      );
      const lines = artifacts.split('\n').filter(Boolean);
      assert.deepEqual(record.model, { artifacts: lines.map((line) => JSON.parse(line)), toolResult });
    });
  }
});
