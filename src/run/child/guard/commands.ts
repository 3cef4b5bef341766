import childProcess from 'node:child_process';
import { classifyCommand, classifyShell, type Effect, parseShell } from '../../../effects';
import { secretsInText } from '../../secrets/in-text';
import { stackHere } from '../events';
import { learn } from '../secrets';
import type { Policy } from './policy';
import { wrap } from './wrap';

const SHELL_CALL = /(?:^|[/\\])(?:(?:ba|da|z)?sh|cmd(?:\.exe)?)$/i;

export function guardCommands(policy: Policy): void {
  function admit(line: string | readonly string[]): void {
    const summary = typeof line === 'string' ? line : line.map(quoted).join(' ');
    learn(secretsInText(summary, 'a command'));
    const effect = typeof line === 'string' ? classifyShell(line) : classifyCommand(line);
    // A pattern for one command of a line does not permit the others.
    const held = (typeof line === 'string' ? partsOf(line) : []).filter(({ nature }) => nature !== 'read');
    const parts = held.length > 0 ? held : [effect];
    // A permission for `curl` would cover any request, so the classifier's narrower summary is what is offered.
    const what = effect.summary;
    policy.admit({
      effect,
      summary,
      noun: 'command',
      wider: parts.every(({ summary }) => summary === what)
        ? [{ scope: 'command', what, label: `Allow every ${what}` }]
        : [],
      names: parts.map(({ summary, detail }) => [summary, ...(detail.channel === 'command' ? [detail.command] : [])]),
      stack: stackHere(),
    });
  }

  // Every asynchronous way to start a program ends here, with any shell already put in front.
  wrap(childProcess.ChildProcess.prototype, 'spawn', ([options], proceed) => {
    const { file, args = [] } = options as { file: string; args?: string[] };
    const isLine = SHELL_CALL.test(file) && /^[-/]c$/.test(args.at(-2) ?? '');
    admit(isLine ? args.at(-1)!.replace(args.at(-2) === '/c' ? /^"|"$/g : /^$/, '') : [file, ...args.slice(1)]);
    return proceed();
  });

  for (const name of ['spawnSync', 'execFileSync', 'execSync']) {
    wrap(childProcess, name, ([file, ...rest], proceed) => {
      const argv = [file, ...(Array.isArray(rest[0]) ? rest[0] : [])].map(String);
      const inShell = name === 'execSync' || rest.some((each) => (each as { shell?: unknown } | undefined)?.shell);
      admit(inShell ? argv.join(' ') : argv);
      return proceed();
    });
  }
}

function partsOf(line: string): Effect[] {
  const { commands, outputs } = parseShell(line);
  return [
    ...commands.map((argv) => classifyCommand(argv)),
    ...outputs.map((file) => classifyShell(`true > '${file.replaceAll("'", '')}'`)),
  ];
}

function quoted(word: string): string {
  return /^[\w@%+=:,./\\-]+$/.test(word) ? word : JSON.stringify(word);
}
