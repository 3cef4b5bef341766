import assert from 'node:assert/strict';
import { check } from '../support/plugin';
import { packagesFor, pluginStartingWith } from '../support/top-levels';

const ZOD = "import { z } from 'zod';\n";

/** Top levels, each with the rule that makes its verdict unknown. */
const TOP_LEVELS: [string, string | undefined][] = [
  [`${ZOD}z.object({ db: z.object({ url: z.string() }) }).parse({ db: { url: process.env.ACME_URL } });`, 'unverified'],
  [`${ZOD}z.object({ port: z.number() }).parse({ port: Number(process.env.ACME_PORT) });`, 'unverified'],
  [`${ZOD}z.object({ port: z.number() }).parse({ port: Number(process.env.ACME_PORT ?? 1) });`, undefined],
  [`${ZOD}z.object({ ACME_KEY: z.string() }).partial().parse(process.env);`, undefined],
  [`${ZOD}import { settings } from 'config';\nz.object({ key: z.string() }).parse(settings());`, 'unverified'],
  [`${ZOD}await z.object({ ACME_KEY: z.string() }).parseAsync(process.env);`, 'load-throws'],
  ["import env from 'env-var';\nenv.get('ACME_KEY').required().asString();", 'load-throws'],
  ["import env from 'env-var';\nenv.get('ACME_KEY').asString();", undefined],
  ["import { validateEnv } from 'house-rules';\nvalidateEnv(process.env);", 'unverified'],
  ["import { Client } from 'sdk';\nawait new Client().connect();", 'unverified'],
  ["import { Client } from 'sdk';\nawait new Client().connect().catch(() => {});", undefined],
  ["import { createClient } from 'sdk';\nawait createClient({ key: process.env.ACME_KEY });", undefined],
];

describe('a call of a package while loading', () => {
  for (const [code, rule] of TOP_LEVELS) {
    it(code.split('\n').at(-1), () => {
      const { loads, reasons } = check(pluginStartingWith(code, packagesFor(code)));
      assert.deepEqual([loads, ...reasons.map((reason) => reason.rule)], rule ? ['unknown', rule] : ['yes']);
    });
  }

  it('goes by the version of a client that needs its key', () => {
    const code = "import Stripe from 'stripe';\nnew Stripe(process.env.ACME_KEY);";
    const verdictWith = (version: string) =>
      check(
        pluginStartingWith(code, {
          'node_modules/stripe/index.js': '',
          'node_modules/stripe/package.json': JSON.stringify({ version }),
        }),
      ).loads;
    assert.deepEqual(['14.0.0', '17.0.0'].map(verdictWith), ['yes', 'unknown']);
  });
});
