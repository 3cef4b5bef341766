#!/usr/bin/env node
// Takes the arguments that `runTests` gives to desktop VS Code, runs the suite in code-server, and exits with its result.
import { dirname } from 'node:path';
import { format, parseArgs } from 'node:util';
import { launchChromium, startCodeServer } from './code-server.mjs';

const { values, positionals } = parseArgs({ strict: false });
const server = await startCodeServer(dirname(values['user-data-dir']), { trustAll: true });
const browser = await launchChromium();
const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });

const remote = (path) => `${server.origin.replace('http', 'vscode-remote')}${encodeURI(path)}`;
const payload = JSON.stringify([
  ['extensionDevelopmentPath', remote(values.extensionDevelopmentPath)],
  ['extensionTestsPath', remote(values.extensionTestsPath)],
  ['skipWelcome', 'true'],
]);

let hasMochaStarted = false;
/** Leaves out the workbench's chatter before the blank line with which mocha's report begins. */
function log(type, args) {
  const line = format(...args);
  hasMochaStarted ||= line.trim() === '';
  if (hasMochaStarted || type === 'error') console.log(line);
}

const code = await new Promise((resolve, reject) => {
  page.on('crash', () => reject(new Error('The browser crashed.')));
  server.exited.then(() => reject(new Error('code-server stopped.')));
  setTimeout(() => reject(new Error('The suite gave no result in 15 minutes.')), 15 * 60_000).unref();
  Promise.all([page.exposeFunction('codeAutomationLog', log), page.exposeFunction('codeAutomationExit', resolve)])
    .then(() => page.goto(server.addressOf(positionals[0], { payload }), { timeout: 120_000 }))
    .catch(reject);
});

await browser.close();
await server.stop();
process.exit(code);
