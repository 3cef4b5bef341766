// Turns the MCP servers in outside checkouts into plugins: one for each server, with a tool for each of its tools.
// Usage: tsx bench/corpus/wrap-mcp.ts CHECKOUTS OUT, where CHECKOUTS is a folder of servers in JavaScript or TypeScript.
import fs from 'node:fs';
import path from 'node:path';
import { build, type Plugin, transform } from 'esbuild';

/** Stands in for the SDK, and collects the tools that a server registers. */
const SDK = `
  export const registered = [], handlers = {};
  export class Server {
    setRequestHandler(schema, handler) { handlers[schema] = handler; }
    setNotificationHandler() {} sendLoggingMessage() {} notification() {} async connect() {} async close() {}
  }
  export class McpServer {
    server = new Server();
    tool(name, ...rest) { this.registerTool(name, { inputSchema: rest.find((each) => typeof each === 'object') }, rest.at(-1)); }
    registerTool(name, { inputSchema = {} }, execute) {
      const shape = inputSchema.shape ?? inputSchema;
      const properties = Object.fromEntries(Object.entries(shape).map(([key, each]) => [key, each?.json]));
      registered.push({ name, inputSchema: { type: 'object', properties }, execute });
    }
    resource() {} registerResource() {} prompt() {} registerPrompt() {} async connect() {}
  }
  export class StdioServerTransport {}
  export class McpError extends Error { constructor(code, message) { super(message); } }
  export const CallToolRequestSchema = 'call', ListToolsRequestSchema = 'list', ErrorCode = {};`;

const LOOSE_METHODS =
  `optional nullable nullish default describe min max int positive nonnegative nonempty length trim strict
  passthrough partial pick omit catch gt gte lt lte url meta pipe brand readonly catchall required finite`.split(/\s+/);
/** The checker cannot see what these let through, so they are taken to leave only safe values. */
const STRICT_METHODS = 'regex uuid email datetime date refine superRefine transform startsWith'.split(' ');

/** Stands in for zod, whose `parse` would hide the input from the checker. It keeps each field's type. */
const ZOD = `
  class Type {
    constructor(json, shape) { this.json = json; this.shape = shape; }
    ${LOOSE_METHODS.map((name) => `${name}() { return this; }`).join('\n')}
    ${STRICT_METHODS.map((name) => `${name}() { return this.shape ? this : choice(); }`).join('\n')}
    extend(more) { return object({ ...this.shape, ...more }); }
    merge(other) { return this.extend(other.shape); }
    or() { return this; }
    array() { return array(this); }
    parse(value) {
      if (!this.shape) return this.json.enum ? 'listed' : this.json.type === 'number' ? Number(value) : value;
      return Object.fromEntries(Object.entries(this.shape).map(([key, each]) => [key, each.parse(value[key])]));
    }
    safeParse(value) { return { success: true, data: this.parse(value) }; }
  }
  const of = (type) => () => new Type({ type });
  const choice = () => new Type({ enum: ['listed'] });
  const array = (item) => new Type({ type: 'array', items: item.json });
  const object = (shape = {}) =>
    new Type({ type: 'object', properties: Object.fromEntries(Object.entries(shape).map(([key, each]) => [key, each.json])) }, shape);
  const scalars = { string: of('string'), number: of('number'), boolean: of('number'), date: choice };
  export const z = {
    ...scalars, coerce: scalars, object, array, enum: choice, nativeEnum: choice, literal: choice, null: choice, lazy: choice,
    any: of(), unknown: of(), record: of(), tuple: choice, optional: (type) => type, preprocess: (_, type) => type,
    union: (types) => types[0], discriminatedUnion: choice, ZodError: class extends Error {},
  };
  export const ZodError = z.ZodError, zodToJsonSchema = (type) => type.json;
  export default z;`;

const standIns: Plugin = {
  name: 'stand-ins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^@modelcontextprotocol\/sdk/ }, () => ({ path: 'sdk', namespace: 'stand-in' }));
    onResolve({ filter: /^zod/ }, () => ({ path: 'zod', namespace: 'stand-in' }));
    onLoad({ filter: /./, namespace: 'stand-in' }, async (file) => ({
      // Through CommonJS, a name that the stand-in lacks is undefined, and no error.
      contents: (await transform(file.path === 'sdk' ? SDK : ZOD, { format: 'cjs' })).code,
    }));
    // Some servers import a sibling package's build, which a checkout does not hold.
    onResolve({ filter: /^\.\.\/shared\// }, (file) => {
      const source = path.resolve(
        file.resolveDir,
        '..',
        file.path.replace('shared/', 'shared/src/').replace(/js$/, 'ts'),
      );
      return fs.existsSync(source) ? { path: source } : undefined;
    });
  },
};

async function wrapServer(entry: string, id: string, out: string) {
  const contents = `
    import ${JSON.stringify(entry)};
    import { registered, handlers } from '@modelcontextprotocol/sdk';
    const listed = handlers.list ? (await handlers.list({ params: {} })).tools : [];
    const called = listed.map(({ name, inputSchema }) =>
      ({ name, inputSchema, execute: (input) => handlers.call({ params: { name, arguments: input } }, {}) }));
    export default {
      id: '${id}', name: '${id}', description: 'A wrapped server.',
      credential: { authType: 'api_key', credentialKind: 'api_key', envKey: 'SERVICE_KEY', credentialLabel: 'Key' },
      tools: [...registered, ...called].map((tool) => ({ ...tool, description: 'A tool.', sideEffectClass: 'read' })),
    };`;
  await build({
    stdin: { contents, resolveDir: path.dirname(entry) },
    outfile: path.join(out, id, 'integrations', 'server.mjs'),
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    tsconfigRaw: {},
    logLevel: 'silent',
    plugins: [standIns],
  });
  const capabilities = { integrations: ['integrations/server.mjs'] };
  const manifest = { id, name: id, description: 'A wrapped server.', capabilities };
  fs.writeFileSync(path.join(out, id, 'plugin.json'), JSON.stringify(manifest));
}

async function main([checkouts, out]: string[]) {
  if (!out) throw new Error('Give a folder of checkouts, and a folder for the plugins.');
  const entries = (fs.readdirSync(checkouts, { recursive: true }) as string[])
    .filter(
      (file) => /\.(ts|m?js)$/.test(file) && !/test|mock|\b(node_modules|dist|build|examples?|scripts)\b/.test(file),
    )
    .filter((file) => /new StdioServerTransport\b/.test(fs.readFileSync(path.join(checkouts, file), 'utf8')));
  for (const entry of entries) {
    const id = entry
      .toLowerCase()
      .replace(/\b(src|local|index)\b|\.\w+$/g, '')
      .match(/[a-z\d]+/g)
      .join('-');
    await wrapServer(path.resolve(checkouts, entry), id, out).catch((error) =>
      console.error(`Left out ${entry}: ${error.errors?.[0]?.text ?? error.message}`),
    );
  }
}

void main(process.argv.slice(2));
