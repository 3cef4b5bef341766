import type { FileSystem } from '../files/file-system';
import { basename, dirname, join } from '../files/paths';
import { SourceFile } from '../files/source-file';
import { CAPABILITIES, type Capability } from '../murph/layout';
import type { Plugin, Unlisted } from './model';

const MODULE_NAME = /(?<![.-](?:test|spec|example|sample))\.[cm]?js$/;

const FACTORY_EXPORT =
  /^export\s+(?:default|const\s+(?:integration|channel)\s*=)\s*(?:await\s+|new\s+)?(?!Object\b|function\b|async\b)([\w$]+)\(/m;

/** What a file must be called, and hold, to be taken for one of its kind. */
const SIGNS: Record<Capability, { name: RegExp; content: RegExp[] }> = {
  skills: { name: /(?<!^README)\.md$/i, content: [/^---\r?\n/] },
  integrations: {
    name: MODULE_NAME,
    content: [
      /^export\s+(?:default|const\s+integration)\b|\bmodule\.exports\s*=/m,
      /\bcredential\b/,
      /\bid\b/,
      /\b(?:tools|contextSources)\b/,
    ],
  },
  channels: {
    name: MODULE_NAME,
    content: [/^export\s+(?:default|const\s+channel)\b/m, /\bruntime\b/, /\bpostReply\b/],
  },
};

/** Files in a capability's usual folder that look like one of its kind, and that nothing lists or imports. */
export function findUnlisted(
  files: FileSystem,
  root: string,
  sources: ReadonlyMap<string, SourceFile>,
  listed: readonly SourceFile[],
): Unlisted[] {
  const isImported = (path: string): boolean =>
    [...sources.values()].some((file) => /js$/.test(file.path) && file.text.includes(`/${basename(path)}`));
  // A connector that one call makes has none of the signs, but a listed one is made by the same call.
  const isMadeAlike = ({ text }: SourceFile, folder: string): boolean => {
    const factory = FACTORY_EXPORT.exec(text)?.[1];
    return (
      factory !== undefined &&
      listed.some(({ path, text: other }) => dirname(path) === folder && FACTORY_EXPORT.exec(other)?.[1] === factory)
    );
  };
  return CAPABILITIES.flatMap((capability) => {
    const { name, content } = SIGNS[capability];
    const folder = join(root, capability);
    const names = files.list(root)?.has(capability) ? [...(files.list(folder)?.keys() ?? [])] : [];
    return names
      .filter((each) => name.test(each) && !each.startsWith('.'))
      .sort()
      .flatMap((each) => {
        const path = join(folder, each);
        const text = sources.has(path) ? undefined : files.read(path);
        const file = typeof text === 'string' ? new SourceFile(path, text) : undefined;
        return file &&
          (content.every((sign) => sign.test(file.text)) || isMadeAlike(file, folder)) &&
          (capability === 'skills' || !isImported(path))
          ? [{ capability, file }]
          : [];
      });
  });
}

export function filesFor({ unlisted }: Plugin, capability: Capability): string[] {
  return unlisted.filter((each) => each.capability === capability).map(({ file }) => file.path);
}
