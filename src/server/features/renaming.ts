import { LSPErrorCodes, MessageType, ResponseError, ShowMessageNotification } from 'vscode-languageserver';
import { renamable, rename } from '../../assist/rename';
import { assist, MODULES, offer, SKILLS } from '../assistance';
import { actionFor } from '../edits';
import type { Feature } from '../feature';
import { rangeOf } from '../places';

export const renaming: Feature = (session) => {
  const { connection, client } = session;
  const support = client.capabilities.textDocument?.rename;

  // To VS Code, `null` is a refusal and ends the rename. This answer passes it on to the next provider.
  const notOurs = support?.prepareSupportDefaultBehavior ? { defaultBehavior: true } : null;
  connection.onPrepareRename(
    (params) =>
      assist(session, params, (subject, offset) => {
        const name = renamable(subject, offset);
        return name && { range: rangeOf(name.at), placeholder: name.text };
      }) ?? notOurs,
  );

  connection.onRenameRequest((params) =>
    assist(session, params, (subject, offset) => {
      const result = rename(subject, offset, params.newName, subject.report().neighbourhood);
      if (!result) return undefined;
      if ('refusal' in result) throw new ResponseError(LSPErrorCodes.RequestFailed, result.refusal);
      if (result.changes.length === 0) return {};
      void connection.sendNotification(ShowMessageNotification.type, {
        type: MessageType.Info,
        message: result.notice,
      });
      return actionFor(session, 'Rename', result.changes).edit;
    }),
  );

  return { renameProvider: offer(session, 'rename', [MODULES, SKILLS], { prepareProvider: support?.prepareSupport }) };
};
