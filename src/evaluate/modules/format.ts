import type { FileSystem } from '../../files/file-system';
import { dirname, extname } from '../../files/paths';
import type { Format } from '../syntax/parse';
import { packageScope } from './packages';

export type FileFormat = Format | 'json' | 'typescript' | 'native' | 'refused' | 'broken-package';

const BY_EXTENSION: Readonly<Record<string, FileFormat>> = {
  '.mjs': 'module',
  '.cjs': 'commonjs',
  '.json': 'json',
  '.ts': 'typescript',
  '.mts': 'typescript',
  '.cts': 'typescript',
  '.node': 'native',
  '.wasm': 'native',
};

/** How Node takes a file. */
export function formatOf(files: FileSystem, path: string): FileFormat {
  const extension = extname(path);
  if (extension !== '.js' && extension !== '') return BY_EXTENSION[extension] ?? 'refused';
  const scope = packageScope(files, dirname(path));
  if (scope && !scope.manifest) return 'broken-package';
  const type = scope?.manifest?.type;
  return type === 'module' || type === 'commonjs' ? type : 'detect';
}
