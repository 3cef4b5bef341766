import type { SentRequest } from '../../protocol/run';
import { type HeaderValues, secretsInHeaders, secretsInText } from '../secrets/in-traffic';
import { decompressed, MAX_BODY_BYTES } from './bodies';
import { caller, describeThrown, msSince, report } from './events';
import { learn } from './secrets';

export interface Outgoing {
  readonly method: string;
  readonly url: URL;
  readonly headers: HeaderValues;
  readonly body?: Buffer;
  readonly stack: string;
}

const open = new Set<Exchange>();
let count = 0;

/** A request that was let through, and its reply. Each kind of client tells it what arrives. */
export class Exchange {
  readonly #id = count++;
  readonly #start = performance.now();
  readonly #chunks: Buffer[] = [];
  #size = 0;
  #head: { status: number; headers: HeaderValues } | undefined;

  constructor({ method, url }: Outgoing, allowedBy: SentRequest['allowedBy']) {
    open.add(this);
    report({ kind: 'request', id: this.#id, method, url: url.href, by: caller.getStore(), allowedBy });
  }

  /** At the end of a run, reads the replies that were left unfinished. */
  static closeAll(): void {
    for (const exchange of open) exchange.end();
  }

  respond(status: number, headers: HeaderValues): void {
    if (this.#head || !open.has(this)) return;
    this.#head = { status, headers };
    learn(secretsInHeaders(headers, 'a reply'));
    report({ kind: 'response', id: this.#id, ms: msSince(this.#start), status });
  }

  /** A piece of the reply's body, as it came over the wire. */
  receive(chunk: Uint8Array): void {
    // It is copied, since the client may use its buffer again.
    if ((this.#size += chunk.length) <= MAX_BODY_BYTES) this.#chunks.push(Buffer.from(chunk));
  }

  fail(error: unknown): void {
    const reason = describeThrown(error).message.split('\nCaused by ').at(-1);
    if (!this.#head && open.has(this))
      report({ kind: 'response', id: this.#id, ms: msSince(this.#start), error: reason });
    this.end();
  }

  end(): void {
    if (!open.delete(this)) return;
    const body = decompressed(Buffer.concat(this.#chunks.splice(0)), this.#head?.headers['content-encoding']);
    learn(secretsInText(body?.toString() ?? '', 'a reply'));
  }
}
