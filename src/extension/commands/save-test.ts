import * as vscode from 'vscode';
import { relative } from '../../files/paths';
import type { Capture, HostOptions } from '../../run';
import { uriOf } from '../places';
import { asText, loadRunning } from './prepare';

/** Asks for a name, and saves the run that the panel shows. The service is not called again. */
export async function saveAsTest(capture: Capture, host: HostOptions): Promise<void> {
  const running = await loadRunning();
  const { root } = capture.lineup;
  const refuse = (reason: string): void => void vscode.window.showErrorMessage(asText(`No test was saved. ${reason}`));
  const obstacle = running.recordingObstacle(capture);
  if (obstacle) return refuse(obstacle);

  const taken = new Set(running.listRecordings(root).map(({ name }) => name));
  const name = await vscode.window.showInputBox({
    title: 'Save as Test',
    prompt: "A name for the test. It will hold this run's input or chat message, and the service's replies.",
    value: freeName(capture, taken),
    ignoreFocusOut: true,
    validateInput: (text) =>
      running.nameFault(text) ??
      (taken.has(running.testNamed(root, text).name)
        ? { message: 'This will replace the test of that name.', severity: vscode.InputBoxValidationSeverity.Warning }
        : undefined),
  });
  if (!name) return;
  try {
    const progress = { location: vscode.ProgressLocation.Window, title: 'Saving the test' };
    const { path, exchanges, warnings } = await vscode.window.withProgress(progress, () =>
      running.saveRecording(capture, name, host),
    );
    const step = exchanges > 0 ? 'Read the new test before you commit it.' : 'Commit the new test.';
    const contents = exchanges > 0 ? ["It holds the service's real data, without keys, tokens and cookies."] : [];
    const message = [step, ...contents, ...warnings, `Saved ${relative(root, path)}.`].join(' ');
    if (await vscode.window.showInformationMessage(asText(message), 'Open'))
      await vscode.window.showTextDocument(uriOf(path));
  } catch (error) {
    refuse((error as Error).message);
  }
}

function freeName({ request: { target } }: Capture, taken: ReadonlySet<string>): string {
  const stem = target.kind === 'tool' || target.kind === 'source' ? target.name.split('.').at(-1)! : target.kind;
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
  return name;
}
