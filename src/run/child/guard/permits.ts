import { AsyncLocalStorage } from 'node:async_hooks';
import type { Exchange } from '../exchange';

interface Judged {
  readonly method: string;
  readonly url: URL;
  readonly exchange: Exchange;
}

/** A permission to connect, for an HTTP request that is judged by itself. It is closed, since callbacks inherit it. */
export class Permit {
  isOpen = true;

  /** With the request, if that has been judged already. */
  constructor(private judged?: Judged) {}

  /** If this is that request, seen again in a lower layer, gives its exchange. It does so only once. */
  claim(method: string, url: URL): Exchange | undefined {
    const { judged } = this;
    if (!this.isOpen || !judged || keyOf(judged.method, judged.url) !== keyOf(method, url)) return undefined;
    this.judged = undefined;
    return judged.exchange;
  }
}

export const permits = new AsyncLocalStorage<Permit>();

let isNextPermitted = false;

/** For a client that says when it is about to connect. The permit lasts until the current code has run to its end. */
export function permitNextConnection(): void {
  isNextPermitted = true;
  queueMicrotask(() => (isNextPermitted = false));
}

export function isPermitted(): boolean {
  return isNextPermitted || permits.getStore()?.isOpen === true;
}

/** As `isPermitted`, but it uses up the permit for one connection. */
export function takePermit(): boolean {
  const was = isPermitted();
  isNextPermitted = false;
  return was;
}

function keyOf(method: string, { origin, pathname, search }: URL): string {
  return `${method} ${origin}${pathname}${search}`;
}
