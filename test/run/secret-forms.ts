// Secrets as services issue them and as users keep them. All values are made up.
import { createECDH, createHash, createPrivateKey } from 'node:crypto';

export interface Form {
  name: string;
  /** `HOST` stands for the mock's host and port. */
  env?: Record<string, string>;
  /** The mock's replies, by path. */
  replies?: Record<string, { status?: number; headers?: Record<string, string | string[]>; body?: unknown }>;
  /** The body of a tool that is run and recorded. `get(path)` fetches text from the mock. */
  tool?: string;
  /** The body of a tool that is never run, which `touches`, `card` and `check` describe. */
  unrun?: string;
  /** A tool's error in Murph's record, which `why` shows. */
  error?: string;
  hidden: string[];
  readable?: string[];
}

let count = 0;
const bytes = (length: number) => createHash('shake256', { outputLength: length }).update(`${count++}`).digest();
const hex = (length: number) => bytes(length).toString('hex').slice(0, length);
const token = (length: number) =>
  bytes(length * 2)
    .toString('base64')
    .replace(/\W/g, '')
    .slice(0, length);
const uuid = () => [8, 4, 4, 4, 12].map(hex).join('-');
const jwt = (claims: object, signature: string) =>
  [
    ...[{ alg: 'HS256' }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')),
    signature,
  ].join('.');
function pem(options: object = {}, d = bytes(32)) {
  const curve = createECDH('prime256v1');
  curve.setPrivateKey(d);
  const point = curve.getPublicKey();
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((part) => part.toString('base64url'));
  const key = createPrivateKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y, d: d.toString('base64url') } });
  return key.export({ format: 'pem', type: 'pkcs8', ...options }) as string;
}
/** The second line of a key file's body, which is all its own. */
const lineOf = (file: string) => file.split('\n').filter((line) => /^[\w+/]{64}$/.test(line))[1];

const form = <Value>(value: Value, make: (value: Value) => Omit<Form, 'hidden'> & Partial<Form>): Form => ({
  hidden: [value].flat() as string[],
  ...make(value),
});
/** A variable that the tool prints. */
const printed = (name: string, variable: string, secret: string, value: string, ...readable: string[]): Form => ({
  name,
  env: { [variable]: value.replace('SECRET', secret) },
  tool: `console.log('using', process.env.${variable});`,
  hidden: [secret],
  readable,
});
/** An address in a variable, which the tool requests. */
const requested = (name: string, variable: string, secret: string, path: string, ...readable: string[]): Form => ({
  name,
  env: { [variable]: `http://HOST${path.replace('SECRET', secret)}` },
  tool: `await fetch(process.env.${variable});`,
  hidden: [secret],
  readable,
});
/** A reply that the tool prints. */
const replied = (name: string, secret: string, path: string, body: unknown, ...readable: string[]): Form => ({
  name,
  replies: { [path]: { body: (typeof body === 'string' ? body : JSON.stringify(body)).replace('SECRET', secret) } },
  tool: `console.log(await get('${path}'));`,
  hidden: [secret],
  readable,
});
const recorded = (name: string, secret: string, error: string, ...readable: string[]): Form => ({
  name,
  error: error.replace('SECRET', secret),
  hidden: [secret],
  readable,
});
const written = (name: string, secret: string, code: string, ...readable: string[]): Form => ({
  name,
  unrun: code.replace('SECRET', secret),
  hidden: [secret],
  readable,
});
/** A variable that the tool prints, and that must show whole. */
const setting = (variable: string, value: string): Form => ({
  name: variable,
  env: { [variable]: value },
  tool: `console.log(process.env.${variable});`,
  hidden: [],
  readable: [value],
});
/** A reply that the tool prints, and that must show whole. */
const data = (name: string, body: object): Form => {
  const path = `/data/${count++}`;
  return {
    name,
    replies: { [path]: { body } },
    tool: `console.log(await get('${path}'));`,
    hidden: [],
    readable: [JSON.stringify(body)],
  };
};

