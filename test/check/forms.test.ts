import assert from 'node:assert/strict';
import { textOf } from '../../src/files/source-file';
import { REAL_PLUGINS } from '../support/connectors';
import { check, type Files } from '../support/plugin';

const crlf = (text) => text.replaceAll('\n', '\r\n');
const bom = (text) => `\uFEFF${text}`;
const MODULE = /js$/;

function saved(files: Files, which: RegExp, form: (text: string) => string): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, which.test(path) ? form(text) : text]));
}

function outcome(files: Files) {
  const { loads, cards, findings } = check(files);
  const marks = findings.map(({ rule, message, at }) => [
    rule,
    message,
    at.file.positionAt(at.start).line,
    textOf(at).replaceAll('\r', ''),
  ]);
  return { loads, cards, marks };
}

describe('a file as people save it', () => {
  const harmless: Record<string, [RegExp, (text: string) => string]> = {
    'a module with CRLF': [MODULE, crlf],
    'a module with a byte order mark': [MODULE, bom],
    'a module with emoji and accents before the code': [
      MODULE,
      (text) => text.replace(/^(?=\s+\w+: ')/gm, '/* 🎉 é */'),
    ],
    'a manifest with CRLF': [/plugin\.json/, crlf],
    'any file with no final line break': [/./, (text) => text.trimEnd()],
  };
  for (const [name, [which, form]] of Object.entries(harmless)) {
    it(`gives the same result: ${name}`, () => {
      for (const files of REAL_PLUGINS) assert.deepEqual(outcome(saved(files, which, form)), outcome(files));
    });
  }

  const utf16 = (text) => Buffer.from(bom(text), 'utf16le').toString();
  const refused: Record<string, [RegExp, (text: string) => string, RegExp]> = {
    'a manifest with a byte order mark': [/plugin\.json/, bom, /byte order mark/],
    'a skill with CRLF': [/\.md$/, crlf, /CRLF/],
    'a manifest in UTF-16': [/plugin\.json/, utf16, /UTF-16/],
    'a module in UTF-16': [/^integrations/, utf16, /UTF-16/],
    'a skill in UTF-16': [/\.md$/, utf16, /UTF-16/],
  };
  for (const [name, [which, form, cause]] of Object.entries(refused)) {
    it(`names the cause where Murph refuses: ${name}`, () => {
      const files = REAL_PLUGINS.find((each) => 'skills/helpdesk.md' in each);
      const { loads, reasons } = check(saved(files, which, form));
      assert.equal(loads, 'no');
      assert.equal(reasons.length, 1);
      assert.match(reasons[0].message, cause);
    });
  }
});
