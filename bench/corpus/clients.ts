// Puts each row of the clients that need a key to the real package, and lists the rows that are wrong about it.
// Usage: tsx bench/corpus/clients.ts FOLDER, where the packages are installed. With no folder, it prints their names.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { packageNameOf } from '../../src/evaluate';
import { CLIENT_ROWS } from '../../src/evaluate/builtins/loading/rows/clients';

const [folder] = process.argv.slice(2);
const rows = CLIENT_ROWS.map((row) => ({ ...row, module: row.modules.split(' ')[0] }));

function throws(module: string, example: string, key: string) {
  const code = `import * as x from '${module}'; const key = ${key}; try { ${example}; } catch { process.exit(2); } process.exit();`;
  return spawnSync(process.execPath, ['--input-type=module', '-e', code], { cwd: folder, env: {} }).status === 2;
}

if (!folder) console.log(rows.map(({ module }) => packageNameOf(module)).join(' '));
for (const { module, example, takesEmpty, since = 0 } of folder ? rows : []) {
  const manifest = `${folder}/node_modules/${packageNameOf(module)}/package.json`;
  if (!fs.existsSync(manifest)) continue;
  const { version } = JSON.parse(fs.readFileSync(manifest, 'utf8'));
  const isRefusing = Number.parseInt(version, 10) >= since;
  if (throws(module, example, 'undefined') !== isRefusing)
    console.log(`${module} ${version}: wrong about a missing key`);
  else if (isRefusing && !takesEmpty && !throws(module, example, "''"))
    console.log(`${module} ${version}: wrong about an empty key`);
}
