import { type Command, ErrorCodes, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { disk } from '../../files/disk';
import { saveTexts } from '../../files/save';
import type { Position } from '../../files/source-file';
import { applyFixes } from '../../fixes/apply';
import type { Change } from '../../fixes/fix';
import { CONVERT, type ConvertParams, type InitializationOptions } from '../../protocol/view';
import type { Feature } from '../feature';

const COMMAND = 'murph.applyFileOperations';

export type FileOperation =
  | Exclude<Change, { kind: 'edit' }>
  | { readonly kind: 'move-cursor'; readonly path: string; readonly position: Position };

/** The part of a code action that its edit cannot express. The client runs it after the edit. */
export function commandFor(title: string, operations: readonly FileOperation[]): Command | undefined {
  return operations.length > 0 ? { title, command: COMMAND, arguments: [...operations] } : undefined;
}

/** Has the editor convert a file if it can. Otherwise the file is changed on disk, and the editor reloads it. */
export const fileOperations: Feature = ({ connection, client, files, plugins }) => {
  const { convertsFiles } = (client.initializationOptions ?? {}) as InitializationOptions;

  async function carryOut(operation: FileOperation): Promise<void> {
    const { kind, path } = operation;
    if (kind === 'move-cursor') {
      const selection = { start: operation.position, end: operation.position };
      await connection.window.showDocument({ uri: files.uriOf(path), selection, takeFocus: true });
      return;
    }
    if (kind !== 'create' && convertsFiles) {
      await connection.sendRequest(CONVERT, { uri: files.uriOf(path), kind } satisfies ConvertParams);
    } else saveTexts(applyFixes(disk, [{ title: kind, safe: true, changes: [operation] }]));
    plugins.changedOnDisk(path);
  }

  connection.onExecuteCommand(async ({ command, arguments: operations = [] }) => {
    if (command !== COMMAND) throw new ResponseError(ErrorCodes.InvalidParams, `Unknown command ${command}.`);
    try {
      for (const operation of operations as FileOperation[]) await carryOut(operation);
    } catch (error) {
      throw new ResponseError(LSPErrorCodes.RequestFailed, (error as Error).message);
    }
    return null;
  });

  return { executeCommandProvider: { commands: [COMMAND] } };
};
