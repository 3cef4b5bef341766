// Installs the packages unless they are there already, so that `npm start` and `npm test` work on a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (lockFile) => (existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {});
const installed = packagesIn('node_modules/.package-lock.json');
const isCurrent = Object.entries(packagesIn('package-lock.json')).every(
  ([folder, { version, optional }]) => folder === '' || optional || installed[folder]?.version === version,
);

if (!isCurrent) execSync('npm ci --include=dev --no-audit --no-fund', { stdio: 'inherit' });
