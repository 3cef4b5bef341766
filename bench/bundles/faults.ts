// Puts a fault of the author's own beside each library, in a minified bundle with no map. The verdict must never be "yes".
// Usage: npx tsx bench/bundles/faults.ts [LIBRARIES…] [--held-out] [--keep FOLDER]
import { Workspace } from '../../src/check/workspace';
import { disk } from '../../src/files/disk';
import { row } from '../figures';
import { BUILDS } from './builds';
import { LIBRARIES, type Use } from './libraries';
import { prepare, rootOf, runTrial } from './plugin';

const FAULTS = [
  `if (!process.env.ACME_REGION) throw new Error('ACME_REGION is not set');`,
  `const need = (name) => { const value = process.env[name]; if (!value) throw new Error(name); return value; }; need('ACME_SITE');`,
  `const site = new URL(process.env.ACME_SITE); console.log(site);`,
  `const limits = JSON.parse('{ "pages": 3, }'); console.log(limits);`,
  `const settings = {}; console.log(settings.retry.count);`,
  `console.log(new Intl.DateTimeFormat('en', { timeZone: 'Mars/Olympus' }));`,
  `setUpLogging();`,
];

/** Where the fault stands. A module that uses the library also ends up next to it. */
const PLACES: Record<string, (use: Use, fault: string) => Use> = {
  'In the entry': (use, fault) => ({ ...use, top: `${use.top ?? ''}\n${fault}` }),
  'In a module before the library': (use, fault) => beside(use, 'setup.mjs', fault),
  'In a module that uses the library': (use, fault) =>
    beside(
      use,
      'setup.mjs',
      `${use.imports}\n${use.top ?? ''}\nglobalThis.acme = async (q, key) => ${use.read};\n${fault}`,
    ),
  'In a CommonJS module that requires it': (use, fault) =>
    beside(use, 'setup.cjs', `exports.library = require(${/'.*?'/.exec(use.imports + use.read)![0]});\n${fault}`),
  'In a CommonJS module that alone requires it': (use, fault) => ({
    ...PLACES['In a CommonJS module that requires it'](use, fault),
    ...{ imports: `import './setup.cjs';`, top: '', read: 'q', write: undefined },
  }),
};

function beside(use: Use, name: string, code: string): Use {
  return { ...use, imports: `import './${name}';\n${use.imports}`, files: { [name]: code } };
}

void runTrial(async (folder, names) => {
  row('The fault', 'Bundles', 'no', 'unknown', 'yes');
  let turn = 0;
  for (const [place, put] of Object.entries(PLACES)) {
    const verdicts: string[] = [];
    for (const name of names) {
      const fault = FAULTS[turn++ % FAULTS.length];
      const build = turn % 2 === 0 ? 'esbuild, minified' : 'rolldown, minified';
      const root = rootOf(folder, name, `${place}, ${build}, ${FAULTS.indexOf(fault)}`);
      if ((await prepare(root, put(LIBRARIES[name], fault), BUILDS[build])) === 'yes')
        throw new Error(`Node loads ${root}`);
      const { loads } = new Workspace(disk).check(root);
      if (loads === 'yes') console.log(`${name} (${build}) is said to load: ${fault}`);
      verdicts.push(loads);
    }
    const counts = ['no', 'unknown', 'yes'].map((verdict) => verdicts.filter((each) => each === verdict).length);
    row(place, ...[verdicts.length, ...counts].map(String));
  }
});
