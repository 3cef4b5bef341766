import { DEFAULT_PORT } from '../murph/api';

/** Why Murph gave no answer that can be used. */
export class ApiFailure extends Error {
  constructor(
    readonly kind: 'down' | 'slow' | 'not-murph' | 'error' | 'cancelled',
    message: string,
    /** Of the answer, if there was one. */
    readonly status?: number,
  ) {
    super(message);
  }
}

export interface Answer {
  readonly status: number;
  readonly body: Readonly<Record<string, unknown>>;
}

export function localMurphUrl({ MURPH_URL, MURPH_PORT }: NodeJS.ProcessEnv): string {
  return MURPH_URL || `http://localhost:${MURPH_PORT || DEFAULT_PORT}`;
}

export const URL_RULE = "Murph's URL must start with http:// or https://, and hold no password.";

/** A password in it would end up in messages. */
export function isUsableUrl(url: string): boolean {
  return /^https?:\/\/[^@?#]+$/i.test(url) && URL.canParse(url);
}

export class MurphApi {
  readonly url: string;

  constructor(
    url: string,
    private readonly timeoutMs: number,
    private readonly signal?: AbortSignal,
  ) {
    this.url = url.replace(/\/+$/, '');
  }

  async ask(method: 'GET' | 'POST', route: string): Promise<Answer> {
    const timeout = AbortSignal.timeout(this.timeoutMs);
    const signal = AbortSignal.any([timeout, ...(this.signal ? [this.signal] : [])]);
    let response: Response | undefined;
    try {
      // A redirect leads to a login page or to some other server.
      response = await fetch(this.url + route, { method, signal, redirect: 'manual' });
      return { status: response.status, body: Object(await response.json()) as Answer['body'] };
    } catch (error) {
      if (this.signal?.aborted) throw new ApiFailure('cancelled', 'Cancelled before Murph had answered.');
      if (timeout.aborted)
        throw new ApiFailure('slow', `Murph at ${this.url} did not answer within ${this.timeoutMs / 1000} s.`);
      if (response && response.status >= 500) return { status: response.status, body: {} };
      if (response) throw this.notMurph(route, response.status);
      const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      throw new ApiFailure('down', `Murph is not running at ${this.url} (${code ?? message}).`);
    }
  }

  notMurph(route: string, status: number): ApiFailure {
    const message = `The server at ${this.url} is not Murph: its answer to ${route} (status ${status}) is not Murph's.`;
    return new ApiFailure('not-murph', message, status);
  }
}
