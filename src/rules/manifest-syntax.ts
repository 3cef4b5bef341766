import { MAX_FILE_BYTES } from '../files/file-system';
import { type JsonSyntaxError, TOO_DEEP } from '../files/json';
import { type Fix, replace, safeFix, suggestion } from '../fixes/fix';
import { erase } from '../fixes/lists';
import { REFUSES, refusal, untoldVerdict } from './support/judge';
import type { Rule } from './rule';

export const manifestSyntax: Rule = {
  id: 'manifest-syntax',
  bearsOn: 'loads',
  summary: '`plugin.json` must be plain JSON in UTF-8: no byte order mark, comments or trailing commas.',
  hasSafeFixes: true,
  *check({ manifest: { file, syntaxErrors, unreadable, tree } }) {
    const start = file.span(0, Math.min(1, file.text.length));
    if (unreadable === 'too-large')
      yield untoldVerdict(
        `what plugin.json holds: it passes the limit of ${MAX_FILE_BYTES / 2 ** 20} MB a file`,
        start,
      );
    else if (unreadable === 'too-deep') yield untoldVerdict(`what plugin.json holds: ${TOO_DEEP.toLowerCase()}`, start);
    else if (unreadable)
      yield refusal({ at: start, message: `plugin.json cannot be read, so ${REFUSES}. Check its permissions.` });
    if (file.hasBom) {
      yield refusal({
        at: start,
        message: `plugin.json is saved with a byte order mark, which JSON.parse rejects, so ${REFUSES}. Save it as UTF-8 without BOM.`,
        fixes: () => [safeFix('Drop the byte order mark', { kind: 'drop-bom', path: file.path })],
      });
    }
    for (const error of syntaxErrors) {
      yield refusal({
        at: error.at,
        message: `${error.message}. Murph cannot parse plugin.json, and refuses the whole plugin.`,
        fixes: () => [fixFor(error)],
      });
    }
    if (tree && tree.type !== 'object')
      yield refusal({ at: start, message: `plugin.json must hold one object, or ${REFUSES}.` });
  },
};

function fixFor({ kind, at }: JsonSyntaxError): Fix | undefined {
  if (kind === 'trailing-comma') return safeFix('Remove the trailing comma', replace(at, ''));
  return kind === 'comment' ? suggestion('Remove the comment', erase(at)) : undefined;
}
