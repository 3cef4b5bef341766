import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../harness/eventually';
import { CONNECTOR, type Files, HELPER } from '../harness/files';
import {
  createPlugin,
  createWatchedFolders,
  discardEditors,
  errorsBecome,
  extension,
  findingsIn,
  open,
  OUTSIDE,
  replace,
  ruleOf,
  SECOND_ROOT,
  serverProcesses,
} from './workspace';

const withWriteTool = (files: Files) => (files[HELPER] = files[HELPER].replace("'read'", "'write'"));

describe('findings', () => {
  afterEach(discardEditors);

  it('follow an unsaved buffer, and go when it is discarded', async () => {
    const file = createPlugin('unsaved');
    await replace(file(HELPER), "'read'", "'write'");
    const [error] = await errorsBecome(file(HELPER), ['tool-not-read-only']);
    assert.equal((await open(file(HELPER))).getText(error.range), "'write'");
    await discardEditors();
    await errorsBecome(file(HELPER), []);
  });

  it('reach a closed file when its helper is edited', async () => {
    const file = createPlugin('helped');
    await replace(file(HELPER), 'const search', 'const find');
    await errorsBecome(file(CONNECTOR), ['unresolved-import']);
  });

  it('are one syntax error for half-typed code', async () => {
    const file = createPlugin('half');
    await replace(file(CONNECTOR), 'tools: [search],', 'tools: [search, {');
    await errorsBecome(file(CONNECTOR), ['module-syntax']);
    await errorsBecome(file('plugin.json'), []);
  });

  it('follow files that are created, renamed and deleted in a second root, with none open', async () => {
    await createWatchedFolders(SECOND_ROOT, ['moved', 'moved/integrations', 'moved/skills']);
    const file = createPlugin('moved', withWriteTool, SECOND_ROOT);
    await errorsBecome(file(HELPER), ['tool-not-read-only']);
    renameSync(file(HELPER).fsPath, file('integrations/other.mjs').fsPath);
    await errorsBecome(file(CONNECTOR), ['unresolved-import']);
    await errorsBecome(file(HELPER), []);
    rmSync(file('.').fsPath, { recursive: true });
    await errorsBecome(file(CONNECTOR), []);
  });

  it('come back after the server crashes', async () => {
    const file = createPlugin('crashed', withWriteTool);
    await open(file(HELPER));
    await errorsBecome(file(HELPER), ['tool-not-read-only']);
    const [server] = serverProcesses();
    server.kill('SIGKILL');
    await eventually(() => assert.ok(serverProcesses().some(({ pid }) => pid !== server.pid)));
    await replace(file(HELPER), "'write'", "'read");
    await errorsBecome(file(HELPER), ['module-syntax']);
  });

  it('come back after the command to restart', async () => {
    const file = createPlugin('restarted');
    const [server] = serverProcesses();
    await vscode.commands.executeCommand('murph.restartServer');
    await replace(file(HELPER), "'read'", "'write'");
    await errorsBecome(file(HELPER), ['tool-not-read-only']);
    await eventually(() =>
      assert.deepEqual(
        serverProcesses().map(({ pid }) => pid === server.pid),
        [false],
      ),
    );
  });

  it('are the same in the editor as on the command line', async () => {
    const folder = join(SECOND_ROOT, 'examples');
    // Moved in whole, so that the server cannot meet half a copy.
    cpSync(join(extension.extensionPath, 'examples'), join(OUTSIDE, 'examples'), { recursive: true });
    renameSync(join(OUTSIDE, 'examples'), folder);
    // Line endings and emoji are where two ways of counting columns would part.
    const awkward = (files: Files) =>
      (files[HELPER] = files[HELPER].replace(
        "sideEffectClass: 'read'",
        "/* 🙂é */ sideEffectClass: 'write'",
      ).replaceAll('\n', '\r\n'));
    await open(createPlugin('awkward', awkward, folder)(HELPER));

    const cli = [join(extension.extensionPath, 'dist/cli.js'), 'check', '.', '--format', 'json'];
    const { stdout } = spawnSync(process.env.TEST_NODE!, cli, { cwd: folder, encoding: 'utf8' });
    const { plugins } = JSON.parse(stdout);
    const placeOf = (root, { file, line, column, endLine, endColumn }) =>
      [resolve(folder, root, file), line, column, endLine, endColumn].join(' ');
    const printed = plugins.flatMap(({ root, findings }) =>
      findings.map((finding) => [placeOf(root, finding), finding.severity, finding.rule, finding.message].join(' ')),
    );
    // The editor also marks the first line of the call that a finding's chain leads to, which the command line lists under the finding.
    const marks = plugins.flatMap(({ root, findings }) =>
      findings.flatMap(({ rule, related }) =>
        related.map(({ file, line, column }) => [
          `${resolve(folder, root, file)} ${line} ${column} ${line} `,
          ` info ${rule} `,
        ]),
      ),
    );
    assert.ok(printed.length >= 2, 'a write tool in the examples, and one in the awkward plugin');

    await eventually(() => {
      const uris = vscode.languages.getDiagnostics().map(([uri]) => uri);
      const shown = uris
        .filter(({ fsPath }) => fsPath.startsWith(folder))
        .flatMap((uri) =>
          findingsIn(uri).map((finding) => {
            const { start, end } = finding.range;
            const place = [start.line, start.character, end.line, end.character].map((index) => index + 1);
            const severity = ['error', 'warning', 'info'][finding.severity];
            return [uri.fsPath, ...place, severity, ruleOf(finding), finding.message].join(' ');
          }),
        );
      const findings = shown.filter(
        (each) => !marks.some(([start, kind]) => each.startsWith(start) && each.includes(kind)),
      );
      assert.deepEqual(findings.sort(), printed.sort());
    });
  });
});
