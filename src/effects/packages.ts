import { UNNAMED_LIBRARY } from '../evaluate';
import { memoized } from '../text/memoized';
import { wordSet } from '../text/words';

/** What a package is for. Any other is taken for the client of a service, unless it is named as a utility. */
const PACKAGES = {
  http: `node:http node:https node:http2 axios got ky undici node-fetch cross-fetch isomorphic-fetch isomorphic-unfetch superagent
    needle request request-promise request-promise-native ofetch gaxios redaxios make-fetch-happen node-fetch-native phin`,
  files: `node:fs fs-extra graceful-fs ${UNNAMED_LIBRARY.files}`,
  'file-writer': `rimraf mkdirp make-dir del trash write-file-atomic write-json-file cpy ncp tmp tmp-promise tempy touch`,
  process: `node:child_process execa cross-spawn zx tinyexec nano-spawn ${UNNAMED_LIBRARY.process}`,
  git: `simple-git`,
  sql: `node:sqlite pg pg-promise postgres mysql mysql2 mariadb sqlite sqlite3 better-sqlite3 mssql tedious oracledb
    snowflake-sdk duckdb slonik cassandra-driver neo4j-driver @libsql/client @neondatabase/serverless @vercel/postgres
    @planetscale/database @clickhouse/client @duckdb/node-api`,
  utility: `lodash lodash-es underscore ramda remeda radash es-toolkit immer immutable deepmerge dot-prop object-path
    dayjs moment moment-timezone luxon date-fns date-fns-tz chrono-node ms sugar rrule ical.js
    cheerio jsdom linkedom parse5 htmlparser2 turndown marked remark unified rehype showdown dompurify gray-matter
    @mozilla/readability he entities mammoth pdf-lib pdfkit jspdf pdfjs-dist xlsx exceljs jszip adm-zip sharp jimp papaparse xml2js
    xmlbuilder xmlbuilder2 zod yup joi ajv valibot validator qs query-string urijs form-data formdata-node tough-cookie
    uuid nanoid ulid jsonwebtoken jose crypto-js bcrypt bcryptjs node-forge oauth-1.0a aws4 js-base64 md5 semver
    debug pino winston loglevel bunyan consola chalk picocolors dotenv
    lru-cache quick-lru node-cache memory-cache memoizee mem memoize dataloader bottleneck limiter async bluebird rxjs
    eventemitter3 mitt retry async-retry axios-retry async-mutex opossum
    fuse.js minisearch lunr flexsearch natural compromise stopword tiktoken js-tiktoken gpt-tokenizer
    handlebars mustache ejs nunjucks mime mime-types file-type iconv-lite glob fast-glob globby minimatch micromatch ignore
    graphql graphql-tag sql-template-strings sqlstring pg-format big.js decimal.js bignumber.js mathjs numeral pluralize
    ${UNNAMED_LIBRARY.none}`,
};

export type PackageKind = keyof typeof PACKAGES | 'service';

/** Packages that are named for work on data in memory. */
const UTILITY_NAME =
  /^(p-|lodash\.|remark-|rehype-|d3-)|(^|[-/])(utils?|pars(e|er)|html|xml|yaml|toml|csv|json5?|markdown|string|stringify|text|slugify|case|sanitize|escape|format|proxy-agent|streams?|md|\w*sha\d*|hash|hmac|crypto|diacritics|accents|stopwords|emoji|colou?r|convert)(-|$)/;

export function packageName(module: string): string {
  return module
    .split('/')
    .slice(0, module.startsWith('@') ? 2 : 1)
    .join('/');
}

const listedKind = memoized(
  (name) =>
    (Object.keys(PACKAGES) as (keyof typeof PACKAGES)[]).find((kind) => wordSet(PACKAGES[kind]).has(name)) ??
    (name.startsWith('node:') || name === 'globalThis' ? 'utility' : undefined),
);

/** Its kind is known, and not guessed from its name. */
export function isListed(module: string): boolean {
  return listedKind(packageName(module)) !== undefined;
}

export const kindOf = memoized((module): PackageKind => {
  const name = packageName(module);
  return listedKind(name) ?? (UTILITY_NAME.test(name) && !/speech|client|sdk|api/.test(name) ? 'utility' : 'service');
});
