import { type DocumentSymbol, type Location, SymbolKind } from 'vscode-languageserver';
import { definition, references } from '../../assist/names';
import { outline, type OutlineEntry } from '../../assist/outline';
import type { Span } from '../../files/source-file';
import { assist, MODULES, offer, SKILLS } from '../assistance';
import type { Feature } from '../feature';
import { rangeOf } from '../places';

const KINDS: Record<OutlineEntry['kind'], SymbolKind> = {
  connector: SymbolKind.Module,
  tool: SymbolKind.Function,
  source: SymbolKind.Interface,
};

/** Definitions, references and the outline. */
export const navigation: Feature = (session) => {
  const { connection, client, files } = session;
  const support = client.capabilities.textDocument;
  const locationOf = (at: Span): Location => ({ uri: files.uriOf(at.file.path), range: rangeOf(at) });

  connection.onDefinition((params) =>
    assist(session, params, (subject, offset) => {
      const found = definition(subject, offset);
      if (!found) return undefined;
      const { uri, range } = locationOf(found.to);
      if (!support?.definition?.linkSupport) return { uri, range };
      return [
        { originSelectionRange: rangeOf(found.from), targetUri: uri, targetRange: range, targetSelectionRange: range },
      ];
    }),
  );

  connection.onReferences((params) =>
    assist(session, params, (subject, offset) =>
      references(subject, offset, params.context.includeDeclaration).map(locationOf),
    ),
  );

  connection.onDocumentSymbol((params) =>
    assist(session, params, (subject) => {
      const entries = outline(subject);
      if (support?.documentSymbol?.hierarchicalDocumentSymbolSupport) return entries.map(symbolOf);
      return entries
        .flatMap((entry) => [entry, ...entry.children])
        .map(({ name, kind, at }) => ({ name, kind: KINDS[kind], location: locationOf(at) }));
    }),
  );

  return {
    definitionProvider: offer(session, 'definition', [MODULES, SKILLS], {}),
    referencesProvider: offer(session, 'references', [MODULES, SKILLS], {}),
    documentSymbolProvider: offer(session, 'documentSymbol', [MODULES], { label: 'Murph' }),
  };
};

function symbolOf({ name, kind, detail, at, nameAt, children }: OutlineEntry): DocumentSymbol {
  const [range, selectionRange] = [rangeOf(at), rangeOf(nameAt)];
  return { name, detail, kind: KINDS[kind], range, selectionRange, children: children.map(symbolOf) };
}
