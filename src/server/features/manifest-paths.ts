import { followMoves, links, type Move } from '../../assist/paths';
import { assist, MANIFESTS, offer } from '../assistance';
import { actionFor } from '../edits';
import type { Feature } from '../feature';
import { pathOf, rangeOf } from '../places';

/** A manifest's paths are links, and follow their files. */
export const manifestPaths: Feature = (session) => {
  const { connection, files, plugins } = session;

  connection.onDocumentLinks((params) =>
    assist(session, params, (subject) =>
      links(subject).map(({ at, path }) => ({ range: rangeOf(at), target: files.uriOf(path) })),
    ),
  );

  connection.workspace.onWillRenameFiles((params) => {
    const moves = params.files.flatMap(({ oldUri, newUri }): Move | [] => {
      const [from, to] = [pathOf(oldUri), pathOf(newUri)];
      return from && to ? { from, to } : [];
    });
    const roots = new Set(moves.flatMap(({ from }) => plugins.roots.ownerOf(from) ?? []));
    const changes = [...roots].flatMap((root) => followMoves(files, root, moves));
    return actionFor(session, 'Update paths', changes).edit ?? null;
  });

  return {
    documentLinkProvider: offer(session, 'documentLink', [MANIFESTS], {}),
    workspace: { fileOperations: { willRename: { filters: [{ scheme: 'file', pattern: { glob: '**/*' } }] } } },
  };
};
