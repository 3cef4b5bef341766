import { AsyncLocalStorage } from 'node:async_hooks';

/** Leave to connect, for an HTTP request that is judged by itself. It ends, since callbacks inherit it. */
export class Permit {
  isOpen = true;
  #judged: string | undefined;

  /** With the request, if that has been judged already. */
  constructor(method?: string, url?: URL) {
    this.#judged = url && keyOf(method, url);
  }

  /** Whether this is that request, seen again in a lower layer. It says yes only once. */
  claim(method: string, url: URL): boolean {
    const isSame = this.isOpen && this.#judged === keyOf(method, url);
    if (isSame) this.#judged = undefined;
    return isSame;
  }
}

export const permits = new AsyncLocalStorage<Permit>();

let isNextPermitted = false;

/** For a client that says when it is about to connect. The leave lasts until the current code has run to its end. */
export function permitNextConnection(): void {
  isNextPermitted = true;
  queueMicrotask(() => (isNextPermitted = false));
}

export function isPermitted(): boolean {
  return isNextPermitted || permits.getStore()?.isOpen === true;
}

/** As `isPermitted`, but it uses up the leave for one connection. */
export function takePermit(): boolean {
  const was = isPermitted();
  isNextPermitted = false;
  return was;
}

function keyOf(method: string | undefined, { origin, pathname, search }: URL): string {
  return `${method} ${origin}${pathname}${search}`;
}
