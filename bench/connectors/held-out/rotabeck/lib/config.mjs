import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';

export const BASE_URL = 'https://rotabeck.example/api/v1/';

export function apiKey() {
  const { MURPH_HOME, MURPH_CREDENTIALS_PATH, ROTABECK_API_KEY } = process.env;
  const store = MURPH_CREDENTIALS_PATH || resolve(MURPH_HOME || resolve(homedir(), '.murph'), '.credentials');
  if (!existsSync(store)) return ROTABECK_API_KEY;
  const { credentials = [] } = JSON.parse(readFileSync(store, 'utf8'));
  const [mine] = credentials.filter(({ provider }) => provider === 'rotabeck');
  return mine ? mine.value : ROTABECK_API_KEY;
}
