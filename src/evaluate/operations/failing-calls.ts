import type { Step } from '../snapshot';

/** What is known of a module's calls. A call is named by the properties read since the call before: `promises.readFile`. */
export interface FailingCalls {
  readonly module: RegExp;
  readonly calls: RegExp;
  /**
   * A call `rejects` only if it is given no callback. One that `may-reject` is not known to give a promise, so it counts only
   * where an async function returns it.
   */
  readonly how: 'rejects' | 'may-reject' | 'throws' | 'never';
  /** An import, and a statement that uses it as `x`. It runs as a test. */
  readonly example: readonly [module: string, statement: string];
}

const HTTP_METHODS = 'get|head|options|post|put|patch|delete|request';

/** The first row that fits counts. Any other call can reject only if the code awaits it, and so takes it for a promise. */
export const FAILING_CALLS: readonly FailingCalls[] = [
  { module: /^node:timers\/promises$/, calls: /^/, how: 'never', example: ['node:timers/promises', 'x.setTimeout(5)'] },
  {
    module: /^node:(fs|dns|stream)\/promises$/,
    calls: /^(?!watch$|glob$|[sg]et[A-Z]|create|readLines$|close$|Resolver$|is[A-Z])[a-z]\w+$/,
    how: 'rejects',
    example: ['node:fs/promises', "x.stat('none')"],
  },
  {
    module: /^node:(fs|dns|stream)$/,
    calls: /^promises\.(?!watch$|glob$|[sg]et[A-Z])[a-z]\w+$/,
    how: 'rejects',
    example: ['node:fs', "x.promises.stat('none')"],
  },
  {
    module: /^node:(fs|child_process|zlib)$/,
    calls: /^(stat|lstat|readdir|open|access|exec|execFile|gunzip|inflate|unzip)Sync$/,
    how: 'throws',
    example: ['node:fs', "x.statSync('none')"],
  },
  {
    module: /^(axios|got|ky|ofetch|node-fetch|cross-fetch|undici)$/,
    calls: new RegExp(`^(|${HTTP_METHODS}|axios|got|ofetch|fetch|json|text)$`),
    how: 'rejects',
    example: ['axios', "x.get('https://acme.example')"],
  },
  {
    module: /^(pg|mysql2\/promise|mariadb|mssql|@clickhouse\/client)$/,
    calls: /^(connect|query|execute|getConnection|ping)$/,
    how: 'rejects',
    example: ['pg', "new x.Pool().query('select 1')"],
  },
  {
    module: /^(redis|@redis\/client|ioredis)$/,
    calls: /^(connect|ping|get|mget|hget|hgetall|set|setex|del|expire|incr|keys|scan|publish|subscribe)$/i,
    how: 'rejects',
    example: ['redis', 'x.createClient().connect()'],
  },
  {
    module: /^(mongodb|mongoose)$/,
    calls: /^(MongoClient\.)?(connect|toArray)$/,
    how: 'rejects',
    example: ['mongodb', "new x.MongoClient('mongodb://db').connect()"],
  },
  {
    module: /^@aws-sdk\/client-/,
    calls: /^send$/,
    how: 'rejects',
    example: ['@aws-sdk/client-s3', 'new x.S3Client().send(new x.ListBucketsCommand())'],
  },
  {
    module: /^(@slack\/web-api|@octokit\/(rest|core)|octokit|googleapis|@notionhq\/client|@elastic\/elasticsearch)$/,
    calls: /^(\w+\.)*(list\w*|search\w*|info|history|test|ping|query|retrieve|request|graphql)$|^\w+(\.\w+)*\.get\w*$/,
    how: 'rejects',
    example: ['@slack/web-api', 'new x.WebClient().auth.test()'],
  },
  {
    module:
      /^(delay|sleep-promise|p-(limit|queue|throttle|defer)|async-(mutex|sema)|limiter|(quick-)?lru(-cache)?|node-cache|pino|winston|debug)$/,
    calls: /^/,
    how: 'never',
    example: ['delay', 'x(5)'],
  },
  {
    // These connect in the background, and emit their errors.
    module: /^(node:.*|ssh2|mysql2?|imap|mqtt|ftp|socket\.io-client)$/,
    calls: /^connect$/,
    how: 'never',
    example: ['socket.io-client', 'x().connect()'],
  },
  {
    module: /^(?!node:)/,
    calls: /^(connect|authenticate|authorize|login|ping)$/,
    how: 'rejects',
    example: ['kafkajs', 'new x.Kafka({}).admin().connect()'],
  },
  {
    module: /^(?!node:)/,
    calls: /(^|\.)((list|search|fetch|query|retrieve|request|send)([A-Z]\w*)?|find(One|Many|All)|\w+\.get\w*)$/,
    how: 'may-reject',
    example: ['@hubspot/api-client', 'new x.Client().crm.owners.getPage()'],
  },
];

/** The commands of a batch give no promise of their own. */
const QUEUES = /^(pipeline|multi|batch)$/;
const GIVES_CLIENT = /(^|\.)(connect|getConnection|create\w+)$/;

const rowsByModule = new Map<string, readonly FailingCalls[]>();

/** How the call that the steps end in fails, where that is known. */
export function failingOf(module: string, steps: readonly Step[]): FailingCalls['how'] | undefined {
  let rows = rowsByModule.get(module);
  if (!rows) rowsByModule.set(module, (rows = FAILING_CALLS.filter((row) => row.module.test(module))));
  const name = rows.length > 0 ? calledName(steps) : '';
  const how = rows.find(({ calls }) => calls.test(name))?.how;
  return how && how !== 'never' && isOnData(module, steps) ? undefined : how;
}

/** A method of what a call delivered, such as the text of a file, is no function of the module, whatever its name. */
function isOnData(module: string, steps: readonly Step[]): boolean {
  return steps.slice(0, -1).some(({ kind }, index) => {
    if (kind === 'get' || kind === 'new') return false;
    if (kind === 'call') return module.startsWith('node:') || QUEUES.test(calledName(steps.slice(0, index + 1)));
    return kind !== 'await' || !GIVES_CLIENT.test(calledName(steps.slice(0, index)));
  });
}

export function calledName(steps: readonly Step[]): string {
  const start = steps.findLastIndex((step, index) => index < steps.length - 1 && step.kind !== 'get');
  return steps
    .slice(start + 1, -1)
    .map((step) => (step.kind === 'get' ? (step.name ?? '*') : ''))
    .join('.');
}
