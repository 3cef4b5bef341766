import assert from 'node:assert/strict';
import { viewOf } from '../../src/presentation/view';
import { headlineOf } from '../../src/protocol/wording';
import { RULES } from '../../src/rules';
import { type Parts, pluginWith } from '../support/parts';
import { check, type Files } from '../support/plugin';
import { exampleOf } from '../support/reference';
import { manyTools } from '../webview/many-tools';

const view = (files: Files) => viewOf(check(files), true);
const wordsOf = (files: Files) => {
  const { answers } = view(files);
  return `${answers.loads.word}, ${answers.safe.word}, ${answers.used.word}: ${headlineOf(view(files)).label}`;
};
const sending = (request: string, comment = '') =>
  `async execute() {\n${comment}\nreturn (await ${request}).status;\n},`;
const DELETE = "fetch('https://acme.example/tickets/7', { method: 'DELETE' })";
const POST = "fetch('https://acme.example/tickets/7/comments', { method: 'POST' })";
const UNTOLD = "fetch('https://acme.example/x', { method: process.env.METHOD })";
const IGNORE = '// murph-kit-ignore write-side-effect: it changes nothing';
const setting = (level: string) => ({ '.murph-kit.json': JSON.stringify({ rules: { 'write-side-effect': level } }) });
const NO_SOURCE = { connector: 'isConfigured: () => Boolean(readKey()),', skill: 'priority: 1' };

describe('the three answers', () => {
  const cases: Record<string, [Parts, string]> = {
    'a sound plugin': [{}, 'Yes, Yes, Yes: loads'],
    'a refused one': [{ tool: '-sideEffectClass' }, 'No, Unverified, No: refused'],
    'one that may throw as it loads': [
      { module: "if (!process.env.ACME_URL) throw new Error('Set ACME_URL');" },
      'Unverified, Yes, Unverified: unverified',
    ],
    'a top level that cannot be followed': [
      { module: 'await import(process.env.EXTRA);' },
      'Unverified, Unverified, Unverified: unverified',
    ],
    'a DELETE': [{ tool: sending(DELETE) }, 'Yes, No, Yes: unsafe'],
    'a likely write': [{ tool: sending(POST) }, 'Yes, Perhaps not, Yes: may be unsafe'],
    'a call that cannot be judged': [{ tool: sending(UNTOLD) }, 'Yes, Unverified, Yes: safety unverified'],
    'a likely write with a reason given': [{ tool: sending(POST, IGNORE) }, 'Yes, Yes, Yes: loads'],
    'a DELETE with a reason given': [{ tool: sending(DELETE, IGNORE) }, 'Yes, Unverified, Yes: safety unverified'],
    'a likely write with the rule off': [
      { tool: sending(POST), files: setting('off') },
      'Yes, Unverified, Yes: safety unverified',
    ],
    'a DELETE with the rule lowered': [{ tool: sending(DELETE), files: setting('info') }, 'Yes, No, Yes: unsafe'],
    'a tool that is never called': [{ tool: '-retrievalEligible' }, 'Yes, Yes, Partly: partly used'],
    'one that is meant not to be': [
      { tool: "-retrievalEligible\n// murph-kit-ignore tool-never-called: for later\nname: 'acme.search'," },
      'Yes, Yes, Yes: loads',
    ],
    'nothing that is called': [{ ...NO_SOURCE, tool: '-retrievalEligible' }, 'Yes, Yes, No: never used'],
    'a tool that crashes': [{ tool: 'execute: (input) => serch(input.query),' }, 'Yes, Yes, Partly: fails when called'],
    'a tool that may be called': [
      { tool: 'retrievalEligible: Math.random() > 0.5,' },
      'Yes, Yes, Unverified: use unverified',
    ],
  };
  for (const [title, [parts, expected]] of Object.entries(cases))
    it(`for ${title}`, () => assert.equal(wordsOf(pluginWith(parts)), expected));

  it('count the tools that are never called, and give each tool its own status and findings', () => {
    const { answers, detail } = view(manyTools('desk', 'DELETE'));
    assert.equal(answers.used.text, 'Murph never calls 8 of its 40 tools.');
    assert.deepEqual(
      detail.connectors[0].tools.map(({ status, findings }) => [status.word, ...findings.map(({ rule }) => rule)]),
      [
        ...Array(8).fill(['Never called', 'tool-never-called']),
        ...Array(31).fill(['Called']),
        ['Writes', 'write-side-effect'],
      ],
    );
  });

  it('lay a crash in a helper to the tools that reach it', () => {
    const parts = { module: 'const find = (query) => serch(query);', tool: 'execute: (input) => find(input.query),' };
    const { answers, detail } = view(pluginWith(parts));
    const [{ tools, sources }] = detail.connectors;
    assert.deepEqual([tools[0].status.word, sources[0].status.word], ['Fails', 'Called']);
    assert.equal(answers.used.text, 'Calls of its tool fail.');
  });

  it('list a silenced finding as such', () => {
    const { findings } = view(pluginWith({ tool: sending(DELETE, IGNORE) })).answers.safe;
    assert.deepEqual([findings[0].rule, findings[0].isSilenced], ['write-side-effect', true]);
  });

  for (const { id, bearsOn } of RULES.filter((rule) => rule.id !== 'plugin-location'))
    it(`show the wrong example of ${id}, and are not all yes if it is an error or a warning`, () => {
      const report = check(exampleOf(id, 'Wrong'));
      const shown = viewOf(report, true);
      const listed = [
        ...Object.values(shown.answers).flatMap(({ findings }) => findings),
        ...shown.detail.otherFindings,
      ];
      assert.equal(listed.length, report.findings.length + report.silenced.length);
      if (bearsOn !== 'none' && report.findings.some(({ rule, severity }) => rule === id && severity !== 'info'))
        assert.notEqual(headlineOf(shown).level, 'yes');
    });
});
