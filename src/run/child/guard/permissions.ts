import { labelOfOperation } from '../../../effects';
import { MASK } from '../../../plugin/secrets';
import { readExactPermission } from '../../../protocol/permission';
import { masker } from '../secrets';
import type { Attempt } from './attempt';

/** `POST api.acme.com/graphql (markRead)` */
const WITH_OPERATIONS = /^([A-Z]+ \S+) +\((.+)\)$/;

interface Pattern {
  readonly target: RegExp;
  readonly operations?: readonly RegExp[];
}

/** What the author has allowed for this run, and how much of it is left. */
export class Permissions {
  readonly #patterns: Pattern[] = [];
  /** By summary. */
  readonly #remaining = new Map<string, number>();

  constructor(allowed: readonly string[]) {
    for (const what of allowed) {
      const exact = readExactPermission(what);
      if (exact) this.#remaining.set(exact.summary, (this.#remaining.get(exact.summary) ?? 0) + exact.times);
      else this.#patterns.push(patternOf(what.trim()));
    }
  }

  /** Says whether the attempt is permitted, and counts it if so. */
  use(attempt: Attempt): boolean {
    if (attempt.names.every((names) => this.#matchesPattern(names, attempt))) return true;
    // A mask in an exact permission stands for a secret, and for nothing else.
    const summary = [attempt.summary, masker().mask(attempt.summary)].find((each) => this.#remaining.get(each));
    if (summary !== undefined) this.#remaining.set(summary, this.#remaining.get(summary)! - 1);
    return summary !== undefined;
  }

  #matchesPattern(names: readonly string[], { request }: Attempt): boolean {
    const matching = this.#patterns.filter(({ target }) => names.some((name) => target.test(name)));
    if (matching.some(({ operations }) => !operations)) return true;
    const named = matching.flatMap(({ operations = [] }) => operations);
    const { operations = [] } = request ?? {};
    return (
      operations.length > 0 &&
      operations.every((each) => named.some((name) => name.test(each.name) || name.test(labelOfOperation(each))))
    );
  }
}

function patternOf(what: string): Pattern {
  const [, target = what, operations] = WITH_OPERATIONS.exec(what) ?? [];
  return { target: wildcards(target), operations: operations?.split(',').map((name) => wildcards(name.trim())) };
}

/** `*` stands for any text without a slash. So does a mask, so that what was shown can be pasted back. */
function wildcards(text: string): RegExp {
  const pieces = text.replaceAll(MASK, '*').split(/\*+/);
  return new RegExp(`^${pieces.map((piece) => piece.replace(/[\\^$.+?()[\]{}|]/g, '\\$&')).join('[^/]*')}$`);
}
