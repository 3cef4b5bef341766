/** A package's function that refuses to build a client without some setting. */
export interface ClientRow {
  /** The specifiers that it is imported by. */
  readonly modules: string;
  /** The ways to it from the module, such as `Client.create`. */
  readonly exports: string;
  /** What it needs, as paths that start with an argument's position. Of those joined by `|`, one is enough. */
  readonly needs: string;
  /** Some of its releases are content with an empty text. */
  readonly takesEmpty?: true;
  /** It reads this variable when it is given nothing. */
  readonly variable?: string;
  /** The first major version that throws, where an earlier one is known not to. */
  readonly since?: number;
  /** A text of its code, by which it is known in a bundle that does not name it. */
  readonly mark?: string;
  /** Uses the first module as `x`, and throws when `key` is missing. `bench/corpus/clients.ts` puts it to the real package. */
  readonly example: string;
}

export const CLIENT_ROWS: readonly ClientRow[] = [
  {
    modules: '@azure/cosmos',
    exports: 'CosmosClient',
    needs: '0.endpoint|0.connectionString',
    example: "new x.CosmosClient({ endpoint: key, key: 'a' })",
  },
  {
    modules: '@azure/identity',
    exports: 'ClientSecretCredential',
    needs: '0 1 2',
    example: "new x.ClientSecretCredential('a', 'b', key)",
  },
  {
    modules: '@azure/msal-node',
    exports: 'ConfidentialClientApplication',
    needs: '0.auth.clientSecret|0.auth.clientCertificate|0.auth.clientAssertion',
    example: "new x.ConfidentialClientApplication({ auth: { clientId: 'a', clientSecret: key } })",
  },
  {
    modules: '@azure/storage-blob',
    exports: 'BlobServiceClient.fromConnectionString',
    needs: '0',
    example: 'x.BlobServiceClient.fromConnectionString(key)',
  },
  {
    modules: '@elastic/elasticsearch @opensearch-project/opensearch',
    exports: 'Client',
    needs: '0.node|0.nodes|0.cloud.id',
    example: 'new x.Client({ node: key })',
  },
  {
    modules: '@influxdata/influxdb-client',
    exports: 'InfluxDB',
    needs: '0.url',
    example: 'new x.InfluxDB({ url: key })',
  },
  { modules: '@libsql/client', exports: 'createClient', needs: '0.url', example: 'x.createClient({ url: key })' },
  {
    modules: '@linear/sdk',
    exports: 'LinearClient',
    needs: '0.apiKey|0.accessToken',
    example: 'new x.LinearClient({ apiKey: key })',
  },
  {
    modules: '@octokit/auth-app',
    exports: 'createAppAuth',
    needs: '0.appId 0.privateKey|0.createJwt',
    example: 'x.createAppAuth({ appId: 1, privateKey: key })',
  },
  {
    modules: 'octokit @octokit/app',
    exports: 'App',
    needs: '0.appId 0.privateKey',
    example: 'new x.App({ appId: 1, privateKey: key })',
  },
  {
    modules: '@okta/okta-sdk-nodejs',
    exports: 'Client',
    needs: '0.orgUrl 0.token|0.privateKey',
    example: "new x.Client({ orgUrl: key, token: 'a' })",
  },
  {
    modules: '@pinecone-database/pinecone',
    exports: 'Pinecone',
    needs: '0.apiKey',
    variable: 'PINECONE_API_KEY',
    example: 'new x.Pinecone({ apiKey: key })',
  },
  {
    modules: '@sanity/client',
    exports: 'createClient',
    needs: '0.projectId',
    example: 'x.createClient({ projectId: key })',
  },
  {
    modules: '@shopify/admin-api-client',
    exports: 'createAdminApiClient',
    needs: '0.storeDomain 0.accessToken',
    example: "x.createAdminApiClient({ storeDomain: 'a.myshopify.com', apiVersion: '2026-10', accessToken: key })",
  },
  {
    modules: '@slack/webhook',
    exports: 'IncomingWebhook',
    needs: '0',
    takesEmpty: true,
    example: 'new x.IncomingWebhook(key)',
  },
  {
    modules: '@supabase/supabase-js',
    exports: 'createClient default',
    needs: '0 1',
    mark: 'supabaseKey is required',
    example: "x.createClient('https://a.example', key)",
  },
  {
    modules: '@tryghost/content-api',
    exports: 'default',
    needs: '0.url 0.key',
    example: "new x.default({ url: key, key: 'a'.repeat(26), version: 'v5.0' })",
  },
  { modules: '@workos-inc/node', exports: 'WorkOS', needs: '0|1.clientId', example: 'new x.WorkOS(key)' },
  {
    modules: 'airtable',
    exports: 'default',
    needs: '0.apiKey',
    variable: 'AIRTABLE_API_KEY',
    mark: 'required to connect to Airtable',
    example: 'new x.default({ apiKey: key })',
  },
  {
    modules: 'algoliasearch algoliasearch/lite',
    exports: 'algoliasearch liteClient',
    needs: '0 1',
    mark: '`appId` is missing',
    example: "x.algoliasearch('a', key)",
  },
  {
    modules: 'confluence.js',
    exports: 'ConfluenceClient',
    needs: '0.host',
    since: 2,
    example: 'new x.ConfluenceClient({ host: key })',
  },
  {
    modules: 'contentful',
    exports: 'createClient',
    needs: '0.space 0.accessToken',
    example: "x.createClient({ space: 'a', accessToken: key })",
  },
  { modules: 'deepl-node', exports: 'Translator DeepLClient', needs: '0', example: 'new x.Translator(key)' },
  { modules: 'exa-js', exports: 'default Exa', needs: '0', variable: 'EXA_API_KEY', example: 'new x.default(key)' },
  {
    modules: 'groq-sdk',
    exports: 'default Groq',
    needs: '0.apiKey',
    takesEmpty: true,
    variable: 'GROQ_API_KEY',
    example: 'new x.default({ apiKey: key })',
  },
  { modules: 'https-proxy-agent', exports: 'HttpsProxyAgent', needs: '0', example: 'new x.HttpsProxyAgent(key)' },
  {
    modules: 'jira.js',
    exports: 'Version2Client Version3Client AgileClient ServiceDeskClient',
    needs: '0.host',
    example: 'new x.Version3Client({ host: key })',
  },
  { modules: 'jsonwebtoken', exports: 'sign', needs: '1', example: 'x.default.sign({}, key)' },
  {
    modules: 'meilisearch',
    exports: 'Meilisearch MeiliSearch',
    needs: '0.host',
    example: 'new x.Meilisearch({ host: key })',
  },
  { modules: 'minio', exports: 'Client', needs: '0.endPoint', example: 'new x.Client({ endPoint: key })' },
  { modules: 'mixpanel', exports: 'init', needs: '0', example: 'x.default.init(key)' },
  {
    modules: 'mongodb',
    exports: 'MongoClient',
    needs: '0',
    since: 4,
    mark: 'MongoParseError',
    example: 'new x.MongoClient(key)',
  },
  {
    modules: 'mssql',
    exports: 'ConnectionPool',
    needs: '0',
    takesEmpty: true,
    example: 'new x.default.ConnectionPool(key)',
  },
  { modules: 'mysql2/promise mysql2', exports: 'createPool', needs: '0', since: 2, example: 'x.createPool(key)' },
  { modules: 'neo4j-driver', exports: 'driver', needs: '0', example: 'x.driver(key)' },
  { modules: 'nodemailer', exports: 'createTransport', needs: '0', example: 'x.createTransport(key)' },
  {
    modules: 'openai',
    exports: 'default OpenAI',
    needs: '0.apiKey',
    takesEmpty: true,
    variable: 'OPENAI_API_KEY',
    since: 4,
    mark: 'OPENAI_ORG_ID',
    example: 'new x.default({ apiKey: key })',
  },
  { modules: 'postmark', exports: 'ServerClient', needs: '0', example: 'new x.ServerClient(key)' },
  {
    modules: 'resend',
    exports: 'Resend default',
    needs: '0',
    variable: 'RESEND_API_KEY',
    since: 3,
    mark: 'new Resend("re_123")',
    example: 'new x.Resend(key)',
  },
  {
    modules: 'sequelize',
    exports: 'Sequelize default',
    needs: '0|1.dialect|3.dialect',
    example: 'new x.Sequelize(key)',
  },
  {
    modules: 'shopify-api-node',
    exports: 'default',
    needs: '0.shopName 0.accessToken|0.apiKey',
    example: "new x.default({ shopName: 'a', accessToken: key })",
  },
  {
    modules: 'stripe',
    exports: 'default Stripe',
    needs: '0|1.authenticator',
    since: 17,
    mark: 'Neither apiKey nor config.authenticator',
    example: 'new x.default(key)',
  },
  {
    modules: 'typesense',
    exports: 'Client',
    needs: '0.apiKey',
    takesEmpty: true,
    example: "new x.Client({ nodes: [{ url: 'https://a.example' }], apiKey: key })",
  },
  { modules: 'undici', exports: 'ProxyAgent Pool Client', needs: '0', example: 'new x.ProxyAgent(key)' },
];
