import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export function readKey() {
  const home = process.env.MURPH_HOME || join(homedir(), '.murph');
  const file = process.env.MURPH_CREDENTIALS_PATH || join(home, '.credentials');
  try {
    const { credentials } = JSON.parse(readFileSync(file, 'utf8'));
    const stored = credentials.find(({ provider, key }) => provider === 'pagewell' && key === 'api_key');
    if (stored?.value) return stored.value;
  } catch {
    // Nothing is stored yet.
  }
  return process.env.PAGEWELL_API_KEY?.trim() || undefined;
}
