import { join } from '../files/paths';
import type { Capability } from '../murph/layout';
import type { Plugin } from './model';

/** What a file must be called, and hold, to be taken for one of its kind. */
const SIGNS: Record<Capability, { name: RegExp; content: RegExp[] }> = {
  skills: { name: /(?<!^README)\.md$/i, content: [/^\uFEFF?---\r?\n/] },
  integrations: {
    name: /(?<![.-](?:test|spec|example|sample))\.[cm]?js$/,
    content: [/\bexport\s+default\b|\bintegration\b|\bmodule\.exports\b/, /\bcredential\b/, /\bid\b/],
  },
  channels: {
    name: /(?<![.-](?:test|spec|example|sample))\.[cm]?js$/,
    content: [/\bexport\s+default\b|\bchannel\b/, /\bruntime\b/, /\bpostReply\b/],
  },
};

/** Files in the usual folder of a capability that look like one of its kind, and that nothing lists or imports. */
export function filesFor({ files, root, sources, manifest, imports }: Plugin, capability: Capability): string[] {
  const { name, content } = SIGNS[capability];
  const folder = join(root, capability);
  const used = new Set([...sources.keys(), ...[...manifest.paths, ...imports].map(({ path }) => path)]);
  return [...(files.list(folder)?.keys() ?? [])]
    .filter((each) => name.test(each) && !each.startsWith('.'))
    .sort()
    .map((each) => join(folder, each))
    .filter((path) => {
      const text = used.has(path) ? undefined : files.read(path);
      return typeof text === 'string' && content.every((sign) => sign.test(text));
    });
}
