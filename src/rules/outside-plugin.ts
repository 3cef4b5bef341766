import { packageNameOf } from '../evaluate';
import { isInside } from '../files/paths';
import { quote } from '../text/words';
import type { Problem, Rule } from './rule';

export const outsidePlugin: Rule = {
  id: 'outside-plugin',
  bearsOn: 'loads',
  summary: "Installing copies only the plugin's folder, so the files and packages that it imports must lie inside.",
  check: ({ root, imports }, { home }) =>
    imports
      // In a home, what lies beside the plugin is there for Murph too.
      .filter(({ path, at }) => isInside(root, at.file.path) && !isInside(home ?? root, path))
      .map(({ specifier, at, isPackage }): Problem => ({
        severity: 'warning',
        at,
        message: isPackage
          ? `The package ${quote(packageNameOf(specifier))} is installed above the plugin's folder, so an installed copy will not find it. Run npm install --workspaces=false in the plugin's own folder.`
          : `${quote(specifier)} lies outside the plugin's folder, so an installed copy will not find it. Move it inside.`,
      })),
};
