import assert from 'node:assert/strict';
import type { Finding } from '../../src/check/report';
import { Workspace } from '../../src/check/workspace';
import { memoryFiles } from '../../src/files/memory';
import { resolve } from '../../src/files/paths';
import { textOf } from '../../src/files/source-file';
import { applyFixes } from '../../src/fixes/apply';
import type { Fix } from '../../src/fixes/fix';

export type Files = Record<string, string>;

export const ROOT = '/work space/acme';
export const MODULE = 'integrations/acme.mjs';

export function filesAt(files: Files, root = ROOT) {
  return memoryFiles(Object.fromEntries(Object.entries(files).map(([name, text]) => [resolve(root, name), text])));
}

export function check(files: Files) {
  return new Workspace(filesAt(files)).check(ROOT);
}

export function manifest(capabilities: object = { integrations: [MODULE] }, fields: object = {}) {
  return `${JSON.stringify({ id: 'acme', name: 'Acme', description: 'Acme tickets.', capabilities, ...fields }, null, 2)}\n`;
}

/** A plugin of one module, and any other files. */
export function pluginOf(module: string, others: Files = {}): Files {
  return { 'plugin.json': manifest(), [MODULE]: module, ...others };
}

export function findingsOf(files: Files, rule: string) {
  return check(files).findings.filter((finding) => finding.rule === rule);
}

/** `severity: the text that is underlined`, for each finding of a rule. */
export function marks(files: Files, rule: string) {
  return findingsOf(files, rule).map((finding: Finding) => `${finding.severity}: ${textOf(finding.at)}`);
}

export function applied(files: Files, fix: Fix): Files {
  const changed = [...applyFixes(filesAt(files), [fix])].map(([path, text]) => [path.slice(ROOT.length + 1), text]);
  return { ...files, ...Object.fromEntries(changed) };
}

/** The files after the first fix of a rule whose title matches. */
export function fixed(files: Files, rule: string, title = /./): Files {
  const fixes = findingsOf(files, rule).flatMap((finding) => finding.fixes());
  const fix = fixes.find((each) => title.test(each.title));
  assert.ok(fix, `${rule} offers no fix like ${title}, only: ${fixes.map((each) => each.title).join('; ')}`);
  return applied(files, fix);
}

/** Finishes the ignore comments that a fix has started. */
export function withReasons(files: Files): Files {
  const finish = (text: string) => text.replace(/murph-kit-ignore .*: (?=\r?\n)/g, '$&the author knows best');
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, finish(text)]));
}
