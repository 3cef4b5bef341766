import { entryAt } from '../files/paths';
import type { Rule } from './rule';

export const pluginLocation: Rule = {
  id: 'plugin-location',
  bearsOn: 'loads',
  summary: 'Murph skips a plugin folder that is a symbolic link, without a word.',
  check: ({ files, root, manifest }, { home }) =>
    home && entryAt(files, root)?.isLink
      ? [
          {
            severity: 'warning',
            at: manifest.file.lineSpan(0),
            message:
              "This plugin's folder in the Murph home is a symbolic link, which Murph silently skips. Install a copy instead.",
          },
        ]
      : [],
};
