import fs from 'node:fs';
import path from 'node:path';
import type { Files } from './plugin';

function readFolder(root: string): Files {
  const files = (fs.readdirSync(root, { recursive: true }) as string[]).filter((file) => path.extname(file));
  return Object.fromEntries(
    files.map((file) => [file.replaceAll('\\', '/'), fs.readFileSync(path.join(root, file), 'utf8')]),
  );
}

export function pluginsIn(folder: string): Record<string, Files> {
  const parent = path.join(__dirname, folder);
  return Object.fromEntries(fs.readdirSync(parent).map((name) => [name, readFolder(path.join(parent, name))]));
}

export const CONNECTORS = pluginsIn('../fixtures/connectors');

/** Whole plugins of a realistic size. */
export const REAL_PLUGINS = [
  CONNECTORS,
  pluginsIn('../../examples'),
  pluginsIn('../../bench/connectors/tuned'),
].flatMap(Object.values<Files>);
