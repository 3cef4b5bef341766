import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { classifyFile, DESTINATION_SECOND } from '../../../effects';
import { stackHere } from '../events';
import type { Policy } from './policy';
import { wrap } from './wrap';

const PAIRED = /^(rename|copyFile|cp|link|symlink)$/;
const HANDLE_WRITERS = ['chmod', 'chown', 'utimes'];

/** Files that a call was let through for. Node goes on to open them, and to walk them, through the same functions. */
const admitted: string[] = [];

export function guardFiles(policy: Policy): void {
  function admit(name: string, args: readonly unknown[]): void {
    const named = args.map((arg, index) => (index < 2 && arg instanceof URL ? fileURLToPath(arg) : arg));
    const effect = classifyFile(name, named);
    if (!effect || effect.nature === 'read') return;
    // Writing to an open file needs a descriptor that was let through when it was opened.
    if (/^(write|append)File/.test(name) && !isPath(named[0])) return;
    const operation = name.replace(/Sync$/, '');
    const target = named[DESTINATION_SECOND.has(operation) ? 1 : 0];
    const file = isPath(target) ? path.resolve(String(target)) : 'an open file';
    const both = PAIRED.test(operation)
      ? named
          .slice(0, 2)
          .map((each) => path.resolve(String(each)))
          .join(' to ')
      : file;
    const stack = stackHere();
    if (isNodeCalling(stack) && admitted.some((each) => file === each || file.startsWith(each + path.sep))) return;
    policy.admit({
      effect,
      summary: `${operation} ${both}`,
      noun: 'change',
      wider: [{ scope: 'file', what: file, label: 'Allow every change to this file' }],
      names: [[file, path.relative('.', file)]],
      stack,
    });
    // Making a folder is no permission to fill it.
    if (!/^mkd/.test(name)) admitted.push(file);
  }

  for (const name of functionsOf(fs)) {
    wrap(fs, name, (args, proceed) => {
      const callback = args.at(-1);
      try {
        admit(name, args);
      } catch (error) {
        if (typeof callback !== 'function') throw error;
        return process.nextTick(callback, error);
      }
      return proceed();
    });
  }

  const guardPromised = (owner: object, name: string, before: readonly unknown[] = []): void =>
    wrap(owner, name, (args, proceed) => {
      try {
        admit(name, [...before, ...args]);
      } catch (error) {
        return Promise.reject(error);
      }
      return proceed();
    });
  for (const name of functionsOf(fs.promises)) guardPromised(fs.promises, name);

  // These change a file even through a handle that was opened only to read.
  wrap(fs.promises, 'open', async (args, proceed) => {
    const handle = (await proceed()) as object;
    for (const name of HANDLE_WRITERS) guardPromised(handle, name, args.slice(0, 1));
    return handle;
  });
}

function isNodeCalling(stack: string): boolean {
  const frames = stack.split('\n').slice(1);
  return /[ (]node:/.test(frames.find((frame) => !frame.includes(__filename)) ?? '');
}

function isPath(value: unknown): boolean {
  return typeof value === 'string' || Buffer.isBuffer(value);
}

/** Those that the classifier has anything to say of. */
function functionsOf(owner: object): string[] {
  return Object.keys(owner).filter((name) => classifyFile(name, ['file']) !== undefined);
}
