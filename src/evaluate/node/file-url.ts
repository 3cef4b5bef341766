/** Node's own conversions follow the checker's platform; Murph's host, and our paths, are POSIX. */
export function urlOfPath(path: string): string {
  return `file://${path.split('/').map(encodeURIComponent).join('/')}`;
}

export function pathOfUrl(url: URL): string {
  return decodeURIComponent(url.pathname);
}
