import path from 'node:path';

/** Starts the path of a Windows share, such as `\\server\share`. */
export const SHARE_PREFIX = '/unc:/';

/** Turns a path of this machine into the core's form. Drive letters are lower case, as in VS Code's URIs. */
export function fromNative(nativePath: string, platform: path.PlatformPath = path): string {
  const absolute = platform.resolve(nativePath);
  if (platform.sep === '/') return absolute;
  const slashed = absolute.replaceAll('\\', '/').replace(/\/$/, '');
  return slashed.startsWith('//')
    ? SHARE_PREFIX + slashed.slice(2)
    : `/${slashed.charAt(0).toLowerCase()}${slashed.slice(1)}`;
}

export function toNative(corePath: string, platform: path.PlatformPath = path): string {
  if (platform.sep === '/') return corePath;
  const slashed = corePath.startsWith(SHARE_PREFIX) ? `//${corePath.slice(SHARE_PREFIX.length)}` : corePath.slice(1);
  return platform.normalize(slashed.endsWith(':') ? `${slashed}/` : slashed);
}
