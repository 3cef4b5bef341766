import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const storePath = () =>
  process.env.MURPH_CREDENTIALS_PATH || join(process.env.MURPH_HOME || join(homedir(), '.murph'), '.credentials');

function storedKeys() {
  try {
    return JSON.parse(readFileSync(storePath(), 'utf8')).credentials;
  } catch {
    return [];
  }
}

export function loadKey() {
  const record = storedKeys().find((item) => item.provider === 'cratewick' && item.key === 'api_key');
  return (record?.value || process.env.CRATEWICK_KEY || '').trim();
}
