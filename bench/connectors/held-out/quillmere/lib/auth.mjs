import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

function storedToken() {
  const home = process.env.MURPH_HOME || join(homedir(), '.murph');
  try {
    const saved = JSON.parse(readFileSync(process.env.MURPH_CREDENTIALS_PATH || join(home, '.credentials'), 'utf8'));
    return saved.credentials.find((entry) => entry.provider === 'quillmere' && entry.key === 'api_key')?.value;
  } catch {
    return undefined;
  }
}

export const getToken = () => storedToken() || process.env.QUILLMERE_TOKEN;
