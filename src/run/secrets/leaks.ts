import type { HandlerKind, Remark } from '../../protocol/run';
import type { Masker, Occurrence } from './masker';
import { looksLikeToken } from './secret';

/** A shorter credential may be in a text by chance. */
const MIN_LENGTH = 6;
/** A token that is cut short still counts, if at least half of it and this much is left. */
const MIN_PIECE_LENGTH = 16;
const MAX_WEIGHED = 100;

/** Masking hides a credential from the author, but Murph hands a result or an error to its model as it is. */
export function leakFlags(masker: Masker, kind: HandlerKind, json = '', thrown = ''): Remark[] {
  const flags = (what: string, text: string): Remark[] =>
    credentialsIn(masker, text).map((origin) => ({
      severity: 'error',
      message: `${what} holds a credential, from ${origin}. It is masked here, but Murph would hand it to the model, which may put it in a reply.`,
      isLeak: true,
    }));
  // Murph never calls `isConfigured`, and drops what a source throws.
  return [
    ...(kind === 'isConfigured' ? [] : flags('The result', json)),
    ...(kind === 'tool' ? flags("The error's message", thrown) : []),
  ];
}

/** Where each credential in a text came from. */
function credentialsIn(masker: Masker, text: string): string[] {
  const found = masker.find(text).filter(givesAway).slice(0, MAX_WEIGHED);
  const order = new Map(masker.secrets.map((secret, index) => [secret, index]));
  // A header is made from a variable, which was known before it and is the better name for both.
  const isMadeFrom = (later: Occurrence, earlier: Occurrence): boolean =>
    earlier.start < later.end && later.start < earlier.end && order.get(earlier.secret)! < order.get(later.secret)!;
  const distinct = found.filter((each) => !found.some((other) => isMadeFrom(each, other)));
  return [...new Set(distinct.map(({ secret }) => secret.origin))];
}

function givesAway({ secret: { text, isCredential }, start, end, isWhole }: Occurrence): boolean {
  if (!isCredential) return false;
  // A password such as `postgres` is an ordinary word too.
  if (isWhole) return text.length >= MIN_LENGTH && !/^[a-z]{1,10}$/.test(text);
  return end - start >= Math.max(MIN_PIECE_LENGTH, text.length / 2) && looksLikeToken(text);
}
