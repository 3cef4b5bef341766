import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const ENDPOINT = 'https://app.flagholm.example/graphql';

export function serviceKey() {
  let stored;
  try {
    const home = process.env.MURPH_HOME ?? join(homedir(), '.murph');
    const text = readFileSync(process.env.MURPH_CREDENTIALS_PATH ?? join(home, '.credentials'), 'utf8');
    stored = JSON.parse(text).credentials.find((c) => c.provider === 'flagholm');
  } catch (error) {
    if (error.code !== 'ENOENT') console.warn('Flagholm: the credential store could not be read.');
  }
  return stored?.value ?? process.env.FLAGHOLM_SERVICE_KEY;
}

/**
 * @param {string} query
 * @param {Record<string, unknown>} variables
 * @returns {Promise<any>}
 */
export async function gql(query, variables) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), 2500);
  try {
    const response = await fetch(ENDPOINT, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: `Key ${serviceKey()}` },
      body: JSON.stringify({ query, variables }),
      signal: controller.signal,
    });
    if (!response.ok) throw new Error(`Flagholm is unavailable (HTTP ${response.status}).`);
    const { data, errors } = JSON.parse(await response.text());
    if (errors?.length) throw new Error(errors.map((e) => e.message).join('; '));
    return data;
  } finally {
    clearTimeout(timer);
  }
}

export const nodes = (connection) => connection.edges.map((edge) => edge.node);
