import { type Files, pluginOf } from './plugin';

const CONNECTOR = `export default {
  id: 'acme',
  name: 'Acme',
  description: 'Tickets.',
  credential: { authType: 'api_key', credentialKind: 'api_key', envKey: 'ACME_KEY', credentialLabel: 'API key' },
};
`;

/** A clean plugin whose module starts with some code. */
export function pluginStartingWith(code: string, others: Files = {}): Files {
  return pluginOf(`${code}\n${CONNECTOR}`, others);
}

/** The checker reads only a package's manifest and the names that it exports, so these stand in for the real ones. */
export function packagesFor(code: string): Files {
  const imports = [...code.matchAll(/^import (?:(.*) from )?'((?:@[\w-]+\/)?[\w-]+)(\/.*)?';/gm)];
  return Object.fromEntries(
    imports.flatMap(([, bindings = '', name, subpath = '']) => {
      const names = /\{(.*)\}/.exec(bindings)?.[1].match(/(?<!as )\b(?!as\b)\w+/g) ?? [];
      const manifest = { name, version: '99.0.0', type: 'module', exports: { [`.${subpath}`]: './index.js' } };
      return [
        [`node_modules/${name}/package.json`, JSON.stringify(manifest)],
        [
          `node_modules/${name}/index.js`,
          `export default {};\n${names.map((each) => `export let ${each};`).join('\n')}`,
        ],
      ];
    }),
  );
}
