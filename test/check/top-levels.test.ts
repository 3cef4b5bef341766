import assert from 'node:assert/strict';
import { readCases } from '../support/cases';
import { check } from '../support/plugin';
import { packagesFor, pluginStartingWith } from '../support/top-levels';

/** These report what a top level does to Murph, and not whether it loads. */
const NOT_ABOUT_LOADING = [
  'write-side-effect',
  'changes-murph',
  'stops-murph',
  'env-key-mismatch',
  'hardcoded-secret',
  'stored-credential-unread',
  'secret-leak',
];

describe('the verdict on a top level agrees with real Nodes:', () => {
  for (const { name, files, node, verdict } of readCases('top-levels')) {
    it(name, () => {
      const code = files['top.mjs'];
      const report = check(pluginStartingWith(code, packagesFor(code)));
      const findings = report.findings.filter(
        ({ rule, message }) => !NOT_ABOUT_LOADING.includes(rule) && !/top level writes/.test(message),
      );
      const listing = `${report.loads}: ${findings.map(({ rule, message }) => `${rule}: ${message}`).join('\n')}`;
      const allowed = verdict ? [verdict] : { loads: ['yes'], throws: ['no', 'unknown'], differs: ['unknown'] }[node];
      assert.ok(allowed.includes(report.loads), `Node ${node}, but the verdict is ${listing}`);
      if (node === 'differs') assert.match(listing, /node-version: /);
      if (report.loads === 'yes') assert.equal(findings.length, 0, listing);
    });
  }
});