export const FORMS: Form[] = [
  requested('a word as the token of a hook', 'ALERTS_URL', 'tiger', '/hooks/SECRET'),
  requested("a Zapier hook's short code", 'ZAP_URL', 'bqkwe', '/hooks/catch/1234567/SECRET/'),
  requested("Bitrix24's inbound address", 'BITRIX_URL', 'kalomerixa', '/rest/1/SECRET/crm.deal.list', 'crm.deal.list'),
  requested('a private feed', 'CALENDAR_URL', 'bluefalcon', '/ical/private-SECRET/basic.ics', 'basic.ics'),
  requested('a key after "key" in a path', 'RATES_URL', 'sesame', '/v6/apikey/SECRET/latest', 'latest'),
  requested("Discord's webhook", 'DISCORD_URL', `${token(30)}-${token(37)}`, '/api/webhooks/118273645509182736/SECRET'),
  requested(
    "Azure's shared access signature",
    'BLOB_URL',
    `${token(20)}%2B${token(22)}%3D`,
    '/docs?sv=2022-11-02&sp=rl&sig=SECRET',
    'sv=2022-11-02',
  ),
  form(hex(12), (secret) => ({
    name: 'a hook of which the code takes the last part',
    env: { HOOK_URL: `https://hooks.example.com/services/T01/B02/${secret}` },
    tool: `await get('/status/' + process.env.HOOK_URL.split('/').pop());`,
  })),
  printed("Sentry's DSN", 'SENTRY_URL', hex(32), 'https://SECRET@o450.ingest.sentry.io/4504', 'ingest.sentry.io'),
  printed(
    "Go's DSN for MySQL",
    'MYSQL_ADDR',
    'wintergarden',
    'app:SECRET@tcp(db.internal:3306)/shop?parseTime=true',
    'db.internal',
  ),
  printed(
    "Redis's address with no user",
    'CACHE_URL',
    'orchid',
    'rediss://:SECRET@cache.internal:6380/0',
    'cache.internal',
  ),
  printed(
    "Azure's Service Bus",
    'BUS_ENDPOINT',
    `${token(43)}=`,
    'Endpoint=sb://acme.servicebus.windows.net/;SharedAccessKeyName=read;SharedAccessKey=SECRET',
    'servicebus',
  ),
  printed(
    "Kafka's login module",
    'KAFKA_JAAS_OPTIONS_MODE',
    'maple syrup',
    'PlainLoginModule required username="app" password="SECRET";',
  ),
  printed(
    'options of a command',
    'CURL_ARGS_DEFAULT',
    'pelican42',
    '--silent --user deploy:SECRET --retry 2',
    '--retry 2',
  ),
  printed('headers in a list', 'EXTRA_HEADER', 'marmalade', 'X-Api-Key: SECRET', 'X-Api-Key'),
  printed("OpenTelemetry's headers", 'OTLP_DEFAULT_HEADERS', token(22), 'x-honeycomb-team=SECRET,x-dataset=prod'),
  form(hex(24), (secret) => ({
    name: 'one cookie of a browser session that was pasted whole',
    env: { WIKI_COOKIE: `theme=dark; sid=${secret}; lang=en` },
    tool: `console.log(process.env.WIKI_COOKIE.split('; ')[1].slice(4));`,
  })),
  form(pem(), (file) => ({
    name: "a service account's file",
    env: {
      GOOGLE_ACCOUNT: JSON.stringify({
        type: 'service_account',
        private_key: file,
        client_email: 'bot@acme.iam.example',
      }),
    },
    tool: `console.log(JSON.parse(process.env.GOOGLE_ACCOUNT));`,
    hidden: [lineOf(file)],
    readable: ['bot@acme.iam.example'],
  })),
  // A JWK has other characters for + and /, and in one of these files the key starts amid a group of base64.
  ...[
    ['pkcs8', 'Zk4q-9xT_b2Q8uUDL-h7Wm_Ec5-Rv3nYs6_Jp1aGd0M'],
    ['sec1', 'Hn8vB2cXq7LwT5mKz3RdF9yPs4JgA6eUo1NiV0bCt2E'],
  ].map(([type, d]): Form => ({
    name: `a private key in ${type} that the code turns into a JWK`,
    env: { APP_PRIVATE_KEY: pem({ type }, Buffer.from(d, 'base64url')).replaceAll('\n', '\\n') },
    tool: `const { createPrivateKey } = await import('node:crypto');
      console.log(createPrivateKey(process.env.APP_PRIVATE_KEY.replaceAll('\\\\n', '\\n')).export({ format: 'jwk' }));`,
    hidden: [d],
  })),
  form(pem({ type: 'sec1', cipher: 'aes-128-cbc', passphrase: 'pass' }), (file) => ({
    name: 'a key file with headers, in a reply',
    replies: { '/deploy': { body: { title: 'ci', material: file } } },
    tool: `console.log(JSON.parse(await get('/deploy')).material);`,
    hidden: [lineOf(file)],
  })),
  form(token(43), (signature) => ({
    name: 'a JWT with short claims that the code signs',
    tool: `console.log('signed', ${JSON.stringify([...jwt({ a: 1 }, signature)])}.join(''));`,
  })),
  replied(
    "AWS's temporary credentials in XML",
    token(40),
    '/sts',
    '<Credentials><SecretAccessKey>SECRET</SecretAccessKey><Expiration>2027-01-01</Expiration></Credentials>',
    '2027-01-01',
  ),
  replied(
    "Vault's login",
    `hvs.${token(24)}`,
    '/v1/auth/approle',
    { auth: { client_token: 'SECRET', policies: ['reader'] } },
    'reader',
  ),
  replied("Metabase's session", uuid(), '/api/session', { id: 'SECRET' }),
  replied("Zabbix's login over JSON-RPC", hex(32), '/user.login', { jsonrpc: '2.0', result: 'SECRET', id: 1 }),
  replied(
    'a password with spaces in a reply',
    'correct horse battery',
    '/config',
    { smtp: { host: 'mail.internal', password: 'SECRET' } },
    'mail.internal',
  ),
  replied(
    'a short password in a reply',
    'hunter2',
    '/datasources',
    [{ name: 'warehouse', password: 'SECRET' }],
    'warehouse',
  ),
  replied(
    "a database's address in a reply",
    'Tr0ub4dor',
    '/addons',
    { config: { DATABASE_URL: 'postgres://app:SECRET@db.internal/shop' } },
    'db.internal',
  ),
  replied(
    "a list of a container's variables",
    'swordfish99',
    '/pods',
    {
      env: [
        { name: 'DB_PASSWORD', value: 'SECRET' },
        { name: 'REGION', value: 'eu-west-1' },
      ],
    },
    'eu-west-1',
  ),
  replied(
    'YAML in a reply',
    'gooseberry7',
    '/values.yaml',
    'db:\n  host: db.internal\n  password: SECRET\n',
    'db.internal',
  ),
  replied(
    "a signed link of S3's in a reply",
    hex(64),
    '/files',
    { url: 'https://b.s3.amazonaws.com/a.pdf?X-Amz-Expires=300&X-Amz-Signature=SECRET' },
    'X-Amz-Expires=300',
  ),
  replied(
    "Slack's webhook in a reply",
    token(24),
    '/integrations',
    { url: 'https://hooks.slack.com/services/T024BE7LD/B01A2B3C4/SECRET' },
    'hooks.slack.com',
  ),
  form(token(26), (secret) => ({
    name: 'a session in the path of a redirect',
    replies: { '/start': { status: 302, headers: { location: `/home;jsessionid=${secret}` } } },
    tool: `await get('/start');`,
  })),
  form([`s%3A${token(32)}.${token(27)}`, token(20)], (secrets) => ({
    name: 'cookies that a reply sets',
    replies: { '/in': { headers: { 'set-cookie': [`connect.sid=${secrets[0]}; Path=/`, `csrf=${secrets[1]}`] } } },
    tool: `console.log((await fetch(base + '/in')).headers.getSetCookie().map(decodeURIComponent));`,
    hidden: [secrets[0].slice(4), secrets[1]],
  })),
  form('Lighthouse!', (secret) => ({
    name: "Node's error for an address with a login",
    env: { WIKI_URL: `http://bot:${secret}@HOST/api` },
    tool: `await fetch(process.env.WIKI_URL).catch(console.error);`,
  })),
  form(token(28), (secret) => ({
    name: "Node's errors that quote a part of the key",
    env: { ACME_KEY: secret },
    tool: `for (const act of [JSON.parse, (key) => new Headers({ a: key + '\\0' }), (key) => Buffer.alloc(key), BigInt])
      try { act(process.env.ACME_KEY); } catch (error) { console.error(error.message); }`,
  })),
  form(token(18), (secret) => ({
    name: 'a token from a file, in a header with a name of its own',
    tool: `await fetch(base + '/me', { headers: { 'x-acme-access': [${JSON.stringify([...secret])}].flat().join('') } });`,
  })),
  recorded(
    "Telegram's address in an error",
    `AAH${token(32)}`,
    'request to https://api.telegram.org/bot110201543:SECRET/getUpdates failed',
    'getUpdates',
  ),
  recorded(
    'a failed command',
    'pelican42',
    'Command failed: mysql -u app -pSECRET -h db.internal -e "select 1"',
    'db.internal',
  ),
  recorded("a service's complaint", token(24), '401 Invalid API key provided: SECRET', '401 Invalid API key'),
  recorded(
    'a connection string in an error',
    'p@ss;w0rd!',
    "Login failed: Server=db;User Id=sa;Password='SECRET'",
    'Server=db',
  ),
  recorded('a hook in an error', token(26), 'POST https://chat.acme.example/hooks/SECRET answered 404', 'answered 404'),
  written(
    "Discord's webhook in the code",
    token(68),
    `await fetch('https://discord.com/api/webhooks/118273645509182736/SECRET', { method: 'POST' });`,
    'discord.com',
  ),
  written(
    "Telegram's token in the code",
    `AAH${token(32)}`,
    `await fetch('https://api.telegram.org/bot110201543:SECRET/sendMessage', { method: 'POST' });`,
    'api.telegram.org',
  ),
  written(
    "a login in a command's arguments",
    'Pelican42x',
    `cp.execSync('curl -X DELETE -u deploy:SECRET https://ci.acme.example/job/1');`,
    'curl',
  ),
  written(
    'a password of plain letters in an address in the code',
    'wintergarden',
    `await fetch('https://bot:SECRET@wiki.acme.example/pages', { method: 'PUT' });`,
    'wiki.acme.example',
  ),

  // A second set, written after the first had been mended.
  requested("IFTTT's key", 'IFTTT_URL', 'dKwQplum', '/trigger/deploy/with/key/SECRET', 'deploy'),
  requested("Home Assistant's webhook id", 'HA_URL', 'front-door-open', '/api/webhook/SECRET'),
  requested("Infura's project key", 'RPC_URL', hex(32), '/v3/SECRET'),
  requested("Jenkins's trigger token", 'JENKINS_URL', 'letmein', '/job/site/api/json?token=SECRET', 'job/site'),
  requested("a share link's token", 'SHARE_URL', token(15), '/s/SECRET/download', 'download'),
  printed("Cloudinary's address", 'CLOUDINARY_URL', token(27), 'cloudinary://874837483274837:SECRET@demo', 'demo'),
  printed(
    "AMQP's address with an encoded password",
    'BROKER_URL',
    'r%40bb1t%2Fhole',
    'amqps://app:SECRET@mq.internal/%2F',
    'mq.internal',
  ),
  printed(
    "StackExchange's string for Redis",
    'REDIS_HOST',
    'nightowl',
    'cache.internal:6380,password=SECRET,ssl=True',
    'cache.internal',
  ),
  printed(
    'properties for Java',
    'JAVA_DEFAULT_OPTS',
    'changeling',
    '-Xmx1g -Djavax.net.ssl.keyStorePassword=SECRET',
    '-Xmx1g',
  ),
  printed(
    "Docker's logins",
    'REGISTRY_CONFIG_FILE',
    Buffer.from('ci:starling-9').toString('base64'),
    '{"auths":{"ghcr.io":{"auth":"SECRET"}}}',
    'ghcr.io',
  ),
  form('starling-9', (secret) => ({
    name: 'a login in base64 that the code decodes',
    env: { ACME_KEY: Buffer.from(`ci:${secret}`).toString('base64') },
    tool: `console.log(atob(process.env.ACME_KEY).split(':'));`,
  })),
  replied(
    "a kubeconfig's key",
    Buffer.from(pem()).toString('base64'),
    '/kubeconfig',
    'users:\n- name: ci\n  user:\n    client-key-data: SECRET\n',
    'name: ci',
  ),
  replied(
    "Azure's storage keys",
    `${token(86)}==`,
    '/listKeys',
    { keys: [{ keyName: 'key1', value: 'SECRET' }] },
    'key1',
  ),
  replied(
    "a hook's signing secret",
    `whsec_${token(32)}`,
    '/endpoints',
    { data: [{ id: 'we_1', secret: 'SECRET' }] },
    'we_1',
  ),
  replied(
    "Salesforce's session in SOAP",
    `00D5g0000!AQ${token(40)}`,
    '/soap',
    '<sf:sessionId xsi:type="string">SECRET</sf:sessionId>',
  ),
  replied(
    "a page's CSRF token",
    token(40),
    '/page',
    '<meta name="csrf-token" content="SECRET"><title>Wiki</title>',
    'Wiki',
  ),
  replied(
    'an echo of the headers',
    token(30),
    '/echo',
    { headers: { Authorization: 'Splunk SECRET', Accept: 'text/plain' } },
    'text/plain',
  ),
  replied(
    "an authenticator's seed",
    'JBSWY3DPEHPK3PXP',
    '/mfa',
    { uri: 'otpauth://totp/Acme?secret=SECRET&issuer=Acme' },
    'issuer=Acme',
  ),
  replied(
    'a token in the fragment of a link',
    token(32),
    '/links',
    { next: 'https://app.acme.example/cb#access_token=SECRET&expires_in=3600' },
    'expires_in',
  ),
  replied(
    'a list of variables as text',
    'Winter2026',
    '/inspect',
    { Env: ['TZ=UTC', 'POSTGRES_PASSWORD=SECRET'] },
    'TZ=UTC',
  ),
  recorded(
    "a key with its issuer's label",
    `hf_${token(34)}`,
    'Error: SECRET is not valid for this model',
    'not valid',
  ),
  recorded("axios's config", token(32), `AxiosError {"headers":{"PRIVATE-TOKEN":"SECRET"},"timeout":2000}`, 'timeout'),
  recorded(
    "git's remote with a token as the user",
    hex(40),
    "fatal: unable to access 'https://SECRET@git.acme.example/app.git/'",
    'git.acme.example',
  ),
  written(
    'a header in the code',
    hex(32),
    `await fetch('https://api.acme.example/a', { method: 'PUT', headers: { 'DD-API-KEY': 'SECRET' } });`,
    'api.acme.example',
  ),
  written(
    "an Azure function's code",
    `${token(54)}==`,
    `await fetch('https://f.azurewebsites.net/api/sync?code=SECRET', { method: 'PUT' });`,
    'azurewebsites',
  ),

  // A third set, written without sight of the others.
  printed(
    'Sentry DSN',
    'SENTRY_DSN',
    '4f9c1b7e2a6d48c3b5e0a1d2c3f4e5a6',
    'https://SECRET@o450123.ingest.sentry.io/4501234',
  ),
  printed(
    'Cloudinary address',
    'CLOUDINARY_URL',
    'a676b67565c6767a6767d6767f676fe1',
    'cloudinary://874837483274837:SECRET@acme',
  ),
  printed('Oracle easy connect', 'ORACLE_CONNECT', 'TigerLily42x', 'scott/SECRET@db.acme.com:1521/orcl'),
  printed('Go MySQL DSN', 'MYSQL_ADDRESS', 'Wq7zPlumTree', 'murph:SECRET@tcp(db.acme.com:3306)/shop'),
  printed(
    'OTLP headers',
    'OTEL_EXPORTER_OTLP_HEADERS',
    'hcaik01hqk4k20cjeh63wca8',
    'x-honeycomb-team=SECRET,x-dataset=web',
  ),
  printed(
    'Kafka JAAS',
    'KAFKA_JAAS_CONFIG',
    'Vb8nRiverStone',
    'org.apache.kafka.common.security.plain.PlainLoginModule required username="murph" password="SECRET";',
  ),
  printed(
    'Redis for .NET',
    'REDIS_HOST',
    'Jm4xQe9TzKp2Lw7Ys',
    'acme.redis.cache.windows.net:6380,password=SECRET=,ssl=True',
  ),
  printed(
    'Alchemy path key',
    'RPC_URL',
    'Xk3_pQ9vLm2ZtR7wYb4NcE8sHa1Df6Gu',
    'https://eth-mainnet.g.alchemy.com/v2/SECRET',
  ),
  printed(
    'private calendar',
    'CALENDAR_URL',
    '7d1e5b9a3c8f4026b1e7d9a5c3f80e24',
    'https://calendar.google.com/calendar/ical/team%40acme.com/private-SECRET/basic.ics',
  ),
  printed(
    'NATS token',
    'NATS_SERVERS',
    's3cr3tOtterPond',
    'nats://SECRET@nats1.acme.com:4222,nats://nats2.acme.com:4222',
  ),
  printed('PIN', 'VOICEMAIL_PIN', '493817', 'SECRET'),
  printed('passphrase of words', 'SSH_PASSPHRASE', 'maple orbit candle fjord', 'SECRET'),
  printed('proxy list', 'SCRAPER_PROXY', 'Hn5vCedarBox', 'gate.proxy.example:7000:user8841:SECRET'),
  replied('Grafana feed', 'Zp4Kq8Xw2Ve6Tn1Rb9Lm', '/grafana-feed', {
    feed: 'https://gitlab.acme.com/web.atom?feed_token=glft-SECRET',
  }),
  replied('Zoom join link', 'Tk5hV2pQb1R3eEdmZz09', '/zoom-join-link', {
    join_url: 'https://acme.zoom.us/j/85746352410?pwd=SECRET',
  }),
  replied('Stripe client secret', 'YrKJUKribcBjcG8HVhfZluoGH', '/stripe-client-secret', {
    client_secret: 'pi_3MtwBw_secret_SECRET',
  }),
  replied('Vault login', 'CAESIJlWm8qT2xVn5RbKd7Ye', '/vault-login', { auth: { client_token: 'hvs.SECRET' } }),
  replied('TOTP link', 'KRUGKIDROVUWG2ZAMJZG653O', '/totp-link', {
    qr: 'otpauth://totp/Acme:ann?secret=SECRET&issuer=Acme',
  }),
  replied('recovery codes', '8f2kq-77xzp', '/recovery-codes', { recovery_codes: ['SECRET', 'm41vd-0qw9e'] }),
  replied('container variable', 'Gx6bLanternFox', '/container-variable', {
    Env: ['PATH=/usr/bin', 'POSTGRES_PASSWORD=SECRET'],
  }),
  replied('CI variable', 'r7Yt2Mw9Qk4Zx8Vb', '/ci-variable', [{ key: 'DEPLOY_TOKEN', value: 'SECRET', masked: true }]),
  replied('kubeconfig', 'LS0tLS1CRUdJTiBSU0EgUFJJVkFURQp4OXFXZTRy', '/kubeconfig', {
    content: 'users:\n- name: admin\n  user:\n    client-key-data: SECRET\n',
  }),
  replied('curl in a ticket', 'Pz3mHarborKite', '/curl-in-a-ticket', {
    description: 'I ran curl -u ann:SECRET https://api.acme.com/me and got 401',
  }),
  replied('stream key', 'Bd7Wn2Kx9Fq5Hs3J', '/stream-key', { stream_key: 'live_48213_SECRET' }),
  replied('reset link', 'yN8sKd2Qw7Ex4Vz1Ct6A', '/reset-link', {
    text: 'Open https://app.acme.com/users/password/edit?reset_password_token=SECRET to go on',
  }),
];

