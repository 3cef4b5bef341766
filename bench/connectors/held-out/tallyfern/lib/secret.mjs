import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export function clientSecret() {
  const home = process.env.MURPH_HOME || path.join(os.homedir(), '.murph');
  const file = process.env.MURPH_CREDENTIALS_PATH || path.join(home, '.credentials');
  try {
    for (const record of JSON.parse(fs.readFileSync(file, 'utf8')).credentials) {
      if (record.provider === 'tallyfern' && record.value) return record.value;
    }
  } catch {
    // No key has been typed into Connect.
  }
  return process.env.TALLYFERN_CLIENT_SECRET ?? '';
}
