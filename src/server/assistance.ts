import type { DocumentFilter, Position, RegistrationType, TextDocumentIdentifier } from 'vscode-languageserver';
import { TolerantParses } from '../assist/code/tolerant-parses';
import type { Subject } from '../assist/subject';
import type { Report } from '../check/report';
import { SourceFile } from '../files/source-file';
import { MANIFEST_FILE } from '../murph/layout';
import type { Session } from './feature';
import { pathOf } from './places';

export const MANIFESTS: DocumentFilter = { scheme: 'file', pattern: `**/${MANIFEST_FILE}` };
export const MODULES: DocumentFilter = { scheme: 'file', language: 'javascript' };
/** What a module may be built from. */
export const TYPESCRIPT: DocumentFilter = { scheme: 'file', language: 'typescript' };
export const SKILLS: DocumentFilter = { scheme: 'file', pattern: '**/*.md' };

const parses = new TolerantParses();

export interface DocumentRequest {
  readonly textDocument: TextDocumentIdentifier;
  readonly position?: Position;
}

/** Answers a question about a document, or gives `null` if it is no part of a plugin. */
export function assist<Answer>(
  { files, plugins }: Session,
  { textDocument, position }: DocumentRequest,
  answer: (subject: Subject & { report(): Report }, offset: number) => Answer | undefined,
): Answer | null {
  const path = pathOf(textDocument.uri);
  const root = path && (plugins.roots.ownerOf(path) ?? plugins.reportAt(path)?.plugin.root);
  if (!path || !root) return null;
  return files.disk.hold(() => {
    const text = files.read(path);
    if (typeof text !== 'string') return null;
    const file = new SourceFile(path, text);
    function report(): Report {
      const current = plugins.reportAt(path!);
      if (!current) throw new PluginGone();
      return current;
    }
    try {
      const subject = { files, root, file, parses, report, checked: () => report().plugin };
      return answer(subject, position ? file.offsetAt(position) : 0) ?? null;
    } catch (error) {
      // A diagnostic already says that the code is nested too deeply to parse.
      if (error instanceof PluginGone || error instanceof RangeError) return null;
      throw error;
    }
  });
}

class PluginGone extends Error {}

type Offered =
  'completion' | 'hover' | 'definition' | 'references' | 'rename' | 'documentSymbol' | 'documentLink' | 'codeLens';

/**
 * Offers a feature for some documents only, or else gives the options for the server's capabilities.
 * An editor puts "Rename Symbol" and the like in the menu of every document that the feature is offered for.
 */
export function offer<Options extends object>(
  { client, connection, onInitialized }: Session,
  feature: Offered,
  documentSelector: DocumentFilter[],
  options: Options,
): Options | undefined {
  if (!client.capabilities.textDocument?.[feature]?.dynamicRegistration) return options;
  onInitialized(() => {
    const type = { method: `textDocument/${feature}` } as RegistrationType<object>;
    connection.client
      .register(type, { ...options, documentSelector })
      .catch(() => connection.console.warn(`The editor refused ${type.method}.`));
  });
  return undefined;
}
