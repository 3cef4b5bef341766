/* eslint-disable @typescript-eslint/no-require-imports */
// VS Code loads this file in its extension host and calls `run`.
require('tsx/cjs');
const { readdirSync } = require('node:fs');
const { join } = require('node:path');
const { Mocha } = require('mocha');

exports.run = async () => {
  const mocha = new Mocha({ timeout: 360_000, slow: 60_000, failZero: true, fgrep: process.env.TEST_TITLE });
  // The test of start-up comes first, since it needs a window that has seen no plugin.
  const files = new Set(['start-up.suite.ts', ...readdirSync(__dirname).filter((name) => name.endsWith('.suite.ts'))]);
  for (const file of files) mocha.addFile(join(__dirname, file));
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} failed.`);
};