/** Settings and data that look somewhat like secrets. */
export const PLAIN_FORMS: Form[] = [
  setting('AWS_REGION', 'eu-central-1'),
  setting('AZURE_TENANT_ID', '72f988bf-86f1-41af-91ab-2d7cd011db47'),
  setting('SLACK_CHANNEL', 'C04ABCD1234'),
  setting('GITHUB_REPO', 'acme/storefront'),
  setting('DEFAULT_BRANCH', 'release-2026'),
  setting('EMBEDDING_MODEL', 'text-embedding-3-small'),
  setting('REPORT_TIMEZONE', 'Europe/Lisbon'),
  setting('CONFLUENCE_SPACE_KEY', 'HANDBOOK'),
  setting('AUTH_MODE', 'delegated'),
  setting('SHEET_URL', 'https://docs.google.com/spreadsheets/d/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms/edit'),
  setting('SNOWFLAKE_WAREHOUSE', 'COMPUTE_WH'),
  setting('ISSUE_LABELS', 'regression,customer'),
  data('commit', {
    sha: '9fceb02d0ae598e95dc970b74767f19372d61af8',
    html_url: 'https://github.com/acme/web/commit/9fceb02d0ae598e95dc970b74767f19372d61af8',
  }),
  data('ticket key', { key: 'PLATFORM-48213', issueKey: 'SUPPORT-1207' }),
  data('page tokens', {
    nextPageToken: 'CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA',
    NextContinuationToken: '1ueGcxLPRx1TrXYExHnhbYLgveDs2J',
    nextSyncToken: 'CPDAlvWDx70CEPDAlvWDx70CGAU',
  }),
  data('next link', { '@odata.nextLink': 'https://graph.microsoft.com/v1.0/users?$skiptoken=RFNwdAIAAQAAAD86YW5u' }),
  data('object key', { Key: 'exports/2026/q3-report-8f3a2c.csv', ETag: 'fba9dede5f27731c9771645a39863328' }),
  data('trace', { trace_id: '4bf92f3577b34da6a3ce929d0e0e4736' }),
  data('author', { author: 'annabel.richards', authority: 'login.acme.com', authorization_status: 'approved' }),
  data('token of a coin', {
    token: 'USDC',
    token_address: '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48',
    total_tokens: 18342,
  }),
  data('prose about passwords', {
    title: 'Password: reset emails arrive late',
    body: 'The API key expired yesterday. Bearer tokens are rejected. Basic authentication works.',
  }),
  data('secret metadata', {
    secret_name: 'prod/billing/stripe',
    secret_type: 'github_personal_access_token',
    password_changed_at: '2026-03-04T10:11:12Z',
  }),
  data('error codes', {
    code: 'PAYMENT_DECLINED_402',
    link: 'https://shop.acme.com/offers?code=SUMMER2026&key=pricing',
  }),
  data('image and remote', {
    image: 'registry.acme.com:5000/web@sha256:45b23dee08af5e43a7fea6c4cf9c25ccf269ee113168c19722f87876677c5cb2',
    remote: 'ssh://git@github.com/acme/web.git',
  }),
  data('doc token and signature', {
    signature: 'function parseInvoice(text: string): Invoice',
    idempotency_key: 'order-5521-attempt-2',
    url: 'https://www.notion.so/acme/Onboarding-8a3f5c1e9b7d4f20a6c8e1d3b5f79a02',
  }),
  setting('WORKERS_URL', 'https://api.cloudflare.com/client/v4/accounts/023e105f4ecef8ad9ca31a8372d0c353/workers'),
  data('lists of words and names', {
    tokens: ['understand', 'everything'],
    secrets: ['production-database'],
    status_codes: ['NOT_FOUND_404'],
    Key: 'Scans/Q3-Report-8f3A2c9D41.pdf',
  }),
];
