// Lists the findings of the rules about hosting in a folder of plugins, each with its code, to be read and labelled.
// Usage: tsx bench/corpus/hosting.ts PLUGINS
import fs from 'node:fs';
import path from 'node:path';
import { Workspace } from '../../src/check/workspace';
import { disk } from '../../src/files/disk';
import { textOf } from '../../src/files/source-file';

const RULES = ['stops-murph', 'changes-murph', 'no-timeout'];
const [plugins] = process.argv.slice(2);

for (const name of fs.readdirSync(plugins)) {
  const { findings } = new Workspace(disk).check(path.resolve(plugins, name));
  for (const { rule, at, message } of findings.filter((finding) => RULES.includes(finding.rule))) {
    const line = at.file.positionAt(at.start).line + 1;
    console.log(JSON.stringify({ rule, file: at.file.path, line, code: textOf(at), message }));
  }
}
