import { randomUUID } from 'node:crypto';
import { sep } from 'node:path';
import * as vscode from 'vscode';
import { toNative } from '../../files/native-path';
import type { Attach } from '../../run';

/** VS Code's JavaScript debugger. */
const DEBUG_TYPE = 'pwa-node';

export interface Debuggee {
  /** The plugins whose source maps are read ahead of the run. */
  readonly roots: readonly string[];
  /** The runner's bundle, which stepping skips. */
  readonly script: string;
  readonly testRun?: vscode.TestRun;
  /** The author has stopped the session. This must end the process at once, since detaching would let it go on. */
  onStop(): void;
  /** The author pressed Restart, and the old session is gone. */
  onRestart?(): void;
}

/** What is read here of the debug adapter's events and responses. */
interface AdapterMessage {
  readonly event?: string;
  readonly body?: {
    readonly reason?: string;
    readonly threadId?: number;
    readonly stackFrames?: readonly { readonly source?: object }[];
  };
}

/** Gives the work a way to attach VS Code's debugger to its processes, and ends the sessions when the work ends. */
export async function withDebugger<Result>(
  debuggee: Debuggee,
  work: (attach: Attach) => Promise<Result>,
): Promise<Result> {
  const id = randomUUID();
  const sessions = new Set<vscode.DebugSession>();
  let isRestarting = false;
  const isOurs = (session?: vscode.DebugSession): boolean =>
    session !== undefined && (session.configuration.murphRun === id || isOurs(session.parentSession));

  function track(session: vscode.DebugSession): vscode.DebugAdapterTracker {
    if (!session.parentSession) sessions.add(session);
    // VS Code also disconnects from a session whose process has ended, and then the work may have more to do.
    let hasEnded = false;
    const skipSourceless = sourcelessSkipper(session);
    return {
      onDidSendMessage(message: AdapterMessage) {
        hasEnded ||= message.event === 'terminated';
        skipSourceless(message);
      },
      onWillReceiveMessage({ command = '' }: { command?: string }) {
        if (hasEnded || !['disconnect', 'terminate', 'restart'].includes(command)) return;
        debuggee.onStop();
        isRestarting ||= command === 'restart';
      },
    };
  }
  const tracking = vscode.debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, {
    createDebugAdapterTracker: (session) => (isOurs(session) ? track(session) : undefined),
  });

  async function attach(url: string): Promise<void> {
    const configuration = { ...configurationFor(url, debuggee), murphRun: id };
    // The author has been asked about unsaved files already.
    const options = { suppressSaveBeforeStart: true, testRun: debuggee.testRun };
    if (!(await vscode.debug.startDebugging(undefined, configuration, options)))
      throw new Error("The debugger did not start. Debugging needs VS Code's built-in JavaScript Debugger enabled.");
  }

  try {
    return await work(attach);
  } finally {
    tracking.dispose();
    // Those that have ended by themselves are refused.
    const stopped = Promise.allSettled([...sessions].map((session) => vscode.debug.stopDebugging(session)));
    if (isRestarting) void stopped.then(() => debuggee.onRestart?.());
  }
}

/** Node hides a few of its own scripts from the debugger, so `skipFiles` misses them. A step that ends in one goes on. */
function sourcelessSkipper(session: vscode.DebugSession): (message: AdapterMessage) => void {
  let threadId: number | undefined;
  return ({ event, body }) => {
    if (event === 'stopped') threadId = body?.reason === 'step' ? body.threadId : undefined;
    const top = body?.stackFrames?.[0];
    if (threadId === undefined || !top) return;
    // It fails only if the session has ended.
    if (!top.source) session.customRequest('stepOut', { threadId }).then(undefined, () => undefined);
    threadId = undefined;
  };
}

/** It attaches to a process that the kit has started, so no variable's value passes through it. */
function configurationFor(url: string, { roots, script }: Debuggee): vscode.DebugConfiguration {
  return {
    type: DEBUG_TYPE,
    request: 'attach',
    name: 'Murph',
    websocketAddress: url,
    // The debugger would copy the console as it is, secrets and all. The run shows it masked.
    outputCapture: 'std',
    internalConsoleOptions: 'neverOpen',
    // To follow child processes it would write a file and change NODE_OPTIONS.
    autoAttachChildProcesses: false,
    skipFiles: ['<node_internals>/**', asGlob(script)],
    outFiles: [...roots.map((root) => `${asGlob(toNative(root))}/**/*.(m|c|)js`), '!**/node_modules/**'],
    // A plugin, or a file that it imports, may lie outside the workspace.
    resolveSourceMapLocations: null,
    pauseForSourceMap: true,
  };
}

function asGlob(nativePath: string): string {
  return nativePath.replaceAll(sep, '/');
}
