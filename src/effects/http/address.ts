import { type RequestDetail, shown } from '../effect';
import { HOLES, hasHole, isHole, startsWithHole } from '../../text/holes';

/** A URL with holes, taken apart. The `URL` class cannot do it: the scheme and host are often unknown. */
export interface Address {
  readonly host?: string;
  /** It starts with something unknown, which may hold more of the path. */
  readonly openStart: boolean;
  readonly segments: readonly string[];
  readonly query: string;
}

export function parseAddress(url: string): Address {
  const [, before = '', query = ''] = /^([^?#]*)\??([^#]*)/.exec(url.trim())!;
  const [origin = '', authority] = /^(?:[^/]*:)?\/\/([^/]*)/.exec(before) ?? [];
  const segments = before.slice(origin.length).split('/').filter(Boolean);
  const openStart = authority === undefined && startsWithHole(before);
  if (openStart) segments[0] = segments[0]!.replace(HOLES, (hole, _, at) => (at === 0 ? '' : hole));
  const host = authority?.slice(authority.lastIndexOf('@') + 1).toLowerCase();
  // A password may hold a slash, and then the host is not where it seems to be.
  if (host !== undefined && /:[^\d\]:]|:\d+[a-z]/.test(host.replace(HOLES, '0')) && !host.startsWith('['))
    return { openStart: true, segments: segments.slice(segments.findIndex((each) => each.includes('@')) + 1), query };
  return { host, openStart, segments: segments.filter(Boolean), query };
}

export function describeAddress({ host, openStart, segments }: Address): Pick<RequestDetail, 'host' | 'path'> {
  const path = segments.map(shownSegment).join('/');
  const shownLabel = (label: string): string => (!hasHole(label) && label.length <= 16 ? label : shown(label));
  return {
    host: host === undefined || isHole(host) ? undefined : host.replace(/[^.:]+/g, shownLabel),
    path: openStart ? (path ? `…/${path}` : '…') : `/${path}`,
  };
}

/** A date is no secret, nor is the method after an id that may be one, as in `{…}:archive`. */
function shownSegment(segment: string): string {
  const [, name = '', method = ''] = /^([^]*?)(:[a-z][A-Za-z]*)?$/.exec(segment)!;
  return /^\d{4}-\d\d(-\d\d)?$/.test(segment) ? segment : shown(name) + method.replace(/\w+/, shown);
}

/** Whether a real request is one that the detail of a statically found effect stands for. */
export function coversRequest(detail: RequestDetail, method: string, url: string): boolean {
  const { host = '', segments } = parseAddress(url);
  return (
    detail.method === method.toUpperCase() &&
    (detail.host === undefined || matches(detail.host, host)) &&
    // Without a host, the path was relative to a base that may have a path of its own.
    matches(
      detail.host === undefined && detail.path.startsWith('/') ? `…${detail.path}` : detail.path,
      `/${segments.join('/')}`,
    )
  );
}

function matches(pattern: string, text: string): boolean {
  const source = pattern.replace(/\{[^}]*\}|[^\w/]/g, (part) =>
    part === '…' ? '.*' : part.length > 1 ? '[^/]*' : `\\u${part.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return new RegExp(`^${source}$`).test(text);
}
