import type { SentRequest } from '../../protocol/run';
import type { CapturedExchange } from '../job';
import { type HeaderValues, secretsInHeaders, secretsInReply } from '../secrets/in-traffic';
import { decompressed, MAX_BODY_BYTES } from './bodies';
import { capture, noteArrival } from './capture';
import { caller, describeThrown, report, stopwatch } from './events';
import { learn } from './secrets';
import { clock } from './time/clock';

export interface Outgoing {
  readonly method: string;
  readonly url: URL;
  readonly headers: HeaderValues;
  readonly body?: Buffer;
  readonly stack: string;
}

const GAVE_UP = /^(Request)?(Abort(ed)?|Timeout|Cancel(ed)?)Error$/;

const open = new Set<Exchange>();
let count = 0;

/** A request that was let through, and its reply. Each kind of client tells it what arrives. */
export class Exchange {
  readonly #id = count++;
  readonly #realMs = stopwatch();
  readonly #sentAt = clock.elapsed;
  readonly #chunks: Buffer[] = [];
  #size = 0;
  #response: CapturedExchange['response'];

  constructor(
    private readonly outgoing: Outgoing,
    allowedBy: SentRequest['allowedBy'],
  ) {
    const { method, url } = outgoing;
    open.add(this);
    report({ kind: 'request', id: this.#id, method, url: url.href, by: caller.getStore(), allowedBy });
  }

  /** At the end of a run, reads the replies that were left unfinished. */
  static closeAll(): void {
    for (const exchange of open) exchange.#close({ isUnfinished: true });
  }

  respond(status: number, headers: HeaderValues): void {
    if (this.#response || !open.has(this)) return;
    const ms = this.#realMs();
    this.#response = { status, headers, ms: noteArrival(this.#sentAt, ms) };
    learn(secretsInHeaders(headers, 'a reply'));
    report({ kind: 'response', id: this.#id, ms, status });
  }

  /** A piece of the reply's body, as it came over the wire. */
  receive(chunk: Uint8Array): void {
    // It is copied, since the client may use its buffer again.
    if ((this.#size += chunk.length) <= MAX_BODY_BYTES) this.#chunks.push(Buffer.from(chunk));
  }

  fail(error: unknown): void {
    if (!open.has(this)) return;
    const [ms, reason] = [this.#realMs(), describeThrown(error).message.split('\nCaused by ').at(-1)!];
    if (!this.#response) report({ kind: 'response', id: this.#id, ms, error: reason });
    const { name, code, message = reason } = Object(Object(error).cause ?? error) as Partial<NodeJS.ErrnoException>;
    const failure = { ...(typeof code === 'string' && { code }), message, ms: noteArrival(this.#sentAt, ms) };
    // If the client gave up, the service is recorded as silent, and the client will give up again.
    this.#close(GAVE_UP.test(String(name)) ? { isUnfinished: true } : { error: failure });
  }

  end(): void {
    this.#close({});
  }

  #close(ending: Pick<CapturedExchange, 'error' | 'isUnfinished'>): void {
    if (!open.delete(this)) return;
    const { method, url, headers, body = Buffer.alloc(0) } = this.outgoing;
    const response = this.#response;
    const received = decompressed(Buffer.concat(this.#chunks.splice(0)), response?.headers['content-encoding']);
    const exchange = { method, url: url.href.split('#')[0]!, response, ...ending };
    const sent = decompressed(body, headers['content-encoding']) ?? body;
    learn(secretsInReply(url, received?.toString() ?? '', sent.toString()));
    capture(this.#id, exchange, sent, this.#size > MAX_BODY_BYTES ? undefined : received);
  }
}
