import { relative } from '../files/paths';
import { suggestion } from '../fixes/fix';
import { listInManifest } from '../fixes/json';
import { quote } from '../text/words';
import type { Rule } from './rule';

export const unlistedModule: Rule = {
  id: 'unlisted-module',
  bearsOn: 'used',
  summary: 'Murph loads only the connectors, skills and channels that the manifest lists.',
  *check(plugin) {
    // A manifest that lists nothing, or a wrong path, is reported as that, with these files as its fix.
    if (!plugin.isWhole || plugin.manifest.paths.length === 0) return;
    for (const { capability, file } of plugin.unlisted) {
      const name = quote(relative(plugin.root, file.path));
      const exportAt =
        capability === 'skills'
          ? 0
          : Math.max(
              0,
              file.text.search(/^(?:export default|export const (?:integration|channel)\b|module\.exports)/m),
            );
      yield {
        severity: 'warning',
        at: file.lineSpan(file.positionAt(exportAt).line),
        message: `Murph never loads ${name}, because plugin.json does not list it under "${capability}".`,
        fixes: () => [suggestion(`List ${name} in plugin.json`, listInManifest(plugin, capability, [file.path]))],
      };
    }
  },
};
