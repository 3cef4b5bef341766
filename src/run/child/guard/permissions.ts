import { labelOfOperation } from '../../../effects';
import { MASK } from '../../../plugin/secrets';
import { readExactPermission, withoutBody } from '../../../protocol/permission';
import type { Shown } from '../../job';
import { percentDecoded } from '../../secrets/secret';
import { masker } from '../secrets';
import type { Attempt } from './attempt';

/** `POST api.acme.com/graphql (markRead)` */
const WITH_OPERATIONS = /^([A-Z]+ .*?\S) +\(([^()]+)\)$/;
const REQUEST = /^[A-Z]+ \S*\//;

interface Pattern {
  readonly target: RegExp;
  readonly operations?: readonly RegExp[];
}

/** What the author has allowed for this run, and how much of it is left. */
export class Permissions {
  readonly #patterns: Pattern[] = [];
  /** Of the exact permissions, by the call that they name. */
  readonly #remaining = new Map<string, number>();

  constructor(allowed: readonly string[]) {
    for (const what of allowed) {
      const exact = readExactPermission(what);
      if (exact) this.#add(spelledOneWay(exact.summary), exact.times);
      else this.#patterns.push(...patternsOf(what.trim()));
    }
  }

  /** Says whether the attempt is permitted, and counts it if so. */
  use(attempt: Attempt, { summary, exact }: Shown): boolean {
    if (attempt.names.every((names) => this.#matchesPattern(names, attempt))) return true;
    // A mask in an exact permission stands for a secret, and for nothing else.
    const written = attempt.request
      ? [exact, attempt.summary + exact.slice(summary.length), ...[summary, attempt.summary].flatMap(withoutBody)]
      : [exact];
    const spellings = written.flatMap((each) => [each, masker().mask(each)]);
    const found = spellings.map((each) => spelledOneWay(each)).find((each) => this.#remaining.get(each));
    if (found !== undefined) this.#add(found, -1);
    return found !== undefined;
  }

  /** Whether a permission is unused that names this request, but with another body. */
  isLeftForOtherBody({ summary }: Shown): boolean {
    const start = spelledOneWay(`${summary} with `);
    return [...this.#remaining].some(([call, times]) => times > 0 && call.startsWith(start));
  }

  #add(call: string, times: number): void {
    this.#remaining.set(call, (this.#remaining.get(call) ?? 0) + times);
  }

  #matchesPattern(names: readonly string[], { request }: Attempt): boolean {
    const spelled = names.map((name) => spelledOneWay(name));
    const matching = this.#patterns.filter(({ target }) => spelled.some((name) => target.test(name)));
    if (matching.some(({ operations }) => !operations)) return true;
    const named = matching.flatMap(({ operations = [] }) => operations);
    const { operations = [] } = request ?? {};
    return (
      operations.length > 0 &&
      operations.every((each) => named.some((name) => name.test(each.name) || name.test(labelOfOperation(each))))
    );
  }
}

/** Brackets at the end name operations, or belong to a path such as `/files/report (1)`. */
function patternsOf(what: string): Pattern[] {
  const [, target, operations] = WITH_OPERATIONS.exec(what) ?? [];
  const whole = { target: wildcards(what) };
  if (!target) return [whole];
  return [
    whole,
    { target: wildcards(target), operations: operations!.split(',').map((name) => wildcards(name.trim())) },
  ];
}

/** `*` stands for any text without a slash. So does a mask, so that what was shown can be pasted back. */
function wildcards(text: string): RegExp {
  const pieces = text
    .replaceAll(MASK, '*')
    .split(/\*+/)
    .map((piece) => spelledOneWay(piece, REQUEST.test(text)).replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${pieces.join('[^/]*')}$`);
}

/**
 * The same text for `/Q3 résumé` and `/Q3%20r%C3%A9sum%C3%A9`. An escape stays where it keeps a character from
 * dividing the address, as `%2F` does.
 */
function spelledOneWay(text: string, isRequest = REQUEST.test(text)): string {
  if (!isRequest) return text.normalize();
  const decoded = (part: string, dividers: RegExp): string =>
    part.replace(/(?:%[\da-f]{2})+/gi, (run) => percentDecoded(run).replace(dividers, encodeURIComponent));
  const [, path = '', query = ''] = /^([^?]*)([^]*)$/.exec(text)!;
  return (decoded(path, /[/?]/g) + decoded(query, /[&=+]/g)).normalize();
}
