import childProcess from 'node:child_process';
import { classifyCommand, classifyShell, type Effect } from '../../../effects';
import { parseShell } from '../../../effects/process/shell';
import { stackHere } from '../events';
import type { Attempt, Policy } from './policy';
import { wrap } from './wrap';

const SHELL_CALL = /(?:^|[/\\])(?:(?:ba|da|z)?sh|cmd(?:\.exe)?)$/i;

export function guardCommands(policy: Policy): void {
  function admit(line: string | readonly string[]): void {
    const stack = stackHere();
    const attemptOf = (effect: Effect): Attempt => {
      const command = effect.detail.channel === 'command' ? effect.detail.command : effect.summary;
      // Leave for `curl` would be leave for any request, so the narrower summary comes first.
      const allowances = [{ scope: 'command', what: effect.summary } as const];
      return { effect, summary: effect.summary, allowances, aliases: [command], stack };
    };
    const whole = attemptOf(typeof line === 'string' ? classifyShell(line) : classifyCommand(line));
    // Leave for one command of a line is no leave for the others.
    const parts = typeof line === 'string' && !policy.isExcused(whole) ? partsOf(line).map(attemptOf) : [whole];
    for (const part of parts) policy.admit(part);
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
