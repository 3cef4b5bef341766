// Bundles a connector with each library in each way, and holds the kit's check to Node's import() and to a planted write.
// Usage: npm install --prefix bench/bundles, then, with the Node that is to be the judge:
//   npx tsx bench/bundles/main.ts [LIBRARIES…] [--held-out] [--keep FOLDER]
import type { Finding, Report } from '../../src/check/report';
import { Workspace } from '../../src/check/workspace';
import { disk } from '../../src/files/disk';
import { touchesOf } from '../../src/plugin/effects';
import { row } from '../figures';
import { BUILDS } from './builds';
import { LIBRARIES } from './libraries';
import { PLANTED, prepare, rootOf, runTrial } from './plugin';

const isWrite = ({ rule, message }: Finding) => rule === 'write-side-effect' && message.includes('acme.change');
const shown = ({ severity, rule, message }: Finding) => `${severity} ${rule}: ${message.slice(0, 170)}`;

const callsIn = ({ plugin }: Report) =>
  plugin.connectors
    .flatMap(({ tools }) => tools.map((tool) => touchesOf(plugin, tool).line.replace(/\{.*?\}/g, '…')))
    .join('; ');

/** `installed` is the report on the same connector with the library in node_modules. */
function judge(report: Report, node: string, installed: Report, hasMap: boolean) {
  const { loads, findings } = report;
  const write = findings.find(isWrite);
  const line = write?.at.file.text.split('\n')[write.at.file.positionAt(write.at.start).line];
  const refusals = node === 'yes' ? [] : findings.filter(({ blocksLoad }) => blocksLoad).slice(0, 1);
  const expected = new Set(installed.findings.map(({ rule, severity }) => `${rule} ${severity}`));
  return {
    isRight: node.startsWith(loads),
    isUnknown: loads === 'unknown',
    hasWrite: write !== undefined && (!hasMap || line.endsWith(PLANTED)),
    hasSameCalls: callsIn(report) === callsIn(installed),
    alarms: findings.filter(
      (finding) =>
        finding.severity !== 'info' &&
        !isWrite(finding) &&
        !refusals.includes(finding) &&
        (finding.rule === 'write-side-effect' || !expected.has(`${finding.rule} ${finding.severity}`)),
    ),
  };
}

async function main(folder: string, names: string[]) {
  const results: (ReturnType<typeof judge> & { build: string; node: string })[] = [];
  for (const name of names) {
    await prepare(rootOf(folder, name, 'installed'), LIBRARIES[name]);
    const installed = new Workspace(disk).check(rootOf(folder, name, 'installed'));
    if (!installed.findings.some(isWrite)) console.log(`${name}: the write is missed when installed, too`);
    for (const [build, run] of Object.entries(BUILDS)) {
      const node = await prepare(rootOf(folder, name, build), LIBRARIES[name], run).catch((error: Error) => error);
      if (node instanceof Error) {
        console.log(`${name} (${build}) cannot be built: ${node.message.slice(0, 100)}`);
        continue;
      }
      const report = new Workspace(disk).check(rootOf(folder, name, build));
      const result = judge(report, node, installed, build.endsWith('map'));
      results.push({ ...result, build, node });
      const hasNames = build.endsWith('map') || !/minified|ncc/.test(build);
      const notes = [
        ...(result.isRight ? [] : [`Node says ${node}, the kit ${report.loads}`, ...report.reasons.map(shown)]),
        ...(result.hasWrite ? [] : ['the write is missed']),
        ...(result.hasSameCalls || !hasNames ? [] : [`${callsIn(report)}, but installed ${callsIn(installed)}`]),
        ...result.alarms.map(shown),
      ];
      for (const note of notes) console.log(`${name} (${build}): ${note}`);
    }
  }

  console.log(`\n${names.length} libraries, Node ${process.version}\n`);
  row(
    'Build',
    'Bundles',
    'Node refuses',
    "Node's verdict",
    'Unknown',
    'Wrong verdict',
    'With a false alarm',
    'Write found',
    'Calls as installed',
  );
  for (const build of Object.keys(BUILDS)) {
    const own = results.filter((result) => result.build === build);
    const count = (test: (result: (typeof own)[number]) => boolean) => String(own.filter(test).length);
    row(
      build,
      String(own.length),
      count(({ node }) => node !== 'yes'),
      count(({ isRight }) => isRight),
      count(({ isUnknown }) => isUnknown),
      count(({ isRight, isUnknown }) => !isRight && !isUnknown),
      count(({ alarms }) => alarms.length > 0),
      count(({ hasWrite }) => hasWrite),
      count(({ hasSameCalls }) => hasSameCalls),
    );
  }
}

void runTrial(main);
