// Runs test/editor/api inside a real VS Code. An argument narrows the run to the tests whose titles hold it.
import { runTests } from '@vscode/test-electron';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { profileArguments, writeSettings } from './editor/profile.mjs';
import { downloadedDesktop, ROOT } from './editor/programs.mjs';

const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'murph-')));
try {
  // Two empty roots, which the tests fill. The second has a name that a careless URI would break.
  const folders = ['first', 'sécond root'];
  for (const folder of folders) mkdirSync(join(scratch, folder));
  const workspace = join(scratch, 'tests.code-workspace');
  writeFileSync(workspace, JSON.stringify({ folders: folders.map((path) => ({ path })) }));
  writeSettings(scratch);

  await runTests({
    vscodeExecutablePath: (await downloadedDesktop()) ?? join(ROOT, 'scripts/editor/code-server-as-desktop.mjs'),
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: join(ROOT, 'test/editor/api/index.cjs'),
    extensionTestsEnv: { MURPH_HOME: join(scratch, 'home'), TEST_NODE: process.execPath, TEST_TITLE: process.argv[2] },
    launchArgs: [workspace, ...profileArguments(scratch)],
  });
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
