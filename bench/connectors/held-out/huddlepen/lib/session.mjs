import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export function personalToken(env = process.env) {
  const location = env.MURPH_CREDENTIALS_PATH || join(env.MURPH_HOME || join(homedir(), '.murph'), '.credentials');
  try {
    const { credentials } = JSON.parse(readFileSync(location, 'utf-8'));
    const { value } = credentials.findLast((row) => row.provider === 'huddlepen');
    if (value) return value;
  } catch {
    // fall back to the environment
  }
  return env.HUDDLEPEN_TOKEN;
}
