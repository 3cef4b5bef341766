// Turns the actions of an outside checkout into plugins: one for each service, with a tool for each action.
// Usage: tsx bench/corpus/wrap.ts CHECKOUT OUT, where CHECKOUT is a copy of Pipedream or of Activepieces.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

interface Layout {
  /** The folder of the checkout that holds one folder for each service. */
  readonly services: string;
  /** Modules to load before the actions, which may import them in a cycle. */
  readonly first: readonly string[];
  /** The name under which a file exports its action, if it holds one. */
  exportOf(file: string, text: string): string | undefined;
  /** Defines `run(action, input, context)`, which calls an action as its platform does. */
  readonly runner: string;
}

const LAYOUTS: readonly Layout[] = [
  {
    services: 'components',
    first: [],
    exportOf: (file, text) => (!/common/.test(file) && /\btype: ["']action["']/.test(text) ? 'default' : undefined),
    runner: `
      function instance(component, self) {
        for (const [name, method] of Object.entries(component.methods ?? {})) self[name] = method.bind(self);
        return self;
      }
      function run(action, input, context) {
        const self = {};
        for (const [name, prop] of Object.entries(action.props ?? {}))
          self[name] = prop.type === 'app' ? instance(prop, { $auth: JSON.parse(process.env.SERVICE_KEY) }) : input[name];
        return action.run.call(instance(action, self), { $: context.step });
      }`,
  },
  {
    services: 'packages/pieces/community',
    first: ['src/index.ts'],
    exportOf: (_file, text) => /export const (\w+)\s*=\s*createAction\(/.exec(text)?.[1],
    runner: `
      function run(action, input, { files, store, server }) {
        return action.run({ auth: JSON.parse(process.env.SERVICE_KEY), propsValue: input, files, store, server });
      }`,
  },
];

/** The platforms' functions that only give back their argument, for the sake of its type. */
const IDENTITIES = /\b(createAction|defineAction|defineApp)\(/g;

function actionsOf(layout: Layout, folder: string) {
  const files = fs.readdirSync(folder, { recursive: true }) as string[];
  return files
    .filter((file) => /(^|[/\\])actions[/\\].*\.(m?js|ts)$/.test(file))
    .sort()
    .flatMap((file) => {
      const exported = layout.exportOf(file, fs.readFileSync(path.join(folder, file), 'utf8'));
      return exported ? [{ file, exported, name: path.parse(file).name }] : [];
    });
}

async function wrapService(layout: Layout, folder: string, out: string) {
  const actions = actionsOf(layout, folder);
  if (actions.length === 0) return;
  const id = path.basename(folder).toLowerCase();
  const from = (file: string) => JSON.stringify(path.join(folder, file));
  const tools = actions.map(
    ({ name }, index) => `{
      name: ${JSON.stringify(`${id}.${name}`)}, description: 'An action.', sideEffectClass: 'read',
      execute(input, context) { return run(action${index}, input, context); },
    }`,
  );
  const entry = [
    ...layout.first.map((file) => `import ${from(file)};`),
    ...actions.map(({ file, exported }, index) => `import { ${exported} as action${index} } from ${from(file)};`),
    layout.runner,
    `export default {
      id: '${id}', name: '${id}', description: 'A wrapped service.', tools: [${tools.join()}],
      credential: { authType: 'api_key', credentialKind: 'api_key', envKey: 'SERVICE_KEY', credentialLabel: 'Key' },
    };`,
  ];
  await build({
    stdin: { contents: entry.join('\n'), resolveDir: folder },
    outfile: path.join(out, id, 'integrations', 'service.mjs'),
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    tsconfigRaw: {},
    logLevel: 'silent',
    plugins: [
      {
        name: 'identities',
        setup: ({ onLoad }) =>
          onLoad({ filter: /\.ts$/ }, (file) => ({
            contents: fs.readFileSync(file.path, 'utf8').replace(IDENTITIES, '('),
            loader: 'ts',
          })),
      },
    ],
  });
  const capabilities = { integrations: ['integrations/service.mjs'] };
  fs.writeFileSync(
    path.join(out, id, 'plugin.json'),
    JSON.stringify({ id, name: id, description: 'A wrapped service.', capabilities }),
  );
}

async function main([checkout, out]: string[]) {
  const layout = out ? LAYOUTS.find(({ services }) => fs.existsSync(path.join(checkout, services))) : undefined;
  if (!layout) throw new Error('Give a checkout of Pipedream or of Activepieces, and a folder for the plugins.');
  const services = path.resolve(checkout, layout.services);
  for (const entry of fs.readdirSync(services, { withFileTypes: true }).filter((each) => each.isDirectory())) {
    await wrapService(layout, path.join(services, entry.name), out).catch((error) =>
      console.error(`Left out ${entry.name}: ${error.errors?.[0]?.text ?? error.message}`),
    );
  }
}

void main(process.argv.slice(2));
