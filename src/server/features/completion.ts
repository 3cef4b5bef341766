import { type CompletionItem, CompletionItemKind, InsertTextFormat, MarkupKind } from 'vscode-languageserver';
import { complete, hover, TRIGGERS } from '../../assist';
import type { Insertion, Suggestion } from '../../assist/help';
import { textOf } from '../../files/source-file';
import { assist, MANIFESTS, MODULES, offer, SKILLS } from '../assistance';
import type { Feature } from '../feature';
import { rangeOf } from '../places';

const KINDS: Record<Suggestion['kind'], CompletionItemKind> = {
  key: CompletionItemKind.Property,
  function: CompletionItemKind.Method,
  value: CompletionItemKind.EnumMember,
  file: CompletionItemKind.File,
};

/** Completion and hover. */
export const completion: Feature = (session) => {
  const { connection, client } = session;
  const takesSnippets = client.capabilities.textDocument?.completion?.completionItem?.snippetSupport === true;

  connection.onCompletion((params) =>
    assist(session, params, (subject, offset) =>
      complete(subject, offset, params.context?.triggerCharacter).map((each, rank) =>
        itemOf(each, rank, takesSnippets),
      ),
    ),
  );

  connection.onHover((params) =>
    assist(session, params, (subject, offset) => {
      const found = hover(subject, offset);
      return found && { range: rangeOf(found.at), contents: { kind: MarkupKind.Markdown, value: found.markdown } };
    }),
  );

  const documents = [MODULES, MANIFESTS, SKILLS];
  const triggerCharacters = [...new Set(Object.values(TRIGGERS).flat())];
  return {
    completionProvider: offer(session, 'completion', documents, { triggerCharacters }),
    hoverProvider: offer(session, 'hover', documents, {}),
  };
};

function itemOf(suggestion: Suggestion, rank: number, takesSnippets: boolean): CompletionItem {
  const { label, kind, detail, doc, at, insert, commaAt } = suggestion;
  const plainText = insert.before + (insert.choices?.[0] ?? '') + (insert.after ?? '');
  return {
    label,
    kind: KINDS[kind],
    detail,
    labelDetails: { description: 'Murph' },
    documentation: doc ? { kind: MarkupKind.Markdown, value: doc } : undefined,
    // Above JavaScript's own suggestions, whose ranks start at 10.
    sortText: String(rank).padStart(5, '0'),
    // The editor matches against all the text that is replaced, which may start with a quote or a dot.
    filterText: (/^(?:"|\??\.(?!\/))/.exec(textOf(at))?.[0] ?? '') + label,
    insertTextFormat: takesSnippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    textEdit: { range: rangeOf(at), newText: takesSnippets ? snippetOf(insert) : plainText },
    additionalTextEdits: commaAt && [{ range: rangeOf(commaAt), newText: ',' }],
  };
}

function snippetOf({ before, choices = [], after }: Insertion): string {
  const escaped = (text: string): string => text.replace(/[\\$]/g, '\\$&');
  if (after === undefined) return escaped(before);
  const list = choices.map((choice) => choice.replace(/[\\,|]/g, '\\$&')).join(',');
  // On one line, Tab leads past the closing quote and comma. In a block the author stays.
  const stop = list ? `\${1|${list}|}` : after.includes('\n') ? '${0}' : '${1}';
  return escaped(before) + stop + escaped(after);
}
